// Plays on the practice world with mineflayer, and reads saved worlds with prismarine-provider-anvil.
import { once } from 'node:events'
import mineflayer from 'mineflayer'
import pathfinding from 'mineflayer-pathfinder'
import anvil from 'prismarine-provider-anvil'
import { Vec3 } from 'vec3'
import { serve } from '../peer/peer.mjs'

const { pathfinder, Movements, goals } = pathfinding
const bots = {}
const problems = []

// The protocol library only prints a packet that it could not read to its end.
for (const level of ['log', 'warn', 'error']) {
  const print = console[level]
  console[level] = (...parts) => {
    problems.push(parts.join(' ').slice(0, 500))
    print(...parts)
  }
}

const vec = ({ x, y, z }) => new Vec3(x, y, z)

async function until (what, condition) {
  const deadline = Date.now() + 30_000
  for (;;) {
    const result = condition()
    if (result) return result
    if (Date.now() > deadline) throw new Error(`timed out waiting for ${what}; problems: ${problems}`)
    await new Promise(resolve => setTimeout(resolve, 25))
  }
}

// settle waits until the server has dealt with all that the bot has sent, and the bot with the outcome.
// The outcome is sent at the end of a tick, and so may follow the first answer.
async function settle (bot) {
  for (let trips = 0; trips < 2; trips++) {
    bot._client.write('client_command', { actionId: 1 })
    await once(bot._client, 'statistics', { signal: AbortSignal.timeout(30_000) })
  }
}

// go tries again when goto returns early, as it does if its first slice of time finds no step.
async function go (bot, goal) {
  const deadline = setTimeout(() => bot.pathfinder.setGoal(null), 60_000)
  try {
    for (let tries = 0; tries < 10 && !goal.isEnd(bot.entity.position.floored()); tries++) {
      await bot.pathfinder.goto(goal)
      await bot.waitForTicks(5)
    }
  } catch (error) {
    throw new Error(`on the way to ${JSON.stringify(goal)}, at ${bot.entity.position}: ${error.message}`)
  } finally {
    clearTimeout(deadline)
  }
}

const held = (bot, name) => bot.inventory.items().find(stack => stack.name === name)
const logsHeld = bot => bot.inventory.items().reduce((sum, stack) => sum + (stack.name.endsWith('_log') ? stack.count : 0), 0)

// describe names a state alike in every version. Leaves have not always had a waterlogged property.
function describe (block) {
  const properties = Object.entries(block.getProperties()).map(([key, value]) => `${key}=${value}`)
  return [block.name, ...properties.filter(p => p !== 'waterlogged=false').sort()].join(' ')
}

function describeEach (stateOf, blockOf) {
  const known = new Map()
  return pos => {
    const state = stateOf(pos)
    if (!known.has(state)) known.set(state, describe(blockOf(pos)))
    return known.get(state)
  }
}

