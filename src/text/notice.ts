import type { Language } from './language.ts'

/** Counts, places, and the names of files and columns. Never a person's value. */
export type Facts = Readonly<Record<string, string | number | boolean | undefined | readonly string[]>>

type Wording = Record<Language, string>

/**
 * An error or a warning as plain data, so that it crosses threads, the store and HTTP unchanged. It names no flag,
 * command or button: each door adds that advice itself, by `code`.
 */
export interface Notice {
  code: string
  facts: Facts
  text: Wording
  /** What to do, where that is the same at every door, such as saving the file in another form. */
  advice?: Wording
}

/** A notice stands in the one file that gives it, or else in the `notices.ts` of its folder. */
export function defineNotice<Given extends Facts = Record<never, never>>(
  code: string,
  text: (facts: Given) => Wording,
  advice?: (facts: Given) => Wording,
): (facts: Given) => Notice {
  return (facts) => ({ code, facts, text: text(facts), ...(advice && { advice: advice(facts) }) })
}

export function isNotice(value: unknown): value is Notice {
  return typeof value === 'object' && value !== null && 'code' in value && 'facts' in value && 'text' in value
}

/** The notice in full. A door's own advice takes the place of the general one. */
export function wordNotice(notice: Notice, language: Language = 'en', advice = notice.advice?.[language]): string {
  return advice ? `${notice.text[language]} ${advice}` : notice.text[language]
}

/** A notice as the facts of another, which names the file that `label` stands for. */
export function asReason(notice: Notice, label = 'It'): { reason: string; reasonInSpanish: string } {
  const spanish = wordNotice(notice, 'es')
  return {
    reason: wordNotice(notice).replace(label, 'It'),
    reasonInSpanish: spanish.replace(label, spanish.startsWith(label) ? 'El archivo' : 'el archivo'),
  }
}
