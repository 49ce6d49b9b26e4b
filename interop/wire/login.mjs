// Logs in with minecraft-protocol at either end, with encryption and compression, and echoes one channel.
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import mc from 'minecraft-protocol'
import yggdrasil from 'yggdrasil'
import digests from 'yggdrasil/src/utils.js'
import { serve } from '../peer/peer.mjs'

// The session service is replaced, so that nothing leaves this machine. The stand-in accepts
// everyone, and gives back as the player's name the start of the hash that it was asked about.
yggdrasil.server = () => ({
  hasJoined (_name, serverId, secret, key, done) {
    const hash = digests.mcHexDigest(createHash('sha1').update(serverId).update(secret).update(key).digest())
    done(null, { id: '00112233445566778899aabbccddeeff', name: hash.slice(0, 16) })
  }
})

function echo (client) {
  client.on('error', error => console.error(error))
  client.on('custom_payload', packet => packet.channel === 'test:echo' && client.write('custom_payload', packet))
}

await serve({
  async listen ({ version }) {
    const server = mc.createServer({ host: '127.0.0.1', port: 0, version, 'online-mode': true, keepAlive: false })
    server.on('playerJoin', echo)
    await once(server, 'listening')
    return server.socketServer.address().port
  },

  connect ({ version, port }) {
    echo(mc.createClient({ host: '127.0.0.1', port, version, username: 'Alex', auth: 'offline' }))
  }
})
