// What each packet to a server means: from minecraft-protocol's name and fields to Golem's struct
// and fields. A field that is left undefined is one that the version does not carry.
import { bits, hex, long, maybe, ordinal, rotation, short, xyz } from './values.mjs'

export const bare = kind => () => [kind, {}]
const hand = value => ordinal(value, 'main_hand off_hand')
export const latest = list => list?.map(m => ({ Sender: m.messageSender, Full: hex(m.messageSignature) }))
export const loginKey = given => maybe(given, k => ({ Expires: long(k.timestamp), PublicKey: hex(k.publicKey), KeySignature: hex(k.signature) }))
const lastSeen = (p, Offset) => ({ Offset, Seen: hex(p.acknowledged), Checksum: maybe(p.checksum, n => n & 0xff), Latest: latest(p.previousMessages) })

export const bothWays = {
  keep_alive: p => ['KeepAlive', { ID: long(p.keepAliveId) }],
  ping: p => ('time' in p ? ['StatusPing', { Payload: long(p.time) }] : ['Ping', { ID: p.id }]),
  // The captures' parser had already read the brand as a string.
  custom_payload: p => ['CustomPayload', { Channel: short(p.channel), Data: hex(typeof p.data === 'string' ? String.fromCharCode(p.data.length) + p.data : p.data) }],
  select_known_packs: p => ['KnownPacks', { Packs: p.packs.map(k => ({ Namespace: k.namespace, ID: k.id, Version: k.version })) }],
  finish_configuration: bare('FinishConfiguration'),
  close_window: p => ['CloseWindow', { Window: p.windowId }],
  transaction: p => ['Transaction', { Window: p.windowId, Action: p.action, Accepted: p.accepted }]
}

const move = p => ['Move', {
  Moved: 'x' in p,
  Turned: 'yaw' in p,
  Pos: xyz(p),
  Rotation: rotation(p),
  OnGround: p.onGround ?? p.flags.onGround,
  AgainstWall: p.flags?.hasHorizontalCollision
}]

const command = p => ['SendCommand', {
  Command: p.command,
  Timestamp: long(p.timestamp),
  Salt: long(p.salt),
  Signatures: p.argumentSignatures?.map(a => ({ Argument: a.argumentName, Signature: hex(a.signature) })),
  LastSeen: lastSeen(p, p.messageCount)
}]

