import type { ByteSource, ReadAhead, Rewriting } from '../../formats/text/format.ts'
import { rewriteSource } from '../../formats/text/formats.ts'
import type { Section, Sections } from '../../formats/text/sections.ts'
import type { Rewriter, StreamRewriter, TextContext } from '../../text/edits.ts'
import type { Detection } from '../detect/detection.ts'
import type { Model } from '../detect/model/model.ts'
import { inTwoPassesAsync } from '../detect/second-pass.ts'
import { andThen, covers, finderOf, type ValueSearch } from '../replace/finder.ts'
import type { DocumentProtector, Protector } from '../replace/protector.ts'
import { outsideTokens, type Replacement } from '../replace/replacer.ts'
import { addCounts, withoutPlainHeadings } from './finding.ts'
import { Unpacker } from './packed-finds.ts'
import { cellsWithFinds, NameColumns, RowFinder, type RowFinds, rowRewriter } from './rows.ts'
import { isLessonOf, type Lesson, makeLesson, SavedFinds } from './saved-finds.ts'
import { findsOfStretch, stretchLearner, stretchRewriter } from './stretches.ts'
import { partScanner } from './threads/part-scanner.ts'
import type { FilePool } from './threads/pool.ts'

/** Past this, files are searched a second time. */
const MOST_SAVED_BYTES = 128 * 2 ** 20

type Replace = DocumentProtector['replace']

/**
 * Searches the files of one batch, for `protect` and `scan` alike. All are read once to learn their values before any is
 * read again to replace them, so that the order of files, pages and parts does not matter.
 */
export class BatchSearch {
  readonly #protector: Protector
  readonly #hasModel: boolean
  readonly #finder: ValueSearch
  /** Without the remote detector, which may be sent nothing until all that the batch gives away is known. */
  readonly #localFinder: ValueSearch
  readonly #saved = new Map<string, SavedFinds>()
  readonly #printedWords: Rewriting['printedWords'] = new Map()
  readonly #names = new NameColumns()
  #savedBytes = 0
  /** The stand-ins in a dump depend on all the text before them. */
  #hasDump = false

  constructor(protector: Protector, model?: Model) {
    this.#protector = protector
    this.#hasModel = model !== undefined
    this.#finder = finderOf(protector.detector, model, (text, found) => protector.complete(text, found))
    this.#localFinder = model?.remote ? finderOf(protector.detector, { ...model, remote: undefined }) : this.#finder
  }

