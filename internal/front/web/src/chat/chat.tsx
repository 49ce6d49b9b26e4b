import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { api, url } from '../api'
import { useResource } from '../hooks'
import type { Status } from '../types'
import { Header, Problem } from '../ui/controls'
import { Form } from '../ui/form'
import { Icon } from '../ui/icon'
import { t } from '../words'
import { ForcedStop, Presence, World } from '../world/world'
import { Options } from './choices'
import { Composer } from './composer'
import { useFeed } from './feed'
import { Transcript } from './transcript'

export function Chat({ id, changed }: { id: string; changed(): void }) {
  const { conversation, messages, pending, warning, fault } = useFeed(id)
  const status = useResource<Status>(url`api/mc/status?session=${id}`, 1000)
  // A phone has room for one of the two.
  const [worldShown, showWorld] = useState(false)
  if (!conversation || fault?.code === 'not_found') {
    return (
      <>
        <Header title={t.nav.conversations} />
        <Problem fault={fault} />
      </>
    )
  }

  const path = url`api/mc/conversations/${id}`
  const { title, running, archived, usage, queued = [] } = conversation
  const tokens = usage.input + usage.output
  const active = running || !!conversation.server || (status.data?.connected === false && !!status.data.reconnecting)
  return (
    <>
      <Header title={title || t.chat.untitled}>
        {tokens > 0 && <small class="tokens">{t.spend.tokens(tokens)}</small>}
        <Presence status={status.data} />
        <button
          type="button"
          class="quiet square flip"
          aria-label={t.world.title}
          aria-pressed={worldShown}
          onClick={() => showWorld(!worldShown)}
        >
          <Icon name="map" />
        </button>
        <ForcedStop session={id} enabled={active} stopped={status.reload} />
        <Options conversation={conversation} changed={changed} />
      </Header>
      <div class={`split ${worldShown ? 'world-shown' : ''}`}>
        <div class="talk">
          <Log asked={messages.filter(({ role }) => role === 'user').length + queued.length} busy={running}>
            <Transcript messages={messages} pending={running ? pending : undefined} />
            {queued.map((text) => (
              <p class="bubble queued">
                {text}
                <small>{t.chat.queued}</small>
              </p>
            ))}
            <Problem fault={warning ? { message: warning } : undefined} />
            <Problem fault={conversation.error} />
          </Log>
          {archived ? (
            <div class="composer callout">
              <Form label={t.chat.restore} submit={() => api('PATCH', path, { archived: false }).then(changed)}>
                <p>{t.chat.archived}</p>
              </Form>
            </div>
          ) : (
            <Composer
              id={id}
              send={(text) => api('POST', `${path}/messages`, { text })}
              cancel={running ? () => api('POST', `${path}/cancel`) : undefined}
            />
          )}
        </div>
        <World session={id} status={status.data} />
      </div>
    </>
  )
}

/** How near the end, in pixels, still counts as reading along. */
const nearEnd = 48

const atEnd = (frame: HTMLElement) => frame.scrollHeight - frame.scrollTop - frame.clientHeight < nearEnd

/** Stays at the end as it grows, unless the user has scrolled up and has not asked anything since. */
function Log({ asked, busy, children }: { asked: number; busy: boolean; children: ComponentChildren }) {
  const scroller = useRef<HTMLDivElement>(null)
  const following = useRef(true)
  const lastTop = useRef(0)

  // biome-ignore lint/correctness/useExhaustiveDependencies: each new request starts the following again
  useLayoutEffect(() => {
    const frame = scroller.current
    if (!frame) return undefined
    following.current = true
    const observer = new ResizeObserver(() => {
      following.current ||= atEnd(frame)
      if (following.current) frame.scrollTo(0, frame.scrollHeight)
    })
    for (const element of [frame, ...frame.children]) observer.observe(element)
    return () => observer.disconnect()
  }, [asked])

  function scrolled(frame: HTMLElement) {
    if (atEnd(frame)) following.current = true
    else if (frame.scrollTop < lastTop.current) following.current = false
    lastTop.current = frame.scrollTop
  }

  return (
    <div
      ref={scroller}
      class="scroll"
      onScroll={(event) => scrolled(event.currentTarget)}
      onToggleCapture={() => {
        following.current = false // what was just unfolded must not slide away
      }}
    >
      <div class="log" role="log" aria-label={t.chat.transcript} aria-busy={busy}>
        {children}
      </div>
    </div>
  )
}
