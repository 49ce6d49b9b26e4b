// A person in the game, played by mineflayer.
import { once } from 'node:events'
import mineflayer from 'mineflayer'
import { serve } from '../peer/peer.mjs'

let bot
const heard = []

async function until (event, done) {
  const signal = AbortSignal.timeout(90_000)
  while (!done()) {
    await once(bot, event, { signal }).catch(() => { throw new Error(`waited in vain for ${done}, and heard ${JSON.stringify(heard)}`) })
  }
}

await serve({
  async join ({ port, version }) {
    bot = mineflayer.createBot({ host: '127.0.0.1', port, version, username: 'Alex', auth: 'offline', physicsEnabled: false })
    bot.on('error', console.error)
    bot.on('message', line => heard.push(line.toString()))
    await until('spawn', () => bot.health > 0)
  },

  arrive: place => until('forcedMove', () => bot.entity.position.distanceTo(place) < 1),

  say: ({ text }) => bot.chat(text),

  // hear returns the lines since the last call, up to one that holds the text.
  async hear ({ text }) {
    const found = () => heard.findIndex(line => line.includes(text))
    await until('message', () => found() >= 0)
    return heard.splice(0, found() + 1)
  },

  meet: ({ name, within }) => until('entityMoved', () => bot.players[name]?.entity?.position.distanceTo(bot.entity.position) <= within)
})
