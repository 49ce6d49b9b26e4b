// The JSON that several parts of the page read. The rest is declared where it is used.

export interface Fault {
  code: string
  message: string
  hint?: string
}

export interface Conversation {
  id: string
  title: string
  workspace: string
  account: string
  model: string
  updated: string
  archived: boolean
  running: boolean
  queued?: string[]
  error?: Fault
  usage: { input: number; output: number }
  server?: string
}

export interface Roster {
  conversations: Conversation[]
  workspace: string
  version: string
}

export interface Call {
  id: string
  name: string
  arguments: string
}

export interface Message {
  role: 'user' | 'assistant' | 'tool' | 'notice'
  text?: string
  reasoning?: string
  images?: { mime: string; data: string }[]
  calls?: Call[]
  callId?: string
  failed?: boolean
  source?: string
}

export interface Point {
  x: number
  y: number
  z: number
}

export interface Playing {
  connected: true
  name: string
  server: string
  version: string
  gameMode: string
  dimension: string
  biome?: string
  at: Point
  health: number
  food: number
  timeOfDay: number
  weather: string
  dead?: boolean
  otherPlayers?: string[]
  job?: { name: string; progress?: string }
  reflex?: string
  inventory?: { slot: number; name: string; count: number }[]
  selected: number
  watch: { armed: boolean }
}

export type Status = Playing | { connected: false; reason?: string; reconnecting?: boolean }

export interface Model {
  key: string
  upstreamModel: string
  type: string
  baseUrl: string
  vision: boolean
  price?: { input: number; output: number }
}

export interface Catalog {
  default: string
  models: Model[]
  error?: Fault
}

export interface Account {
  id: string
  type: 'offline' | 'yggdrasil' | 'microsoft'
  name: string
  uuid: string
  /** The UUID was chosen, and does not follow the name. */
  ownUuid?: boolean
  /** It came without its password. */
  needsSignIn?: boolean
  login?: string
  server?: string
  serverName?: string
}

export interface AccountBook {
  accounts: Account[]
  default: string
  servers?: { url: string; name: string }[]
}
