// Golem's routes. Paths are relative, since a proxy may serve the page under a prefix.
import { recall } from './storage'
import type { Fault } from './types'
import { t } from './words'

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'

class Failure extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message)
  }
}

/** Anything else that is thrown comes from fetch, or from a reply that broke off. */
export function faultOf(thrown: unknown): Fault {
  return thrown instanceof Failure ? thrown.fault : { code: 'no_answer', message: t.noAnswer }
}

/** Escapes each value in a path: url`api/mc/status?session=${name}`. */
export function url(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent))
}

async function request(method: Method, path: string, body?: object, signal?: AbortSignal): Promise<Response> {
  const headers = { Authorization: `Bearer ${recall('token')}`, ...(body && { 'Content-Type': 'application/json' }) }
  const response = await fetch(path, { method, headers, body: body && JSON.stringify(body), signal })
  if (response.ok) return response
  const refusal: { error?: Fault } = await response.json().catch(() => ({}))
  throw new Failure(refusal.error ?? { code: 'no_answer', message: `${t.noAnswer} (HTTP ${response.status})` })
}

export async function api<T>(method: Method, path: string, body?: object, signal?: AbortSignal): Promise<T> {
  return (await request(method, path, body, signal)).json()
}

/** Reads server-sent events until they end. EventSource could not send the token. */
export async function listen<T>(path: string, hear: (event: T) => void, signal: AbortSignal) {
  const { body } = await request('GET', path, undefined, signal)
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader()
  let unfinished = ''
  for (let piece = await reader?.read(); piece?.value !== undefined; piece = await reader?.read()) {
    const lines = piece.value.split('\n')
    lines[0] = unfinished + lines[0]
    unfinished = lines.pop() ?? ''
    for (const line of lines) if (line.startsWith('data:')) hear(JSON.parse(line.slice('data:'.length)))
  }
}