export const serverbound = {
  ...bothWays,
  set_protocol: p => ['Handshake', { Protocol: p.protocolVersion, Host: p.serverHost, Port: p.serverPort, Intent: p.nextState }],
  ping_start: bare('StatusRequest'),
  login_start: p => ['LoginStart', { Name: p.username, UUID: p.playerUUID, Key: loginKey(p.signature) }],
  encryption_begin: p => ['EncryptionResponse', {
    Secret: hex(p.sharedSecret),
    VerifyToken: hex((p.crypto ?? p).verifyToken),
    Salt: long(p.crypto?.salt),
    Signature: hex(p.crypto?.messageSignature)
  }],
  login_plugin_response: p => ['LoginPluginResponse', { ID: p.messageId, Understood: p.data != null, Data: hex(p.data) }],
  login_acknowledged: bare('LoginAcknowledged'),
  accept_code_of_conduct: bare('AcceptCodeOfConduct'),
  configuration_acknowledged: bare('ConfigurationAcknowledged'),
  cookie_response: p => ['CookieResponse', { Key: p.key, Found: p.value != null, Value: hex(p.value) }],
  pong: p => ['Pong', { ID: p.id }],
  ping_request: p => ['PingRequest', { ID: long(p.id) }],
  settings: p => ['ClientSettings', {
    Locale: p.locale,
    ViewDistance: p.viewDistance,
    ChatMode: p.chatFlags,
    ChatColors: p.chatColors,
    SkinParts: p.skinParts,
    RightHanded: p.mainHand === 1,
    FilterText: p.enableTextFiltering ?? p.disableTextFiltering,
    Listed: p.enableServerListing,
    Particles: ordinal(p.particleStatus, 'all decreased minimal')
  }],
  resource_pack_receive: p => ['ResourcePackStatus', { ID: p.uuid, Status: p.result }],
  player_loaded: bare('PlayerLoaded'),
  client_command: p => ['ClientCommand', { Action: ordinal(p.actionId, 'perform_respawn request_stats') }],
  chunk_batch_received: p => ['ChunkBatchReceived', { ChunksPerTick: p.chunksPerTick }],

  flying: move,
  position: move,
  look: move,
  position_look: move,
  teleport_confirm: p => ['TeleportConfirm', { ID: p.teleportId }],
  player_input: ({ inputs: i }) => ['Input', { Forward: i.forward, Backward: i.backward, Left: i.left, Right: i.right, Jump: i.jump, Sneak: i.shift, Sprint: i.sprint }],
  tick_end: bare('TickEnd'),
  entity_action: p => ['PlayerCommand', {
    Entity: p.entityId,
    Action: ordinal(p.actionId, 'start_sneaking stop_sneaking stop_sleeping start_sprinting stop_sprinting start_riding_jump'),
    JumpBoost: p.jumpBoost
  }],
  abilities: p => ['SetFlying', { Flying: p.flags === 2 }],
  steer_vehicle: p => ['SteerVehicle', { Sideways: p.sideways, Forward: p.forward, ...bits(p.jump, 'Jump', 'Dismount') }],
  steer_boat: p => ['Paddle', { Left: p.leftPaddle, Right: p.rightPaddle }],
  vehicle_move: p => ['MoveVehicle', { Pos: xyz(p), Rotation: rotation(p), OnGround: p.onGround }],

  block_dig: p => ['Dig', { Action: p.status, Pos: xyz(p.location), Face: p.face, Sequence: p.sequence }],
  block_place: p => ['UseOnBlock', {
    Hand: hand(p.hand),
    Pos: xyz(p.location),
    Face: p.direction,
    Cursor: { X: p.cursorX, Y: p.cursorY, Z: p.cursorZ },
    Inside: p.insideBlock,
    AtWorldBorder: p.worldBorderHit,
    Sequence: p.sequence
  }],
  use_item: p => ['UseItem', { Hand: hand(p.hand), Sequence: p.sequence, Rotation: maybe(p.rotation, r => ({ Yaw: r.x, Pitch: r.y })) }],
  arm_animation: p => ['Swing', { Hand: hand(p.hand) }],
  use_entity: p => ['Interact', { Entity: p.target, Kind: p.mouse ?? 0, At: xyz(p.location ?? p), Hand: hand(p.hand), Sneaking: p.sneaking }],
  attack: p => ['Interact', { Entity: p.entityId, Kind: 1 }],
  update_sign: p => ['EditSign', { Pos: xyz(p.location), Back: maybe(p.isFrontText, front => !front), Lines: [p.text1, p.text2, p.text3, p.text4] }],

  chat: p => (p.message.startsWith('/') ? ['SendCommand', { Command: p.message.slice(1) }] : ['SendChat', { Message: p.message }]),
  chat_message: p => ['SendChat', { Message: p.message, Timestamp: long(p.timestamp), Salt: long(p.salt), Signature: hex(p.signature), LastSeen: lastSeen(p, p.offset) }],
  chat_command: command,
  chat_command_signed: command,
  message_acknowledgement: p => ['ChatAck', { Offset: p.count, Latest: latest(p.previousMessages) }],
  chat_session_update: p => ['ChatSession', { ID: p.sessionUUID, Expires: long(p.expireTime), PublicKey: hex(p.publicKey), KeySignature: hex(p.signature) }],
  tab_complete: p => ['SuggestionRequest', { ID: p.transactionId, Text: p.text }],

  window_click: (p, v) => ['Click', {
    Window: p.windowId,
    Slot: p.slot,
    Button: p.mouseButton,
    Mode: p.mode,
    Action: p.action,
    Clicked: v.stack(p.item),
    StateID: p.stateId,
    Changed: p.changedSlots?.map(c => ({ Slot: c.location, Stack: v.stack(c.item) })),
    Cursor: v.stack(p.cursorItem)
  }],
  enchant_item: p => ['WindowButton', { Window: p.windowId, Button: p.enchantment }],
  set_creative_slot: (p, v) => ['CreativeSlot', { Slot: p.slot, Stack: v.stack(p.item) }],
  held_item_slot: p => ['SelectSlot', { Slot: p.slotId }]
}
