package proto

import "github.com/golem/golem/internal/mc/wire"

const (
	joined = inConfiguration | inPlay
	down   = toClient | inPlay
	up     = toServer | inPlay
)

// kinds lists every packet. A struct is written under the first of its names that the version
// has, unless it is a chooser. A name is read as the first struct that lists it, which may find
// that another was meant.
var kinds = []kind{
	// Before play.
	kindOf[Handshake](toServer|inHandshake, "set_protocol"),
	kindOf[StatusRequest](toServer|inStatus, "ping_start"),
	kindOf[StatusResponse](toClient|inStatus, "server_info"),
	kindOf[StatusPing](bothWays|inStatus, "ping"),
	kindOf[LoginStart](toServer|inLogin, "login_start"),
	kindOf[EncryptionRequest](toClient|inLogin, "encryption_begin"),
	kindOf[EncryptionResponse](toServer|inLogin, "encryption_begin"),
	kindOf[SetCompression](toClient|inLogin, "compress"),
	kindOf[LoginPluginRequest](toClient|inLogin, "login_plugin_request"),
	kindOf[LoginPluginResponse](toServer|inLogin, "login_plugin_response"),
	kindOf[LoginSuccess](toClient|inLogin, "success"),
	kindOf[LoginAcknowledged](toServer|inLogin, "login_acknowledged"),
	kindOf[KnownPacks](bothWays|inConfiguration, "select_known_packs"),
	kindOf[RegistryData](toClient|inConfiguration, "registry_data"),
	kindOf[CodeOfConduct](toClient|inConfiguration, "code_of_conduct"),
	kindOf[AcceptCodeOfConduct](toServer|inConfiguration, "accept_code_of_conduct"),
	kindOf[FinishConfiguration](bothWays|inConfiguration, "finish_configuration"),

	// In several states.
	kindOf[Disconnect](toClient|inLogin|joined, "disconnect", "kick_disconnect"),
	kindOf[CookieRequest](toClient|inLogin|joined, "cookie_request"),
	kindOf[CookieResponse](toServer|inLogin|joined, "cookie_response"),
	kindOf[StoreCookie](toClient|joined, "store_cookie"),
	kindOf[Transfer](toClient|joined, "transfer"),
	kindOf[KeepAlive](bothWays|joined, "keep_alive"),
	kindOf[Ping](toClient|joined, "ping"),
	kindOf[Pong](toServer|joined, "pong"),
	kindOf[CustomPayload](bothWays|joined, "custom_payload"),
	kindOf[ClientSettings](toServer|joined, "settings"),
	kindOf[FeatureFlags](toClient|joined, "feature_flags"),
	kindOf[Tags](toClient|joined, "tags"),
	kindOf[ResourcePack](toClient|joined, "add_resource_pack", "resource_pack_send"),
	kindOf[RemoveResourcePack](toClient|joined, "remove_resource_pack"),
	kindOf[ResourcePackStatus](toServer|joined, "resource_pack_receive"),

	// Joining and leaving.
	kindOf[JoinGame](down, "login"),
	kindOf[Respawn](down, "respawn"),
	kindOf[BundleDelimiter](down, "bundle_delimiter"),
	kindOf[StartConfiguration](down, "start_configuration"),
	kindOf[ConfigurationAcknowledged](up, "configuration_acknowledged"),
	kindOf[PlayerLoaded](up, "player_loaded"),
	kindOf[ClientCommand](up, "client_command"),
	kindOf[PingRequest](up, "ping_request"),
	kindOf[PingResponse](down, "ping_response"),

	// The world.
	kindOf[Chunk](down, "map_chunk"),
	kindOf[ChunkLight](down, "update_light"),
	kindOf[UnloadChunk](down, "unload_chunk"),
	kindOf[ChunkBatchStart](down, "chunk_batch_start"),
	kindOf[ChunkBatchFinished](down, "chunk_batch_finished"),
	kindOf[ChunkBatchReceived](up, "chunk_batch_received"),
	kindOf[ViewCenter](down, "update_view_position"),
	kindOf[ViewDistance](down, "update_view_distance"),
	kindOf[BlockChange](down, "block_change"),
	kindOf[SectionChange](down, "multi_block_change"),
	kindOf[BlockEntityData](down, "tile_entity_data"),
	kindOf[BlockEvent](down, "block_action"),
	kindOf[BlockCrack](down, "block_break_animation"),
	kindOf[WorldEvent](down, "world_event"),
	kindOf[Explosion](down, "explosion"),
	kindOf[Time](down, "update_time"),
	kindOf[TickRate](down, "set_ticking_state"),
	kindOf[GameEvent](down, "game_state_change"),
	kindOf[Difficulty](down, "difficulty"),
	kindOf[SpawnPoint](down, "spawn_position"),

	// Moving.
	kindOf[Move](up, "flying", "position", "look", "position_look"),
	kindOf[Teleport](down, "position"),
	kindOf[TeleportConfirm](up, "teleport_confirm"),
	kindOf[Rotate](down, "player_rotation"),
	kindOf[Input](up, "player_input"),
	kindOf[TickEnd](up, "tick_end"),
	kindOf[PlayerCommand](up, "entity_action"),
	kindOf[Abilities](down, "abilities"),
	kindOf[SetFlying](up, "abilities"),
	kindOf[SteerVehicle](up, "steer_vehicle"),
	kindOf[Paddle](up, "steer_boat"),
	kindOf[MoveVehicle](up, "vehicle_move"),
	kindOf[CorrectVehicle](down, "vehicle_move"),

	// Acting.
	kindOf[Dig](up, "block_dig"),
	kindOf[DigAck](down, "acknowledge_player_digging").before(wire.V1_19),
	kindOf[BlockAck](down, "acknowledge_player_digging").since(wire.V1_19),
	kindOf[UseOnBlock](up, "block_place"),
	kindOf[UseItem](up, "use_item"),
	kindOf[Swing](up, "arm_animation"),
	kindOf[Interact](up, "use_entity", "attack"),
	kindOf[OpenSign](down, "open_sign_entity"),
	kindOf[EditSign](up, "update_sign"),

	// The player.
	kindOf[Health](down, "update_health"),
	kindOf[Experience](down, "experience"),
	kindOf[Death](down, "death_combat_event", "combat_event"),
	kindOf[Statistics](down, "statistics"),
	kindOf[Camera](down, "camera"),
	kindOf[BossBar](down, "boss_bar"),
	kindOf[Advancements](down, "advancements"),
	kindOf[PlayerList](down, "player_info"),
	kindOf[PlayerListRemove](down, "player_remove", "player_info"),

	// Entities.
	kindOf[SpawnEntity](down, "spawn_entity", "spawn_entity_living", "named_entity_spawn", "spawn_entity_experience_orb", "spawn_entity_painting"),
	kindOf[RemoveEntities](down, "entity_destroy", "destroy_entity"),
	kindOf[EntityMove](down, "rel_entity_move", "entity_look", "entity_move_look"),
	kindOf[EntityPosition](down, "entity_teleport", "sync_entity_position"),
	kindOf[EntityHead](down, "entity_head_rotation"),
	kindOf[EntityVelocity](down, "entity_velocity"),
	kindOf[EntityMetadata](down, "entity_metadata"),
	kindOf[Equipment](down, "entity_equipment"),
	kindOf[Attributes](down, "entity_update_attributes"),
	kindOf[Effect](down, "entity_effect"),
	kindOf[RemoveEffect](down, "remove_entity_effect"),
	kindOf[EntityEvent](down, "entity_status"),
	kindOf[Animation](down, "animation"),
	kindOf[Damage](down, "damage_event"),
	kindOf[HurtAnimation](down, "hurt_animation"),
	kindOf[Pickup](down, "collect"),
	kindOf[Passengers](down, "set_passengers"),

	// Chat and commands.
	kindOf[Chat](down, "chat", "system_chat", "player_chat", "profileless_chat", "action_bar"),
	kindOf[Title](down, "set_title_text", "set_title_subtitle", "title"),
	kindOf[SendChat](up, "chat_message", "chat"),
	kindOf[SendCommand](up, "chat_command", "chat_command_signed", "chat"),
	kindOf[ChatAck](up, "message_acknowledgement"),
	kindOf[ChatSession](up, "chat_session_update"),
	kindOf[CommandTree](down, "declare_commands"),
	kindOf[SuggestionRequest](up, "tab_complete"),
	kindOf[Suggestions](down, "tab_complete"),

	// Windows.
	kindOf[OpenWindow](down, "open_window"),
	kindOf[CloseWindow](bothWays|inPlay, "close_window"),
	kindOf[WindowContents](down, "window_items"),
	kindOf[SetSlot](down, "set_slot"),
	kindOf[SetCursor](down, "set_cursor_item", "set_slot"),
	kindOf[SetPlayerSlot](down, "set_player_inventory", "set_slot"),
	kindOf[WindowProperty](down, "craft_progress_bar"),
	kindOf[Click](up, "window_click"),
	kindOf[Transaction](bothWays|inPlay, "transaction"),
	kindOf[WindowButton](up, "enchant_item"),
	kindOf[CreativeSlot](up, "set_creative_slot"),
	kindOf[SelectSlot](up, "held_item_slot"),
	kindOf[HeldSlot](down, "held_item_slot"),
	kindOf[Recipes](down, "recipe_book_add", "declare_recipes"),
}
