import { useEffect, useReducer } from 'preact/hooks'
import { listen, url } from '../api'
import { repeat, useVisible } from '../hooks'
import type { Conversation, Fault, Message } from '../types'

/** What has arrived of the turn's next message. */
export interface Pending {
  text?: string
  reasoning?: string
  /** Of the first call that has no result yet. */
  progress?: string
}

interface Feed {
  conversation?: Conversation
  messages: Message[]
  pending: Pending
  warning?: string
  fault?: Fault
}

type Event =
  | ({ kind: 'snapshot'; conversation: Conversation; messages?: Message[] } & Pending)
  | { kind: 'state'; conversation: Conversation }
  | { kind: 'message'; message: Message }
  | { kind: 'text' | 'reasoning' | 'progress' | 'warning'; text?: string }
  | { kind: 'fault'; fault: Fault }

function apply(feed: Feed, event: Event): Feed {
  switch (event.kind) {
    case 'snapshot': {
      const { conversation, messages = [], text, reasoning, progress } = event
      return { conversation, messages, pending: { text, reasoning, progress } }
    }
    case 'state': {
      const { conversation } = event
      const began = conversation.running && !feed.conversation?.running
      const pending = conversation.running ? feed.pending : {}
      return { ...feed, conversation, pending, warning: began ? undefined : feed.warning }
    }
    case 'message':
      return { ...feed, messages: [...feed.messages, event.message], pending: {} }
    case 'text':
    case 'reasoning':
      return {
        ...feed,
        pending: { ...feed.pending, [event.kind]: (feed.pending[event.kind] ?? '') + (event.text ?? '') },
      }
    case 'progress':
      return { ...feed, pending: { ...feed.pending, progress: event.text } }
    case 'warning':
      return { ...feed, warning: event.text }
    case 'fault':
      return { ...feed, fault: event.fault }
    default:
      return feed
  }
}

/** Follows a conversation. Each stream begins with a snapshot, so one that breaks is simply opened again. */
export function useFeed(id: string): Feed {
  const [feed, hear] = useReducer(apply, { messages: [], pending: {} })
  const visible = useVisible()
  useEffect(() => {
    if (!visible) return undefined
    const follow = (signal: AbortSignal) => listen<Event>(url`api/mc/conversations/${id}/events`, hear, signal)
    return repeat(follow, (fault) => hear({ kind: 'fault', fault }), 1000)
  }, [id, visible])
  return feed
}
