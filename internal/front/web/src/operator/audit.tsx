import { useState } from 'preact/hooks'
import { briefValues } from '../chat/summary'
import { useResource } from '../hooks'
import { Card, Fold, Loaded } from '../ui/controls'
import { Field } from '../ui/form'
import { Icon } from '../ui/icon'
import { format, t } from '../words'

interface Entry {
  time: string
  door: string
  chat?: string
  sender?: string
  action: string
  arguments?: unknown
  ok: boolean
  message?: string
}

const limit = 300

export function Audit() {
  const log = useResource<{ entries: Entry[] }>(`v1/audit?limit=${limit}`, 3000)
  const [filter, setFilter] = useState('')
  const matches = (entry: Entry) => JSON.stringify(entry).toLowerCase().includes(filter.trim().toLowerCase())
  const shown = log.data?.entries.filter(matches).reverse()
  return (
    <Card title={t.operator.tabs.audit} about={t.audit.about(limit)}>
      <Field label={t.audit.filter} type="search" onInput={(event) => setFilter(event.currentTarget.value)} />
      <Loaded from={log}>
        {() => (
          <div>
            {shown?.length === 0 && <p class="none">{t.audit.none}</p>}
            {shown?.map((entry) => (
              <Deed key={entry.time + entry.action} entry={entry} />
            ))}
          </div>
        )}
      </Loaded>
    </Card>
  )
}

function Deed({ entry }: { entry: Entry }) {
  const { time, door, chat, sender, action, arguments: values, ok, message } = entry
  const summary = (
    <>
      <Icon name={ok ? 'check' : 'cross'} />
      <b>{action}</b>
      <span class="gist">{typeof values === 'object' && values && briefValues(values)}</span>
      <span class="unseen">{t.chat.states[ok ? 'done' : 'failed']}</span>
      <span class="outcome">
        {[format.moment(time), sender || door, chat, !ok && message].filter(Boolean).join(' · ')}
      </span>
    </>
  )
  return (
    <Fold kind={`step call ${ok ? 'done' : 'failed'}`} summary={summary}>
      {() => <pre>{JSON.stringify(entry, null, 2)}</pre>}
    </Fold>
  )
}
