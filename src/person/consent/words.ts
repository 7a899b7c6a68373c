import { foldWords } from '../../text/fold.ts'
import { isPlaceholder } from '../placeholders.ts'
import { withoutCode } from './coded-value.ts'

/** `pending` is a known way to say that there is no answer yet. */
export type ConsentAnswer = 'yes' | 'no' | 'expired' | 'pending' | 'unclear'

/** What limits how a person may be approached, without keeping them out of an export. `share` keeps them out of releases. */
export type Restriction = 'email' | 'phone' | 'post' | 'sms' | 'solicit' | 'share' | 'deceased'
export type Channel = Exclude<Restriction, 'solicit' | 'share' | 'deceased'>
export const CHANNELS: readonly Channel[] = ['email', 'phone', 'post', 'sms']

/*
 * The words of consent, as patterns over `foldWords` text, so Russian and Chinese stand romanized. Each entry has
 * English first, then Spanish, French, German, Portuguese, Italian, Dutch, Russian and Chinese as far as they differ.
 */
export const WORDS = {
  true: 'y|yes|1|1 0|true|t|x|on|checked|ticked|selected|s|si|verdadero|oui|vrai|ja|j|wahr|sim|verdadeiro|vero|waar|da|shi',
  false: 'n|no|0|0 0|false|f|off|unchecked|unticked|unselected|falso|non|faux|nein|falsch|nao|nee|onwaar|net|fou',
  granted:
    'ok|okay|active|granted|given|consent|consents|consented|consent (given|granted)|agree|agreed|accept|accepted|approved|authori[sz]ed|allowed|permitted|signed|obtained|on file|(verbal|written)( consent)?|valid|current|in|opt ?in|opted ?in|subscribed|' +
    'acepto|acepta|aceptado|otorgado|firmado|autorizado|autorizo|j?accepte|accorde|signe|erteilt|zugestimmt|einverstanden|aceito|concordo|assinado|accetto|acconsento|concesso|akkoord|gegeven|soglas(en|na)|tongyi',
  refused:
    'not|dont|doesnt|never|dnc|stop|without|withheld|inactive|terminated|suppressed|object(s|ed)|unwilling|prohibited|disallowed|unauthori[sz]ed|disagree[sd]?|opt(ed|s)? ?out|pas|nicht|keine?|niet|geen|butongyi|jujue|chehui',
  takenBack:
    '(revo[kcgq]|withdr|withh[eo]ld|refus|declin|den[iy]|reject|rescind|cancel|rechaz|retirad|denegad|retire\\b|widerr[u]f|widerspr|abgelehnt|verweiger|recusad|negad|rifiut|negat[oa]\\b|geweigerd|ingetrokken|otkaz|otozvan)\\w*',
  expired: 'expired?|lapsed|vencido|caducado|abgelaufen|expirado|scaduto|verlopen|istek(lo)?|(yi)?guoqi',
  consent:
    'consent(s|ed|imiento|imento|ement)?|permission|autoriza(cion|cao)?|permiso|einwilligung|zustimmung|einverstandnis|consenso|toestemming|soglasie|tong ?yi',
  /** A no to everything, as a code or a header. */
  doNotContact:
    '(do not|dont|not to|no) (contact(ar)?|share|export|disclose|release|compartir)|ne pas (contacter|partager)|nicht (kontaktieren|weitergeben)|kein kontakt|kontaktsperre|' +
    'nao (conta[c]?tar|compartilhar|partilhar)|non (contattare|condividere)|niet (benaderen|delen|contacteren)|geen contact|ne (svyazyvatsya|bespokoit)|(qing ?wu|bu ?yao) ?lian ?xi',
  /** What people call the organization. */
  us: '((the|this|our|your) )?(agency|office|organi[sz]ation|org|charity|nonprofit|foundation|program(me)?|shelter|clinic|cent(er|re)|team|staff)',
  /** Done to a signed paper. */
  undone: '((tore|torn|ripped)( up)?|shredded|cancell?ed|voided)',
  /** Said of a consent. These need it as their object. */
  pulled: '((pull|yank|retract)(s|ed|ing)?|(took|taken?|takes|taking) back)',
  /** About the last day of something. */
  end: 'expir\\w*|exp|until|till?|through|thru|valid to|ends?|venc\\w+|caduc\\w+|hasta|vigencia|jusqu\\w*|echeance|gultig bis|ablauf\\w*|valido ate|validade|scadenza|fino al?|geldig tot|verval\\w*|srok|you ?xiao ?qi',
  deceased:
    'dece?a?[sc]ed|decs?d|dcs?d|dead|died|death|passed away|fallecid[oa]|difunt[oa]|defuncion|decedee?|deces|verstorben|sterbedatum|falecid[oa]|obito|decedut[oa]|overleden|umer(la)?|yi ?gu|gestorben|defunt[oa]|fallecio|faleceu|skonchal(sya|as)|(yi ?)?qu ?shi',
} as const

