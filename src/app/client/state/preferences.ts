import type { Language } from '../../../text/language.ts'
import { Store } from './store.ts'

export const THEMES = ['system', 'light', 'dark'] as const

export interface Preferences {
  language: Language
  theme: (typeof THEMES)[number]
  /** It belongs to the tab. Two reviewers may share a browser, and neither may become the other. */
  reviewer: string
  /** Single-key shortcuts get in the way of speech input, so they can be switched off (WCAG 2.1.4). */
  shortcuts: boolean
}

const STORAGE_KEY = 'kithwise.preferences.1'
const REVIEWER_KEY = 'kithwise.reviewer'

function stored(): Partial<Preferences> {
  try {
    return {
      ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}'),
      reviewer: sessionStorage.getItem(REVIEWER_KEY) ?? '',
    }
  } catch {
    return {}
  }
}

export const preferences = new Store<Preferences>({
  language: /^es\b/.test(navigator.language) ? 'es' : 'en',
  theme: 'system',
  reviewer: '',
  shortcuts: true,
  ...stored(),
})

export function prefer(change: Partial<Preferences>): void {
  preferences.set({ ...preferences.value, ...change })
  const { reviewer, ...shared } = preferences.value
  try {
    sessionStorage.setItem(REVIEWER_KEY, reviewer)
    localStorage.setItem(STORAGE_KEY, JSON.stringify(shared))
  } catch {
    // A browser that refuses storage keeps the choice until the page is closed.
  }
}

export const UNNAMED_REVIEWER = 'reviewer'

/** Who signs verdicts. One volunteer working alone need not give a name. */
export function reviewerName(): string {
  return preferences.value.reviewer || UNNAMED_REVIEWER
}
