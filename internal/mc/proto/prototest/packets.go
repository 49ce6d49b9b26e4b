package prototest

import (
	"bytes"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/wire"
)

// These values survive every form that the wire gives them: the angles are whole 256ths of a turn.
var (
	alex, steve = proto.OfflineUUID("Alex"), proto.OfflineUUID("Steve")
	block       = geom.P(-1234567, -37, 7654321)
	point       = geom.V(-100.5, 64.25, 300.125)
	speed       = geom.V(0.5, -0.25, 1.5)
	view        = geom.Rotation{Yaw: -135, Pitch: 22.5}
	placement   = proto.Placement{Pos: point, Velocity: speed, Rotation: view}
	words       = text.Join(text.Literal("naïve 世界 ").Colored("gold"), text.Translate("block.minecraft.stone"))
	skin        = []proto.Property{{Name: "textures", Value: "e30=", Signature: "c2ln"}, {Name: "unsigned", Value: "v"}}
	signature   = proto.Signature(bytes.Repeat([]byte{1, 2, 3, 4}, 64))
	session     = proto.ChatSession{ID: steve, Expires: 1 << 41, PublicKey: []byte{1, 2}, KeySignature: []byte{3}}
)

func joining(game *data.Game, registries []proto.Registry) (packets []proto.Packet) {
	for _, p := range proto.RegistryPackets(game, registries) {
		packets = append(packets, p)
	}
	arrival := proto.Arrival{
		World: "the_nether", Dimension: proto.RegistryEntry{Name: "the_nether"}, HashedSeed: -1 << 60,
		GameMode: proto.Adventure, PreviousGameMode: proto.NoGameMode, Flat: true,
		LastDeath: &proto.GlobalPos{World: "the_end", Pos: block}, PortalCooldown: 11, SeaLevel: 32,
	}
	return append(packets,
		&proto.JoinGame{
			Entity: 70000, Hardcore: true, Worlds: []string{"overworld", "mod:moon"}, Registries: registries, MaxPlayers: 200,
			ViewDistance: 12, SimulationDistance: 7, RespawnScreen: true, EnforcesSecureChat: true, Arrival: arrival,
		},
		&proto.Respawn{Arrival: arrival, KeepAttributes: true},
		&proto.Respawn{Arrival: arrival, KeepAttributes: true, KeepMetadata: true},
		&proto.Handshake{Protocol: int(game.Protocol), Host: "example.org", Port: 65000, Intent: proto.IntentLogin},
		&proto.StatusRequest{},
		&proto.StatusResponse{JSON: `{"description":"hi"}`},
		&proto.StatusPing{Payload: -5},
		&proto.LoginStart{Name: "Alex", UUID: alex},
		&proto.LoginStart{Name: "Alex", UUID: alex, Key: &session},
		&proto.EncryptionRequest{ServerID: "id", PublicKey: []byte{1, 2, 3}, VerifyToken: []byte{4, 5}, Authenticate: true},
		&proto.EncryptionResponse{Secret: []byte{6, 7}, VerifyToken: []byte{8}},
		&proto.EncryptionResponse{Secret: []byte{6, 7}, VerifyToken: []byte{8}, Salt: -9, Signature: &signature},
		&proto.SetCompression{Threshold: 256},
		&proto.LoginPluginRequest{ID: 3, Channel: "velocity:player_info", Data: []byte{4}},
		&proto.LoginPluginResponse{ID: 3},
		&proto.LoginPluginResponse{ID: 4, Understood: true, Data: []byte{5, 6}},
		&proto.LoginSuccess{UUID: alex, Name: "Alex", Properties: skin},
		&proto.LoginAcknowledged{},
		&proto.KnownPacks{Packs: []proto.Pack{{Namespace: "minecraft", ID: "core", Version: game.Name}}},
		&proto.CodeOfConduct{Text: "Be kind"},
		&proto.AcceptCodeOfConduct{},
		&proto.FinishConfiguration{},
		&proto.StartConfiguration{},
		&proto.ConfigurationAcknowledged{},
		&proto.PlayerLoaded{},
	)
}

