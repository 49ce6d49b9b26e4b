import { Card, Switch } from '../ui/controls'
import { Confirm } from '../ui/dialog'
import { t } from '../words'
import { WithConfig } from './config'
import { Tags } from './tags'

export function Whitelist() {
  return (
    <WithConfig>
      {(config, change) => (
        <>
          <Card title={t.whitelist.title} about={t.whitelist.about}>
            <Tags
              label={t.whitelist.command}
              hint={t.whitelist.commandHint}
              tags={config.commandWhitelist}
              set={(commandWhitelist) => change({ commandWhitelist })}
            >
              <Confirm
                label={t.restore}
                consequence={t.whitelist.restoreWarning}
                act={() => change({ commandWhitelist: null })}
              />
            </Tags>
            <hr />
            <Switch
              label={t.whitelist.allowAll}
              hint={t.whitelist.allowAllHint}
              on={config.allowAllCommands}
              set={(allowAllCommands) => change({ allowAllCommands })}
            />
          </Card>
          <Card title={t.whitelist.owners} about={t.whitelist.ownersAbout}>
            <Tags label={t.whitelist.owner} tags={config.owners} set={(owners) => change({ owners })} />
          </Card>
        </>
      )}
    </WithConfig>
  )
}
