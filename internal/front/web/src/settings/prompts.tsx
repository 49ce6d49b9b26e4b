import { useState } from 'preact/hooks'
import { api, url } from '../api'
import { useResource } from '../hooks'
import { Card, Fold, Loaded, Switch } from '../ui/controls'
import { Confirm } from '../ui/dialog'
import { Form, TextField } from '../ui/form'
import { t } from '../words'
import { WithConfig } from './config'

interface Texts {
  rules: string
  path: string
  releaseNote: string
  persona: string
}

const switches = ['injectWhaleCraftAgentsMd', 'injectWorkspaceAgentsMd', 'rulesFollowVersion'] as const

export function Prompts({ session }: { session: string }) {
  const path = url`api/mc/prompts?session=${session}`
  const texts = useResource<Texts>(path)
  const [edited, setEdited] = useState<string>()
  const restore = async () => {
    texts.set(await api('POST', url`api/mc/prompts/restore?session=${session}`))
    setEdited(undefined)
  }
  return (
    <Loaded from={texts}>
      {(shown) => (
        <>
          <Card title={t.prompts.rules} about={t.prompts.rulesAbout}>
            <Form
              submit={(value) => api<Texts>('PUT', path, { rules: value('rules') }).then(texts.set)}
              beside={<Confirm label={t.restore} consequence={t.prompts.restoreWarning} act={restore} />}
            >
              <TextField
                label="RULES.md"
                hint={shown.path}
                name="rules"
                rows={16}
                value={edited ?? shown.rules}
                onInput={(event) => setEdited(event.currentTarget.value)}
              />
            </Form>
          </Card>
          <Card title={t.prompts.given} about={t.prompts.givenAbout}>
            <WithConfig>
              {(config, change) =>
                switches.map((key) => (
                  <Switch key={key} {...t.prompts[key]} on={config[key]} set={(on) => change({ [key]: on })} />
                ))
              }
            </WithConfig>
            {(['releaseNote', 'persona'] as const).map((fixed) => (
              <Fold key={fixed} kind="plain" summary={t.prompts[fixed]}>
                {() => <pre>{shown[fixed]}</pre>}
              </Fold>
            ))}
          </Card>
        </>
      )}
    </Loaded>
  )
}
