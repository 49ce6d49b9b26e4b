// A server of minecraft-protocol's in online mode, with secure profiles enforced. It checks logins at a mock
// of the session service, and chat keys against the mock's own.
import { createHmac, randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { serve } from '../peer/peer.mjs'

const require = createRequire(import.meta.url)

// As published, the library's server cannot accept any signed message of 1.19.3 or later. These slips are
// mended as its file is loaded. What it checks (the signed bytes, the window, the checksum) is its own.
const mends = [
  ['packet.sessionUuid', 'packet.sessionUUID'],
  ['Buffer.concat(...unwrapped)', 'Buffer.concat(unwrapped)'],
  ['throw VerificationError', 'throw new VerificationError'],
  ['client._lastSeenMessages.applyOffset', 'pending.applyOffset'],
  [' || !server.features.signedChat', ''],
  // On 1.19.2 its list of pending messages cannot be read, so checkLatest takes its place. On 1.19 it checks
  // other bytes than its own client signs, which are the ones that the game takes.
  ['validateLastMessages(pending, packet.previousMessages, packet.lastRejectedMessage)', 'client.emit("latest", packet)'],
  ["packet.timestamp, 'pstring', packet.message)", "packet.timestamp / 1000n, 'pstring', JSON.stringify({ text: packet.message }))"],
  // Its own check of the checksum reads a list that only a client has, and it does not look at commands.
  ['const length = Buffer.byteLength(', 'client.emit("window", packet, unwrapped); const length = Buffer.byteLength('],
  ['let lastTimestamp\n  client.on(', 'Object.assign(client, { pending, validateSession }); let lastTimestamp\n  client.on(']
]
const loadScript = require.extensions['.js']
const serverChat = require.resolve('minecraft-protocol/src/server/chat.js')
require.extensions['.js'] = (module, path) => {
  if (path !== serverChat) return loadScript(module, path)
  module._compile(mends.reduce((source, [wrong, right]) => {
    if (!source.includes(wrong)) throw new Error(`minecraft-protocol no longer has ${wrong}`)
    return source.replaceAll(wrong, right)
  }, readFileSync(path, 'utf8')), path)
}

const { computeChatChecksum } = require('minecraft-protocol/src/datatypes/checksums.js')
const nbt = require('prismarine-nbt')
const { Vec3 } = require('vec3')
const yggdrasil = require('yggdrasil')
const sessionService = yggdrasil.server

const node = (kind, extraNodeData, children, more = {}) => ({
  flags: { command_node_type: kind, has_command: +!!more.runs, has_redirect_node: +('redirectNode' in more) },
  children,
  extraNodeData,
  redirectNode: more.redirectNode
})
const commands = [
  node(0, undefined, [1, 4, 5, 6]),
  node(1, { name: 'msg' }, [2]),
  node(2, { name: 'targets', parser: 'minecraft:entity', properties: { onlyAllowPlayers: 1 } }, [3]),
  node(2, { name: 'message', parser: 'minecraft:message' }, [], { runs: true }),
  node(1, { name: 'tell' }, [], { redirectNode: 1 }),
  node(1, { name: 'me' }, [3]),
  node(1, { name: 'list' }, [], { runs: true })
]

let server, client, registry, seen, chatIndex, latest, sentLists
const since = version => registry.version['>='](version)
const text = line => since('1.20.3') ? nbt.comp({ text: nbt.string(line) }) : JSON.stringify({ text: line })

function sendWorld () {
  const chunk = new (require('prismarine-chunk')(registry))(since('1.18') ? { minY: -64, worldHeight: 384 } : {})
  chunk.setBlockStateId(new Vec3(0, 4, 0), registry.blocksByName.stone.defaultState)
  client.write('login', { ...registry.loginPacket, entityId: 1, gameMode: 0, enforcesSecureChat: true })
  client.write('declare_commands', { nodes: commands, rootIndex: 0 })
  client.write('position', { teleportId: 1, x: 0.5, y: 5, z: 0.5, dx: 0, dy: 0, dz: 0, yaw: 0, pitch: 0, flags: since('1.20.5') ? {} : 0 })
  const column = since('1.18')
    ? { blockEntities: [], trustEdges: true, ...chunk.dumpLight() }
    : { groundUp: true, bitMap: chunk.getMask(), biomes: chunk.dumpBiomes(), blockEntities: [] }
  for (let i = 0; i < 9; i++) {
    const heightmaps = since('1.21.5') ? [] : nbt.comp({})
    client.write('map_chunk', { x: i % 3 - 1, z: Math.floor(i / 3) - 1, heightmaps, chunkData: chunk.dump(), ...column })
  }
  client.write('update_health', { health: 20, food: 20, foodSaturation: 5 })
}

function relay (senderUuid, plainMessage, signature) {
  if (!registry.supportFeature('signedChat')) {
    const message = JSON.stringify({ translate: 'chat.type.text', with: [client.username, plainMessage] })
    return client.write('chat', { message, position: 0, sender: senderUuid })
  }
  if (!since('1.19.3')) return relayEarly(senderUuid, plainMessage, signature)
  const type = since('1.21') ? { chatType: 0 } : 0
  const packet = { senderUuid, plainMessage, signature, type, index: chatIndex, globalIndex: chatIndex++, timestamp: BigInt(Date.now()), salt: 0n }
  client.logSentMessageFromPeer(packet)
  client.write('player_chat', { ...packet, previousMessages: [], filterType: 0, networkName: text('Someone') })
}

// relayEarly keeps the list that a client of 1.19.2 must acknowledge: each sender's last message, newest first.
function relayEarly (senderUuid, plainMessage, signature) {
  latest = [{ messageSender: senderUuid, messageSignature: signature }, ...latest.filter(m => m.messageSender !== senderUuid)].slice(0, 5)
  sentLists.add(JSON.stringify(latest))
  const name = text('Someone')
  client.write('player_chat', {
    senderUuid, plainMessage, signedChatContent: text(plainMessage), signature, type: 0, timestamp: BigInt(Date.now()), salt: 0n, previousMessages: [], filterType: 0, networkName: name, senderName: name
  })
}

// An acknowledgement may be behind, but what it names must be as it was sent.
function checkLatest ({ previousMessages }) {
  if (!previousMessages) return
  seen.widestWindow = Math.max(seen.widestWindow, previousMessages.length)
  if (!sentLists.has(JSON.stringify(previousMessages))) client.end('multiplayer.disconnect.chat_validation_failed')
}

// The library's listeners come first, and end the connection for a message that they do not accept.
function accept (message, signature) {
  if (seen.faults.length > 0) return
  seen.accepted.push(message)
  relay(client.uuid, message, signature)
}

function command ({ command, argumentSignatures = [], messageCount: offset, ...packet }) {
  const message = /^(?:me|(?:msg|tell) \w+) (.+)/.exec(command)?.[1]
  const names = argumentSignatures.map(signed => signed.argumentName).join()
  if (names !== (message ? 'message' : '')) return client.end(`the wrong arguments of /${command} are signed`)
  checkLatest(packet)
  if (message && !since('1.19.3')) {
    if (!client.verifyMessage({ ...packet, message, signature: argumentSignatures[0].signature })) return client.end('multiplayer.disconnect.unsigned_chat')
  } else if (message) client.validateSession({ ...packet, offset, message, signature: argumentSignatures[0].signature })
  else if (offset !== undefined) checkWindow(packet, client.pending.unwrap(offset, packet.acknowledged))
  if (message) accept('/' + command, argumentSignatures[0].signature)
  else answer(command)
}

function answer (command) {
  seen.accepted.push('/' + command)
  if (since('1.19')) client.write('system_chat', { content: text('done'), isActionBar: false, type: 1 })
  else client.write('chat', { message: text('done'), position: 1, sender: '00000000-0000-0000-0000-000000000000' })
}

function checkWindow ({ checksum }, signatures) {
  seen.widestWindow = Math.max(seen.widestWindow, signatures.length)
  if (checksum === undefined) return
  seen.checksums++
  if ((checksum & 0xff) !== computeChatChecksum(signatures.map(signature => ({ signature })))) client.end('a wrong checksum')
}

function join (joined) {
  client = joined
  chatIndex = 0
  latest = []
  sentLists = new Set(['[]'])
  seen = { name: client.username, uuid: client.uuid, encrypted: !!client.cipher, accepted: [], faults: [], widestWindow: 0, checksums: 0 }
  const end = client.end.bind(client)
  client.end = (reason, ...rest) => {
    seen.faults.push(String(reason))
    end(reason, ...rest)
  }
  client.on('window', checkWindow)
  client.on('latest', checkLatest)
  client.on('chat', ({ message }) => message.startsWith('/') ? answer(message.slice(1)) : accept(message))
  client.on('chat_message', ({ message, signature }) => accept(message, signature))
  client.on('chat_command', command)
  client.on('chat_command_signed', command)
  sendWorld()
}

// The library knows no forwarding, so its login is held back until a proxy has signed for the player.
function askProxy (joining, secret) {
  const [logIn] = joining.listeners('login_start')
  joining.removeAllListeners('login_start')
  joining.once('login_start', async start => {
    joining.write('login_plugin_request', { messageId: 0, channel: 'velocity:player_info', data: Buffer.of(4) })
    const [{ data }] = await once(joining, 'login_plugin_response')
    const signed = data.subarray(32)
    if (!createHmac('sha256', secret).update(signed).digest().equals(data.subarray(0, 32))) return joining.end('a wrong secret')
    const id = signed.subarray(2 + signed[1]).toString('hex', 0, 16)
    joining.forwardedId = id.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
    logIn(start)
  })
}

await serve({
  // One server runs at a time. With a secret, it leaves the check of accounts to a proxy.
  async start ({ version, sessionUrl, voucherKey, secret }) {
    require('minecraft-protocol/src/server/constants.js').mojangPublicKeyPem = voucherKey
    yggdrasil.server = () => sessionService({ host: sessionUrl })
    registry = require('prismarine-registry')(version)
    const key = server?.serverKey // which is slow to make
    server?.close()
    server = require('minecraft-protocol').createServer({
      host: '127.0.0.1', port: 0, version, 'online-mode': !secret, enforceSecureProfile: true, beforeLogin: joining => { joining.uuid = joining.forwardedId ?? joining.uuid }
    })
    if (secret) server.on('connection', joining => askProxy(joining, secret))
    if (key) server.serverKey = key
    server.on('playerJoin', join)
    await once(server, 'listening')
    return server.socketServer.address().port
  },

  // Sends messages of other players, whose signatures only the window looks at.
  chatter ({ count }) {
    for (let i = 0; i < count; i++) relay(`00000000-0000-4000-8000-00000000000${i % 7}`, 'chatter', randomBytes(256))
  },

  miscount () {
    if (client._session) client._session.index++
    else client.uuid = '00000000-0000-4000-8000-000000000009'
  },

  seen: () => ({ ...seen, unacknowledged: (client.pending?.length ?? 20) - 20 })
})
