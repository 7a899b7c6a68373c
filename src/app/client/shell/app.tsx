import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { adoptDrafts } from '../state/draft.ts'
import { preferences, reviewerName } from '../state/preferences.ts'
import { refresh, useQuery } from '../state/query.ts'
import { route } from '../state/route.ts'
import { useStore } from '../state/store.ts'
import { WorkspaceContext } from '../state/workspace.ts'
import { Loaded } from '../ui/loaded.tsx'
import { lastOutcome, Toast } from '../ui/toast.tsx'
import { say } from '../words/say.ts'
import { SHELL } from '../words/shell.ts'
import { CurrentPage, sectionOf } from './pages.tsx'
import { Sidebar } from './sidebar.tsx'

export function App(): VNode {
  const { language, theme } = useStore(preferences)
  const parts = useStore(route)
  const query = useQuery('state', { reviewer: reviewerName() })
  const workspace = query.data
  if (workspace) adoptDrafts(workspace.drafts)
  const main = useRef<HTMLElement>(null)

  useLayoutEffect(() => {
    document.documentElement.lang = language
    document.documentElement.dataset.theme = theme
  }, [language, theme])

  useLayoutEffect(() => {
    // As after following a link to a new document: start at the top, with the last page's message gone.
    const arrive = (): void => {
      lastOutcome.set(undefined)
      refresh()
      main.current?.focus({ preventScroll: true })
      scrollTo(0, 0)
    }
    route.listeners.add(arrive)
    return () => void route.listeners.delete(arrive)
  }, [])

  const section = sectionOf(parts, workspace)
  return (
    <WorkspaceContext.Provider value={workspace}>
      <div class="shell">
        {workspace && (
          <Sidebar section={section}>
            <button type="button" class="button primary skip" onClick={() => main.current?.focus()}>
              {say(SHELL).skip}
            </button>
          </Sidebar>
        )}
        <main ref={main} tabIndex={-1}>
          <Loaded query={query}>
            {() => (
              <CurrentPage key={parts.join('/')} section={section} rest={parts.slice(1)} upToDate={query.current} />
            )}
          </Loaded>
          <Toast />
        </main>
      </div>
    </WorkspaceContext.Provider>
  )
}
