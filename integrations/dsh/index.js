// A plugin of DeepSeek Harness. Each conversation whose preset is one of mcModePresets gets a bot of its own in a
// running `golem serve`. It imports none of the host's packages, which need not resolve from here.
import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { connect } from './golem.js'
import { Player } from './player.js'

const retryMs = 2000

export const name = 'golem'
export const inject = ['agentPresets', 'attachments', 'llm', 'systemPrompt', 'tools']

export function apply (ctx, { home, sourceKind = 'plugin' } = {}) {
  const golem = connect(home)
  const players = new Map()
  const ordinary = new Set()
  const unloaded = new AbortController()
  // While Golem is away, its last word on the presets says whose turn must fail.
  let config = { mcModePresets: ['minecraft', 'whale_craft'] }
  const refresh = async () => { ({ config } = await golem('/api/mc/config')) }

  // adopt reports whether it has just made the agent a player.
  async function adopt (agent) {
    if (!agent || players.has(agent.id) || ordinary.has(agent.id)) return false
    const failure = await refresh().catch(error => error)
    if (!config.mcModePresets.includes(ctx.agentPresets.composedPreset(agent.ctx))) {
      ordinary.add(agent.id)
      return false
    }
    if (failure) throw failure
    const player = new Player(ctx, golem, agent, sourceKind)
    await player.begin(['present', ...config.mcMode.allowOtherTools])
    players.set(agent.id, player)
    return true
  }

  async function release (id) {
    const player = players.get(id)
    players.delete(id)
    ordinary.delete(id)
    await player?.end()
  }

  async function ensurePreset () {
    while (await refresh().catch(error => error)) await sleep(retryMs, undefined, { ref: false, signal: unloaded.signal })
    const { mcModePresets: wanted, ensureMcPreset } = config
    const root = ctx.agentPresets.roots.find(({ trust }) => trust === 'user')
    const exists = (await ctx.agentPresets.list()).some(({ id }) => wanted.includes(id))
    const id = wanted.find(id => /^[a-z0-9][a-z0-9-]*$/.test(id)) // the host takes no other
    if (ensureMcPreset && !exists && root && id) await cp(new URL('preset', import.meta.url), join(root.path, id), { recursive: true, force: false })
  }

  // This is the first hook of a turn that may wait. The tools have been collected by then, so it collects them again.
  ctx.on('system-prompt/assemble', async (_assembly, context, next) => await adopt(context.agent) ? ctx.systemPrompt.assemble(context) : next())

  ctx.on('agent/pre-step', async ({ agent, step }, next) => {
    const decision = await next()
    if (decision.kind !== 'enter' || step > 1 || !players.has(agent.id)) return decision
    return { ...decision, messages: [...await players.get(agent.id).unread(), ...decision.messages] }
  })

  ctx.on('agent-preset/selected', release)
  ctx.on('agent/disposed', ({ agent }) => release(agent.id))
  ctx.on('domain/changed', ({ domain, value }) => {
    for (const id of (domain === 'workspace' && value?.archivedSessionIds) || []) {
      players.get(id)?.agent.cancel({ kind: 'user' })
      release(id)
    }
  })
  ctx.effect(() => () => {
    unloaded.abort()
    return Promise.all([...players.keys()].map(release))
  })
  ensurePreset().catch(error => unloaded.signal.aborted || ctx.logger.warn(`no Minecraft preset: ${error.message}`))
}
