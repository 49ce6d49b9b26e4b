import { api, url } from '../api'
import { useAction } from '../hooks'
import { Problem } from '../ui/controls'
import { format, t } from '../words'

export interface Approval {
  id: string
  chat: string
  sender?: string
  action: string
  rule: string
  expires: string
}

/** The calls that wait for a yes. They show above every view, since they expire. */
export function Approvals({ waiting, answered }: { waiting: Approval[]; answered(): void }) {
  return (
    <div class="approvals" aria-live="assertive">
      {waiting.map((approval) => (
        <Question key={approval.id} approval={approval} answered={answered} />
      ))}
    </div>
  )
}

function Question({
  approval: { id, chat, sender, action, rule, expires },
  answered,
}: {
  approval: Approval
  answered(): void
}) {
  const { run, fault } = useAction()
  const answer = (approve: boolean) => run(() => api('POST', url`v1/approvals/${id}`, { approve }).then(answered))
  return (
    <section class="approval row spread" aria-label={t.approvals.title}>
      <div>
        <b>{t.approvals.title}</b> <code>{action}</code>
        <small>{t.approvals.detail(sender ?? chat, chat, rule, format.moment(expires))}</small>
        <Problem fault={fault} />
      </div>
      <div class="row">
        <button type="button" onClick={() => answer(false)}>
          {t.approvals.reject}
        </button>
        <button type="button" class="primary" onClick={() => answer(true)}>
          {t.approvals.approve}
        </button>
      </div>
    </section>
  )
}
