package player

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/nearest"
	"github.com/golem/golem/internal/settings"
)

type adminArgs struct {
	Action string          `json:"action" enum:"get,set,unset,reset,list" default:"list"`
	Key    string          `json:"key,omitempty" max:"100" jsonschema:"such as commandWhitelist or watch.topicSec"`
	Value  json.RawMessage `json:"value,omitempty"`
}

// AdminTool returns mc_admin_config, which never exists in player mode.
func AdminTool(live *settings.Live) *tool.Tool {
	spec := tool.Spec{
		Name: "mc_admin_config", Modes: []tool.Mode{tool.Operator}, Destructive: true,
		Description: "Read or change the settings of the player bots (config.json). unset restores one key's default, and reset all.",
	}
	return tool.New(spec, func(_ context.Context, _ *tool.Call, args adminArgs) (tool.Result, error) {
		keys := flatten(live.Player())
		if _, known := keys[args.Key]; !known && (args.Key != "" || args.Action != "list" && args.Action != "reset") {
			return tool.Result{}, fault.New(fault.NotFound, "there is no setting %q", args.Key).
				WithHint("%s", nearest.Hint(args.Key, slices.Sorted(maps.Keys(keys)), "the action list shows them all"))
		}
		if err := administer(live, args, keys); err != nil {
			return tool.Result{}, err
		}
		if args.Key == "" {
			return tool.Result{Data: live.Player()}, nil
		}
		return tool.Result{Data: map[string]any{"key": args.Key, "value": flatten(live.Player())[args.Key]}}, nil
	})
}

func administer(live *settings.Live, args adminArgs, keys map[string]any) error {
	patch := configfile.Patch{}
	switch {
	case args.Action == "get" || args.Action == "list":
		return nil
	case args.Key == "":
		for key := range keys {
			outer, _, _ := strings.Cut(key, ".")
			patch[outer] = nil
		}
		return live.Patch(patch)
	case args.Action == "set" && args.Value == nil:
		return fault.New(fault.BadArgument, "set needs a value").WithHint("for null, use unset")
	case args.Action != "set":
		args.Value = json.RawMessage("null")
	}
	if err := setPath(patch, args.Key, args.Value); err != nil {
		return err
	}
	return live.Patch(patch)
}

// flatten returns every setting and group of settings by its dotted key.
func flatten(p *settings.Player) map[string]any {
	var root map[string]any
	encoded, _ := json.Marshal(p) // plain values, which encode and decode
	_ = json.Unmarshal(encoded, &root)
	keys := map[string]any{}
	var walk func(prefix string, object map[string]any)
	walk = func(prefix string, object map[string]any) {
		for name, value := range object {
			keys[prefix+name] = value
			inner, _ := value.(map[string]any)
			walk(prefix+name+".", inner)
		}
	}
	walk("", root)
	return keys
}
