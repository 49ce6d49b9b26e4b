import { api, url } from '../api'
import { useAction, useResource } from '../hooks'
import type { Status } from '../types'
import { Header, Problem } from '../ui/controls'
import { Dialog } from '../ui/dialog'
import { Icon } from '../ui/icon'
import { t } from '../words'
import { Activity, Facts, Inventory, Vitals } from './body'
import { LiveMap } from './map'
import { Sight } from './sight'

/** What a bot sees and how it fares. */
export function World({ session, status }: { session: string; status?: Status }) {
  return (
    <aside class="world" aria-label={t.world.title}>
      {status?.connected ? (
        <>
          {/* Each figure in here is one view of the world. */}
          <div class="views">
            <Sight key={session} session={session} />
            <LiveMap session={session} dimension={status.dimension} />
          </div>
          <div class="readings">
            <Vitals {...status} />
            <Activity {...status} />
            <Inventory {...status} />
            <Facts {...status} />
          </div>
        </>
      ) : (
        status && (
          <div class="absent">
            <Icon name="map" />
            <b>{status.reconnecting ? t.world.reconnecting : t.world.absent}</b>
            <p>{status.reason ?? t.world.absentHint}</p>
          </div>
        )
      )}
    </aside>
  )
}

export function Presence({ status }: { status?: Status }) {
  if (!status) return null
  return (
    <span class="presence" role="status">
      <span class={`dot ${status.connected ? 'on' : status.reconnecting ? 'busy' : ''}`} />
      <span>
        {status.connected
          ? `${status.name} · ${status.server}`
          : status.reconnecting
            ? t.world.reconnecting
            : t.world.offline}
      </span>
    </span>
  )
}

/** Asks no question: whoever presses it is in a hurry. */
export function ForcedStop({ session, enabled, stopped }: { session: string; enabled: boolean; stopped(): void }) {
  const action = useAction()
  const stop = () => action.run(() => api('POST', url`api/mc/stop?session=${session}`).then(stopped))
  return (
    <>
      <button type="button" class="stop" title={t.world.stopHint} disabled={!enabled} onClick={stop}>
        <Icon name="power" />
        <span>{t.world.stop}</span>
      </button>
      {action.fault && (
        <Dialog title={t.world.stop} close={action.reset}>
          <Problem fault={action.fault} />
        </Dialog>
      )}
    </>
  )
}

/** A bot that an MCP client or `golem call` plays, so it has no conversation here. */
export function OutsideBot({ session }: { session: string }) {
  const { data: status, reload } = useResource<Status>(url`api/mc/status?session=${session}`, 1000)
  return (
    <>
      <Header title={status?.connected ? status.name : t.nav.outsiders}>
        <Presence status={status} />
        <ForcedStop session={session} enabled={!!(status?.connected || status?.reconnecting)} stopped={reload} />
      </Header>
      <World session={session} status={status} />
    </>
  )
}