export const anyOf = (...phrases: string[]): RegExp => new RegExp(`\\b(?:${phrases.join('|')})\\b`)
const whole = (words: string): RegExp => new RegExp(`^(${words})$`)

const TICK = /^[✓✔☑✅]\ufe0f?$/u
const CROSS = /^[✗✘❌]\ufe0f?$/u
const TRUE = whole(WORDS.true)
const FALSE = whole(WORDS.false)
const EXPIRED = whole(WORDS.expired)

/** A yes counts only in known words, since "yes, but not to the county" is none. */
const GRANT = new RegExp(`^((yes|si) )?(i )?(${WORDS.granted})$`)

/** A no counts wherever it stands. */
const REFUSAL = new RegExp(
  `^(n (?!a\\b)|(no|non|nope|out|nao|nein|nee|net|ne)\\b)|\\b(${WORDS.refused}|${WORDS.takenBack}|(unsubscrib|remove)\\w*)\\b`,
)

/** An answer that is not understood is a no if it holds one of these. */
const NEGATION =
  /\b((did|would|could|should|must|wo|ca|sha|is|are|was|have|has)nt|cannot|no(?! \d)|nah|nothing|nobody|neither|nunca|jamai?s|nada|ningun[ao]?|non|rien|aucune?|nein|nie(mals)?|nichts|kein\w+|nao|nenhuma?|mai(?! \d)|niente|nessuna?|nee|nooit|niets|ne|nikogda|nelzya|bu ?(yao|xing|yuan|ke|xiang)\w*)\b/

/** A yes with a negation in it. It must be the whole answer. */
const NO_OBJECTION =
  /^((yes|sure|ok|okay|si|oui|ja|sim) )?(no (problems?|objections?)( at all)?|not a problem|(no hay|sin|sem|nessun) problemas?|pas de (probleme|souci)|kein problem|geen (probleem|bezwaar))$/

/** After a yes, these negations only widen it. */
const NO_RESERVATION =
  /(?<=^(?:yes|y|signed|granted|consent given)\b.{0,60}) (?:with )?(?:no|without) (?:restrictions?|limit(?:ation)?s?|conditions|exceptions|concerns|expiry|expiration|end)(?: date)?$/

const NO_ANSWER =
  /^(pending|pendiente|incomplete|absent|requested|sent|awaiting\b.*|not (yet|asked|recorded|collected|on file|known)\b.*|no (answer|response|reply|data|record)|(did|has|have|was)nt (been )?(answer|ask|repl|respond)\w*( yet)?|data not collected)$/

