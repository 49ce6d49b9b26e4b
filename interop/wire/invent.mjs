// Makes up values from minecraft-data's schema, so that minecraft-protocol can write every item
// component, metadata field, particle and recipe, including those that no capture holds.
import nbt from 'prismarine-nbt'

let seed = 1
const below = n => (seed = seed * 48271 % 0x7fffffff) % n
const oneOf = list => list[below(list.length)]
const several = (depth, make) => Array.from({ length: depth > 12 ? 0 : below(3) }, make)
const someNBT = () => nbt.comp({ text: nbt.string('made up') })

const simple = {
  void: () => undefined,
  bool: () => below(2) === 1,
  i8: () => below(100),
  u8: () => below(100),
  i32: () => below(1e9),
  f32: () => below(100) / 4,
  f64: () => below(100) / 4,
  varint: () => 1 + below(5), // valid as an item, an enchantment, a face or a pose
  optvarint: () => below(300),
  varlong: () => below(1e9),
  string: () => 'minecraft:made_up',
  UUID: () => '00112233-4455-6677-8899-aabbccddeeff',
  position: () => ({ x: -below(100), y: below(100), z: below(100) }),
  anonymousNbt: someNBT,
  // In a component the game puts a flag before optional NBT and the schema does not, so they agree only on none.
  anonOptionalNbt: () => undefined,
  // The ends of a range are optional in the game and not in the schema, so only exact values are made up.
  ItemBlockProperty: () => ({ name: 'axis', isExactMatch: true, value: { exactValue: 'y' } }),
  // Components within components are kept to one that every version agrees on.
  SlotComponent: () => ({ type: 'repair_cost', data: below(300) }),
  SlotComponentType: () => 'lore'
}

function invent (types, type, parent, depth) {
  const inner = (t, within = parent) => invent(types, t, within, depth + 1)
  if (typeof type === 'string') return type in simple ? simple[type]() : inner(types[type])
  const [kind, options] = type
  switch (kind) {
    case 'container': return fill(types, options, {}, depth)
    case 'option': return depth > 12 || below(2) ? undefined : inner(options)
    case 'mapper': return depth > 12 ? Object.values(options.mappings)[0] : oneOf(Object.values(options.mappings))
    case 'switch': return inner(options.fields[parent[options.compareTo]] ?? options.default ?? 'void')
    case 'array': return options.countType ? several(depth, () => inner(options.type)) : Array.from({ length: parent[options.count] ?? options.count }, () => inner(options.type))
    case 'registryEntryHolder': return below(2) ? { [options.baseName]: below(300) } : { [options.otherwise.name]: inner(options.otherwise.type) }
    case 'registryEntryHolderSet': return below(2) ? { [options.base.name]: inner(options.base.type) } : { [options.otherwise.name]: several(depth, () => below(300)) }
    default: throw new Error(`cannot make up a ${kind}`)
  }
}

function fill (types, fields, value, depth) {
  for (const { name, type, anon } of fields) {
    if (anon) Object.assign(value, invent(types, type, value, depth + 1))
    else if (!(name in value)) value[name] = invent(types, type, value, depth + 1)
  }
  return value
}

// everyVariant makes up a type that is a container with a field called "type", for each value of that field.
export function everyVariant (types, name, tries) {
  const [, fields] = types[name]
  const { type } = fields.find(field => field.name === 'type')
  return Object.values((types[type] ?? type)[1].mappings).flatMap(variant =>
    Array.from({ length: tries }, () => ({ variant, value: fill(types, fields, { type: variant }, 0) })))
}
