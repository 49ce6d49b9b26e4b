// What each packet to a client means, in the manner of serverbound.mjs.
import { isDeepStrictEqual } from 'node:util'
import { bare, bothWays, latest, loginKey } from './serverbound.mjs'
import { ANY, angles, bits, degrees, hex, long, maybe, ordinal, received, rotation, short, tag, xyz } from './values.mjs'

const column = (X, Z) => ({ X, Z })
const lastPart = name => name.split(/[.:]/).at(-1)
const properties = list => list?.map(p => ({ Name: p.name, Value: p.value, Signature: p.signature }))
const disconnect = (p, v) => ['Disconnect', { Reason: v.text(p.reason) }]

function arrival (packet, v) {
  const p = packet.worldState ?? packet
  const given = p.worldType ?? p.dimension
  const matches = e => e.ID === given || e.Name === short(String(given)) || isDeepStrictEqual(e.Data, given.type && tag(given))
  const entry = v.registries.dimension_type.find(matches)
  return {
    World: short(p.worldName ?? p.name),
    Dimension: { Name: entry.Name, ID: received(entry.ID), Data: received(entry.Data) },
    HashedSeed: long(p.hashedSeed),
    GameMode: ordinal(p.gameMode ?? p.gamemode, 'survival creative adventure spectator'),
    PreviousGameMode: (p.previousGameMode ?? p.previousGamemode) << 24 >> 24,
    Debug: p.isDebug,
    Flat: p.isFlat,
    LastDeath: maybe(p.death, d => ({ World: short(d.dimensionName), Pos: xyz(d.location) })),
    PortalCooldown: p.portalCooldown,
    SeaLevel: p.seaLevel
  }
}

const mask = m => (Array.isArray(m) ? m.map(long) : m ? [long(m)] : [])

function light (p) {
  // Before 1.17 the schema leaves the arrays as bytes: each is a two-byte length and 2,048 levels.
  const rest = Buffer.from(p.data ?? [])
  const arrays = Array.from({ length: rest.length / 2050 }, (_, i) => rest.subarray(i * 2050 + 2, (i + 1) * 2050))
  const sky = p.skyLight ?? arrays.splice(0, p.skyLightMask.toString(2).replaceAll('0', '').length)
  return {
    Sky: { Lit: mask(p.skyLightMask), Dark: mask(p.emptySkyLightMask), Levels: sky.map(hex).join('') },
    Block: { Lit: mask(p.blockLightMask), Dark: mask(p.emptyBlockLightMask), Levels: (p.blockLight ?? arrays).map(hex).join('') }
  }
}

function chunk (p) {
  const heightmaps = Array.isArray(p.heightmaps)
    ? p.heightmaps.map(h => ({ Kind: (h.type === 4 ? 'motion_blocking' : h.type).toUpperCase(), Heights: h.data.map(long) }))
    : Object.entries(tag(p.heightmaps)).map(([Kind, h]) => ({ Kind, Heights: h.longArray })).sort((a, b) => (a.Kind < b.Kind ? -1 : 1))
  const blockEntity = e => (e.type === 'compound'
    ? { Pos: { X: e.value.x.value, Y: e.value.y.value, Z: e.value.z.value }, Data: ANY }
    : { Pos: { X: p.x * 16 + e.x, Y: e.y, Z: p.z * 16 + e.z }, Type: e.type, Data: tag(e.nbtData) })
  return ['Chunk', {
    Pos: column(p.x, p.z),
    Sections: { Data: hex(p.chunkData), Mask: maybe(p.bitMap, mask), Biomes: p.biomes, Partial: p.groundUp === false },
    Heightmaps: heightmaps,
    BlockEntities: p.blockEntities.map(blockEntity),
    Light: p.skyLight && light(p)
  }]
}

function explosion (p) {
  const center = xyz(p.center ?? p)
  return ['Explosion', {
    Center: center,
    Radius: p.radius,
    Destroyed: p.affectedBlockOffsets?.map(o => ({ X: Math.floor(p.x) + o.x, Y: Math.floor(p.y) + o.y, Z: Math.floor(p.z) + o.z })),
    Knockback: xyz(p.playerKnockback) ?? { X: p.playerMotionX, Y: p.playerMotionY, Z: p.playerMotionZ }
  }]
}

function time (p, v) {
  const clock = p.clockUpdates?.find(c => v.entry('world_clock', c.id).Name === 'overworld')
  const ticks = long(clock?.totalTicks ?? p.time)
  return ['Time', { Age: long(p.age), DayTime: ticks.replace('-', ''), Frozen: ticks.startsWith('-') || p.tickDayTime === false || clock?.rate === 0 }]
}

