import { addChinese, addChineseGate } from '../languages/chinese.ts'
import { Language } from '../languages/identify.ts'
import { headOfRun } from './describe.ts'
import { add, clearRows, FIRST_PROSE_ROW, featureRows, PROSE_ROW_BITS, ROW_BITS, rowCount } from './feature-rows.ts'
import { hashWord, hashWords } from './hashing.ts'
import { capitalsOf, clusterOf, frequencyOf, List, likenessOf, listsOf, topicOf } from './lexicon.ts'
import { lexiconOf } from './model-data.ts'
import { Form, type Tokens } from './tokens.ts'

/** How many tokens away the rest of a sentence still says something of a name. */
const REACH = 8
const SHORTEST_CONTENT_WORD = 5
/** How many content words on each side stand for the subject. */
const SUBJECT_WORDS = 3
const VOWELS = new Uint8Array(256)
for (const vowel of 'aeiouy') VOWELS[vowel.charCodeAt(0)] = 1
const THE = hashWord('the')
const BEFORE_SENTENCE = hashWords('. ! ? ¿ ¡ : " « „ — - •')

/** Like `findFeatures`, for the few cheap features by which the gate rules most tokens out. */
export function findGateFeatures(tokens: Tokens, at: number): number {
  const { word, kind, form } = tokens
  clearRows()
  add(90, word[at], form[at])
  add(91, kind[at], tokens.lineCase[at], tokens.setting[at])
  add(92, kind[at - 1], kind[at])
  add(93, kind[at + 1], kind[at])
  add(94, word[at - 1], form[at])
  add(95, word[at + 1], form[at])
  add(96, tokens.fieldRole[at], form[at], tokens.setting[at])
  if (tokens.language[at] === Language.zh) addChineseGate(tokens, at)
  else if (tokens.language[at] !== Language.en) add(97, tokens.englishEntry[at] >>> 23, kind[at])
  return rowCount()
}

/** Fills `featureRows` and returns how many there are. Training and tagging share this, so they cannot drift apart. */
export function findFeatures(tokens: Tokens, at: number): number {
  clearRows()
  addNeighbours(tokens, at)
  if (tokens.language[at] === Language.zh) addChinese(tokens, at)
  else {
    if (tokens.form[at] >= Form.number) addWordInContext(tokens, at)
    if (tokens.form[at] >= Form.lower) addSpelling(tokens, at)
    if (tokens.form[at] >= Form.lower && tokens.language[at] !== Language.en) addLanguage(tokens, at)
    if (tokens.runFirst[at] !== tokens.runLast[at]) addRun(tokens, at)
  }
  if (tokens.setting[at] !== 0) addSetting(tokens, at)
  if (tokens.fieldRole[at] !== 0) addField(tokens, at)
  return rowCount()
}

/** Like `findFeatures`, and adds those of a capitalized word in running prose. */
export function findAllFeatures(tokens: Tokens, at: number): number {
  const general = findFeatures(tokens, at)
  if (!isCapitalizedInProse(tokens, at)) return rowCount()
  addProse(tokens, at)
  for (let feature = general; feature < rowCount(); feature++) {
    featureRows[feature] = FIRST_PROSE_ROW + (featureRows[feature] >>> (ROW_BITS - PROSE_ROW_BITS))
  }
  return rowCount()
}

export function isInProse(tokens: Tokens, at: number): boolean {
  const isPlain = tokens.setting[at] === 0 && tokens.fieldRole[at] === 0
  return isPlain && tokens.inSentences[at] === 1 && tokens.language[at] === Language.en
}

export function isCapitalizedInProse(tokens: Tokens, at: number): boolean {
  return tokens.form[at] > Form.lower && isInProse(tokens, at)
}

function addNeighbours(tokens: Tokens, at: number): void {
  const { word, shape, kind, form } = tokens
  add(1, word[at])
  add(2, kind[at], tokens.lineCase[at])
  add(3, kind[at], tokens.setting[at])
  add(4, word[at - 1], shape[at])
  add(5, word[at + 1], shape[at])
  add(6, kind[at - 1], kind[at])
  add(7, kind[at + 1], kind[at])
  add(8, shape[at - 1], shape[at], shape[at + 1])
  add(9, shape[at - 2], shape[at - 1], shape[at])
  add(10, shape[at], shape[at + 1], shape[at + 2])
  add(11, kind[at - 2], shape[at - 1], form[at])
  add(12, kind[at + 2], shape[at + 1], form[at])
}

