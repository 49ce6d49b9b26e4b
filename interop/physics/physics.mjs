// Traces prismarine-physics over blocks and keys that the test supplies, as published or with some of
// the amendments in rules.mjs.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import minecraftData from 'minecraft-data'
import prismarineBlock from 'prismarine-block'
import { Vec3 } from 'vec3'
import { serve } from '../peer/peer.mjs'
import { rules } from './rules.mjs'

const entry = createRequire(import.meta.url).resolve('prismarine-physics')
const require = createRequire(entry)

function evaluate (source, require) {
  const module = {}
  new Function('module', 'require', source)(module, require)
  return module.exports
}

function amended (names) {
  const sources = { index: readFileSync(entry, 'utf8'), box: readFileSync(require.resolve('./lib/aabb'), 'utf8') }
  for (const { name, file = 'index', edits } of rules.filter(rule => names.includes(rule.name))) {
    for (const [from, to] of edits) {
      const before = sources[file]
      sources[file] = before.replaceAll(from, to)
      if (sources[file] === before) throw new Error(`"${name}" found no ${from}`)
    }
  }
  const box = evaluate(sources.box)
  return evaluate(sources.index, path => (path === './lib/aabb' ? box : require(path))).Physics
}

function blockSource (version) {
  const Block = prismarineBlock(version)
  const known = new Map()
  return (state, position) => {
    if (!known.has(state)) known.set(state, Block.fromStateId(state, 0))
    const { type, metadata, shapes, boundingBox, isWaterlogged } = known.get(state)
    return { type, metadata, shapes, boundingBox, isWaterlogged, position }
  }
}

function worldOf ({ low, high, states }, block) {
  const cell = (p, axis) => Math.min(Math.max(p[axis], low[axis]), high[axis]) - low[axis]
  const size = axis => high[axis] - low[axis] + 1
  return {
    getBlock (point) {
      const p = point.floored()
      return block(states[(cell(p, 'y') * size('z') + cell(p, 'z')) * size('x') + cell(p, 'x')], p)
    }
  }
}

let version, runs

serve({
  load (args) {
    version = args.version
    const block = blockSource(version)
    runs = args.runs.map(run => ({ ...run, world: worldOf(run, block) }))
    const { version: release } = minecraftData(version)
    return rules.filter(({ from, before }) => (!from || release['>='](from)) && (!before || release['<'](before))).map(rule => rule.name)
  },

  trace ({ amendments }) {
    const Physics = amended(amendments ?? [])
    return runs.map(({ start, ticks, world }) => {
      const physics = Physics(minecraftData(version), world)
      const player = { pos: new Vec3(start.x, start.y, start.z), vel: new Vec3(0, 0, 0), onGround: false, jumpTicks: 0, depthStrider: 0, control: {} }
      return ticks.map(({ yaw, ...control }) => {
        Object.assign(player, { degrees: yaw, yaw: Math.PI - yaw * Math.PI / 180, previous: player.control, control })
        return physics.simulatePlayer(player, world).pos.clone()
      })
    })
  }
})
