import { useState } from 'preact/hooks'
import { url } from '../api'
import { Transcript } from '../chat/transcript'
import { useResource } from '../hooks'
import type { Message } from '../types'
import { Card, Fold, Loaded } from '../ui/controls'
import { t } from '../words'

interface Chat {
  id: string
  model: string | null
  systemPrompt: string | null
  userPrompt: string | null
  messages: number
  running: boolean
}

export function Chats() {
  const list = useResource<{ chats: Chat[] }>('v1/chats', 3000)
  const [shown, show] = useState('global')
  return (
    <Loaded from={list}>
      {({ chats }) => (
        <>
          <div class="row">
            {chats.map(({ id, messages, running }) => (
              <button key={id} type="button" aria-pressed={id === shown} onClick={() => show(id)}>
                {running && <span class="dot busy" />}
                {id} <small>{messages}</small>
              </button>
            ))}
          </div>
          <History key={shown} id={shown} />
        </>
      )}
    </Loaded>
  )
}

function History({ id }: { id: string }) {
  const chat = useResource<Chat & { history: Message[] | null }>(url`v1/chats/${id}?limit=200`, 2000)
  return (
    <Loaded from={chat}>
      {(shown) => (
        <Card title={id} about={t.operator.chatAbout(shown.model)}>
          {(['systemPrompt', 'userPrompt'] as const).map(
            (prompt) =>
              shown[prompt] && (
                <Fold key={prompt} kind="plain" summary={t.operator[prompt]}>
                  {() => <pre>{shown[prompt]}</pre>}
                </Fold>
              ),
          )}
          {shown.history?.length ? (
            <div class="log">
              <Transcript messages={shown.history} pending={shown.running ? {} : undefined} />
            </div>
          ) : (
            <p class="none">{t.operator.noMessages}</p>
          )}
        </Card>
      )}
    </Loaded>
  )
}
