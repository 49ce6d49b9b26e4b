// Writes schematics with prismarine-schematic and Nucleation, and reads the house that the first ships.
// Blocks go with x running fastest, then z, then y, and files as base64.
import { readFile } from 'node:fs/promises'
import { Schematic as Nucleation } from 'nucleation'
import { Schematic } from 'prismarine-schematic'
import { Vec3 } from 'vec3'
import { serve } from '../peer/peer.mjs'

await serve({
  async write ({ version, size, states, names }) {
    const palette = [...new Set(states)]
    const prismarine = new Schematic(version, new Vec3(size.x, size.y, size.z), new Vec3(0, 0, 0), palette, states.map(s => palette.indexOf(s)))
    const nucleation = Nucleation.create('test')
    names.forEach((name, i) =>
      nucleation.setBlockFromString(i % size.x - 3, Math.floor(i / (size.x * size.z)) - 2, Math.floor(i / size.x) % size.z + 7, `minecraft:${name}`))
    return {
      'prismarine-schematic': (await prismarine.write()).toString('base64'),
      'Nucleation, Sponge 2': nucleation.saveAsB64('schematic', 'v2', ''),
      'Nucleation, Sponge 3': nucleation.saveAsB64('schematic', 'v3', ''),
      'Nucleation, Litematica': nucleation.toLitematicB64()
    }
  },

  async house ({ version }) {
    const file = await readFile(new URL('test/schematics/smallhouse1.schem', import.meta.resolve('prismarine-schematic')))
    const { palette, blocks } = await Schematic.read(file, version)
    return { file: file.toString('base64'), states: blocks.map(i => palette[i]) }
  }
})
