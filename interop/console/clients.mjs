// Uses the practice world's console with rcon-client and mineflayer.
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import mineflayer from 'mineflayer'
import { Rcon } from 'rcon-client'
import { decodePacket } from 'rcon-client/lib/packet.js'
import { createSplitter } from 'rcon-client/lib/splitter.js'
import { serve } from '../peer/peer.mjs'

const bots = {}
const problems = []

// The protocol library only prints a packet that it could not read to its end.
for (const level of ['log', 'warn', 'error']) {
  console[level] = (...parts) => problems.push(parts.join(' ').slice(0, 500))
}

// flatten writes each node of a command tree as its path, with all that a client knows about it.
function flatten ({ nodes, rootIndex }) {
  const label = ({ extraNodeData: { name, parser, properties } }) => parser ? `<${name} ${parser} ${JSON.stringify(properties)}>` : name
  const lines = []
  const walk = (node, path) => {
    const target = node.flags.has_redirect_node ? ` -> ${nodes[node.redirectNode].extraNodeData?.name ?? 'root'}` : ''
    if (path) lines.push(path.trim() + (node.flags.has_command ? ' (runs)' : '') + target)
    for (const child of node.children) walk(nodes[child], `${path} ${label(nodes[child])}`)
  }
  walk(nodes[rootIndex], '')
  return lines
}

const next = (emitter, event) => once(emitter, event, { signal: AbortSignal.timeout(60_000) })

await serve({
  // rcon-client's send gives a reply's first fragment alone, so its own decoder listens in for all.
  async rcon ({ port, password, commands }) {
    const rcon = await Rcon.connect({ host: '127.0.0.1', port, password, timeout: 30_000 })
    let packets = []
    rcon.socket.pipe(createSplitter()).on('data', frame => packets.push(decodePacket(frame)))
    const replies = []
    for (const command of commands) {
      const id = rcon.requestId
      const first = await rcon.send(command)
      const end = await rcon.sendPacket(100, Buffer.alloc(0))
      replies.push({ first, end: end.payload.toString(), fragments: packets.filter(p => p.id === id).map(p => p.payload.toString()) })
      packets = []
    }
    await rcon.end()
    return replies
  },

  async join ({ port, name, version }) {
    const bot = bots[name] = mineflayer.createBot({ host: '127.0.0.1', port, version, username: name, auth: 'offline' })
    bot.heard = []
    bot.on('error', error => problems.push(`${name}: ${error.stack}`))
    bot.on('kicked', reason => { bot.goodbye = JSON.stringify(reason) })
    // Where the server has expanded a player's selectors, mineflayer keeps that line beside the typed one.
    bot.on('message', line => bot.heard.push((line.unsigned ?? line).toString()))
    bot._client.on('declare_commands', tree => { bot.tree = flatten(tree) })
    bot.ended = once(bot, 'end')
    await next(bot, 'spawn')
  },

  // type sends commands, and returns what the bot has heard once it has so many lines.
  async type ({ name, commands, lines }) {
    const bot = bots[name]
    for (const command of commands ?? []) bot.chat(command)
    while (bot.heard.length < lines) await next(bot, 'message')
    return bot.heard.splice(0)
  },

  tree: ({ name }) => bots[name].tree,

  // The first capture is of a player who is no operator, and the second of one who is.
  officialTree ({ version, capture }) {
    const path = `minecraft-packets/minecraft-packets/data/pc/${version}/from-server/declare_commands/${capture}.json`
    return flatten(JSON.parse(readFileSync(createRequire(import.meta.url).resolve(path))))
  },

  async goodbye ({ name }) {
    await bots[name].ended
    return bots[name].goodbye
  },

  problems: () => problems.splice(0)
})
