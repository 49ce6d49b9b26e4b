// mineflayer with its pathfinder, in step with a world whose bytes the test carries.
//
// Its clock is the game's, plus the processor time used since the tick began. So the pathfinder gets its
// 40 ms a tick and its 5 s a search in full, however busy the machine is.
import { performance } from 'node:perf_hooks'
import { Duplex } from 'node:stream'
import { mock } from 'node:test'
import mineflayer from 'mineflayer'
import pathfinding from 'mineflayer-pathfinder'
import physics from 'prismarine-physics'
import { Vec3 } from 'vec3'
import { serve } from '../peer/peer.mjs'

const { pathfinder, Movements, goals } = pathfinding
const TICK = 50

const used = () => { const { user, system } = process.cpuUsage(); return (user + system) / 1000 }
let gameTime = 0
let usedBefore = used()
performance.now = () => gameTime + used() - usedBefore
mock.timers.enable({ apis: ['setTimeout', 'setInterval'] })

const vec = ({ x, y, z }) => new Vec3(x, y, z)
const flush = () => new Promise(resolve => setImmediate(resolve))

let bot, line, sent, trip

// Both sides sprint, jump gaps and drop three blocks. Neither has anything to place, or a tool.
function rules (canDig) {
  return Object.assign(new Movements(bot), { canDig, allow1by1towers: false })
}

// keepGoing sets the goal again when the pathfinder has run out of route and is not searching, as its
// user would after a timeout or at the edge of the loaded chunks.
function keepGoing () {
  if (trip && !trip.searching && !bot.pathfinder.isMoving() && !trip.goal.isEnd(bot.entity.position.floored())) {
    bot.pathfinder.setGoal(trip.goal)
  }
}

await serve({
  pid: () => process.pid,

  join ({ version }) {
    line?.destroy()
    const out = sent = []
    trip = null
    line = new Duplex({ read () {}, write (bytes, _encoding, done) { out.push(bytes); done() } })
    const connect = client => {
      client.setSocket(line)
      setImmediate(() => client.emit('connect'))
    }
    bot = mineflayer.createBot({ connect, version, username: 'Bot', auth: 'offline', viewDistance: 32 })
    bot.loadPlugin(pathfinder)
    // On 1.16.5 it takes a column of the void for an unloading, and then warns that it is missing.
    bot._client.prependListener('map_chunk', chunk => { if (chunk.bitMap === 0) delete chunk.blockEntities })
    bot.on('path_update', ({ status }) => { if (trip) trip.searching = status === 'partial' })
  },

  async tick ({ bytes }) {
    if (bytes) line.push(Buffer.from(bytes, 'base64'))
    await flush()
    keepGoing()
    gameTime += TICK
    usedBefore = used()
    mock.timers.tick(TICK)
    await flush()
    return Buffer.concat(sent.splice(0)).toString('base64')
  },

  go ({ to, anyHeight, dig }) {
    bot.pathfinder.setMovements(rules(dig))
    trip = { goal: anyHeight ? new goals.GoalXZ(to.x, to.z) : new goals.GoalBlock(to.x, to.y, to.z) }
  },

  plan ({ from, to, limit }) {
    bot.planning ??= rules(true)
    const options = { timeout: limit, tickTimeout: Infinity }
    const { result } = bot.pathfinder.getPathFromTo(bot.planning, vec(from), new goals.GoalXZ(to.x, to.z), options).next().value
    return result.status === 'success'
  },

  search: ({ name, radius }) => bot.findBlocks({ matching: bot.registry.blocksByName[name].id, maxDistance: radius }).length,

  romp ({ starts, ticks }) {
    const world = { getBlock: pos => bot.blockAt(pos, false) }
    let distance = 0
    starts.forEach((start, run) => {
      const control = { forward: true, back: false, left: false, right: false, sprint: true, sneak: false, jump: false }
      const state = Object.assign(new physics.PlayerState(bot, control), { pos: vec(start), vel: new Vec3(0, 0, 0), onGround: false })
      for (let tick = 0; tick < ticks; tick++) {
        const { x, z } = state.pos
        control.jump = tick % 40 < 20
        state.yaw = Math.PI - (37 * run + 2 * tick) * Math.PI / 180
        bot.physics.simulatePlayer(state, world)
        distance += Math.hypot(state.pos.x - x, state.pos.z - z)
      }
    })
    return distance
  }
})