func connection() []proto.Packet {
	return []proto.Packet{
		&proto.Disconnect{Reason: words},
		&proto.CookieRequest{Key: "proxy:ticket"},
		&proto.CookieResponse{Key: "proxy:ticket"},
		&proto.CookieResponse{Key: "proxy:ticket", Found: true, Value: []byte{9}},
		&proto.StoreCookie{Key: "proxy:ticket", Value: []byte{9, 8}},
		&proto.Transfer{Host: "example.org", Port: 25570},
		&proto.KeepAlive{ID: 1<<62 + 1},
		&proto.Ping{ID: -7},
		&proto.Pong{ID: -7},
		&proto.PingRequest{ID: 1 << 40},
		&proto.PingResponse{ID: 1 << 40},
		proto.Brand("golem"),
		&proto.ClientSettings{Locale: "en_us", ViewDistance: 8, ChatMode: 1, ChatColors: true, SkinParts: 0x7f, RightHanded: true, Listed: true, Particles: 2},
		&proto.FeatureFlags{Flags: []string{"vanilla"}},
		&proto.Tags{Registries: []proto.RegistryTags{
			{Registry: "block", Tags: []proto.Tag{{Name: "logs", IDs: []int32{35, 300}}}},
			{Registry: "item", Tags: []proto.Tag{{Name: "planks", IDs: []int32{15}}}},
			{Registry: "fluid"},
			{Registry: "entity_type"},
		}},
		&proto.ResourcePack{ID: steve, URL: "http://example.org/pack.zip", Hash: "abc", Required: true, Prompt: &words},
		&proto.RemoveResourcePack{},
		&proto.RemoveResourcePack{ID: steve},
		&proto.ResourcePackStatus{ID: steve, Status: proto.PackAccepted},
		&proto.BundleDelimiter{},
		&proto.ClientCommand{Action: proto.RequestStatistics},
	}
}

func blocks(game *data.Game) []proto.Packet {
	stairs := game.Blocks().MustParse("oak_stairs[facing=west]")
	chest := proto.BlockEntity{Pos: geom.P(-45, 70, 87), Type: 1, Data: nbt.Compound{"Lock": nbt.String("key")}}
	chunk := &proto.Chunk{
		Pos: geom.ChunkPos{X: -3, Z: 5}, BlockEntities: []proto.BlockEntity{chest}, Light: proto.Daylight(1),
		Heightmaps: []proto.Heightmap{{Kind: "MOTION_BLOCKING", Heights: []int64{1, -2}}},
	}
	chunk.Sections.Data, chunk.Sections.Mask, chunk.Sections.Biomes = []byte{1, 2, 3}, []uint64{0b101}, []int32{4, 300}
	return []proto.Packet{
		chunk,
		&proto.ChunkLight{Pos: chunk.Pos, Light: chunk.Light},
		&proto.UnloadChunk{Pos: chunk.Pos},
		&proto.ChunkBatchStart{},
		&proto.ChunkBatchFinished{Size: 9},
		&proto.ChunkBatchReceived{ChunksPerTick: 2.5},
		&proto.ViewCenter{Pos: chunk.Pos},
		&proto.ViewDistance{Chunks: 10},
		&proto.BlockChange{Pos: block, State: stairs},
		&proto.SectionChange{Changes: []proto.BlockChange{{Pos: block, State: stairs}, {Pos: block.Offset(-1, -2, 3), State: 1}}},
		&proto.BlockEntityData{BlockEntity: chest},
		&proto.BlockEvent{Pos: block, Action: 1, Value: 200, Block: 147},
		&proto.BlockCrack{Entity: 5, Pos: block, Stage: -1},
		&proto.WorldEvent{Event: proto.WorldEventBlockBroken, Pos: block, Data: int32(stairs), Global: true},
		&proto.Explosion{Center: point, Radius: 3, Destroyed: []geom.Pos{geom.P(-103, 63, 301)}, Knockback: speed},
		&proto.Explosion{Center: point, Radius: 3},
		&proto.Time{Age: 1 << 33, DayTime: 13000},
		&proto.Time{Age: 5, DayTime: 6000, Frozen: true},
		&proto.TickRate{PerSecond: 7.5, Frozen: true},
		&proto.GameEvent{Kind: proto.GameModeChanges, Value: 1},
		&proto.GameEvent{Kind: proto.ChunksFollow},
		&proto.Difficulty{Level: 3, Locked: true},
		&proto.SpawnPoint{World: "overworld", Pos: block, Rotation: view},
	}
}

