// Mends the packets that minecraft-data lays out otherwise than ViaVersion, so that the rest of each is still checked.
import minecraftData from 'minecraft-data'

const packet = (version, name) => minecraftData(version).protocol.play.toClient.types[`packet_${name}`][1]
const field = (fields, name) => fields.find(f => f.name === name)

field(packet('1.20.4', 'explosion'), 'sound').type = 'ItemSoundEvent'
field(packet('1.21.3', 'explosion'), 'playerKnockback').type = ['option', 'vec3f64']

for (const version of ['1.20.6', '1.21.1']) {
  const [, recipe] = field(packet(version, 'declare_recipes'), 'recipes').type[1].type
  const [, types] = field(recipe, 'type').type
  types.mappings = { ...Object.values(types.mappings).filter(name => !name.endsWith('banneraddpattern')) }
}
