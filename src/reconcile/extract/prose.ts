import { type Findings, type FormValue, findingOf } from '../../formats/forms/finding.ts'
import { isFromPixels } from '../../formats/forms/segments.ts'
import { readValue } from '../../formats/forms/values.ts'
import type { Word } from '../../formats/pages/page.ts'
import { PageText } from '../../formats/pages/page-text.ts'
import { SAYS_REFUSED } from '../../person/consent/questions.ts'
import { releaseAsConsent } from '../../person/consent/words.ts'
import { namesOtherParty, type Topic } from '../../person/labels/form-labels.ts'
import { detect } from '../../protect/detect/detect.ts'
import type { Detection } from '../../protect/detect/detection.ts'
import type { Span } from '../../text/edits.ts'
import { foldWords } from '../../text/fold.ts'

const INTRODUCES_SELF = /\b(my name is|i am|im|this is|me llamo|mi nombre es|soy|yo|i)$/
const INTRODUCES_CLIENT =
  /\b(client|patient|participant|applicant|guest|resident|cliente|paciente|refer|referring|re|regarding|behalf of|(intake|referral|application|request) (for|of)|(met|spoke) (with|to)|met|saw|introduce|enroll|register|(referir|refiero|derivo|remito|presento|atendi|atendimos) a)( is)?( mr| mrs| ms| sr| sra)?$/
const ADDRESSES_READER = /\b(dear|hi|hello|attn|to|from|cc|dr|by|estimad[oa]|hola)( mr| mrs| ms| dr| sr| sra)?$/
const SIGNS_OFF =
  /^(sincerely|regards|(best|kind|warm) (regards|wishes)|best|thanks|thank you|yours \w+|atentamente|saludos|gracias|cordialmente)[,.!]?$/im
const SPEAKS_OF_SELF = /\b(my (date of birth|birthday|address)|i was born|i live|naci el|vivo en)\b/
const WRITERS_OWN = /\b(me|my|our|us|mi|nuestr[oa]|llameme|contacteme)\b/
/** After "lives with his daughter Nina", "His" can only be the client again. */
const WITH_RELATIVE = {
  he: /\bwith his (\w+ )?(wife|daughters?|mother|sister|aunt|grandmother|girlfriend|sons|children|parents)\b/,
  she: /\bwith her (\w+ )?(husband|sons?|father|brother|uncle|grandfather|boyfriend|daughters|children|parents)\b/,
}
const SENTENCE_END = /(?<!\b(?:Mr|Mrs|Ms|Dr|Sra?|St|Ave|Rd|Apt|[A-Z]))[.!?;]\s+(?=[\p{Lu}¿])|\n\n/gu
/** "Release refused: No" is a form's question, and no statement. */
const ASKS_OR_ANSWERS = /[:?]( (yes|no|s[ií]|y|n))?\.? ?$/i
const TOPIC_OF_TYPE: Record<string, Topic> = {
  EMAIL: 'email',
  PHONE: 'phone',
  DATE_OF_BIRTH: 'dob',
  LOCATION: 'address',
}
const [WITH_CUE, WITHOUT_CUE] = [0.88, 0.6]

