// Players who talk to the operator, played by mineflayer.
import { once } from 'node:events'
import mineflayer from 'mineflayer'
import { serve } from '../peer/peer.mjs'

const bots = {}

const next = (emitter, event) => once(emitter, event, { signal: AbortSignal.timeout(90_000) })

await serve({
  async join ({ port, name, version }) {
    const bot = bots[name] = mineflayer.createBot({ host: '127.0.0.1', port, version, username: name, auth: 'offline', physicsEnabled: false })
    bot.heard = []
    bot.on('error', error => console.error(name, error))
    bot.on('message', line => bot.heard.push(line.toString()))
    await next(bot, 'spawn')
  },

  type: ({ name, text }) => bots[name].chat(text),

  // until returns what the player has heard since the last call, up to a line that holds the text.
  async until ({ name, text }) {
    const bot = bots[name]
    const found = () => bot.heard.findIndex(line => line.includes(text))
    while (found() < 0) {
      await next(bot, 'message').catch(() => { throw new Error(`${name} heard no "${text}" in ${JSON.stringify(bot.heard)}`) })
    }
    return bot.heard.splice(0, found() + 1)
  },

  position: ({ name }) => bots[name].entity.position
})