  async learn(source: ByteSource, pool?: FilePool): Promise<void> {
    const { detector, known } = this.#protector
    let saved = this.#localFinder === this.#finder ? new SavedFinds() : undefined
    const checkRoom = (): void => {
      if (saved && this.#savedBytes + saved.size > MOST_SAVED_BYTES) saved = undefined
    }
    const keep = (lesson: Lesson, isDump = false): void => {
      this.#hasDump ||= isDump
      saved?.addLesson(lesson)
      checkRoom()
    }
    const note: Replace = (text, found) => {
      if (found.length > 0) known.learn(text, outsideTokens(text, found))
      saved?.add(text, found)
      checkRoom()
      return []
    }
    const firstPass = (): Parameters<typeof stretchLearner>[0] =>
      this.#hasModel ? this.#localFinder.scanner() : pool ? partScanner(pool) : detector.firstPass()
    const oneByOne = this.#oneByOne(note, pool, this.#localFinder)
    for await (const _ of rewriteSource(source, {
      ...oneByOne,
      ...(!this.#hasModel && this.#learningRows(oneByOne.rewrite, keep, pool)),
      openStream: () => stretchLearner(firstPass(), detector.segmentReader(), known, keep),
      readOnly: true,
    }));
    if (saved) this.#saved.set(source.label, saved)
    this.#savedBytes += saved?.size ?? 0
  }

  #learningRows(
    otherwise: Rewriter,
    keep: (lesson: Lesson) => void,
    pool?: FilePool,
  ): Pick<Rewriting, 'rewrite' | 'sections'> {
    const { detector, known } = this.#protector
    let open: { section: Section; finder: RowFinder } | undefined
    const learn = ({ text }: Section, rows: RowFinds): void => {
      const start = known.learned
      known.learnAll(cellsWithFinds(rows))
      for (const field of rows.nameFields) this.#names.add(field)
      keep(makeLesson(text, rows.finds, { start, end: known.learned }))
    }
    const enter: Sections['enter'] = (section) => {
      if (section) pool?.prepare()
      if (open) learn(open.section, open.finder.finish())
      open = section && { section, finder: new RowFinder(detector) }
    }
    const start: Sections['start'] = (section) => {
      const wait = pool?.start('readRows', section)
      return (
        wait &&
        (async () => {
          const { done, rows } = await wait()
          const accept = (): void => {
            enter(undefined)
            learn(section, rows)
          }
          return done && { ...done, accept }
        })
      )
    }
    return {
      sections: { enter, start, ahead: pool?.jobsAhead ?? 0 },
      rewrite(text, context) {
        if (!open) return otherwise(text, context)
        open.finder.read(text, context)
        return []
      },
    }
  }

  /** Hands the finds of the file with this label to `document`. */
  rewriting(label: string, document: DocumentProtector, pool?: FilePool): Rewriting {
    const { detector, known } = this.#protector
    const saved = this.#saved.get(label)
    this.#saved.delete(label)
    // Values that were forgotten must be learned again as they come.
    if (!saved || known.hasForgotten) {
      const inParts = (from: FilePool): StreamRewriter =>
        document.openStream((options) => inTwoPassesAsync(partScanner(from), detector.secondPass(options)))
      return {
        ...this.#oneByOne(document.replace, pool),
        openStream: () => (pool ? inParts(pool) : document.openStream(this.#finder.scanner)),
      }
    }
    const anew = this.#oneByOne(document.replace)
    const rewrite: Rewriter = (text, context) => {
      const found = saved.take(text)
      return found ? this.#replace(document.replace, text, found, context) : anew.rewrite(text, context)
    }
    // Numbers and stand-ins go by the order of the values, so then this thread replaces them all.
    const shared = this.#protector.replacesAlike && !this.#hasDump ? pool : undefined
    return {
      ...anew,
      rewrite,
      ...(!this.#hasModel && this.#rewritingRows(saved.lessons, document, { rewrite, anew: anew.rewrite }, shared)),
      openStream: () => this.#rewritingStretches(saved.lessons, document, shared),
    }
  }

  #rewritingRows(
    lessons: readonly Lesson[],
    document: DocumentProtector,
    others: { rewrite: Rewriter; anew: Rewriter },
    pool?: FilePool,
  ): Pick<Rewriting, 'rewrite' | 'sections'> {
    const { detector, known } = this.#protector
    const nameFields = [...this.#names.fields]
    const lessonOf = ({ number, text }: Section): Lesson | undefined =>
      number < lessons.length && isLessonOf(lessons[number], text) ? lessons[number] : undefined
    let { rewrite } = others
    /** A change may move all later cells into other columns. */
    let hasChanged = false
    const enter: Sections['enter'] = (section) => {
      const lesson = section && !hasChanged ? lessonOf(section) : undefined
      hasChanged ||= section !== undefined && !lesson
      if (lesson) rewrite = rowRewriter(lesson, { detector, known, nameFields }, document.replaceFound).rewrite
      else rewrite = hasChanged ? others.anew : others.rewrite
    }
    const start: Sections['start'] = (section) => {
      const lesson = pool && lessonOf(section)
      if (!pool || !lesson) return undefined
      const wait = pool.start('rewriteRows', { section, lesson, nameFields, values: known.share() })
      return async () => {
        const { done, counts } = await wait()
        return done && !hasChanged ? { ...done, accept: () => addCounts(document.counts, counts) } : undefined
      }
    }
    return {
      sections: { enter, start, ahead: pool?.jobsAhead ?? 0 },
      rewrite: (text, context) => rewrite(text, context),
    }
  }

  #rewritingStretches(lessons: readonly Lesson[], document: DocumentProtector, pool?: FilePool): StreamRewriter {
    const { detector, known } = this.#protector
    return stretchRewriter(lessons, {
      ahead: pool?.jobsAhead ?? 0,
      openStream: () => document.openStream(this.#finder.scanner),
      start(text, lesson) {
        if (!pool)
          return () => ({ text, edits: document.replaceFound(text, findsOfStretch(text, lesson, { detector, known })) })
        const wait = pool.start('rewriteStretch', { text, lesson, values: known.share() })
        return async () => {
          const done = await wait()
          addCounts(document.counts, done.counts)
          return { text: done.text, edits: [] }
        }
      },
    })
  }

  #replace(replace: Replace, text: string, found: readonly Detection[], context: TextContext): Replacement[] {
    const name = found.length === 0 ? this.#names.asName(text, context.field) : undefined
    const { detector } = this.#protector
    const own = found.length > 0 || !covers(detector, context) ? found : this.#names.surnameIn(text, context, detector)
    const replacements = replace(text, name === undefined ? own : this.#protector.complete(name, []), context)
    this.#names.hear(text, replacements[0] ?? found[0], context.field)
    return replacements
  }

  /** For the passages of a document, and for JSON whose values do not end with its lines. */
  #oneByOne(replace: Replace, pool?: FilePool, finder = this.#finder): Rewriting {
    const { policy } = this.#protector.detector
    const take = (text: string, found: readonly Detection[], context: TextContext): Replacement[] =>
      this.#replace(replace, text, context.isHeading ? withoutPlainHeadings(text, found) : found, context)
    const readAhead: ReadAhead | undefined = pool && {
      batches: pool.jobsAhead,
      start(pieces) {
        const wait = pool.start('detectValues', {
          texts: pieces.map(({ text, context: { path } }) => (!path || policy.coversPath(path) ? text : '')),
          fields: pieces.map(({ context }) => context.field),
        })
        return async () => {
          const found = new Unpacker(await wait())
          return (text, context) => take(text, found.finds(), context)
        }
      },
    }
    return {
      rewrite: (text, context) => andThen(finder.find(text, context), (found) => take(text, found, context)),
      readAhead,
      printedWords: this.#printedWords,
    }
  }
}