function addWordInContext(tokens: Tokens, at: number): void {
  const { word, shape, form, entry } = tokens
  // Most context is worth the same for every way of capitalizing a name.
  const look = form[at] > Form.lower ? Form.title : form[at]
  // Each language numbers its clusters for itself.
  const language = tokens.language[at]
  add(20, word[at - 1])
  add(21, word[at + 1])
  add(22, word[at - 2], look)
  add(23, word[at + 2], look)
  add(24, word[at - 2], word[at - 1])
  add(25, word[at + 1], word[at + 2])
  add(26, word[at - 1], word[at + 1])
  add(27, word[at - 1], word[at])
  add(28, word[at], word[at + 1])
  add(29, clusterOf(entry[at - 1]), look, language)
  add(30, clusterOf(entry[at + 1]), look, language)
  add(31, topicOf(entry[at - 2]), look, language)
  add(32, topicOf(entry[at + 2]), look, language)
  add(33, word[at - 3], look)
  add(34, listsOf(entry[at - 1]), listsOf(entry[at + 1]), shape[at])
  add(35, shape[at - 3], shape[at - 2], shape[at - 1] + look)
  add(36, shape[at + 3], shape[at + 2], shape[at + 1] + look)
}

function addSpelling(tokens: Tokens, at: number): void {
  const { word, tail } = tokens
  const form = tokens.form[at]
  const entry = tokens.entry[at]
  const likeness = likenessOf(entry)
  const usage = capitalsOf(entry) + 8 * frequencyOf(entry)
  const language = tokens.language[at]
  add(40, word[at], form)
  add(41, tokens.head[at])
  add(42, tail[at] & 0xffff, form)
  add(43, tail[at] & 0xffffff)
  add(44, tail[at])
  add(45, clusterOf(entry), language)
  add(46, clusterOf(entry) >> 3, form, language)
  add(47, topicOf(entry), capitalsOf(entry) >> 2, language)
  add(48, usage, form, tokens.lineCase[at] + 8 * placeInSentence(tokens, at))
  add(49, likeness, listsOf(entry), form)
  add(50, likeness, usage)
  add(51, listsOf(entry), usage)
  add(52, entryOfPair(tokens, at - 1), entryOfPair(tokens, at), form)
  add(53, word[at - 1], likeness >> 2)
  add(54, word[at + 1], likeness >> 2)
  add(55, tokens.kind[at - 1], tokens.kind[at + 1], form)
  add(56, topicOf(entry), clusterOf(entry) >> 4, language)
  add(57, clusterOf(entry), likeness >> 2, language)
  add(58, likeness, likenessOf(tokens.entry[at + 1]))
  add(59, likeness, likenessOf(tokens.entry[at - 1]))
  if (frequencyOf(entry) > 0) return
  add(37, tokens.shape[at], entry === 0 ? 0 : 1)
  add(38, vowelsIn(tokens.head[at]), vowelsIn(tail[at]), form)
}

/** Which of up to four packed letters are vowels. Random letters cannot be spoken, as a name can. */
function vowelsIn(letters: number): number {
  let pattern = 1
  for (let rest = letters; rest !== 0; rest >>>= 8) pattern = 2 * pattern + VOWELS[rest & 0xff]
  return pattern
}

/** Most pairs are never asked for, so they are looked up only here. */
function entryOfPair({ pair }: Tokens, at: number): number {
  return pair[at] && lexiconOf(Language.en).entryOf(pair[at])
}

/** 0 after a word, 1 after a symbol, and 2 where any word would have a capital. */
export function placeInSentence({ form, word }: Tokens, at: number): number {
  if (form[at - 1] > Form.symbol) return 0
  return form[at - 1] < Form.symbol || BEFORE_SENTENCE.has(word[at - 1]) ? 2 : 1
}

/** The languages with capitals share one model. These features let each differ, and tell of words that it lacks. */
function addLanguage(tokens: Tokens, at: number): void {
  const { kind, englishEntry, relatedEntry } = tokens
  const language = tokens.language[at]
  const look = tokens.form[at] + 16 * placeInSentence(tokens, at)
  const inEnglish = englishEntry[at] >>> 23
  add(120, kind[at], look, language)
  add(121, look, tokens.lineCase[at], language)
  add(122, tokens.entry[at] >>> 18, look, language)
  add(123, inEnglish, look)
  add(124, inEnglish >> 6, capitalsOf(englishEntry[at]), kind[at])
  add(125, topicOf(englishEntry[at]), tokens.form[at])
  add(126, likenessOf(relatedEntry[at]), capitalsOf(relatedEntry[at]), look)
  add(127, tokens.relatedWord[at], tokens.form[at])
  add(128, kind[at - 1], tokens.form[at], language)
  add(129, kind[at + 1], look, language)
  add(130, tokens.word[at - 1], kind[at])
  add(131, topicOf(tokens.entry[at - 1]), kind[at], language)
  add(132, tokens.tail[at - 1], tokens.form[at])
  add(133, tokens.tail[at] & 0xffffff, tokens.shape[at + 1])
  add(134, kind[at], look, tokens.sentenceSize[at])
  add(
    135,
    listsOf(englishEntry[at]) ? 32 : likenessOf(tokens.entry[at] || relatedEntry[at]),
    look,
    tokens.sentenceSize[at],
  )
  add(136, tokens.tail[at] & 0xffffff, look, language)
  add(137, tokens.tail[at + 1] & 0xffff, look, language)
  add(138, topicOf(tokens.entry[at + 1]), listsOf(englishEntry[at]) & List.given, look + 64 * language)
  if (tokens.form[at] > Form.lower) addSubject(tokens, at)
}

