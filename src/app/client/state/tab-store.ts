import { ask } from './api.ts'
import { Store } from './store.ts'

/**
 * A secret of one tab, which outlasts a reload. The server holds it in memory. The browser, which may write its storage
 * to disk, holds only a ticket for it.
 */
export class TabStore<T> extends Store<T | undefined> {
  readonly #name: string
  #isSet = false

  constructor(name: string) {
    super(undefined)
    this.#name = `kithwise.${name}`
    this.#restore().catch(() => {})
  }

  override set(value: T | undefined): void {
    this.#isSet = true
    super.set(value)
    // Without storage or a server, the value lasts as long as the page.
    this.#keep(value).catch(() => {})
  }

  async #restore(): Promise<void> {
    const ticket = sessionStorage.getItem(this.#name)
    const kept = ticket ? await ask('keptForTab', { ticket }) : undefined
    if (kept && !this.#isSet) super.set(kept.value as T)
  }

  /** Each value has a new ticket, so that requests that overtake each other cannot bring back an older one. */
  async #keep(value: T | undefined): Promise<void> {
    const replaces = sessionStorage.getItem(this.#name) ?? undefined
    const ticket = crypto.getRandomValues(new Uint32Array(4)).join('-')
    sessionStorage.setItem(this.#name, ticket)
    await ask('keepForTab', { ticket, replaces, value })
  }
}
