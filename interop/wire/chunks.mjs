// Reads and writes chunk columns with prismarine-chunk. A column is a list of its states and one of
// its biomes, x running fastest, then z, then y.
import prismarineChunk from 'prismarine-chunk'
import { Vec3 } from 'vec3'
import { serve } from '../peer/peer.mjs'

function * cells (minY, height, step) {
  for (let y = minY; y < minY + height; y += step) {
    for (let z = 0; z < 16; z += step) for (let x = 0; x < 16; x += step) yield new Vec3(x, y, z)
  }
}

const emptyColumn = ({ version, minY, height }) => new (prismarineChunk(version))({ minY, worldHeight: height })

await serve({
  read (args) {
    const column = emptyColumn(args)
    const [mask] = args.wire.Mask ?? [0]
    column.load(Buffer.from(args.wire.Data, 'base64'), args.version.startsWith('1.16') ? mask : [[0, mask]])
    if (args.wire.Biomes) column.loadBiomes(args.wire.Biomes)
    return {
      states: Array.from(cells(args.minY, args.height, 1), pos => column.getBlockStateId(pos)),
      biomes: Array.from(cells(args.minY, args.height, 4), pos => column.getBiome(pos))
    }
  },

  write (args) {
    const column = emptyColumn(args)
    Array.from(cells(args.minY, args.height, 1)).forEach((pos, i) => column.setBlockStateId(pos, args.states[i]))
    Array.from(cells(args.minY, args.height, 4)).forEach((pos, i) => column.setBiome(pos, args.biomes[i]))
    return { Data: column.dump().toString('base64'), Mask: [column.getMask() ?? 0].flat(2).slice(-1), Biomes: column.dumpBiomes() }
  }
})