function playerList (p, v) {
  const old = !v.since('1.19.3')
  const action = old && ordinal(p.action, 'add_player update_game_mode update_latency update_display_name remove_player')
  if (action === 4) return ['PlayerListRemove', { Players: p.data.map(d => d.uuid ?? d.UUID) }]
  return ['PlayerList', {
    Parts: received(old ? [0b111101, 0b100, 0b10000, 0b100000][action] : p.action._value ?? p.action),
    Players: p.data.map(d => ({
      UUID: d.uuid ?? d.UUID,
      Name: (d.player ?? d).name,
      Properties: properties((d.player ?? d).properties),
      Session: loginKey(d.crypto) ?? maybe(d.chatSession, ({ uuid, publicKey: k }) => ({ ID: uuid, Expires: long(k.expireTime), PublicKey: hex(k.keyBytes), KeySignature: hex(k.keySignature) })),
      GameMode: d.gamemode,
      Listed: action === 0 || maybe(d.listed, Boolean),
      Latency: d.latency ?? d.ping,
      DisplayName: v.text(d.displayName),
      Order: d.listPriority,
      Hat: d.showHat
    }))
  }]
}

const spawn = (name, more) => (p, v) => ['SpawnEntity', {
  Entity: p.entityId,
  UUID: p.objectUUID ?? p.entityUUID ?? p.playerUUID,
  Type: name ?? v.data.entities[p.type].name,
  Pos: xyz(p),
  Velocity: name ? undefined : v.velocity(p),
  Rotation: angles(p),
  HeadYaw: degrees(name === 'player' ? p.yaw : p.headPitch),
  Data: p.objectData ?? p.count,
  ...more?.(p)
}]

const entityMove = p => ['EntityMove', {
  Entity: p.entityId,
  Moved: 'dX' in p,
  Turned: 'yaw' in p,
  Delta: maybe(p.dX, () => ({ X: p.dX / 4096, Y: p.dY / 4096, Z: p.dZ / 4096 })),
  Rotation: angles(p),
  OnGround: p.onGround
}]

const placement = p => ({ Pos: xyz(p), Velocity: { X: p.dx, Y: p.dy, Z: p.dz }, Rotation: rotation(p) })
const keepsVelocity = 0b11100000

const fieldTypesByNumber = `byte int float string component optional_component item_stack boolean rotations block_pos
  optional_block_pos direction optional_uuid optional_block_state compound_tag particle villager_data optional_unsigned_int pose
  cat_variant frog_variant optional_global_pos painting_variant`.split(/\s+/)

function field ({ type, value }, v) {
  const name = (v.since('1.19.3') ? fieldTypesByNumber.toSpliced(2, 0, 'long') : fieldTypesByNumber)[type] ?? type
  switch (name) {
    case 'byte': return value & 0xff
    case 'int': case 'float': case 'string': case 'boolean': case 'direction': case 'optional_uuid': case 'block_state': return value
    case 'long': return long(value)
    case 'component': case 'optional_component': return v.text(value)
    case 'item_stack': return v.stack(value)
    case 'block_pos': case 'optional_block_pos': return xyz(value)
    case 'pose': return 'standing fall_flying sleeping swimming spin_attack crouching'.split(' ')[value] ?? ANY
    default: return { Type: name, Data: ANY }
  }
}

const chatType = (type, v) => v.entry('chat_type', type.chatType ?? type).Name.replace(/msg_command$/, '$&_incoming')
const nobody = '00000000-0000-0000-0000-000000000000'

function playerChat (p, v) {
  const typed = p.plainMessage ?? v.text(p.signedChatContent)
  const cached = list => list.map(m => (m.id ? { Cached: m.id - 1 } : { Full: hex(m.signature) }))
  return ['Chat', {
    Kind: p.senderUuid === nobody ? 3 : 2,
    Content: v.text(p.unsignedChatContent ?? p.formattedMessage ?? p.signedChatContent) ?? typed,
    Type: chatType(p.type, v),
    Sender: p.senderUuid,
    SenderName: v.text(p.networkName ?? p.senderName),
    TargetName: v.text(p.networkTargetName ?? p.senderTeam),
    Format: ANY,
    Signed: {
      Text: p.senderUuid === nobody ? ANY : typed,
      Index: p.index,
      Previous: hex(p.previousSignature),
      Signature: hex(p.signature) || undefined,
      Timestamp: long(p.timestamp),
      Salt: long(p.salt),
      LastSeen: (v.since('1.19.3') ? cached : latest)(p.previousMessages)
    }
  }]
}

