import { useMemo, useState } from 'preact/hooks'
import type { Call, Message } from '../types'
import { Fold } from '../ui/controls'
import { Icon, type IconName } from '../ui/icon'
import { t } from '../words'
import type { Pending } from './feed'
import { Markdown } from './markdown'
import { Picture } from './picture'
import { briefArguments, gist, indented, outcome } from './summary'

/** How many messages are shown at first, and added on request. */
const pageSize = 200

interface Props {
  messages: Message[]
  /** Set during a turn. */
  pending?: Pending
}

export function Transcript({ messages, pending }: Props) {
  const [from, setFrom] = useState(Math.max(0, messages.length - pageSize))
  const first = from < messages.length ? from : 0
  const lastSpoken = messages.findLastIndex((message) => message.role !== 'tool')
  const calling = (messages[lastSpoken]?.calls?.length ?? 0) > messages.length - 1 - lastSpoken
  const progress = pending && (pending.progress ?? '')

  // The same elements are not drawn again, so a streaming reply costs nothing for the history above it.
  // biome-ignore lint/correctness/useExhaustiveDependencies: `t` changes with the language
  const history = useMemo(
    () =>
      messages
        .map((message, at) => ({ message, at }))
        .slice(first)
        .map(({ message, at }) => (
          <Said
            key={at}
            message={message}
            results={messages.slice(at + 1, at + 1 + (message.calls?.length ?? 0))}
            progress={at === lastSpoken ? progress : undefined}
          />
        )),
    [messages, first, lastSpoken, progress, t],
  )
  return (
    <>
      {first > 0 && (
        <button type="button" class="quiet" onClick={() => setFrom(Math.max(0, first - pageSize))}>
          {t.chat.earlier}
        </button>
      )}
      {history}
      {pending && <Said message={{ role: 'assistant', ...pending }} results={[]} />}
      {pending && !calling && !pending.text && (
        <p class="working">
          <Icon name="spinner" />
          {t.chat.working}
        </p>
      )}
    </>
  )
}

interface SaidProps {
  message: Message
  results: Message[]
  /** Defined while the message's calls are running. */
  progress?: string
}

function Said({ message, results, progress }: SaidProps) {
  const { role, text = '', reasoning, calls = [] } = message
  if (role === 'tool') return null // shown with its call
  if (role === 'notice') return <Notice source={message.source} text={text} />
  if (role === 'user') return <p class="bubble">{text}</p>
  const resultOf = (call: Call) => results.find((result) => result.callId === call.id)
  const running = calls.find((call) => !resultOf(call))
  return (
    <>
      {reasoning && (
        <Fold kind="step" summary={<Line icon="spark" name={t.chat.reasoning} gist={gist(reasoning)} />}>
          {() => <p class="verbatim">{reasoning}</p>}
        </Fold>
      )}
      {text && <Markdown text={text} />}
      {calls.map((call) => (
        <ToolCall
          key={call.id}
          call={call}
          result={resultOf(call)}
          progress={call === running ? progress : undefined}
        />
      ))}
    </>
  )
}

function Line({ icon, name, gist }: { icon: IconName; name: string; gist: string }) {
  return (
    <>
      <Icon name={icon} />
      <b>{name}</b>
      <span class="gist">{gist}</span>
    </>
  )
}

function Notice({ source = '', text }: { source?: string; text: string }) {
  const instructions = text.startsWith('Instructions from:')
  const line = (
    <Line
      icon={instructions ? 'book' : 'bell'}
      name={instructions ? t.chat.instructions : t.chat.sources[source] || source || t.chat.notice}
      gist={instructions ? source : gist(text)}
    />
  )
  return (
    <Fold kind={instructions ? 'step' : 'step notice'} summary={line}>
      {() => <pre>{text}</pre>}
    </Fold>
  )
}

function ToolCall({ call, result, progress }: { call: Call; result?: Message; progress?: string }) {
  const state = result?.failed ? 'failed' : result ? 'done' : progress === undefined ? 'waiting' : 'running'
  const icon = ({ failed: 'cross', done: 'check', waiting: 'minus', running: 'spinner' } as const)[state]
  const summary = (
    <>
      <Line icon={icon} name={call.name} gist={briefArguments(call.arguments)} />
      <span class="unseen">{t.chat.states[state]}</span>
      <span class="outcome">{result ? outcome(result.text ?? '') : progress}</span>
    </>
  )
  return (
    <>
      <Fold kind={`step call ${state}`} summary={summary}>
        {() => (
          <>
            <pre>{indented(call.arguments)}</pre>
            {result?.text && <pre>{indented(result.text)}</pre>}
          </>
        )}
      </Fold>
      {result?.images?.map(({ mime, data }) => (
        <Picture src={`data:${mime};base64,${data}`} />
      ))}
    </>
  )
}
