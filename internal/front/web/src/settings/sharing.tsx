import { useState } from 'preact/hooks'
import { api, url } from '../api'
import { useResource } from '../hooks'
import { Card, Loaded, Switch } from '../ui/controls'
import { Confirm } from '../ui/dialog'
import { Field, Form } from '../ui/form'
import { format, t } from '../words'
import { type Change, type Config, WithConfig } from './config'

interface Shared {
  dir: string
  files: number
  bytes: number
}

export function Sharing({ session }: { session: string }) {
  const path = url`api/mc/sharing?session=${session}`
  const shared = useResource<Shared>(path)
  return (
    <>
      <Card title={t.sharing.title} about={t.sharing.about}>
        <WithConfig>{(config, change) => <Mode config={config} change={change} />}</WithConfig>
      </Card>
      <Loaded from={shared}>
        {({ dir, files, bytes }) => (
          <Card title={t.sharing.files} about={dir}>
            <div class="row spread">
              {t.sharing.count(files, format.bytes(bytes))}
              <Confirm
                label={t.sharing.clear}
                consequence={t.sharing.clearWarning}
                act={() => api<Shared>('DELETE', path).then(shared.set)}
              />
            </div>
          </Card>
        )}
      </Loaded>
    </>
  )
}

/** The page's own address, with any prefix that a proxy has added. */
function currentBase(): string {
  return new URL('.', location.href).href.replace(/\/$/, '')
}

function Mode({ config, change }: { config: Config; change: Change }) {
  const [typed, setTyped] = useState<string>()
  const setOnline = (online: boolean) =>
    change(
      online ? { expressMode: 'online', expressBase: config.expressBase || currentBase() } : { expressMode: 'off' },
    )
  const save = async (base: string) => {
    await change({ expressBase: base.trim() || currentBase() })
    setTyped(undefined)
  }
  return (
    <>
      <Switch
        label={t.sharing.online}
        hint={t.sharing.onlineHint}
        on={config.expressMode === 'online'}
        set={setOnline}
      />
      {config.expressMode === 'online' && (
        <Form
          submit={(value) => save(value('base'))}
          beside={
            <button type="button" onClick={() => setTyped(currentBase())}>
              {t.sharing.useCurrent}
            </button>
          }
        >
          <Field
            label={t.sharing.base}
            hint={t.sharing.baseHint}
            name="base"
            type="url"
            value={typed ?? config.expressBase}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </Form>
      )}
    </>
  )
}
