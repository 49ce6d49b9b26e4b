// mineflayer with its pathfinder, as its users run it.
import mineflayer from 'mineflayer'
import pathfinding from 'mineflayer-pathfinder'
import { serve } from '../peer/peer.mjs'

const bots = {}

await serve({
  pid: () => process.pid,

  async join ({ port, version, name }) {
    const bot = bots[name] = mineflayer.createBot({ host: '127.0.0.1', port, version, username: name, auth: 'offline' })
    bot.received = 0
    bot._client.on('map_chunk', () => bot.received++)
    await new Promise((resolve, reject) => {
      bot.once('spawn', resolve).once('error', reject).once('end', reason => reject(new Error(`${name} could not join: ${reason}`)))
    })
    bot.loadPlugin(pathfinding.pathfinder)
  },

  received ({ name }) {
    if (bots[name]._client.ended) throw new Error(`${name} has lost its connection`)
    return bots[name].received
  }
})
