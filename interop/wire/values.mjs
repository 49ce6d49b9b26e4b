// Turns the values that minecraft-protocol parses into the plain form that plain_test.go gives to
// Golem's. Names are looked up in minecraft-data and text is rendered by prismarine-chat.
import minecraftData from 'minecraft-data'
import prismarineChat from 'prismarine-chat'
import nbt from 'prismarine-nbt'

// ANY stands for a field that the wire form does not determine.
export const ANY = '*'
// received marks a value that a receiver works out, and that the sender need not have given.
export const received = value => ({ $received: value })

export const maybe = (value, convert) => (value == null ? undefined : convert(value))
export const short = name => name?.replace(/^minecraft:/, '')
export const hex = bytes => maybe(bytes, b => Buffer.from(b).toString('hex'))
export const xyz = v => maybe(v, ({ x, y, z }) => ({ X: x, Y: y, Z: z }))
export const rotation = p => ({ Yaw: p.yaw, Pitch: p.pitch })
export const degrees = steps => maybe(steps, n => n * 360 / 256)
export const angles = p => ({ Yaw: degrees(p.yaw), Pitch: degrees(p.pitch) })
export const bits = (flags, ...names) => Object.fromEntries(names.map((name, i) => [name, (flags >> i & 1) === 1]))

// Longs come as BigInts or as two halves, and go on as decimal text.
export const long = value => maybe(value, v =>
  BigInt.asIntN(64, Array.isArray(v) ? BigInt(v[0]) << 32n | BigInt(v[1] >>> 0) : BigInt(v)).toString())

// Enumerations are names in some versions of the schema and numbers in others.
export const ordinal = (value, names) => (typeof value === 'string' ? names.split(' ').indexOf(value) : value)

// tag keeps the type of each NBT number, as Golem's side does.
export function tag (node) {
  if (node == null) return undefined
  const { type, value } = node
  switch (type) {
    case 'compound': return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, tag(field)]))
    case 'list': return value.value.map(element => tag({ type: value.type, value: element }))
    case 'string': return value
    case 'long': return { long: long(value) }
    case 'longArray': return { longArray: value.map(long) }
    case 'byteArray': return { byteArray: hex(value) }
    default: return { [type]: value }
  }
}

// Version holds what a connection's numbers mean, including the registries that the server sent.
export class Version {
  constructor (name) {
    this.data = minecraftData(name)
    this.Message = prismarineChat(name)
    this.registries = {}
  }

  since (release) { return this.data.version['>='](release) }

  text (encoded) {
    return maybe(encoded, e => (typeof e === 'string' ? new this.Message(JSON.parse(e)) : this.Message.fromNotch(e)).toString())
  }

  entry (registry, id) { return this.registries[registry].find(e => e.ID === id) }

  learn (registries) {
    for (const { Name, Entries } of registries) this.registries[Name] = Entries
    return registries
  }

  learnCodec (codec) {
    return this.learn(Object.entries(tag(codec)).sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, { value }]) => ({
      Name: short(name),
      Entries: value.map(e => ({ ID: e.id.int, Name: short(e.name), Data: e.element }))
    })))
  }

  velocity (p) {
    const unit = this.since('1.21.9') ? 1 : 8000
    const { x, y, z } = p.velocity ?? { x: p.velocityX, y: p.velocityY, z: p.velocityZ }
    return { X: x / unit, Y: y / unit, Z: z / unit }
  }

  effect (id) { return this.data.effects[id].name.replace(/\B[A-Z]/g, '_$&').toLowerCase() }

  stack (slot) {
    if (!slot?.itemCount) return undefined
    const details = slot.components ? this.components(slot.components) : this.tagged(slot.nbtData)
    details.Enchantments?.sort?.((a, b) => (a.Name < b.Name ? -1 : 1))
    return { Name: this.data.items[slot.itemId].name, Count: slot.itemCount, ...details }
  }

  tagged (encoded) {
    const fields = maybe(encoded, nbt.simplify) ?? {}
    return {
      Damage: fields.Damage,
      CustomName: this.text(fields.display?.Name),
      Enchantments: fields.Enchantments?.map(e => ({ Name: short(e.id), Level: e.lvl }))
    }
  }

  components (list) {
    if (list.some(c => 'hash' in c)) return { Damage: ANY, CustomName: ANY, Enchantments: ANY }
    const found = Object.fromEntries(list.map(c => [c.type, Buffer.isBuffer(c.data) ? this.component(c) : c.data]))
    return {
      Damage: found.damage,
      CustomName: this.text(found.custom_name),
      Enchantments: found.enchantments?.enchantments.map(e => ({ Name: this.since('1.21') ? this.entry('enchantment', e.id).Name : this.data.enchantments[e.id].name, Level: e.level }))
    }
  }

  // A creative client's components have lengths, and the schema leaves their contents as bytes.
  component ({ type, data }) {
    const bytes = Buffer.concat([this.protocol.createPacketBuffer('SlotComponentType', type), data])
    return this.protocol.parsePacketBuffer('SlotComponent', bytes).data.data
  }
}
