import type { ComponentChildren } from 'preact'
import { api } from '../api'
import { useResource } from '../hooks'
import { Loaded } from '../ui/controls'

/** The keys of config.json that the page edits. */
export interface Config {
  commandWhitelist: string[]
  allowAllCommands: boolean
  owners: string[]
  injectWhaleCraftAgentsMd: boolean
  injectWorkspaceAgentsMd: boolean
  rulesFollowVersion: boolean
  expressMode: 'off' | 'online'
  expressBase: string
  microsoftClientId: string
  watch: { wakeOn: Record<string, boolean>; mentions: string[] } & Record<WatchLimit, number>
  reflexes: Record<string, boolean>
}

export type WatchLimit = 'nearBlocks' | 'gatherSec' | 'topicSec' | 'maxWakesPerMinute'

/** Null puts a key back to its default. */
type Patch = { [Key in keyof Config]?: Partial<Config[Key]> | null }

export type Change = (patch: Patch) => Promise<void>

export function WithConfig({ children }: { children: (config: Config, change: Change) => ComponentChildren }) {
  const file = useResource<{ config: Config }>('api/mc/config')
  const change: Change = async (patch) => file.set(await api('PATCH', 'api/mc/config', patch))
  return <Loaded from={file}>{({ config }) => children(config, change)}</Loaded>
}
