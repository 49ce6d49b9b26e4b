// The rules of the game that prismarine-physics leaves out or simplifies, each as an edit of its
// source. A rule holds from the release `from` and before the release `before`.
const tableSine = `(degrees, shift) => {
  const f = Math.fround
  const index = f(f(f(f(degrees) * f(f(Math.PI) / 180)) * f(10430.378)) + shift)
  return f(Math.sin((index & 65535) * Math.PI / 32768))
}`
const doubleTableSine = `(degrees, shift) => {
  const f = Math.fround
  const index = f(f(degrees) * f(f(Math.PI) / 180)) * 10430.378350470453 + shift
  return f(Math.sin((index & 65535) * Math.PI / 32768))
}`
const useSine = sine => [
  [/Math\.sin\(yaw\)/g, `(${sine})(entity.degrees, 0)`],
  [/Math\.cos\(yaw\)/g, `(${sine})(entity.degrees, 16384)`]
]

const horizontalPasses = /( {4}for \(const blockBB of surroundingBBs\) \{\n {6}dx = [^}]*\}\n.*\n\n)( {4}for [^}]*\}\n.*\n)/g
const steppingPasses = /( {6}let dx1 = [^}]*\}\n.*\n.*\n\n)( {6}let dz1 = [^}]*\}\n.*\n.*\n)/g

