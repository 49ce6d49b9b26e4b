import type { ComponentChildren } from 'preact'
import { useAction } from '../hooks'
import { Problem } from '../ui/controls'
import { t } from '../words'

interface Props {
  kind: string
  name: string
  detail: string
  warning?: string
  isDefault: boolean
  makeDefault(): Promise<unknown>
  /** Its buttons. */
  children: ComponentChildren
}

/** A model or an account in its list. */
export function Entry({ kind, name, detail, warning, isDefault, makeDefault, children }: Props) {
  const action = useAction()
  return (
    <li class="row spread" aria-label={name}>
      <div class="named">
        <b>{name}</b> <span class="badge">{kind}</span>
        <small>{detail}</small>
        <Problem fault={action.fault ?? (warning ? { message: warning } : undefined)} />
      </div>
      <div class="row tight">
        {isDefault ? (
          <span class="badge good">{t.settings.isDefault}</span>
        ) : (
          <button type="button" class="quiet" onClick={() => action.run(makeDefault)}>
            {t.settings.makeDefault}
          </button>
        )}
        {children}
      </div>
    </li>
  )
}
