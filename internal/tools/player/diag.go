package player

import (
	"context"
	"fmt"
	"maps"

	"github.com/golem/golem/internal/body/reflex"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mind/tool"
)

var capabilitiesAction = newAction(tool.Spec{
	Name: "mc_capabilities", ReadOnly: true, Description: "What you may do here: game mode, flight, commands, reflexes.",
}, listCapabilities)

var difficulties = [...]string{"peaceful", "easy", "normal", "hard"}

func listCapabilities(b *Body, _ noArgs) (deed, error) {
	mode := b.Self.GameMode
	return answer(tool.Result{Data: struct {
		GameMode   string        `json:"gameMode"`
		Difficulty string        `json:"difficulty"`
		Hardcore   bool          `json:"hardcore,omitempty"`
		Build      bool          `json:"canDigAndPlace"`
		Fly        bool          `json:"canFly"`
		Give       bool          `json:"canGive"`
		SignedChat bool          `json:"wantsSignedChat,omitempty"`
		OpLevel    int           `json:"opLevel"`
		Commands   []string      `json:"commandWhitelist"`
		Reflexes   reflex.Config `json:"reflexes"`
		Versions   []string      `json:"supportedVersions"`
	}{
		GameMode: mode.String(), Difficulty: difficulties[b.Server.Difficulty&3], Hardcore: b.Server.Hardcore,
		Build: mode == proto.Survival || mode == proto.Creative, Fly: b.Self.Abilities.MayFly, Give: mode == proto.Creative,
		SignedChat: b.Server.EnforcesSecureChat, OpLevel: b.Self.OpLevel, Commands: b.Settings().Commands.Entries, Reflexes: b.Settings().Reflexes, Versions: data.Versions(),
	}})
}

type diagnosis struct {
	Server    string         `json:"server"`
	Brand     string         `json:"brand,omitempty"`
	Version   string         `json:"version"`
	Protocol  int32          `json:"protocol"`
	Stage     string         `json:"stage"`
	EndedBy   string         `json:"endedBy,omitempty"`
	Seconds   float64        `json:"secondsOnline"`
	LatencyMs int            `json:"latencyMs"`
	Chunks    int            `json:"chunksLoaded"`
	Entities  int            `json:"entitiesInView"`
	Exact     string         `json:"exactPosition"`
	OnGround  bool           `json:"onGround"`
	Skipped   map[string]int `json:"skippedPackets,omitempty"`
}

func diagTool(sessions Sessions) *tool.Tool {
	spec := tool.Spec{Name: "mc_diag", ReadOnly: true, Description: "The connection's health, for when something seems broken."}
	return newTool(sessions, spec, func(_ context.Context, _ *tool.Call, b *Body, _ noArgs) (tool.Result, error) {
		var d diagnosis
		b.Do(func() {
			self, _ := b.Players.Named(b.Self.Name)
			d = diagnosis{
				Server: b.Address().String(), Brand: fmt.Sprintf("%.100s", b.Server.Brand), Version: b.Game.Name, Protocol: b.Game.Protocol,
				Stage: b.Stage().String(), Seconds: seconds(b.Ticks), LatencyMs: self.Latency, Chunks: b.World.Len(), Entities: b.Entities.Len(),
				Exact: b.Body.Pos.String(), OnGround: b.Body.OnGround, Skipped: maps.Clone(b.Skipped()),
			}
		})
		if err := b.Err(); err != nil {
			d.EndedBy = err.Error()
		}
		return tool.Result{Data: d, Untrusted: true}, nil
	})
}
