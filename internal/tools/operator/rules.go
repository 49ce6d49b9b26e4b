package operator

import (
	"fmt"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/command/syntax"
	"github.com/golem/golem/internal/mind/policy"
	"github.com/golem/golem/internal/nearest"
)

// toolNames is all that may follow "tools" in a node.
var toolNames = []string{
	"command", executeCommand, getPlayerState, "set_block", "get_block_data", "merge_block_data", "summon_entity", getEntityData,
	"merge_entity_data", "kill_entity", "ban_player", "kick_player", "unban_player", "search_web", "fetch_url", "call_model",
	runWorkflow, "get_item_texture", "mc_admin_config",
}

var joints = strings.NewReplacer("-", "", "_", "")

// Canonical is the [policy.Canonical] of the operator's tools. It reads a command's name in a rule as it
// is read in a command, and doubts a rule that names nothing, since a misspelt deny denies nothing.
func Canonical(rule policy.Node) (resolved policy.Node, doubt string) {
	resolved = slices.Clone(rule)
	ofCommand := len(rule) > 2 && strings.EqualFold(rule[1], "command")
	// After a wildcard too, as in **.tp, a segment may be a command's name.
	for i := 1; i < len(rule); i++ {
		if i == 2 && (ofCommand || rule[1] == "*") || i <= 2 && rule[i-1] == "**" {
			resolved[i] = syntax.Name(rule[i])
		}
	}
	for i, segment := range resolved {
		var known []string
		switch {
		case strings.HasPrefix(segment, "*"):
			return resolved, ""
		case i == 0:
			known = []string{"tools"}
		case i == 1:
			known = toolNames
		case !ofCommand:
			return resolved, ""
		default:
			known = syntax.Next(resolved[2:i])
		}
		if slices.ContainsFunc(known, func(name string) bool { return name[0] == '{' || strings.EqualFold(name, segment) }) {
			continue
		}
		switch {
		case i == 2 && !slices.ContainsFunc(known, func(name string) bool { return joints.Replace(name) == joints.Replace(segment) }):
			return resolved, "" // A plugin may have it.
		case len(known) == 0:
			return resolved, fmt.Sprintf("never applies: nothing lies below %s", rule[:i])
		}
		return resolved, fmt.Sprintf("never applies: there is no %.64s; %s", rule[:i+1], nearest.Hint(segment, known, "write one of "+strings.Join(known, ", ")))
	}
	return resolved, ""
}