/** What a cell of a consent column says. A blank is `pending`. */
export function readAnswer(cell: string): ConsentAnswer {
  const text = withoutCode(cell)
  if (TICK.test(text)) return 'yes'
  if (CROSS.test(text)) return 'no'
  const words = foldWords(text).replace(NO_RESERVATION, '')
  if (TRUE.test(words) || GRANT.test(words) || NO_OBJECTION.test(words))
    return /[?]|^-/.test(text) && text !== '-1' ? 'unclear' : 'yes'
  // A form in two languages offers "Sí / Yes".
  if (/^\p{L}+ ?[/|] ?\p{L}+$/u.test(text) && words.split(' ').every((word) => word.length > 1 && TRUE.test(word)))
    return 'yes'
  if (NO_ANSWER.test(words)) return 'pending'
  if (EXPIRED.test(words)) return 'expired'
  if (FALSE.test(words) || (REFUSAL.test(words) && !/^not (applicable|available)$/.test(words))) return 'no'
  if (text === '' || isPlaceholder(text)) return 'pending'
  return NEGATION.test(words) ? 'no' : 'unclear'
}

/** A yes, or how or how often it was given, with no condition. */
const HINTS_AT_YES = new RegExp(
  `^(?!.*\\b(but|only|except|unless|until|if|pero|solo)\\b)(.* )?(yes|si|oui|ja|sim|(?!in\\b)(${WORDS.granted})|implied|express|explicit|confirmed|double|paper|online|form|(dai|week|month|quarter)ly)\\b`,
)
const UNDECIDED = /^(maybe|perhaps|unsure|undecided|quizas?|tal vez|99)?$/

/** Whether an answer that is not understood may be a no. "Yes, by phone", "Email" and "Maybe" are none. */
export function mayBeNo(text: string): boolean {
  const words = foldWords(withoutCode(text))
  const namesChannels = words.split(' ').every((word) => word === 'and' || restrictionsNamedBy(word).length > 0)
  return !HINTS_AT_YES.test(words) && !UNDECIDED.test(words) && !namesChannels
}

export const isPlainNo = (text: string): boolean => FALSE.test(foldWords(withoutCode(text)))

/** Whether a cell of a "do not contact" column says in known words that there is no such wish. */
export function deniesOptOut(text: string): boolean {
  return (
    isPlainNo(text) ||
    /^(ok|okay|ok to contact|allow|in|opt(ed)? ?in|subscribed|alive|living|unrestricted|no contact restrictions|(no|not|sin) (restrict\w+|restricciones|holds?|suppress\w+|blocked))$/.test(
      foldWords(withoutCode(text)),
    )
  )
}

/** What a cell of a "do not contact" column says. Any mark there is a no, even one that is not understood. */
export function readOptOut(text: string): 'no' | 'none' | 'unclear' {
  const words = foldWords(withoutCode(text))
  if (text === '' || deniesOptOut(text)) return 'none'
  if (TRUE.test(words) || TICK.test(text) || CROSS.test(text)) return 'no'
  const answer = readAnswer(text)
  return answer === 'pending' ? 'none' : answer === 'no' ? 'no' : 'unclear'
}

export const CHANNEL_WORDS: Record<Exclude<Restriction, 'share' | 'deceased'>, RegExp> = {
  email: /\b(e ?mails?|e ?mailing|newsletters?|correos?(?! postal)|courriel)\b/,
  phone: /\b(calls?|calling|phone|phoning|telephone|telemarketing|llam\w+|telefon\w*|appel\w*|anruf\w*|bellen)\b/,
  post: /(?<!\be )\b(mail(ings?)?|post(al)?|letters?|courrier|dnm)\b/,
  sms: /\b(sms|text(s|ing)?|mobile opt|opt(ed)? out (of )?mobile)\b/,
  solicit: /\b(solicit\w*|appeals?|fundraising)\b/,
}

/** A no to lists that go to other organizations. */
export const NOT_TRADED = /\b(do not|dont|no (list|name)) (trade|rent|swap|exchange)\b/

export const UNSUBSCRIBED_FROM_ALL =
  /\b((global(ly)?|blanket) (unsub\w*|opt(ed)? ?out)|(unsub\w*|opt(ed)? ?out) (globally|(from |of )?(all|everything)))[ \d]*$/

