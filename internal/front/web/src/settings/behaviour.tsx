import { Card, Switch } from '../ui/controls'
import { Field, Form } from '../ui/form'
import { t } from '../words'
import { type WatchLimit, WithConfig } from './config'
import { Tags } from './tags'

const limits: WatchLimit[] = ['nearBlocks', 'gatherSec', 'topicSec', 'maxWakesPerMinute']

export function Behaviour() {
  return (
    <WithConfig>
      {({ watch, reflexes }, change) => (
        <>
          <Card title={t.world.watchdog} about={t.behaviour.watchAbout}>
            <Switches
              labels={t.behaviour.wakeOn}
              values={watch.wakeOn}
              set={(wakeOn) => change({ watch: { wakeOn } })}
            />
            <hr />
            <Form
              submit={(value) => change({ watch: Object.fromEntries(limits.map((key) => [key, Number(value(key))])) })}
            >
              <div class="columns">
                {limits.map((key) => (
                  <Field
                    key={key}
                    label={t.behaviour[key]}
                    name={key}
                    type="number"
                    defaultValue={watch[key]}
                    required
                  />
                ))}
              </div>
            </Form>
          </Card>
          <Card title={t.behaviour.mentions} about={t.behaviour.mentionsAbout}>
            <Tags
              label={t.behaviour.mention}
              tags={watch.mentions}
              set={(mentions) => change({ watch: { mentions } })}
            />
          </Card>
          <Card title={t.behaviour.reflexesTitle} about={t.behaviour.reflexesAbout}>
            <Switches labels={t.behaviour.reflexes} values={reflexes} set={(reflexes) => change({ reflexes })} />
          </Card>
        </>
      )}
    </WithConfig>
  )
}

interface SwitchesProps {
  labels: Record<string, string>
  values: Record<string, boolean>
  set(changed: Record<string, boolean>): Promise<unknown>
}

function Switches({ labels, values, set }: SwitchesProps) {
  return (
    <div class="columns">
      {Object.entries(labels).map(([key, label]) => (
        <Switch key={key} label={label} on={!!values[key]} set={(on) => set({ [key]: on })} />
      ))}
    </div>
  )
}