/** The one person whom a letter or a note is about. `knownName` is the client's, if a label gave it. */
export function personInProse(words: readonly Word[], page: number, knownName?: string): Findings {
  const pageText = new PageText(words)
  // Lines that the margin broke are joined again, which moves no offset.
  const text = pageText.text.replace(/(?<=[^\n]{45})(?<![.!?:])\n(?!\n)/g, ' ')
  const detections = joinPlaces(detect(text), text)
  const people = detections.filter(({ type }) => type === 'PERSON')
  const said = ({ start, end }: Span): string => text.slice(start, end).replace(/\s+/g, ' ')
  const client = knownName ? knownClient(people, knownName, said) : chooseClient(people, text)
  if (!client) return {}

  const finding = (topic: Topic, span: Span, certainty: number): FormValue | undefined => {
    const spanWords = pageText.wordsIn(span)
    const value = readValue(topic, said(span), isFromPixels(spanWords))
    return value ? findingOf(value, spanWords, page, certainty) : undefined
  }
  const clientWords = new Set(foldWords(said(client.name)).split(' '))
  const isClient = (person: Span): boolean =>
    foldWords(said(person))
      .split(' ')
      .every((word) => clientWords.has(word) || /^(mr|mrs|ms|sra?)$/.test(word))
  const found: Findings = {}
  const add = (topic: Topic, next?: FormValue): void =>
    void (next && Object.assign(found, { [topic]: found[topic] ?? next }))
  add('name', finding('name', client.name, client.certainty))

  const signOff = client.isWriter ? text.length : (SIGNS_OFF.exec(text)?.index ?? text.length)
  let isAboutClient = client.isWriter
  let aside = ''
  for (const sentence of sentencesOf(text).filter(
    ({ start, end }) => start < signOff && (client.isWriter || end > client.name.start),
  )) {
    const inside = detections.filter(({ start }) => start >= sentence.start && start < Math.min(sentence.end, signOff))
    const spoken = foldWords(said(sentence))
    const pronoun = /^(he|his)\b/.test(spoken) ? 'he' : /^(she|her)\b/.test(spoken) ? 'she' : undefined
    if (pronoun && WITH_RELATIVE[pronoun].test(aside)) isAboutClient = true
    const subject = inside.find(({ type }) => type === 'PERSON')
    aside = (pronoun ? isAboutClient : subject && isClient(subject)) ? spoken : ''
    let from = sentence.start
    // Whoever was mentioned last owns what follows.
    for (const detection of [...inside, { type: 'END', start: sentence.end, end: sentence.end }]) {
      const between = foldWords(text.slice(from, detection.start))
      if (client.isWriter && /\b(i|my|me|mi|vivo|naci)\b/.test(between)) isAboutClient = true
      if (mentionsOther(between) || (!client.isWriter && WRITERS_OWN.test(between) && detection.type !== 'END'))
        isAboutClient = false
      if (detection.type === 'PERSON') isAboutClient = isClient(detection)
      const topic = TOPIC_OF_TYPE[detection.type]
      if (isAboutClient && topic && (topic !== 'address' || /\d/.test(said(detection))))
        add(topic, finding(topic, detection, client.certainty))
      from = detection.end
    }
    // On a form, "I consent" is printed whether or not anybody agreed.
    const isPrinted =
      ASKS_OR_ANSWERS.test(said(sentence)) ||
      /[☐☒□]|\[ ?x? ?\]|__/i.test(said(sentence)) ||
      (!client.isWriter && /\b(I|[Aa]utorizo|[Dd]oy)\b/.test(said(sentence)))
    const consent = isPrinted ? undefined : consentIn(spoken)
    if (consent && (isAboutClient || consent === 'no') && !(knownName && consent === 'yes'))
      add('consent', findingOf(consent, pageText.wordsIn(sentence), page, client.certainty))
  }
  // A name alone, with nothing to say that it is a client's, may be anybody's.
  return client.certainty === WITH_CUE || Object.keys(found).length > 1 ? found : {}
}

interface Client {
  name: Span
  certainty: number
  isWriter: boolean
}

function mentionsOther(words: string): boolean {
  return words
    .split(' ')
    .some((word) => namesOtherParty(word) && !/^(referr|complet|receiv|review|prepar|children)/.test(word))
}

function knownClient(people: Detection[], name: string, said: (span: Span) => string): Client | undefined {
  const words = foldWords(name).split(' ')
  const mention = people.find((person) =>
    foldWords(said(person))
      .split(' ')
      .every((word) => words.includes(word)),
  )
  return mention && { name: mention, certainty: WITH_CUE, isWriter: false }
}