/** The channels that a header or a code is about. To unsubscribe is to leave an email list, unless it says otherwise. */
export function restrictionsNamedBy(words: string): Restriction[] {
  // Only as what is refused: a "write-off" is no letter.
  const plain = words.replace(/(?<=\b(?:not|dont|never|n?or|and|call) )write\b(?! off)/, 'letter')
  const named = Object.entries(CHANNEL_WORDS).flatMap(([kind, pattern]) =>
    pattern.test(plain) ? [kind as Restriction] : [],
  )
  return named.length === 0 && /\b(unsub|subscribed|accepts marketing)/.test(words) ? ['email'] : named
}

const BETWEEN_CODES = /[,;|\n()[\]*!]|\s[-–—]+\s|[.:](?:\s|$)/
const codesIn = (text: string): string[] => inFull(text).split(BETWEEN_CODES).map(foldWords)

const TAKEN_OFF = '(removed?|removal|deleted?|deletion|erased?|erasure|forgotten|taken? off( of)?|left alone)'
/** A list of those who asked to be taken off, but not off a rota, and not of duplicates or of snow to clear. */
const ASKED_TO_GO = [
  `(ask|request|want|wish)\\w* (to be |to |for )?${TAKEN_OFF}(?! (from )?(the )?(wait\\w*|rota|shifts?|events?|class\\w*|board|committee))`,
  '(?<!\\b(snow|junk|tree|trash|waste|graffiti|furniture|tattoo|duplicate) )(removal|deletion|erasure) (requests?|requested|list)',
  `^(please |to (be )?)?${TAKEN_OFF} (me|(from )?(the |our |all )?((e ?)?mail(ing)? |contact )?(lists?|database))`,
  `${TAKEN_OFF} (at|on|by|per) (\\w+ )?request`,
  '^(please remove|to be removed|removals)(?=[ \\d]*$| (csv|xlsx)$)|right to be forgotten|(not to be|no longer( wants?| wish(es)?)?( to be)?|do not (want|wish) to be) contacted|no further contact',
  '(solicit\\w+|pid\\w+|peticion\\w*)( de| la)? baja(?! (medica|laboral))|demandes? (de |d ?)(retrait|radiation|effacement)|losch(anfrage|antrag|wunsch)\\w*|um loschung gebeten',
  'pedi\\w+( de| a)? (remocao|exclusao)|richiest[ae] di (cancellazione|rimozione)|verwijder(ings)?verzoek\\w*',
].join('|')
/** Not a list of gifts in someone's memory, whose rows are the living givers. */
const THE_DEAD =
  'deceased|fallecid[oa]s|(?<!\\b(gift|giving|don|tribute|contribut)\\w* .*)(in memoriam|obituar(y|ies|ios)|obits|necrology)(?!.* (gift|giving|don|tribute|contribut|fund))'
const LIST_OF_REFUSALS = new RegExp(
  `\\b(${ASKED_TO_GO}|${WORDS.doNotContact}|dnc|opt(ed)? ?outs?|(?<!\\b(viral|load|fire|voter) )suppressions?|consent (withdrawn|revoked)|unsub\\w*|(?<dead>${THE_DEAD})|(do not|dont)(?= (e ?mail|mail|call|phone|text|solicit)))\\b`,
)
/** "Donors without opt-outs" is the opposite. */
export const NOT_SUCH_A_LIST =
  /\b(with|without|no|not|non|minus|less|ex(cl\w*)?|incl\w*|and|after|removed|flags?|info\w*|details|orders?|spouses?|famil\w+|kin|of)\b/

