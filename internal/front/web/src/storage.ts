// What the browser keeps for the page. A browser may refuse storage, and the page then forgets on a reload.
type Key = 'token' | 'language' | 'theme' | 'zoom' | 'sight' | `draft.${string}`

const unsaved = new Map<Key, string>()

export function recall(key: Key): string {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`golem.${key}`) ?? ''
  } catch {
    return ''
  }
}

export function remember(key: Key, value: string) {
  try {
    if (value) localStorage.setItem(`golem.${key}`, value)
    else localStorage.removeItem(`golem.${key}`)
    unsaved.delete(key)
  } catch {
    unsaved.set(key, value)
  }
}
