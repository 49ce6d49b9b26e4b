// Players who talk to the operator, played by mineflayer.
import { once } from 'node:events'
import mineflayer from 'mineflayer'
import { serve } from '../peer/peer.mjs'

const bots = {}

const next = (emitter, event) => once(emitter, event, { signal: AbortSignal.timeout(90_000) })

const signedIn = ({ token, id }) => (client, options) => {
  Object.assign(client, { username: options.username, uuid: id, session: { selectedProfile: { id: id.replaceAll('-', '') } } })
  Object.assign(options, { accessToken: token, haveCredentials: true })
  options.connect(client)
}

await serve({
  // An account has a token, an id and a sessionServer.
  async join ({ port, name, version, account }) {
    const bot = bots[name] = mineflayer.createBot({
      host: '127.0.0.1', port, version, username: name, auth: account ? signedIn(account) : 'offline', sessionServer: account?.sessionServer, physicsEnabled: false
    })
    bot.heard = []
    bot.offered = []
    bot._client.on('tab_complete', ({ matches }) => bot.offered.push(...matches.map(({ match }) => match)))
    bot._client.on('declare_commands', ({ nodes, rootIndex }) => { bot.commands = nodes[rootIndex].children.map(i => nodes[i].extraNodeData.name) })
    bot.on('error', error => console.error(name, error))
    bot.on('message', line => bot.heard.push(line.toString()))
    await next(bot, 'spawn')
  },

  commands: ({ name }) => bots[name].commands,

  // tab does not wait, since the practice world gives no answer. offered returns the completions since its last call.
  tab ({ name, text }) { bots[name].tabComplete(text, false, false).catch(() => {}) },

  offered: ({ name }) => bots[name].offered.splice(0),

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
