// Parses packets with minecraft-protocol, and reads the captures of minecraft-packets.
import captures from 'minecraft-packets'
import mc from 'minecraft-protocol'
import { serve } from '../peer/peer.mjs'
import { clientbound } from './clientbound.mjs'
import { everyVariant } from './invent.mjs'
import './mends.mjs'
import { serverbound } from './serverbound.mjs'
import { Version, hex } from './values.mjs'

const protocolOf = (version, state, toServer) => mc.createDeserializer({ version, state, isServer: toServer }).proto

function meaning (table, name, params, version) {
  try {
    const [kind, fields] = table[name](params, version)
    return { name, kind, fields }
  } catch (error) {
    return { name, error: error.stack }
  }
}

await serve({
  parse ({ version, packets }) {
    const v = new Version(version)
    return packets.map(({ state, toServer, bytes }) => {
      const buffer = Buffer.from(bytes, 'hex')
      v.protocol = protocolOf(version, state, toServer)
      try {
        const { data, metadata } = v.protocol.parsePacketBuffer('packet', buffer)
        return { ...meaning(toServer ? serverbound : clientbound, data.name, data.params, v), leftOver: buffer.length - metadata.size }
      } catch (error) {
        return { error: error.stack }
      }
    })
  },

  // The meaning comes from each capture's parsed twin, not from parsing it again.
  captures ({ version }) {
    const v = new Version(version)
    const { login, ...rest } = captures.pc[version]['from-server']
    return Object.entries({ login, ...rest }).flatMap(([name, files]) => files.filter(Boolean).map(file => ({
      name,
      bytes: hex(file.raw),
      // A packet of one byte has no fields, and its twin is an empty file.
      ...(name in clientbound && meaning(clientbound, name, file.raw.length > 1 ? file.json : {}, v))
    })))
  },

  invent ({ version, type, tries }) {
    const protocol = protocolOf(version, 'play', false)
    const schema = new Version(version).data.protocol
    return everyVariant({ ...schema.types, ...schema.play.toClient.types }, type, tries).map(({ variant, value }) => {
      const buffer = Buffer.alloc(protocol.sizeOf(value, type)) // the writer skips some bytes that must be zero
      protocol.write(value, buffer, 0, type)
      return { name: variant, bytes: hex(buffer) }
    })
  }
})
