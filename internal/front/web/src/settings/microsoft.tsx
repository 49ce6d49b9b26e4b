import { useEffect, useState } from 'preact/hooks'
import { api, url } from '../api'
import { useResource } from '../hooks'
import type { Fault } from '../types'
import { Problem } from '../ui/controls'
import { Field, Form } from '../ui/form'
import { Icon } from '../ui/icon'
import { t } from '../words'
import { WithConfig } from './config'

interface DeviceCode {
  id: string
  userCode: string
  verificationUri: string
}

/** Signs in by device code: the password goes to Microsoft's own page, never to this one. */
export function Microsoft({ signedIn }: { signedIn(): void }) {
  const [code, setCode] = useState<DeviceCode>()
  if (code) return <Waiting code={code} signedIn={signedIn} />
  return (
    <WithConfig>
      {(config, change) => (
        <Form
          label={t.accounts.signIn}
          submit={async (value) => {
            await change({ microsoftClientId: value('clientId').trim() })
            setCode(await api<DeviceCode>('POST', 'api/mc/microsoft'))
          }}
        >
          <p>{t.microsoft.why}</p>
          <ol class="steps">
            <li>
              {t.microsoft.register} <Away to="https://entra.microsoft.com" />
            </li>
            <li>
              {t.microsoft.approval} <Away to="https://aka.ms/AppRegInfo" />
            </li>
          </ol>
          <Field label={t.microsoft.clientId} name="clientId" defaultValue={config.microsoftClientId} required />
        </Form>
      )}
    </WithConfig>
  )
}

function Away({ to }: { to: string }) {
  return (
    <a href={/^https?:/.test(to) ? to : undefined} target="_blank" rel="noreferrer">
      {to.replace('https://', '')}
    </a>
  )
}

function Waiting({ code, signedIn }: { code: DeviceCode; signedIn(): void }) {
  const { data, fault } = useResource<{ state: string; error?: Fault }>(url`api/mc/microsoft/${code.id}`, 1500)
  useEffect(() => {
    if (data?.state === 'done') signedIn()
  }, [data, signedIn])
  if (fault ?? data?.error) return <Problem fault={fault ?? data?.error} />
  return (
    <div class="form">
      <p>
        {t.microsoft.enter} <Away to={code.verificationUri} />
      </p>
      <output class="device-code">{code.userCode}</output>
      <p class="working">
        <Icon name="spinner" />
        {t.microsoft.waiting}
      </p>
    </div>
  )
}
