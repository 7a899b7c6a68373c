import { Languages, LockKeyhole, Menu, Scale, Settings, UserRound, UsersRound, WifiOff } from 'lucide'
import type { ComponentChildren, VNode } from 'preact'
import { useState } from 'preact/hooks'
import { OVERVIEW_WORDS } from '../../../reconcile/reports/overview/overview-words.ts'
import { prefer, preferences } from '../state/preferences.ts'
import { linkTo } from '../state/route.ts'
import { useWorkspace } from '../state/workspace.ts'
import { Button, Unseen } from '../ui/button.tsx'
import { Icon } from '../ui/icon.tsx'
import { say, sayNumber } from '../words/say.ts'
import { SHELL } from '../words/shell.ts'
import { type AppSection, SECTIONS } from './pages.tsx'
import { LANGUAGE_NAMES, SettingsDialog } from './settings.tsx'

export function Sidebar({ section, children }: { section: AppSection; children: ComponentChildren }): VNode {
  const words = say(SHELL)
  const { overview, toReview } = useWorkspace()
  const { language, reviewer } = preferences.value
  const [settingsOpen, setSettingsOpen] = useState(false)
  const [menuOpen, setMenuOpen] = useState(false)
  const otherLanguage = language === 'en' ? 'es' : 'en'
  const badges: Partial<Record<AppSection, [count: number, meaning: string]>> = {
    review: [toReview, words.toReview],
    history: [overview?.contradictions ?? 0, words.inConflict],
  }

  return (
    <header class={menuOpen ? 'sidebar open' : 'sidebar'}>
      {children}
      <p class="brand">
        <svg viewBox="0 0 32 22" aria-hidden="true">
          <path d="M16 3.5a9 9 0 0 1 0 15 9 9 0 0 1 0-15" />
          <circle cx="11" cy="11" r="9" />
          <circle cx="21" cy="11" r="9" />
        </svg>
        Kithwise
      </p>
      <button type="button" class="button menu" aria-expanded={menuOpen} onClick={() => setMenuOpen(!menuOpen)}>
        <Icon of={Menu} />
        {words.menu}
      </button>
      <nav aria-label={words.navigation}>
        {(Object.keys(SECTIONS) as AppSection[]).map((name) => {
          const [count = 0, meaning] = badges[name] ?? []
          return (
            <a
              key={name}
              href={linkTo(name)}
              aria-current={name === section ? 'page' : undefined}
              onClick={() => setMenuOpen(false)}
            >
              <Icon of={SECTIONS[name].icon} />
              {words.pages[name]}
              {count > 0 && (
                <span class="badge">
                  {sayNumber(count)}
                  <Unseen>{meaning}</Unseen>
                </span>
              )}
            </a>
          )
        })}
      </nav>
      <Safeguards />
      <div class="sidebar-tools">
        <Button kind="quiet" icon={Languages} onClick={() => prefer({ language: otherLanguage })}>
          <span lang={otherLanguage}>{LANGUAGE_NAMES[otherLanguage]}</span>
        </Button>
        <Button kind="quiet" icon={reviewer ? UserRound : Settings} onClick={() => setSettingsOpen(true)}>
          {reviewer ? `${reviewer} · ${words.settings}` : words.settings}
        </Button>
      </div>
      {settingsOpen && <SettingsDialog onClose={() => setSettingsOpen(false)} />}
    </header>
  )
}

/** On every page, so that nobody has to wonder whether they are on. */
function Safeguards(): VNode | null {
  const words = say(OVERVIEW_WORDS)
  const { policy } = useWorkspace()
  const inForce = [
    { on: policy.pack !== 'default', icon: Scale, text: words.pack(policy.pack) },
    { on: policy.noEgress, icon: WifiOff, text: words.noEgress },
    { on: policy.secondReviewer, icon: UsersRound, text: words.secondReviewer },
    { on: policy.encrypted, icon: LockKeyhole, text: words.encrypted },
  ].filter(({ on }) => on)
  if (inForce.length === 0) return null
  return (
    <ul class="safeguards">
      {inForce.map(({ icon, text }) => (
        <li key={text}>
          <Icon of={icon} />
          {text}
        </li>
      ))}
    </ul>
  )
}
