package state

import (
	"fmt"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/world"
)

// BlockAt returns the kind of block at a position. What is not loaded reads as air.
func (s *State) BlockAt(pos geom.Pos) *data.Block { return s.Game.Blocks().Of(s.World.State(pos)) }

// BiomeAt names the biome at a position, or returns "" if it is not known.
func (s *State) BiomeAt(pos geom.Pos) string {
	if biome, loaded := s.World.Biome(pos); loaded {
		return s.biomes[biome]
	}
	return ""
}

// Biomes names the biomes of the connection. The map never changes, so it may be passed to another goroutine.
func (s *State) Biomes() map[world.Biome]string { return s.biomes }

func (s *State) applyWorld(packet proto.Packet) bool {
	switch p := packet.(type) {
	case *proto.Chunk:
		s.loadChunk(p)
	case *proto.UnloadChunk:
		s.World.Unload(p.Pos)
	case *proto.ViewCenter:
		s.unloadFarFrom(p.Pos)
	case *proto.ViewDistance:
		s.Server.ViewDistance = p.Chunks
	case *proto.BlockChange:
		s.setBlock(p.Pos, p.State)
	case *proto.SectionChange:
		for _, change := range p.Changes {
			s.setBlock(change.Pos, change.State)
		}
	case *proto.DigAck:
		s.World.SetState(p.Pos, p.State)
	case *proto.BlockAck:
		s.Digging.Acknowledged = max(s.Digging.Acknowledged, p.Sequence)
	case *proto.BlockEntityData:
		s.World.SetBlockEntity(p.Pos, p.Data)
	case *proto.Explosion:
		s.noteBlast(p.Center)
		for _, pos := range p.Destroyed {
			s.setBlock(pos, data.AirState)
		}
		s.push(s.Body.Vel.Add(p.Knockback))
	case *proto.Time:
		s.Clock.set(p)
	case *proto.SpawnPoint:
		s.Server.Spawn = p.Pos
	default:
		return false
	}
	return true
}

func (s *State) loadChunk(p *proto.Chunk) {
	if s.World.Len() >= maxColumns && s.World.Column(p.Pos) == nil {
		s.warn("map_chunk", fmt.Errorf("packet map_chunk: %d columns are loaded already", maxColumns))
		return
	}
	if err := s.World.Load(p.Pos, p.Sections); err != nil {
		s.warn("map_chunk", fmt.Errorf("packet map_chunk: column %v: %w", p.Pos, err))
		return
	}
	for _, e := range p.BlockEntities {
		if len(e.Data) > 0 {
			s.World.SetBlockEntity(e.Pos, e.Data)
		}
	}
}

// unloadFarFrom keeps as many columns as the official client does, whether or not the server
// remembers to unload the rest.
func (s *State) unloadFarFrom(center geom.ChunkPos) {
	s.World.UnloadBeyond(center, max(s.Server.ViewDistance, 2)+3)
}

func (s *State) setBlock(pos geom.Pos, state data.State) {
	s.World.SetState(pos, state)
	if pos == s.Digging.Pos {
		s.Digging.answered = true
	}
}
