package kit

import (
	"context"
	"time"

	"github.com/golem/golem/internal/mc/lan"
	"github.com/golem/golem/internal/mind/tool"
)

type lanArgs struct {
	Seconds int  `json:"seconds" min:"1" max:"20" default:"3"`
	Scan    bool `json:"scan,omitempty" jsonschema:"also probe the local subnet; only if the user asks"`
}

func (k Kit) lanTool() *tool.Tool {
	spec := tool.Spec{Name: "mc_lan", Modes: []tool.Mode{tool.Player}, ReadOnly: true, Description: "Find worlds that are open to LAN."}
	return tool.New(spec, func(ctx context.Context, _ *tool.Call, args lanArgs) (tool.Result, error) {
		worlds, err := k.LAN.Find(ctx, time.Duration(args.Seconds)*time.Second, args.Scan)
		result := tool.Result{Data: map[string]any{"worlds": append([]lan.World{}, worlds...)}, Untrusted: len(worlds) > 0}
		if len(worlds) == 0 {
			result.Text = "None found. In the game, press Esc and choose Open to LAN. Its chat then shows a port, and on this machine the address is localhost:PORT."
		}
		return result, err
	})
}