func moving() []proto.Packet {
	return []proto.Packet{
		&proto.Move{OnGround: true},
		&proto.Move{Moved: true, Pos: point, AgainstWall: true},
		&proto.Move{Turned: true, Rotation: view},
		&proto.Move{Moved: true, Turned: true, Pos: point, Rotation: view, OnGround: true, AgainstWall: true},
		&proto.Teleport{ID: 300, Placement: placement, Relative: proto.RelativeY | proto.RelativeVelocityY | proto.RelativeYaw},
		&proto.TeleportConfirm{ID: 300},
		&proto.Rotate{Rotation: view, RelativeYaw: true},
		&proto.Input{Forward: true, Left: true, Sneak: true},
		&proto.Input{Backward: true, Left: true, Sprint: true},
		&proto.Input{Right: true, Sneak: true, Sprint: true},
		&proto.Input{Jump: true},
		&proto.TickEnd{},
		&proto.PlayerCommand{Entity: 5, Action: proto.StopSneaking},
		&proto.PlayerCommand{Entity: 5, Action: proto.StartSprinting},
		&proto.PlayerCommand{Entity: 5, Action: proto.StartHorseJump, JumpBoost: 80},
		&proto.Abilities{Invulnerable: true, MayFly: true, FlySpeed: 0.05, WalkSpeed: 0.1},
		&proto.Abilities{Flying: true, MayFly: true},
		&proto.SetFlying{Flying: true},
		&proto.SteerVehicle{Sideways: -0.98, Forward: 0.5, Dismount: true},
		&proto.Paddle{Left: true},
		&proto.MoveVehicle{Pos: point, Rotation: view, OnGround: true},
		&proto.CorrectVehicle{Pos: point, Rotation: view},
	}
}

func acting() []proto.Packet {
	return []proto.Packet{
		&proto.Dig{Action: proto.FinishDigging, Pos: block, Face: geom.West, Sequence: 130},
		&proto.DigAck{Pos: block, State: 9, Action: proto.AbortDigging, Accepted: true},
		&proto.BlockAck{Sequence: 130},
		&proto.UseOnBlock{Hand: proto.OffHand, Pos: block, Face: geom.South, Cursor: geom.V(0.25, 0.5, 1), Inside: true, Sequence: 131},
		&proto.UseItem{Hand: proto.OffHand, Sequence: 132, Rotation: &view},
		&proto.Swing{Hand: proto.OffHand},
		&proto.Interact{Entity: 9, Kind: proto.InteractAttack, Sneaking: true},
		&proto.Interact{Entity: 9, Kind: proto.InteractAt, At: speed, Hand: proto.OffHand},
		&proto.Interact{Entity: 9, Kind: proto.InteractUse, At: speed, Hand: proto.OffHand, Sneaking: true},
		&proto.OpenSign{Pos: block, Back: true},
		&proto.EditSign{Pos: block, Back: true, Lines: [4]string{"one", "two", "", "four"}},
	}
}

func player(game *data.Game) []proto.Packet {
	listed := []proto.ListedPlayer{{
		UUID: alex, Name: "Alex", Properties: skin, Session: &session, GameMode: proto.Spectator,
		Listed: true, Latency: 250, DisplayName: &words, Order: 300, Hat: true,
	}}
	packets := []proto.Packet{
		&proto.Health{Health: 13.5, Food: 17, Saturation: 2.5},
		&proto.Experience{Progress: 0.25, Level: 30, Total: 1400},
		&proto.Death{Entity: 5, Message: words},
		&proto.Statistics{Entries: []proto.Statistic{{Category: 8, ID: 1, Value: 9000}}},
		&proto.Camera{Entity: 9},
		&proto.Advancements{
			Reset: true, Removed: []string{"story/root"},
			Added: []proto.Advancement{
				{ID: "end/root", Display: &proto.AdvancementDisplay{
					Title: words, Description: words, Icon: item.Of(game, "end_stone", 1), Frame: 2, Background: "end.png", Hidden: true, X: 1.5, Y: 2,
				}},
				{ID: "end/kill_dragon", Parent: new("end/root"), Requirements: [][]string{{"bed", "sword"}, {"home"}}},
			},
			Progress: []proto.AdvancementProgress{{ID: "end/kill_dragon", Criteria: []proto.Criterion{{Name: "bed", MetAt: new(int64(1) << 40)}, {Name: "home"}}}},
		},
		&proto.PlayerList{Parts: 0xff, Players: listed},
		&proto.PlayerList{Parts: proto.ListLatency, Players: listed},
		&proto.PlayerListRemove{Players: []uuid.UUID{alex, steve}},
	}
	for action := proto.BossAdd; action <= proto.BossFlags; action++ {
		packets = append(packets, &proto.BossBar{ID: steve, Action: action, Title: words, Health: 0.75, Color: 5, Notches: 2, Flags: 6})
	}
	return packets
}

