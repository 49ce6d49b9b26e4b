// The fragment says what is shown: #/chat/ID, #/new, #/bot/SESSION, #/settings/TAB or #/operator/TAB.
// The link that Golem prints has #token=T there, which a browser sends to no server.
import { useEffect, useState } from 'preact/hooks'
import { remember } from './storage'

export interface Route {
  view: string
  id: string
}

export function link(view: 'chat' | 'new' | 'bot' | 'settings' | 'operator', id = ''): string {
  return `#/${view}${id && `/${encodeURIComponent(id)}`}`
}

/** Keeps the token in a link, or a bare one. */
export function acceptToken(given: string) {
  remember('token', /([!-~]*)$/.exec(given.trim().replace(/^.*#token=/, ''))?.[1] ?? '')
}

function read(): Route {
  if (location.hash.startsWith('#token=')) {
    acceptToken(location.hash)
    history.replaceState(null, '', '#/')
  }
  const [, view = '', id = ''] = location.hash.split('/')
  try {
    return { view, id: decodeURIComponent(id) }
  } catch {
    return { view: '', id: '' }
  }
}

export function useRoute(): Route {
  const [route, setRoute] = useState(read)
  useEffect(() => {
    const follow = () => setRoute(read())
    addEventListener('hashchange', follow)
    return () => removeEventListener('hashchange', follow)
  }, [])
  return route
}
