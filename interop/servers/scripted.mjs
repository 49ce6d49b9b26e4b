// The least that a server can be, on any version. minecraft-protocol does the
// login and every packet, and prismarine-chunk the chunks.
import { once } from 'node:events'
import mc from 'minecraft-protocol'
import loadChunk from 'prismarine-chunk'
import nbt from 'prismarine-nbt'
import loadRegistry from 'prismarine-registry'
import { Vec3 } from 'vec3'
import { serve } from '../peer/peer.mjs'

const radius = 3 // chunks
const layers = ['bedrock', 'dirt', 'dirt', 'dirt', 'grass_block']
const spawn = { x: 0.5, y: layers.length, z: 0.5 }
// A sprinting jump covers less than this in a tick, in blocks.
const longestMove = 1

let server, registry
const seen = new Map()
const since = version => registry.version['>='](version)
const text = line => (since('1.20.3') ? nbt.comp({ text: nbt.string(line) }) : JSON.stringify({ text: line }))
const players = () => Object.values(server.clients).filter(client => client.state === 'play')

function flatChunk () {
  const chunk = new (loadChunk(registry))(since('1.18') ? { minY: -64, worldHeight: 384 } : {})
  for (const [y, name] of layers.entries()) {
    for (let i = 0; i < 256; i++) chunk.setBlockStateId(new Vec3(i & 15, y, i >> 4), registry.blocksByName[name].defaultState)
  }
  const rest = since('1.18') ? chunk.dumpLight() : { groundUp: true, bitMap: chunk.getMask(), biomes: chunk.dumpBiomes() }
  return { heightmaps: since('1.21.5') ? [] : nbt.comp({}), chunkData: chunk.dump(), blockEntities: [], ...rest }
}

function join (client, chunk) {
  const player = { online: true, pos: spawn, said: [], faults: [] }
  seen.set(client.username, player)
  client.on('end', () => { player.online = false })
  client.on('error', error => player.faults.push(String(error)))
  for (const kind of ['position', 'position_look']) client.on(kind, move => follow(player, move))
  client.on(since('1.19') ? 'chat_message' : 'chat', ({ message }) => {
    player.said.push(message)
    relay(client, message)
  })

  client.write('login', { ...registry.loginPacket, entityId: 1 + client.id, gameMode: 0, viewDistance: radius, enforcesSecureChat: false })
  client.write('position', { teleportId: 1, ...spawn, dx: 0, dy: 0, dz: 0, yaw: 0, pitch: 0, flags: since('1.20.5') ? {} : 0 })
  for (let x = -radius; x <= radius; x++) {
    for (let z = -radius; z <= radius; z++) client.write('map_chunk', { x, z, ...chunk })
  }
  client.write('update_health', { health: 20, food: 20, foodSaturation: 5 })
}

function follow (player, { x, y, z }) {
  const { pos } = player
  if (y < spawn.y || Math.hypot(x - pos.x, y - pos.y, z - pos.z) > longestMove) {
    player.faults.push(`an impossible move to ${x} ${y} ${z}`)
  }
  player.pos = { x, y, z }
}

function relay (from, message) {
  for (const client of players()) {
    if (!since('1.19')) {
      client.write('chat', { message: JSON.stringify({ translate: 'chat.type.text', with: [from.username, message] }), position: 0, sender: from.uuid })
      continue
    }
    client.chatIndex ??= 0
    client.write('player_chat', {
      globalIndex: client.chatIndex++,
      senderUuid: from.uuid,
      index: 0,
      plainMessage: message,
      timestamp: BigInt(Date.now()),
      salt: 0n,
      previousMessages: [],
      filterType: 0,
      type: since('1.21') ? { chatType: 0 } : 0,
      networkName: text(from.username),
      ...(!since('1.19.3') && { signature: Buffer.alloc(0), signedChatContent: text(message), senderName: text(from.username) })
    })
  }
}

await serve({
  async start ({ version }) {
    registry = loadRegistry(version)
    const chunk = flatChunk()
    server = mc.createServer({ host: '127.0.0.1', port: 0, version, 'online-mode': false })
    server.on('playerJoin', client => join(client, chunk))
    await once(server, 'listening')
    return server.socketServer.address().port
  },

  player: ({ name }) => seen.get(name) ?? {},

  broadcast ({ line }) {
    for (const client of players()) {
      if (since('1.19')) client.write('system_chat', { content: text(line), isActionBar: false, type: 1 })
      else client.write('chat', { message: text(line), position: 1, sender: '00000000-0000-0000-0000-000000000000' })
    }
  }
})