func pickaxe(game *data.Game) item.Stack {
	return item.Of(game, "diamond_pickaxe", 1).WithDamage(200).WithCustomName(words).
		WithEnchantment("efficiency", 5).WithEnchantment("unbreaking", 3)
}

func entities(game *data.Game) []proto.Packet {
	packets := []proto.Packet{
		&proto.SpawnEntity{Entity: 9, UUID: steve, Type: game.Entities().Named("painting"), Placement: proto.Placement{Pos: block.Corner()}, Data: int32(geom.West)},
		&proto.RemoveEntities{Entities: []int32{300}},
		&proto.EntityMove{Entity: 9, Moved: true, Delta: speed, OnGround: true},
		&proto.EntityMove{Entity: 9, Turned: true, Rotation: view},
		&proto.EntityMove{Entity: 9, Moved: true, Turned: true, Delta: speed, Rotation: view},
		&proto.EntityPosition{Entity: 9, Placement: placement, OnGround: true},
		&proto.EntityPosition{Entity: 9, Placement: placement, Relative: proto.RelativeVelocityX | proto.RelativeVelocityY | proto.RelativeVelocityZ},
		&proto.EntityHead{Entity: 9, Yaw: view.Yaw},
		&proto.EntityVelocity{Entity: 9, Velocity: speed},
		&proto.EntityMetadata{Entity: 9, Fields: []proto.Field{
			{Index: 0, Value: proto.FlagGliding}, {Index: 1, Value: int32(-300)}, {Index: 2, Value: &words},
			{Index: 3, Value: true}, {Index: 6, Value: proto.Pose("swimming")}, {Index: 7, Value: pickaxe(game)},
			{Index: 8, Value: float32(1.5)}, {Index: 9, Value: "name"}, {Index: 10, Value: words}, {Index: 11, Value: block},
			{Index: 12, Value: &block}, {Index: 13, Value: alex}, {Index: 14, Value: geom.East},
		}},
		&proto.Equipment{Entity: 9, Items: []proto.Equipped{{Slot: proto.SlotOffHand, Stack: pickaxe(game)}, {Slot: proto.SlotHead}}},
		&proto.Attributes{Entity: 9, Attributes: []proto.Attribute{
			{Name: "movement_speed", Base: 0.1, Modifiers: []proto.Modifier{{ID: "sprinting", Amount: 0.3, Operation: proto.MultiplyTotal}}},
			{Name: "max_health", Base: 20},
		}},
		&proto.Effect{Entity: 9, Name: "haste", Amplifier: 1, Ticks: 600, Ambient: true, Icon: true},
		&proto.RemoveEffect{Entity: 9, Name: "haste"},
		&proto.EntityEvent{Entity: 9, Event: proto.EventDied},
		&proto.Animation{Entity: 9, Animation: proto.AnimateCritical},
		&proto.Damage{Entity: 9, Type: "fall", Attacker: 5, Direct: proto.NoEntity, From: &point},
		&proto.HurtAnimation{Entity: 9, Yaw: 45},
		&proto.Pickup{Entity: 9, Collector: 5, Count: 3},
		&proto.Passengers{Vehicle: 9, Passengers: []int32{5, 6}},
	}
	if game.Protocol != wire.V1_17 {
		packets = append(packets, &proto.RemoveEntities{Entities: []int32{9, 300}})
	}
	for _, name := range [...]string{"zombie", "falling_block", "player", "experience_orb"} {
		packets = append(packets, &proto.SpawnEntity{
			Entity: 9, UUID: steve, Type: game.Entities().Named(name), Placement: placement, HeadYaw: view.Yaw, Data: 17,
		})
	}
	return append(packets, &proto.SpawnEntity{Entity: 9, UUID: steve, Type: game.Entities().Named("cow"), Placement: placement, HeadYaw: 90})
}