export const rules = [
  { name: 'sines come from a table', before: '1.21.11', edits: useSine(tableSine) },
  { name: 'sines come from a table, indexed by a double', from: '1.21.11', edits: useSine(doubleTableSine) },
  {
    name: 'the faster axis collides first',
    edits: [
      [horizontalPasses, 'if (Math.abs(dx) < Math.abs(dz)) { $2 $1 } else { $1 $2 }\n'],
      [steppingPasses, (_, x, z) => `if (Math.abs(oldVelX) < Math.abs(oldVelZ)) { ${z + x} } else { ${x + z} }\n`.replaceAll('let ', 'var ')]
    ]
  },
  {
    name: 'an overlap of under 1e-7 is none',
    file: 'box',
    edits: [[/other\.max.(?= [<>&]|\n)/g, '$& - 1e-7'], [/other\.min.(?= [<>&]|\n)/g, '$& + 1e-7']]
  },
  {
    name: 'a move of under 0.0003 blocks is dropped',
    before: '1.21.2',
    edits: [['    setPositionToBB(playerBB, pos)', 'if ((playerBB.minX - oldBB.minX) ** 2 + (playerBB.minY - oldBB.minY) ** 2 + (playerBB.minZ - oldBB.minZ) ** 2 > 1e-7) $&']]
  },
  {
    name: 'a move that is cut to under 0.0003 blocks is dropped',
    from: '1.21.2',
    edits: [['    setPositionToBB(playerBB, pos)', `const moved = (playerBB.minX - oldBB.minX) ** 2 + (playerBB.minY - oldBB.minY) ** 2 + (playerBB.minZ - oldBB.minZ) ** 2
      if (moved > 1e-7 || oldVelX ** 2 + oldVelY ** 2 + oldVelZ ** 2 - moved < 1e-7) $&`]]
  },
  {
    name: 'a corner stops only the southward speed',
    before: '1.18.2',
    edits: [['if (dx !== oldVelX) vel.x = 0', 'if (dx !== oldVelX && dz === oldVelZ) vel.x = 0']]
  },
  {
    name: 'a sprint acts in the air a tick late',
    before: '1.19.4',
    edits: [[/entity\.control\.sprint(\) \{\s+const airSprint)/g, 'entity.previous.sprint$1']]
  },
  {
    name: 'sneaking slows from the next tick',
    edits: [[/entity\.control\.sneak(\) \{\s+strafe)/g, 'entity.previous.sneak$1']]
  },
  {
    name: 'a sneaking body is 1.5 blocks high',
    edits: [['    const waterBB =', `const cramped = (physics.playerHeight = 1.8, getPlayerBB(pos))
      if (entity.previous.sneak || getSurroundingBBs(world, cramped).some(box => cramped.intersects(box))) physics.playerHeight = 1.5
      $&`],
    ['    entity.elytraFlying = entity.elytraFlying &&', `if (physics.playerHeight === 1.5 && !entity.previous.sneak) { strafe *= 0.3; forward *= 0.3 }
      $&`]]
  },
  {
    name: 'sneaking keeps ground within a step below',
    edits: [
      [/getSurroundingBBs\(world, getPlayerBB\(pos\)\.offset\((\w+), 0, (\w+)\)\)\.length === 0/g, 'falls($1, $2, 0.6)'],
      ['if (entity.control.sneak && entity.onGround) {', `const falls = (x, z, depth) => {
        const below = getPlayerBB(pos).offset(x, -depth, z)
        if (mcData.version['>=']('1.20.5')) below.maxY = pos.y
        return !getSurroundingBBs(world, below).some(box => below.intersects(box))
      }
      const fallen = entity.onGround || entity.isInWater ? 0 : entity.fallen
      const rising = dy > 0 && mcData.version['>=']('1.19.4')
      if (entity.control.sneak && !rising && (entity.onGround || (fallen < 0.6 && !falls(0, 0, 0.6 - fallen)))) {`],
      ['    const blockAtFeet =', `entity.fallen = entity.onGround || isOnLadder(world, pos) ? 0 : (fallen || 0) + Math.max(oldBB.minY - playerBB.minY, 0)
      $&`]
    ]
  },
  {
    name: 'a step ducks under a ceiling ahead',
    before: '1.21',
    edits: [['BB1.clone().extend(dx, 0, dz)', 'BB1.clone().extend(oldVelX, 0, oldVelZ)']]
  },
  {
    name: 'a step ends on the floor beyond it',
    before: '1.21',
    edits: [[/dy = -dy(\d)/g, 'dy = oldVelY - dy$1'], ['      if (oldVelXCol * oldVelXCol +', 'dy = playerBB.minY - oldBB.minY\n$&'], ['clone().extend(oldVelX, dy, oldVelZ)', '$&.extend(0, oldVelY, 0)']]
  },
  {
    name: 'a step goes to the lowest ledge that helps',
    from: '1.21',
    edits: [[/ {6}const oldVelXCol = dx[^]*playerBB = oldBBCol\n {6}\}/g, `
      const from = oldBB.clone().offset(0, dy !== oldVelY && oldVelY < 0 ? dy : 0, 0)
      const near = getSurroundingBBs(world, from.clone().extend(oldVelX, 0.6, oldVelZ))
      const ledges = near.flatMap(box => [box.minY, box.maxY]).map(y => y - from.minY).filter(h => h >= 0 && h <= 0.6 && h !== dy)
      for (const ledge of ledges.sort((a, b) => a - b)) {
        const box = from.clone()
        const d = { X: oldVelX, Y: ledge, Z: oldVelZ }
        for (const axis of Math.abs(oldVelX) < Math.abs(oldVelZ) ? 'YZX' : 'YXZ') {
          for (const block of near) d[axis] = block['computeOffset' + axis](box, d[axis])
          box['min' + axis] += d[axis]
          box['max' + axis] += d[axis]
        }
        if (d.X ** 2 + d.Z ** 2 > dx ** 2 + dz ** 2) {
          [dx, dy, dz, playerBB] = [d.X, box.minY - oldBB.minY, d.Z, box]
          break
        }
      }`]]
  },
  {
    name: 'a tiny speed is dropped by its length',
    from: '1.21.5',
    edits: [[/Math\.abs\(vel\.[xz]\) < physics\.negligeableVelocity/g, 'Math.hypot(vel.x, vel.z) < 0.003']]
  },
  {
    name: 'water holds whatever is below its surface, and pushes by its depth',
    edits: [[/entity\.isInWater = isInWaterApplyCurrent.*/g, `
      entity.senseWater = () => {
        const body = getPlayerBB(pos).contract(0.001, 0.001, 0.001)
        const push = new Vec3(0, 0, 0)
        let cells = 0
        entity.depth = 0
        for (const block of getWaterInBB(world, body).sort((a, b) => a.position.x - b.position.x || a.position.y - b.position.y)) {
          const full = getRenderedDepth(world.getBlock(block.position.offset(0, 1, 0))) >= 0
          const depth = block.position.y + (full ? 1 : 1 - getLiquidHeightPcent(block)) - body.minY
          if (depth < 0) continue
          entity.depth = Math.max(entity.depth, depth)
          push.add(getFlow(world, block).scale(entity.depth < 0.4 ? entity.depth : 1))
          cells++
        }
        if (push.norm() > 0) {
          push.scale(0.014 / cells)
          if (Math.abs(vel.x) < 0.003 && Math.abs(vel.z) < 0.003 && push.norm() < 0.0045) push.normalize().scale(0.0045)
          vel.add(push)
        }
        return cells > 0
      }
      entity.isInWater = entity.senseWater()`],
    [/ {4}if \(dx !== oldVelX.*vel\.x = 0/g, 'if (!entity.isInWater) entity.senseWater()\n$&'],
    [/entity\.isInWater( \|\| entity\.isInLava\) \{\s+vel\.y \+=)/g, '(entity.isInWater && !(entity.onGround && entity.depth <= 0.4))$1'],
    ["if (adjBlock && adjBlock.boundingBox !== 'empty') {", 'if (adjBlock && adjBlock.shapes.length === 0) {']]
  },
  {
    name: 'losing under 1e-5 of a move is not hitting a wall',
    edits: [[/isCollidedHorizontally = dx.*/g, 'isCollidedHorizontally = Math.max(Math.abs(dx - oldVelX), Math.abs(dz - oldVelZ)) >= 1e-5']]
  },
  {
    name: 'dripstone stands where a hash of its column puts it',
    from: '1.17',
    edits: [['blockBB.offset(blockPos.x, blockPos.y, blockPos.z)', `$&
      if (block.type === blocksByName.pointed_dripstone.id) {
        const seed = BigInt(Math.imul(blockPos.x, 3129871)) ^ BigInt(blockPos.z * 116129781)
        const hash = BigInt.asIntN(64, seed * seed * 42317861n + seed * 11n) >> 16n
        const centre = bits => 0.5 + math.clamp(-0.125, (Number(bits & 15n) / 15 - 0.5) / 2, 0.125)
        blockBB.offset(centre(hash) - (shape[0] + shape[3]) / 2, 0, centre(hash >> 8n) - (shape[2] + shape[5]) / 2)
      }`]]
  },
  {
    name: 'a berry bush holds a body back',
    edits: [
      ['if (block.type === webId) {', 'if (block.type === blocksByName.sweet_berry_bush.id) entity.inBush = true\n$&'],
      ['    let oldVelX = dx', `if (entity.inBush) [dx, dy, dz, vel.x, vel.y, vel.z, entity.inBush] = [dx * 0.8, dy * 0.75, dz * 0.8, 0, 0, 0, false]
      $&`]
    ]
  }
]