function commandNode ({ flags, children, redirectNode, extraNodeData: extra }) {
  const options = extra?.properties
  return {
    Kind: flags.command_node_type,
    Name: extra?.name,
    Executable: flags.has_command === 1,
    Restricted: maybe(flags.allows_restricted, Boolean),
    Children: children,
    Redirect: redirectNode,
    Parser: short(extra?.parser)?.replace(/^nbt$/, 'nbt_compound_tag'), // the game's name for it
    Suggestions: short(extra?.suggestionType),
    Options: maybe(options, o => ({
      Min: o.min,
      Max: o.max,
      Registry: short(o.registry),
      Flags: typeof o === 'string' ? ordinal(o, 'SINGLE_WORD QUOTABLE_PHRASE GREEDY_PHRASE') : o.onlyAllowPlayers << 1 | o.onlyAllowEntities | o.allowMultiple
    }))
  }
}

const tags = (Registry, list) => ({ Registry: short(Registry), Tags: list.map(t => ({ Name: short(t.tagName), IDs: t.entries })) })
const resourcePack = (p, v) => ['ResourcePack', { ID: p.uuid, URL: p.url, Hash: p.hash, Required: p.forced, Prompt: v.text(p.promptMessage) }]
const death = (p, v) => (p.message ? ['Death', { Entity: p.playerId, Message: v.text(p.message) }] : ['Unhandled', { Name: 'combat_event' }])

const recipeKinds = { crafting_shapeless: 0, crafting_shaped: 1, smelting: 2, furnace: 2 }

// choice is a list of stacks before 1.21.2, and since then a picture that may hold others.
function choice (given) {
  if (Array.isArray(given)) return { Items: given.map(stack => stack.itemId) }
  const parts = type => given.data.filter(part => part.type === type).map(part => part.data)
  return { Items: parts('item'), Tags: parts('tag').map(short) }
}

const recipes = (list, v) => ['Recipes', {
  Recipes: list.filter(r => short(r.type) in recipeKinds).map(({ type, recipeId, name = recipeId, data: r }) => ({
    Kind: recipeKinds[short(type)],
    Name: short(name),
    Width: r.width ?? r.gridWidth,
    Height: r.height ?? r.gridHeight,
    Ingredients: (name && short(type) === 'crafting_shaped' ? r.ingredients.flat() : r.ingredients ?? [r.ingredient]).map(choice),
    Result: v.stack(r.result.data ?? r.result),
    Ticks: r.cookTime ?? r.duration
  }))
}]