func chat(game *data.Game) []proto.Packet {
	latest := []proto.SeenSignature{{Sender: steve, Full: &signature}}
	seen := proto.LastSeen{Offset: 2, Seen: [3]byte{1, 2, 3}, Checksum: 200, Latest: latest}
	body := proto.SignedBody{Text: "as typed", Index: 4, Previous: &proto.Signature{9}, Signature: &signature, Timestamp: 1 << 40, Salt: -9, LastSeen: latest}
	if !game.Features.HeaderChain {
		body.LastSeen = append(body.LastSeen, proto.SeenSignature{Cached: 3})
	}
	return []proto.Packet{
		&proto.Chat{Kind: proto.ChatSystem, Content: words},
		&proto.Chat{Kind: proto.ChatActionBar, Content: words},
		&proto.Chat{Kind: proto.ChatDisguised, Content: words, Type: proto.TypeSay, SenderName: text.Literal("Server")},
		&proto.Chat{
			Kind: proto.ChatPlayer, Content: words, Type: proto.TypeWhisperEcho, Sender: alex,
			SenderName: text.Literal("Alex"), TargetName: new(text.Literal("Steve")), Signed: body,
		},
		&proto.Chat{Kind: proto.ChatPlayer, Content: text.Literal(body.Text), Type: proto.TypeWhisper, Sender: alex, SenderName: text.Literal("Alex"), Signed: body},
		&proto.Title{Text: words},
		&proto.Title{Text: words, Subtitle: true},
		&proto.SendChat{Message: "hello 世界", Timestamp: 1 << 40, Salt: -9, Signature: &signature, LastSeen: seen},
		&proto.SendCommand{Command: "time set day"},
		&proto.SendCommand{
			Command: "msg Alex hi", Timestamp: 1 << 40, Salt: -9, LastSeen: seen,
			Signatures: []proto.ArgumentSignature{{Argument: "message", Signature: signature}},
		},
		&proto.ChatAck{Offset: 65, Latest: latest},
		&session,
	}
}

func commands() []proto.Packet {
	return []proto.Packet{
		&proto.CommandTree{Root: 1, Nodes: []proto.CommandNode{
			{Kind: proto.LiteralNode, Name: "give", Restricted: true, Children: []int{2, 3, 4}},
			{Kind: proto.RootNode, Children: []int{0, 5}},
			{Kind: proto.ArgumentNode, Name: "who", Parser: "entity", Options: proto.ParserOptions{Flags: 2}, Suggestions: "ask_server"},
			{Kind: proto.ArgumentNode, Name: "count", Executable: true, Parser: "brigadier:integer", Options: proto.ParserOptions{Min: new(1.0), Max: new(64.0)}},
			{Kind: proto.ArgumentNode, Name: "why", Parser: "brigadier:string", Options: proto.ParserOptions{Flags: 2}},
			{Kind: proto.LiteralNode, Name: "g", Redirect: new(0)},
		}},
		&proto.SuggestionRequest{ID: 6, Text: "/gi"},
		&proto.Suggestions{ID: 6, Start: 1, Length: 2, Matches: []proto.Suggestion{{Text: "give", Tooltip: &words}, {Text: "gift"}}},
	}
}

func windows(game *data.Game) []proto.Packet {
	logs := item.Of(game, "oak_log", 64)
	return []proto.Packet{
		&proto.OpenWindow{Window: 3, Menu: "crafting", Title: words},
		&proto.CloseWindow{Window: 3},
		&proto.WindowContents{Window: 3, StateID: 400, Slots: []item.Stack{logs, {}, pickaxe(game)}, Cursor: logs},
		&proto.SetSlot{Window: 3, StateID: 400, Slot: 36, Stack: pickaxe(game)},
		&proto.SetCursor{Stack: logs},
		&proto.SetPlayerSlot{Slot: 40, Stack: logs},
		&proto.WindowProperty{Window: 3, Property: 2, Value: 150},
		&proto.Click{
			Window: 3, Slot: proto.OutsideWindow, Button: 1, Mode: proto.ClickDrag, Action: 12, Clicked: logs, StateID: 400,
			Changed: []proto.ChangedSlot{{Slot: 4, Stack: pickaxe(game)}, {Slot: 5}}, Cursor: logs,
		},
		&proto.Transaction{Window: 3, Action: 12, Accepted: true},
		&proto.WindowButton{Window: 3, Button: 2},
		&proto.CreativeSlot{Slot: 36, Stack: pickaxe(game)},
		&proto.SelectSlot{Slot: 8},
		&proto.HeldSlot{Slot: 7},
		&proto.Recipes{Recipes: []proto.Recipe{
			{Kind: proto.Shapeless, Name: "one", Ingredients: []proto.Choice{{Items: []int32{1, 2}}}, Result: logs},
			{Kind: proto.Shaped, Name: "mod:two", Width: 1, Height: 2, Ingredients: []proto.Choice{{}, {Items: []int32{3}, Tags: []string{"logs"}}}, Result: logs},
			{Kind: proto.Smelted, Name: "three", Ingredients: []proto.Choice{{Items: []int32{4}}}, Result: logs, Ticks: 150},
		}},
	}
}