function chooseClient(people: Detection[], text: string): Client | undefined {
  const before = ({ start }: Span): string =>
    foldWords(
      text
        .slice(Math.max(0, start - 40), start)
        .split(/[.!?]\s+(?=\p{Lu}\p{Ll}{3})/u)
        .at(-1) ?? '',
    )
  const after = ({ end }: Span): string => foldWords(/^[^.\n]{0,40}/.exec(text.slice(end, end + 40))?.[0] ?? '')
  const hasRole = (person: Span): boolean =>
    mentionsOther(before(person).split(' ').slice(-3).join(' ')) ||
    (/^[,(]| \(| and i am/i.test(text.slice(person.end, person.end + 9)) &&
      mentionsOther(
        after(person)
          .replace(/\b(with|whose|has|con)\b.*/, '')
          .split(' ')
          .slice(0, 6)
          .join(' '),
      ))
  const candidates = people.filter((person) => /\s/.test(text.slice(person.start, person.end)) && !hasRole(person))
  const signOff = SIGNS_OFF.exec(text)?.index ?? text.length

  const introduced = candidates.find((person) => INTRODUCES_CLIENT.test(before(person)))
  if (introduced) return { name: introduced, certainty: WITH_CUE, isWriter: false }
  const writer = candidates.find(
    (person) =>
      INTRODUCES_SELF.test(before(person)) || (person.start > signOff && SPEAKS_OF_SELF.test(foldWords(text))),
  )
  if (writer)
    return { name: writer, certainty: SPEAKS_OF_SELF.test(foldWords(text)) ? WITH_CUE : WITHOUT_CUE, isWriter: true }
  const first = candidates.find((person) => person.start < signOff && !ADDRESSES_READER.test(before(person)))
  return first && { name: first, certainty: WITHOUT_CUE, isWriter: false }
}

/** The detector finds a street, a town and a postcode one by one. */
function joinPlaces(detections: Detection[], text: string): Detection[] {
  const joined: Detection[] = []
  for (const detection of detections) {
    const last = joined.at(-1)
    const goesOn =
      last?.type === 'LOCATION' && /^[,.]?\s(in |en )?([A-Z]{2},? )?$/.test(text.slice(last.end, detection.start))
    if (last && goesOn && detection.type === 'LOCATION') last.end = detection.end
    else if (!last || detection.start >= last.end) joined.push({ ...detection })
    const place = joined[joined.length - 1]
    if (place.type === 'LOCATION')
      place.end +=
        /^(,\s\p{Lu}[\p{L}.]+(\s\p{Lu}\p{L}+){0,2})?,?\s([A-Z]{2}\s)?\d{5}(-\d{4})?\b/u.exec(
          text.slice(place.end, place.end + 60),
        )?.[0].length ?? 0
  }
  return joined
}

function sentencesOf(text: string): Span[] {
  const ends = [...text.matchAll(SENTENCE_END)].map((end) => end.index + end[0].length)
  return [...ends, text.length]
    .map((end, at) => ({ start: ends[at - 1] ?? 0, end }))
    .filter(({ start, end }) => end > start)
}

function consentIn(sentence: string): 'yes' | 'no' | undefined {
  if (!/\b(shar\w+|releas\w+|roi|referral|information|details|data|compart\w+|datos|informacion)\b/.test(sentence))
    return undefined
  if (/\b(if|whether|once|until|unless|will|would|ask\w*|need\w*|yet|si)\b/.test(sentence)) return undefined
  const plain = /\b(photo|media|video)\w* release/.test(sentence) ? sentence : releaseAsConsent(sentence)
  if (
    SAYS_REFUSED.test(plain) ||
    /\b(not|dont|doesnt|didnt|never|no|declined|refused|revoked|withdrew|withdrawn)\b.{0,25}\b(consent\w*|agree\w*|permission|autoriz\w+|acept\w+|permiso)/.test(
      plain,
    )
  )
    return 'no'
  return /\b((gave|gives?|given|doy|dio|da) (\w+ ){0,2}(consent|permission|consentimiento|permiso)|consent(s|ed)|i (consent|agree)|agree[sd] to|autoriz[oa])\b/.test(
    sentence,
  )
    ? 'yes'
    : undefined
}
