// The client of `golem serve`.
import { readFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'

// Golem answers every request, a long poll too, within 30 seconds.
const timeoutMs = 40_000

function defaultHome () {
  const { GOLEM_HOME, APPDATA, XDG_CONFIG_HOME } = process.env
  const configs = { win32: APPDATA, darwin: join(homedir(), 'Library', 'Application Support') }
  return GOLEM_HOME || join(configs[process.platform] || XDG_CONFIG_HOME || join(homedir(), '.config'), 'golem')
}

/** Returns a function that sends a request, a POST if it has a body, and throws a failure as a model should read it. */
export function connect (home = defaultHome()) {
  home = home.replace(/^~(?=$|[/\\])/, homedir)
  return async function request (route, { body, signal } = {}) {
    let response
    try {
      // The address and the token are new at each start of Golem.
      const { url, token } = JSON.parse(await readFile(join(home, 'serve.json'), 'utf8'))
      response = await fetch(url + route, {
        method: body ? 'POST' : 'GET',
        headers: { Authorization: `Bearer ${token}` },
        body: JSON.stringify(body),
        signal: AbortSignal.any([AbortSignal.timeout(timeoutMs), signal].filter(Boolean))
      })
    } catch (cause) {
      signal?.throwIfAborted()
      throw new Error(`Golem does not answer for the home ${home}. Start it with: golem serve`, { cause })
    }
    const reply = await response.json()
    if (!response.ok) throw new Error(JSON.stringify(reply.data ?? reply.error))
    return reply
  }
}
