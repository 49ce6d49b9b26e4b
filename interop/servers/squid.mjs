// Runs flying-squid, and answers questions about its state.
import readline from 'node:readline'
import { PassThrough } from 'node:stream'
import squid from 'flying-squid'
import loadItem from 'prismarine-item'
import { Vec3 } from 'vec3'
import { serve } from '../peer/peer.mjs'

let server
const seen = new Map()
const at = ({ x, y, z }) => new Vec3(x, y, z)

// flying-squid opens a console on stdin as it starts, where it would read this script's requests.
function createWithoutConsole (options) {
  const { createInterface } = readline
  readline.createInterface = () => createInterface({ input: new PassThrough(), output: new PassThrough() })
  const created = squid.createMCServer(options)
  readline.createInterface = createInterface
  return created
}

function follow (player) {
  const record = { player, said: [], faults: [] }
  seen.set(player._client.username, record)
  player.on('chat', ({ message }) => record.said.push(message))
  player._client.on('error', error => record.faults.push(String(error)))
}

await serve({
  async start ({ version }) {
    server = createWithoutConsole({
      host: '127.0.0.1',
      port: 0,
      version,
      'online-mode': false,
      motd: 'flying-squid',
      'max-players': 10,
      logging: false,
      gameMode: 0,
      difficulty: 1,
      generation: { name: 'superflat', options: { seed: 1, worldHeight: 80 } },
      kickTimeout: 60000,
      plugins: {},
      modpe: false,
      'view-distance': 3,
      'player-list-text': { header: { text: '' }, footer: { text: '' } },
      'everybody-op': true,
      'max-entities': 100
    })
    server.on('error', error => console.error(error))
    server.on('newPlayer', follow)
    await server.waitForReady(60000)
    server.getSpawnPoint = async () => new Vec3(0.5, 5, 0.5)
    return server.listeningPort
  },

  player ({ name }) {
    const { player, said, faults } = seen.get(name) ?? {}
    return { online: server.players.includes(player), pos: player?.position, said, faults }
  },

  broadcast ({ line }) {
    server.broadcast(line)
  },

  async block (pos) {
    return (await server.overworld.getBlock(at(pos))).name
  },

  give ({ name, item, count }) {
    const { inventory } = seen.get(name).player
    const Item = loadItem(server.registry)
    inventory.updateSlot(inventory.firstEmptyInventorySlot(), new Item(server.registry.itemsByName[item].id, count))
  },

  count ({ name, item }) {
    return seen.get(name).player.inventory.count(server.registry.itemsByName[item].id)
  }
})
