import { api, url } from '../api'
import { useResource } from '../hooks'
import { Card, Fold, Loaded } from '../ui/controls'
import { Field, Form } from '../ui/form'
import { format, t } from '../words'

interface Workflow {
  id: string
  description: string
  enabled: boolean
  chat: string
  allowManual: boolean
  schedules: string[] | null
  running: boolean
  next?: string
  last?: { started: string; ok: boolean; text: string }
}

export function Workflows() {
  const list = useResource<{ workflows: Workflow[] | null }>('v1/workflows', 2000)
  return (
    <Loaded from={list}>
      {({ workflows }) =>
        workflows?.length ? (
          workflows.map((workflow) => <WorkflowCard key={workflow.id} {...workflow} ran={list.reload} />)
        ) : (
          <p class="none">{t.workflows.none}</p>
        )
      }
    </Loaded>
  )
}

function WorkflowCard({
  id,
  description,
  enabled,
  chat,
  allowManual,
  schedules,
  running,
  next,
  last,
  ran,
}: Workflow & { ran(): void }) {
  const state = running ? 'running' : enabled ? 'enabled' : 'disabled'
  return (
    <Card title={id} about={description}>
      <div class="row">
        <span class={`badge ${enabled ? 'good' : ''}`}>{t.workflows[state]}</span>
        <span class="badge">{chat}</span>
        {schedules?.map((schedule) => (
          <code key={schedule}>{schedule}</code>
        ))}
        {next && <small>{t.workflows.next(format.moment(next))}</small>}
      </div>
      {last && (
        <Fold kind="plain" summary={t.workflows.last(format.moment(last.started), last.ok)}>
          {() => <pre>{last.text}</pre>}
        </Fold>
      )}
      {enabled && allowManual && (
        <Form
          label={t.workflows.run}
          done={t.workflows.done}
          submit={(value) => api('POST', url`v1/workflows/${id}/run`, { input: value('input') }).finally(ran)}
        >
          <Field label={t.workflows.input} name="input" />
        </Form>
      )}
    </Card>
  )
}