/** What everyone in a file or a sheet has said no to, by its name. */
export function refusalsNamedByList(name: string): readonly ('all' | Restriction)[] {
  const words = partRunTogether(foldWords(name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')))
  const named = LIST_OF_REFUSALS.exec(words)
  const found = named?.[0]
  if (!found || NOT_SUCH_A_LIST.test(words.replace(found, ''))) return []
  if (named?.groups?.dead) return ['deceased']
  if (UNSUBSCRIBED_FROM_ALL.test(words)) return ['all']
  const channels = restrictionsNamedBy(words.replace(/\bsolicit\w+(?=( de| la)? baja)/, ''))
  if (/\bmailing lists?\b/.test(found) && !channels.includes('email')) channels.push('email')
  return channels.length > 0 ? channels : ['all']
}

const NO_RESTRICTIONS: readonly Restriction[] = []
const REFUSING_CODE =
  /\b(do not|dont|no|not|never|opt(ed)? ?out|unsub\w*|dnm|stop|exclude\w*|suppress\w*|ne pas|keine?|nicht|nao|niet|geen)\b/
const DEATH = new RegExp(
  `(?<!\\b(not|spouse|husband|wife|partner|mother|father|parent) )\\b(${WORDS.deceased})$|^(${WORDS.deceased})\\b(?! (spouse|husband|wife|partner|mother|father|parent|lead|end|number|line))`,
)

/** The restrictions in a name or a list of codes, such as "Do Not Mail|Do Not Call" or "Pruitt (deceased)". */
export function restrictionsIn(text: string): readonly Restriction[] {
  if (text === '' || !MAY_RESTRICT.test(text)) return NO_RESTRICTIONS
  return codesIn(text).flatMap((written) => {
    const code = partRunTogether(written)
    if (DEATH.test(code)) return ['deceased' as const]
    if (!REFUSING_CODE.test(code)) return NO_RESTRICTIONS
    return [...restrictionsNamedBy(code), ...(NOT_TRADED.test(code) ? ['share' as const] : [])]
  })
}

const SHORTHAND: Record<string, string> = {
  'd/n': 'do not',
  dnt: 'do not',
  donot: 'do not',
  dsnt: 'does not',
  'w/': 'with',
  'w/o': 'without',
  'b/c': 'because',
  'f/u': 'follow up',
  ctc: 'contact',
  cntct: 'contact',
  rmv: 'remove',
  "req'd": 'requested',
  plz: 'please',
  solic: 'solicitations',
  "dec'd": 'deceased',
}
const IN_SHORT =
  /(?<![\w/@.])(?:(?:d\/n|dnt|donot|dsnt|w\/o|b\/c|f\/u|ctc|cntct|rmv|req'd|plz|solic|dec['’]d)(?![\w/@])|w\/)/gi

/** "D/N/C" and "d. n. m.", but not the initials of "D. N. C. Hale". */
const SPELLED_OUT = /(?<![\w/@.-])[Dd][ ./\\_-]{1,3}[Nn][ ./\\_-]{1,3}([CMSEcmse])(?![\w@'’-]|\.\w|\.? [A-Z][a-z]+$)/g
const REFUSED_BY_LETTER: Record<string, string> = { m: 'mail', s: 'solicit', e: 'email' }
/** Only as a code by itself: "DNS records" refuses nothing. */
const CHANNEL_CODE =
  /(?<=^|[,;|/(*:&+] ?|[.-] |\band )dn([mse])(?=\.?$| ?[,;|/)*!&+]|\. | (?:-|\d|(?:per|and|please|pls)\b))/gi

/** Writes out a refusal that is mistyped or in initials. "DNC" stays, since it has other meanings. */
export const withCodesInFull = (text: string): string =>
  MISTYPED.reduce((mended, [typo, word]) => mended.replace(typo, word), text)
    .replace(SPELLED_OUT, (_, letter) => `DN${letter.toUpperCase()}`)
    .replace(CHANNEL_CODE, (_, letter) => `do not ${REFUSED_BY_LETTER[letter.toLowerCase()]}`)

/** A letter dropped, swapped or mistyped, where no other word can be meant. */
const MISTYPED: [RegExp, string][] = [
  [
    /(?<=\b(?:do ?not|don['’]?t|never|no) )(?:c[ao]n?t[ae]?ct|conatct|conact|contat|contac|contcat|cotnact|contactt|conctact)\b/gi,
    'contact',
  ],
  [/(?<=\b(?:do ?not|don['’]?t|never|no) )(?:solict|solcit|soliict|sollicit|solisit)\b/gi, 'solicit'],
]

export const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*'

/** A piece of all that `inFull` rewrites. Hardly any cell has one. */
const MAY_BE_IN_SHORT = new RegExp(`’|\\b(${Object.keys(SHORTHAND).join('|')}|d[ ./\\\\_-]*n|do ?n|no |never )`, 'i')

/** Plain words without one of these restrict nothing, and every row's names are asked. */
const MAY_RESTRICT = new RegExp(
  `[^a-z\\d ]|  |\\b(no|${WORDS.deceased})|${REFUSING_CODE.source}|${MAY_BE_IN_SHORT.source}`,
  'i',
)

/** Writes out staff's shorthand. It comes before any rule, since a slash also parts sentences. */
export function inFull(text: string): string {
  if (!MAY_BE_IN_SHORT.test(text)) return text
  return withCodesInFull(text).replace(IN_SHORT, (short) => `${SHORTHAND[short.toLowerCase().replace('’', "'")]} `)
}

/** "NOMAIL" and "DONOTCALL", as older systems write them. */
export function partRunTogether(words: string): string {
  return words.replace(/\b(?:do ?(not)|(no))(?=(e?mail|call|phone|text|sms|solicit|contact|share)s?\b)/g, (_, not) =>
    not ? 'do not ' : 'no ',
  )
}

const DETAILS =
  '((of|my|your|their|his|her|the|this|any|client|clients|patient|personal|protected|confidential|medical|health) )*(information|info|records?|data|details)'
const OUTCOME =
  '(signed|on file|obtained|received|given|granted|completed?|expir\\w+|(refus|declin|revo[kc]|withdr|denied|rescind)\\w*)'

const AS_A_VERB = new RegExp(
  `\\b(do not|dont|(not|ok|okay|safe|agree[sd]?) to|(may|can) we) (release|disclose)(?= ${DETAILS}\\b|( (yes|no|y|n|x))*$)`,
  'g',
)
const OF_DETAILS = new RegExp(
  `\\b(releases? ${DETAILS}|(information|info|records?|data) releases?(?! date)|r o i|rois?|(divulgacion|liberacion) (de )?(informacion|datos))\\b`,
  'g',
)
/** A paper that does not say what it releases. */
const AS_A_PAPER = new RegExp(
  `\\b(releases? forms?|releases?(?= ((is|was|been|not) )*${OUTCOME}\\b)|` +
    `(?<=\\b(${WORDS.undone}|${WORDS.pulled}) ((a|the|his|her|their|signed) )*)releases?(?! (date|from(?! (the |her |his |their )?(file|chart))|party|event))|` +
    `(?<=^|\\b(his|her|their|signed) )releases?(?= ((is|was|has|been) )*(${WORDS.undone}|${WORDS.pulled}|back)\\b)|` +
    '(?<=\\b(sign|signed|hipaa|hmis|refused|declined|revoked|withdrew|rescinded) ((a|the|his|her|their) )?|^(no|client) )releases?(?! (date|from)))\\b',
  'g',
)
const OF_SOMETHING_ELSE =
  /\b(liabilit\w+|waivers?|claims?|lien|press|prison|jail|custody|parole|bail|hospital release|(work|early) release|pick ?up)\b/

/**
 * Rewrites a release of information as the consent that it is, so that "Release on file" reads as "consent on file" in
 * tables and on forms alike. It takes plain words in lower case. A release from prison or of liability stays as it is.
 */
export function releaseAsConsent(words: string): string {
  const named = words.replace(AS_A_VERB, '$1 share').replace(OF_DETAILS, 'consent')
  return OF_SOMETHING_ELSE.test(named) ? named : named.replace(AS_A_PAPER, 'consent')
}

/** Folded words, with each comma as a word. */
export function plainly(sentence: string): string {
  const parts = sentence.split(',').map((part) => releaseAsConsent(partRunTogether(foldWords(part))))
  return parts.filter(Boolean).join(' , ')
}
