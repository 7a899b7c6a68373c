import { useLayoutEffect } from 'preact/hooks'
import { preferences } from './preferences.ts'

/** Binds single keys, by their `KeyboardEvent.key` in lower case. */
export function useShortcuts(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const action = actions[event.key.toLowerCase()]
      // A tick box or a list keeps the focus after a choice. Only what takes typing needs the letters.
      const controls = event.key.startsWith('Arrow') ? 'input:not([type=checkbox]), textarea, select' : ':read-write'
      const typing = event.target instanceof Element && event.target.matches(controls)
      const modified = event.ctrlKey || event.metaKey || event.altKey
      if (!action || typing || modified || !preferences.value.shortcuts || document.querySelector('dialog[open]'))
        return
      event.preventDefault()
      // A key that is held down must not decide pairs that nobody has read.
      if (!event.repeat) action()
    }
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  }, [actions])
}
