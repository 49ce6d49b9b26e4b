import { useEffect, useReducer, useState } from 'preact/hooks'
import { api, faultOf } from './api'
import type { Fault } from './types'

/** A hidden tab asks for nothing, and gives up its stream: a browser allows a server only six connections. */
export function useVisible(): boolean {
  const [visible, setVisible] = useState(!document.hidden)
  useEffect(() => {
    const look = () => setVisible(!document.hidden)
    document.addEventListener('visibilitychange', look)
    look()
    return () => document.removeEventListener('visibilitychange', look)
  }, [])
  return visible
}

/** Runs `attempt` until the returned function is called, with a pause between runs, or else once. */
export function repeat(
  attempt: (signal: AbortSignal) => Promise<void>,
  fail: (fault: Fault) => void,
  pauseMs?: number,
) {
  const stop = new AbortController()
  let timer: number | undefined
  const run = async () => {
    const fault = await attempt(stop.signal).catch(faultOf)
    if (stop.signal.aborted) return
    if (fault) fail(fault)
    if (pauseMs && fault?.code !== 'not_found') timer = setTimeout(run, pauseMs)
  }
  run()
  return () => {
    stop.abort()
    clearTimeout(timer)
  }
}

export interface Resource<T> {
  /** The last that was read, which stays while a newer one is on its way or has failed. */
  data?: T
  fault?: Fault
  /** Takes the reply of a route that changed the resource. */
  set(data: T): void
  reload(): void
}

export function useResource<T>(path: string, everyMs?: number): Resource<T> {
  const [state, setState] = useState<{ data?: T; fault?: Fault }>({})
  const [asked, ask] = useReducer<number, void>((times) => times + 1, 0)
  const paused = !useVisible() && everyMs !== undefined
  // biome-ignore lint/correctness/useExhaustiveDependencies: `asked` is how reload starts it again
  useEffect(() => {
    if (paused) return undefined
    const read = async (signal: AbortSignal) => setState({ data: await api<T>('GET', path, undefined, signal) })
    return repeat(read, (fault) => setState(({ data }) => ({ data, fault })), everyMs)
  }, [path, everyMs, paused, asked])
  return { ...state, set: (data) => setState({ data }), reload: () => ask() }
}

/** Tracks something that the user has asked for. `run` tells whether it worked. */
export function useAction() {
  const [state, setState] = useState<{ busy?: boolean; done?: boolean; fault?: Fault }>({})
  async function run(act: () => Promise<unknown>): Promise<boolean> {
    setState({ busy: true })
    const outcome = await act().then(
      () => ({ done: true }),
      (thrown) => ({ done: false, fault: faultOf(thrown) }),
    )
    setState(outcome)
    return outcome.done
  }
  return { ...state, run, reset: () => setState({}) }
}