/** What the sentence is about: among medical words, an unknown acronym is a test, and among those of business a firm. */
function addSubject(tokens: Tokens, at: number): void {
  const { form, entry, language } = tokens
  for (let step = -1; step <= 1; step += 2) {
    let left = SUBJECT_WORDS
    for (let near = at + step; left > 0 && form[near] > Form.newline && (near - at) * step <= REACH; near += step) {
      if (!isContentWord(tokens, near)) continue
      add(139, topicOf(entry[near] || tokens.relatedEntry[near]), form[at], language[at])
      left--
    }
  }
}

function isContentWord({ form, start, end }: Tokens, at: number): boolean {
  return form[at] === Form.lower && end[at] - start[at] >= SHORTEST_CONTENT_WORD
}

/** Lets every word of "Dr. Ana Ruiz Vega" see the title, and every word of "Elm Park Dental Clinic" the last. */
function addRun(tokens: Tokens, at: number): void {
  const { word, kind } = tokens
  const first = tokens.runFirst[at]
  const last = tokens.runLast[at]
  const place = at === first ? 0 : at === last ? 1 : 2
  add(60, word[first], place)
  add(61, word[last], place)
  add(62, word[first - 1])
  add(63, word[last + 1])
  add(64, word[first - 2], word[first - 1])
  add(65, kind[first], kind[last], place)
  add(66, clusterOf(tokens.entry[last]), place, tokens.language[at])
  add(67, last - first, place, kind[at])
  const head = headOfRun(tokens, at)
  if (head === last) return
  add(68, word[head], Math.sign(at - head))
  add(69, clusterOf(tokens.entry[head]), Math.sign(at - head), tokens.language[at])
}

function addProse(tokens: Tokens, at: number): void {
  const { word, entry } = tokens
  const first = tokens.runFirst[at]
  const last = tokens.runLast[at]
  const place = (at === first ? 0 : 1) + (at === last ? 0 : 2)
  const head = headOfRun(tokens, at)
  add(100, tokens.kind[at], place)
  add(101, likenessOf(entry[at]), listsOf(entry[at]), frequencyOf(entry[at]))
  add(102, topicOf(entry[head]), place)
  add(103, tokens.tail[at] & 0xffffff)
  add(104, word[first - 1], likenessOf(entry[at]) >> 2)
  add(105, word[first - 2], word[first - 1])
  add(106, clusterOf(entry[last + 1]), place)
  add(107, word[last + 1], word[last + 2])
  add(108, topicOf(entry[head]), word[first - 1] === THE ? 1 : 0, Math.min(last - first, 2))
  add(109, likenessOf(entry[first]) >> 2, likenessOf(entry[last]) >> 2, place)
  add(113, word[head], first === last ? 0 : 1)
  add(114, listsOf(entry[at]), place, clusterOf(entry[first - 1]))
  add(115, topicOf(entry[first - 2]), word[first - 1])
  add(116, word[last + 1], topicOf(entry[last + 2]))
  add(117, clusterOf(entry[head]), first === last ? 0 : 1)
  addRestOfSentence(tokens, first, -1)
  addRestOfSentence(tokens, last, 1)
}

/** Its subject and its other names tell a town from a person: "Quillmoor is a small island", "Leeds and Quillmoor". */
function addRestOfSentence(tokens: Tokens, from: number, step: number): void {
  const { form, word, entry } = tokens
  let content = 0
  let name = 0
  for (let at = from + step; form[at] > Form.newline && Math.abs(at - from) <= REACH; at += step) {
    if (isContentWord(tokens, at)) content ||= at
    else if (form[at] === Form.title && capitalsOf(entry[at]) >= 4) name ||= at
    if (content && name) break
  }
  if (content) {
    add(110, topicOf(entry[content]), step)
    add(111, word[content], step)
  }
  if (name) add(112, likenessOf(entry[name]) >> 2, step, Math.abs(name - from) <= 2 ? word[from + step] : 0)
}

function addSetting(tokens: Tokens, at: number): void {
  const { kind, form } = tokens
  const setting = tokens.setting[at]
  add(80, setting, form[at], tokens.fieldRole[at])
  add(81, setting >> 2, kind[at - 1], kind[at])
  add(82, setting >> 2, kind[at], kind[at + 1])
  add(83, setting, tokens.shape[at - 1], form[at])
  add(84, setting, tokens.shape[at + 1], form[at])
}

function addField(tokens: Tokens, at: number): void {
  const role = tokens.fieldRole[at]
  const depth = tokens.fieldDepth[at]
  const isWord = tokens.form[at] >= Form.lower ? 1 : 0
  add(70, role, depth, isWord)
  add(71, role, depth >> 2, tokens.kind[at])
  add(72, role, depth, tokens.shape[at])
  add(73, tokens.fieldWord[at], depth >> 2, isWord)
}
