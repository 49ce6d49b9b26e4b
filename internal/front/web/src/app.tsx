import { useEffect, useLayoutEffect, useRef } from 'preact/hooks'
import { Chat } from './chat/chat'
import { Start } from './chat/start'
import { type Resource, useResource } from './hooks'
import { type Approval, Approvals } from './operator/approvals'
import { Operator } from './operator/operator'
import { PreferenceButtons, type Preferences, usePreferences } from './preferences'
import { acceptToken, link, type Route, useRoute } from './route'
import { Settings } from './settings/settings'
import { Sidebar } from './sidebar'
import type { Roster } from './types'
import { Problem } from './ui/controls'
import { Field, Form } from './ui/form'
import { t } from './words'
import { OutsideBot } from './world/world'

export function App() {
  const preferences = usePreferences()
  const route = useRoute()
  const roster = useResource<Roster>('api/mc/conversations', 2000)
  if (roster.fault?.code === 'unauthorized') return <Locked preferences={preferences} retry={roster.reload} />
  if (!roster.data) return <Problem fault={roster.fault} />
  return <Shell route={route} roster={{ ...roster, data: roster.data }} preferences={preferences} />
}

function Locked({ preferences, retry }: { preferences: Preferences; retry(): void }) {
  return (
    <main class="hero locked">
      <img src="icon.svg" alt="" />
      <h1>{t.locked.title}</h1>
      <p>{t.locked.why}</p>
      <Form
        label={t.locked.open}
        done={t.locked.refused}
        submit={async (value) => {
          acceptToken(value('link'))
          retry()
        }}
      >
        <Field label={t.locked.link} name="link" required />
      </Form>
      <PreferenceButtons {...preferences} />
    </main>
  )
}

interface ShellProps {
  route: Route
  roster: Resource<Roster> & { data: Roster }
  preferences: Preferences
}

function Shell({ route: { view, id }, roster, preferences }: ShellProps) {
  // Also tells whether there is an operator: the demo has none.
  const approvals = useResource<{ approvals: Approval[] }>('v1/approvals', 2000)
  const lastChat = useRef('')
  if (view === 'chat') lastChat.current = id

  const latest = roster.data.conversations.find((conversation) => !conversation.archived)
  useLayoutEffect(() => {
    if (!view) location.replace(latest ? link('chat', latest.id) : link('new'))
  }, [view, latest])

  const waiting = approvals.data?.approvals ?? []
  useEffect(() => {
    document.title = waiting.length > 0 ? `(${waiting.length}) Golem` : 'Golem'
  }, [waiting.length])

  return (
    <div class="shell">
      <Sidebar here={location.hash} roster={roster.data} hasOperator={!!approvals.data} preferences={preferences} />
      <main>
        <Problem fault={roster.fault} />
        <Approvals waiting={waiting} answered={approvals.reload} />
        {view === 'chat' ? (
          <Chat key={id} id={id} changed={roster.reload} />
        ) : view === 'bot' ? (
          <OutsideBot key={id} session={id} />
        ) : view === 'settings' ? (
          <Settings tab={id} roster={roster.data} lastChat={lastChat.current} />
        ) : view === 'operator' ? (
          <Operator tab={id} />
        ) : (
          view && <Start workspace={roster.data.workspace} started={roster.reload} />
        )}
      </main>
    </div>
  )
}