export const clientbound = {
  ...bothWays,
  server_info: p => ['StatusResponse', { JSON: p.response }],
  disconnect,
  kick_disconnect: disconnect,
  encryption_begin: p => ['EncryptionRequest', { ServerID: p.serverId, PublicKey: hex(p.publicKey), VerifyToken: hex(p.verifyToken), Authenticate: p.shouldAuthenticate ?? true }],
  compress: p => ['SetCompression', { Threshold: p.threshold }],
  login_plugin_request: p => ['LoginPluginRequest', { ID: p.messageId, Channel: p.channel, Data: hex(p.data) }],
  success: p => ['LoginSuccess', { UUID: p.uuid, Name: p.username, Properties: properties(p.properties) }],
  registry_data: (p, v) => ['RegistryData', {
    Registries: p.codec ? received(v.learnCodec(p.codec)) : v.learn([{ Name: short(p.id), Entries: p.entries.map((e, ID) => ({ ID, Name: short(e.key), Data: tag(e.value) })) }])
  }],
  code_of_conduct: p => ['CodeOfConduct', { Text: p.contents }],
  cookie_request: p => ['CookieRequest', { Key: p.cookie }],
  store_cookie: p => ['StoreCookie', { Key: p.key, Value: hex(p.value) }],
  transfer: p => ['Transfer', { Host: p.host, Port: p.port }],
  feature_flags: p => ['FeatureFlags', { Flags: p.features.map(short) }],
  tags: p => ['Tags', {
    Registries: p.tags?.map(r => tags(r.tagType, r.tags)) ??
      [tags('block', p.blockTags), tags('item', p.itemTags), tags('fluid', p.fluidTags), tags('entity_type', p.entityTags)]
  }],
  add_resource_pack: resourcePack,
  resource_pack_send: resourcePack,
  remove_resource_pack: p => ['RemoveResourcePack', { ID: p.uuid }],
  login: (p, v) => ['JoinGame', {
    Entity: p.entityId,
    Hardcore: p.isHardcore,
    Worlds: p.worldNames.map(short),
    Registries: maybe(p.dimensionCodec, codec => received(v.learnCodec(codec))),
    MaxPlayers: p.maxPlayers,
    ViewDistance: p.viewDistance,
    SimulationDistance: p.simulationDistance,
    ReducedDebugInfo: p.reducedDebugInfo,
    RespawnScreen: p.enableRespawnScreen,
    LimitedCrafting: p.doLimitedCrafting,
    EnforcesSecureChat: p.enforcesSecureChat,
    ...arrival(p, v)
  }],
  // The schema of 1.20.1 reads a byte of two flags as one truth value.
  respawn: (p, v) => ['Respawn', {
    ...arrival(p, v),
    ...(p.worldState ? bits(p.copyMetadata, 'KeepAttributes', 'KeepMetadata') : v.since('1.19.3') ? { KeepAttributes: p.copyMetadata, KeepMetadata: p.copyMetadata && ANY } : { KeepAttributes: true, KeepMetadata: p.copyMetadata })
  }],
  bundle_delimiter: bare('BundleDelimiter'),
  start_configuration: bare('StartConfiguration'),
  ping_response: p => ['PingResponse', { ID: long(p.id) }],

  map_chunk: chunk,
  update_light: p => ['ChunkLight', { Pos: column(p.chunkX, p.chunkZ), Light: light(p) }],
  unload_chunk: p => ['UnloadChunk', { Pos: column(p.chunkX, p.chunkZ) }],
  chunk_batch_start: bare('ChunkBatchStart'),
  chunk_batch_finished: p => ['ChunkBatchFinished', { Size: p.batchSize }],
  update_view_position: p => ['ViewCenter', { Pos: column(p.chunkX, p.chunkZ) }],
  update_view_distance: p => ['ViewDistance', { Chunks: p.viewDistance }],
  block_change: p => ['BlockChange', { Pos: xyz(p.location), State: p.type }],
  // The schema of 1.16.5 reads the section's 20 bits of y without their sign.
  multi_block_change: ({ chunkCoordinates: at, records }) => ['SectionChange', {
    Changes: records.map(Number).map(r => ({ Pos: { X: at.x * 16 + (r >> 8 & 15), Y: (at.y << 12 >> 8) + (r & 15), Z: at.z * 16 + (r >> 4 & 15) }, State: r >> 12 }))
  }],
  tile_entity_data: p => ['BlockEntityData', { Pos: xyz(p.location), Type: p.action, Data: tag(p.nbtData) }],
  block_action: p => ['BlockEvent', { Pos: xyz(p.location), Action: p.byte1, Value: p.byte2, Block: p.blockId }],
  block_break_animation: p => ['BlockCrack', { Entity: p.entityId, Pos: xyz(p.location), Stage: p.destroyStage }],
  world_event: p => ['WorldEvent', { Event: p.effectId, Pos: xyz(p.location), Data: p.data, Global: p.global }],
  explosion,
  update_time: time,
  set_ticking_state: p => ['TickRate', { PerSecond: p.tick_rate, Frozen: p.is_frozen }],
  game_state_change: p => ['GameEvent', {
    Kind: { change_game_mode: 3, level_chunks_load_start: 13 }[p.reason] ?? p.reason,
    Value: p.gameMode
  }],
  difficulty: p => ['Difficulty', { Level: ordinal(p.difficulty, 'peaceful easy normal hard'), Locked: p.difficultyLocked }],
  spawn_position: p => ['SpawnPoint', { World: short(p.globalPos?.dimensionName), Pos: xyz((p.globalPos ?? p).location), Rotation: { Yaw: p.yaw ?? p.angle, Pitch: p.pitch } }],

  // Before 1.21.2 a relative axis also keeps its velocity.
  position ({ flags, ...p }, v) {
    const relative = flags._value ?? flags
    return ['Teleport', { ID: p.teleportId, ...placement(p), Relative: v.since('1.21.2') ? relative : relative | (relative & 7) << 5 }]
  },
  player_rotation: p => ['Rotate', { Rotation: rotation(p), RelativeYaw: p.relativeYaw, RelativePitch: p.relativePitch }],
  abilities: p => ['Abilities', { ...bits(p.flags, 'Invulnerable', 'Flying', 'MayFly', 'InstantBuild'), FlySpeed: p.flyingSpeed, WalkSpeed: p.walkingSpeed }],
  vehicle_move: p => ['CorrectVehicle', { Pos: xyz(p), Rotation: rotation(p) }],
  acknowledge_player_digging: p => (p.location
    ? ['DigAck', { Pos: xyz(p.location), State: p.block, Action: p.status, Accepted: p.successful }]
    : ['BlockAck', { Sequence: p.sequenceId }]),
  open_sign_entity: p => ['OpenSign', { Pos: xyz(p.location), Back: maybe(p.isFrontText, front => !front) }],

  update_health: p => ['Health', { Health: p.health, Food: p.food, Saturation: p.foodSaturation }],
  experience: p => ['Experience', { Progress: p.experienceBar, Level: p.level, Total: p.totalExperience }],
  combat_event: death,
  death_combat_event: death,
  statistics: p => ['Statistics', { Entries: p.entries.map(e => ({ Category: e.categoryId, ID: e.statisticId, Value: e.value })) }],
  camera: p => ['Camera', { Entity: p.cameraId }],
  boss_bar: (p, v) => ['BossBar', { ID: p.entityUUID, Action: p.action, Title: v.text(p.title), Health: p.health, Color: p.color, Notches: p.dividers, Flags: p.flags }],
  advancements: (p, v) => ['Advancements', {
    Reset: p.reset,
    Added: p.advancementMapping.map(({ key, value }) => ({
      ID: short(key),
      Parent: short(value.parentId),
      Display: maybe(value.displayData, d => ({
        Title: v.text(d.title),
        Description: v.text(d.description),
        Icon: v.stack(d.icon),
        Frame: d.frameType,
        Background: short(d.backgroundTexture),
        Toast: d.flags.show_toast === 1,
        Hidden: d.flags.hidden === 1,
        X: d.xCord,
        Y: d.yCord
      })),
      Requirements: value.requirements
    })),
    Removed: p.identifiers.map(short),
    Progress: p.progressMapping.map(({ key, value }) => ({ ID: short(key), Criteria: value.map(c => ({ Name: c.criterionIdentifier, MetAt: long(c.criterionProgress) })) }))
  }],
  player_info: playerList,
  player_remove: p => ['PlayerListRemove', { Players: p.players }],

  spawn_entity: spawn(),
  spawn_entity_living: spawn(),
  named_entity_spawn: spawn('player'),
  spawn_entity_experience_orb: spawn('experience_orb'),
  spawn_entity_painting: spawn('painting', p => ({ Pos: xyz(p.location), Data: [3, 4, 2, 5][p.direction] })),
  destroy_entity: p => ['RemoveEntities', { Entities: [p.entityId] }],
  entity_destroy: p => ['RemoveEntities', { Entities: p.entityIds }],
  rel_entity_move: entityMove,
  entity_look: entityMove,
  entity_move_look: entityMove,
  entity_teleport: p => ['EntityPosition', {
    Entity: p.entityId,
    OnGround: p.onGround,
    ...(p.flags ? { ...placement(p), Relative: p.flags._value } : { Pos: xyz(p), Rotation: angles(p), Relative: received(keepsVelocity) })
  }],
  sync_entity_position: p => ['EntityPosition', { Entity: p.entityId, ...placement(p), Relative: 0, OnGround: p.onGround }],
  entity_head_rotation: p => ['EntityHead', { Entity: p.entityId, Yaw: degrees(p.headYaw) }],
  entity_velocity: (p, v) => ['EntityVelocity', { Entity: p.entityId, Velocity: v.velocity(p) }],
  entity_metadata: (p, v) => ['EntityMetadata', { Entity: p.entityId, Fields: p.metadata.map(m => ({ Index: m.key, Value: field(m, v) })) }],
  entity_equipment: (p, v) => ['Equipment', { Entity: p.entityId, Items: p.equipments.map(e => ({ Slot: e.slot, Stack: v.stack(e.item) })) }],
  entity_update_attributes: p => ['Attributes', {
    Entity: p.entityId,
    Attributes: p.properties.map(a => ({
      Name: lastPart(a.key ?? a.name),
      Base: a.value,
      Modifiers: a.modifiers.map(m => ({ ID: m.uuid === '662a6b8d-da3e-4c1c-8813-96ea6097278d' ? 'sprinting' : short(m.uuid), Amount: m.amount, Operation: m.operation }))
    }))
  }],
  entity_effect: (p, v) => ['Effect', {
    Entity: p.entityId,
    Name: v.effect(p.effectId),
    Amplifier: p.amplifier,
    Ticks: p.duration,
    ...bits(p.flags ?? p.hideParticles, 'Ambient', 'Particles', 'Icon')
  }],
  remove_entity_effect: (p, v) => ['RemoveEffect', { Entity: p.entityId, Name: v.effect(p.effectId) }],
  entity_status: p => ['EntityEvent', { Entity: p.entityId, Event: p.entityStatus }],
  animation: p => ['Animation', { Entity: p.entityId, Animation: p.animation }],
  damage_event: (p, v) => ['Damage', {
    Entity: p.entityId,
    Type: v.entry('damage_type', p.sourceTypeId).Name,
    Attacker: p.sourceCauseId - 1,
    Direct: p.sourceDirectId - 1,
    From: xyz(p.sourcePosition)
  }],
  hurt_animation: p => ['HurtAnimation', { Entity: p.entityId, Yaw: p.yaw }],
  collect: p => ['Pickup', { Entity: p.collectedEntityId, Collector: p.collectorEntityId, Count: p.pickupItemCount }],
  set_passengers: p => ['Passengers', { Vehicle: p.entityId, Passengers: p.passengers }],

  chat: (p, v) => ['Chat', { Line: v.text(p.message), AboveHotbar: p.position === 2, Sender: p.sender }],
  system_chat: (p, v) => ['Chat', 'type' in p ? { Line: v.text(p.content), AboveHotbar: p.type === 2, Sender: ANY } : { Kind: Number(p.isActionBar), Content: v.text(p.content) }],
  action_bar: (p, v) => ['Chat', { Kind: 1, Content: v.text(p.text) }],
  profileless_chat: (p, v) => ['Chat', { Kind: 3, Content: v.text(p.message), Type: chatType(p.type, v), SenderName: v.text(p.name), TargetName: v.text(p.target), Format: ANY }],
  player_chat: playerChat,
  title: (p, v) => (p.action < 2 ? ['Title', { Text: v.text(p.text), Subtitle: p.action === 1 }] : ['Unhandled', { Name: 'title' }]),
  set_title_text: (p, v) => ['Title', { Text: v.text(p.text), Subtitle: false }],
  set_title_subtitle: (p, v) => ['Title', { Text: v.text(p.text), Subtitle: true }],
  declare_commands: p => ['CommandTree', { Nodes: p.nodes.map(commandNode), Root: p.rootIndex }],
  tab_complete: (p, v) => ['Suggestions', { ID: p.transactionId, Start: p.start, Length: p.length, Matches: p.matches.map(m => ({ Text: m.match, Tooltip: v.text(m.tooltip) })) }],

  // minecraft-data has no table of menus: these are the ones that the samples and captures open.
  open_window: (p, v) => ['OpenWindow', {
    Window: p.windowId,
    Menu: { 2: 'generic_9x3', [v.since('1.20.3') ? 12 : 11]: 'crafting', [v.since('1.20.3') ? 14 : 13]: 'furnace' }[p.inventoryType],
    Title: v.text(p.windowTitle)
  }],
  window_items: (p, v) => ['WindowContents', { Window: p.windowId, StateID: p.stateId, Slots: p.items.map(s => v.stack(s)), Cursor: v.stack(p.carriedItem) }],
  set_slot: (p, v) => ({
    '-1': ['SetCursor', { Stack: v.stack(p.item) }],
    '-2': ['SetPlayerSlot', { Slot: p.slot, Stack: v.stack(p.item) }]
  }[p.windowId << 24 >> 24] ?? ['SetSlot', { Window: p.windowId, StateID: p.stateId, Slot: p.slot, Stack: v.stack(p.item) }]),
  set_cursor_item: (p, v) => ['SetCursor', { Stack: v.stack(p.contents) }],
  set_player_inventory: (p, v) => ['SetPlayerSlot', { Slot: p.slotId, Stack: v.stack(p.contents) }],
  craft_progress_bar: p => ['WindowProperty', { Window: p.windowId, Property: p.property, Value: p.value }],
  held_item_slot: p => ['HeldSlot', { Slot: p.slot }],
  declare_recipes: (p, v) => recipes(p.recipes, v),
  recipe_book_add: (p, v) => recipes(p.entries.map(e => e.recipe.display), v)
}