await serve({
  async join ({ port, name }) {
    // No version is given, so mineflayer asks the server's status for it.
    const bot = bots[name] = mineflayer.createBot({ host: '127.0.0.1', port, username: name, auth: 'offline' })
    bot.heard = []
    bot.deaths = 0
    bot.on('death', () => bot.deaths++)
    bot.on('error', error => problems.push(`${name}: ${error.stack}`))
    bot.on('kicked', reason => problems.push(`${name} was kicked: ${JSON.stringify(reason)}`))
    bot.on('chat', (sender, message) => bot.heard.push(`${sender}: ${message}`))
    // On 1.16.5 mineflayer takes a column of the void for an unloading, and then warns that it is missing.
    bot._client.prependListener('map_chunk', chunk => { if (chunk.bitMap === 0) delete chunk.blockEntities })
    // It skips only credits with the value 1, which later versions never send.
    bot._client.on('game_state_change', ({ reason, gameMode }) => {
      if (reason === 'win_game' && gameMode === 0) bot._client.write('client_command', { actionId: 0 })
    })
    await once(bot, 'spawn', { signal: AbortSignal.timeout(60_000) })
    await until('the chunks around', () => bot.world.getColumns().length >= 25)
    bot.loadPlugin(pathfinder)
    const movements = new Movements(bot)
    Object.assign(movements, { canDig: false, allowSprinting: false, allowParkour: false, allow1by1towers: false, scafoldingBlocks: [] })
    bot.pathfinder.setMovements(movements)
    bot.pathfinder.thinkTimeout = 20_000 // by the clock, on a machine that may be busy
    return bot.registry.version.version
  },

  problems: () => problems,

  async walk ({ name, to }) {
    await go(bots[name], new goals.GoalXZ(to.x, to.z))
    await settle(bots[name])
  },

  async chop ({ name, stump, count }) {
    const bot = bots[name]
    await go(bot, new goals.GoalNear(stump.x, stump.y, stump.z, 2))
    for (let up = 0; up < count; up++) await bot.dig(bot.blockAt(vec(stump).offset(0, up, 0)))
    await bot.waitForTicks(20)
    while (logsHeld(bot) < count) {
      const { position } = await until('a dropped log', () => bot.nearestEntity(e => e.getDroppedItem()?.name.endsWith('_log')))
      // An item may hang over an edge, or seem to lie just under the ground since moves are rounded.
      const { x, y, z } = position
      const around = [-0.5, 0.5].flatMap(dx => [-0.5, 0.5].map(dz => new goals.GoalBlock(x + dx, Math.round(y), z + dz)))
      await go(bot, new goals.GoalCompositeAny(around))
      await bot.waitForTicks(10)
    }
  },

  async craft ({ name, item, times, table }) {
    const bot = bots[name]
    const at = table && bot.blockAt(vec(table))
    const [recipe] = bot.recipesFor(bot.registry.itemsByName[item].id, null, 1, at)
    await bot.craft(recipe, times, at)
    await settle(bot)
  },

  async place ({ name, item, on }) {
    const bot = bots[name]
    await bot.equip(await until(item, () => held(bot, item)), 'hand')
    await bot.placeBlock(bot.blockAt(vec(on)), new Vec3(0, 1, 0))
  },

  async swap ({ name, chest, put, take }) {
    const bot = bots[name]
    const window = await bot.openContainer(bot.blockAt(vec(chest)))
    await window.deposit(bot.registry.itemsByName[put].id, null, 1)
    for (const item of take) await window.withdraw(bot.registry.itemsByName[item].id, null, 1)
    window.close()
    await settle(bot)
  },

  async stoke ({ name, furnace, input, fuel }) {
    const bot = bots[name]
    bot.furnace = await bot.openFurnace(bot.blockAt(vec(furnace)))
    await bot.furnace.putInput(bot.registry.itemsByName[input].id, null, 1)
    await bot.furnace.putFuel(bot.registry.itemsByName[fuel].id, null, 1)
    await until('the fire', () => bot.blockAt(vec(furnace)).getProperties().lit)
  },

  async takeProduct ({ name }) {
    const bot = bots[name]
    await until('the product', () => bot.furnace.outputItem())
    await bot.furnace.takeOutput()
    bot.furnace.close()
    await settle(bot)
  },

  inventory ({ name }) {
    const counts = {}
    for (const stack of bots[name].inventory.items()) counts[stack.name] = (counts[stack.name] ?? 0) + stack.count
    return counts
  },

  async greet ({ name, other }) {
    bots[other].chat('hello')
    await until('the greeting', () => bots[name].heard.includes(`${other}: hello`))
    return (await until('the other player', () => bots[name].players[other]?.entity)).position
  },

  async hunt ({ name, prey, weapon, loot }) {
    const bot = bots[name]
    await bot.equip(await until(weapon, () => held(bot, weapon)), 'hand')
    const target = await until(prey, () => bot.nearestEntity(e => e.name === prey))
    let dead = false
    bot.once('entityDead', () => { dead = true })
    // A server that lags has not yet counted the cooldown, so one blow may not do.
    for (let blows = 0; blows < 5 && target.isValid; blows++) {
      await bot.waitForTicks(30)
      if (!dead) bot.attack(target)
    }
    await until('the death', () => dead)
    await until(loot, () => held(bot, loot))
  },

  async eat ({ name, food }) {
    const bot = bots[name]
    const before = await until('hunger', () => bot.food < 20 && bot.food)
    await bot.equip(await until(food, () => held(bot, food)), 'hand')
    await bot.consume()
    return await until('a fuller stomach', () => bot.food > before && bot.food)
  },

  async health ({ name, full }) {
    await until(full ? 'full health' : 'a wound', () => (bots[name].health === 20) === full)
  },

  async board ({ name }) {
    const bot = bots[name]
    bot.mount(await until('a boat', () => bot.nearestEntity(e => e.name.endsWith('boat'))))
    return (await until('a seat', () => bot.vehicle)).id
  },

  async sleep ({ name, bed }) {
    const bot = bots[name]
    await until('the night and a bed', () => !bot.time.isDay && bot.isABed(bot.blockAt(vec(bed))))
    await bot.sleep(bot.blockAt(vec(bed)))
  },

  async rise ({ name }) {
    await until('the morning', () => !bots[name].isSleeping && bots[name].time.isDay)
  },

  async respawn ({ name }) {
    await until('a death and a new life', () => bots[name].deaths > 0 && bots[name].health === 20)
    await bots[name].waitForTicks(5)
    await settle(bots[name])
    return bots[name].entity.position
  },

  async light ({ name, on }) {
    const bot = bots[name]
    await bot.equip(await until('flint and steel', () => held(bot, 'flint_and_steel')), 'hand')
    await bot.activateBlock(bot.blockAt(vec(on)))
    await until('a portal', () => bot.blockAt(vec(on).offset(1, 3, 0)).name === 'nether_portal')
  },

  async arrive ({ name, dimension, floor }) {
    const bot = bots[name]
    await until(`${floor} in ${dimension}`, () => bot.game.dimension === dimension && bot.blockAt(bot.entity.position.offset(0, -1, 0))?.name === floor)
    await settle(bot)
  },

  async bosses ({ name, count }) {
    await until(`${count} boss bars`, () => bots[name].bossBars.length === count)
  },

  // The phase is a dragon's last field, and the radius a cloud's first.
  async dragon ({ name }) {
    const find = kind => until(kind, () => bots[name].nearestEntity(e => e.name === kind && e.metadata.length > 0))
    const [cloud, dragon] = [await find('area_effect_cloud'), await find('ender_dragon')]
    return { id: dragon.id, phase: dragon.metadata.at(-1), cloud: cloud.metadata[bots[name].registry.version['<']('1.17') ? 7 : 8] }
  },

  // compare counts the blocks of some chunks by what the files hold and what the bot sees.
  async compare ({ name, dir, savedAs, chunks }) {
    const bot = bots[name]
    const files = new (anvil.Anvil(savedAs))(`${dir}/region`)
    const result = { same: 0, kinds: new Set(), different: {} }
    for (const { X: x, Z: z } of chunks) {
      const [saved, seen] = [await files.load(x, z), bot.world.getColumn(x, z)]
      const [inFile, onScreen] = [saved, seen].map(c => describeEach(pos => c.getBlockStateId(pos), pos => c.getBlock(pos)))
      const [low, high] = saved.minY < 0 ? [-64, 320] : [0, 256]
      const pos = new Vec3(0, 0, 0)
      for (let i = low * 256; i < high * 256; i++) {
        pos.set(i & 15, i >> 8, i >> 4 & 15)
        const [want, got] = [inFile(pos), onScreen(pos)]
        result.kinds.add(want)
        if (want === got) result.same++
        else result.different[`${want} -> ${got}`] = (result.different[`${want} -> ${got}`] ?? 0) + 1
      }
    }
    return { ...result, kinds: result.kinds.size }
  }
})
