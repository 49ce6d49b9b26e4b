// Watches a mirror with mineflayer. With $GOLEM_MIRROR it stands in for a launcher, and else it serves a test.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import mineflayer from 'mineflayer'
import { Vec3 } from 'vec3'
import { serve } from '../peer/peer.mjs'

const viewers = {}
const problems = []

// The protocol library only prints a packet that it could not read to its end.
for (const level of ['log', 'warn', 'error']) console[level] = (...parts) => problems.push(parts.join(' ').slice(0, 500))

async function join ({ name, port }) {
  const viewer = viewers[name] = mineflayer.createBot({ host: '127.0.0.1', port, username: name, auth: 'offline' })
  viewer.heard = new Set()
  viewer.on('messagestr', line => viewer.heard.add(line))
  viewer.on('error', error => problems.push(`${name}: ${error.stack}`))
  viewer.on('kicked', reason => problems.push(`${name} was kicked: ${JSON.stringify(reason)}`))
  // On 1.16.5 mineflayer takes a column of the void for an unloading, and then warns that it is missing.
  viewer._client.prependListener('map_chunk', chunk => { if (chunk.bitMap === 0) delete chunk.blockEntities })
  await once(viewer, 'spawn', { signal: AbortSignal.timeout(60_000) })
}

// look waits for a line of chat, and says what the viewer sees when it has next been put in its place.
async function look ({ name, after, blocks }) {
  const viewer = viewers[name]
  const signal = AbortSignal.timeout(60_000)
  while (!viewer.heard.has(after)) await once(viewer, 'messagestr', { signal })
  for (let beats = 0; beats < 3; beats++) await once(viewer, 'forcedMove', { signal })
  return {
    dimension: viewer.game.dimension,
    position: viewer.entity.position.clone(),
    health: viewer.health,
    food: viewer.food,
    held: viewer.heldItem?.name ?? '',
    inventory: Object.fromEntries(viewer.inventory.items().map(stack => [stack.name, stack.count])),
    entities: Object.values(viewer.entities).filter(e => e !== viewer.entity).map(e => e.name).sort(),
    blocks: blocks.map(({ x, y, z }) => viewer.blockAt(new Vec3(x, y, z))?.name)
  }
}

function meddle ({ name }) {
  const viewer = viewers[name]
  viewer.chat('hello from the mirror')
  viewer.setQuickBarSlot(7)
  viewer.setControlState('forward', true)
  viewer._client.write('block_dig', { status: 3, location: new Vec3(0, 0, 0), face: 0, sequence: 0 })
}

// The window is a green one of ffplay's. The viewer joins once it is on the screen.
async function launch (address) {
  spawn('ffplay', ['-loglevel', 'quiet', '-noborder', '-f', 'lavfi', 'color=c=0x00c000:s=400x300:r=2'], { stdio: 'inherit' })
  const grab = ['-loglevel', 'quiet', '-f', 'x11grab', '-video_size', '2x2', '-i', `${process.env.DISPLAY}+380,200`, '-frames', '1', '-f', 'rawvideo', '-pix_fmt', 'rgb24', '-']
  while (execFileSync('ffmpeg', grab)[1] < 128) await new Promise(resolve => setTimeout(resolve, 200))
  await join({ name: 'Launcher', port: Number(address.split(':').at(-1)) })
}

if (process.env.GOLEM_MIRROR) await launch(process.env.GOLEM_MIRROR)
else await serve({ join, look, meddle, problems: () => problems })
