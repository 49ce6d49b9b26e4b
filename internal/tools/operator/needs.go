package operator

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/command/syntax"
	"github.com/golem/golem/internal/mind/policy"
	"github.com/golem/golem/internal/mind/tool"
)

const (
	runWorkflow   = "run_workflow"
	getEntityData = "get_entity_data"
)

// standIns pairs a command with what does the same job. A deny or a confirm of the second holds for the first.
var standIns = []struct{ command, node string }{
	{"setblock", "set_block"},
	{"data.get.block", "get_block_data"},
	{"data.merge.block", "merge_block_data"},
	{"summon", "summon_entity"},
	{"execute.summon", "summon_entity"},
	{"execute.summon", "command.summon.<entity>"},
	{"data.get.entity", getEntityData},
	{"data.get.entity", getPlayerState},
	{"data.merge.entity", "merge_entity_data"},
	{"kill", "kill_entity"},
	{"ban", "ban_player." + noTemplate},
	{"kick", "kick_player." + noTemplate},
	{"pardon", "unban_player"},
}

func toolNode(path string) policy.Node { return strings.Split("tools."+path, ".") }

// Action tells the policy what a call to any of the operator's tools would do.
func (g *Game) Action(call *tool.Call) (policy.Action, error) {
	name := call.Tool.Name
	own := policy.Need{Subject: name, Nodes: []policy.Node{toolNode(name)}}
	write, sendsCommand := g.orders[name]
	if !sendsCommand {
		if name == runWorkflow {
			var args struct{ ID string }
			if err := json.Unmarshal(call.Arguments, &args); err != nil {
				return policy.Action{}, fault.New(fault.BadArgument, "%s: %w", name, err)
			}
			own.Nodes[0] = toolNode(name + "." + strings.TrimSpace(args.ID))
		}
		return policy.Action{Summary: name + " " + string(call.Arguments), Needs: []policy.Need{own}}, nil
	}
	o, err := write(call)
	if err != nil {
		return policy.Action{}, err
	}
	if name == executeCommand {
		return CommandAction(o.command)
	}
	if o.variant != "" {
		own.Nodes[0] = append(own.Nodes[0], o.variant)
	}
	// The tool's allow covers its own command, but none that is hidden in it.
	parts := syntax.Unfold(o.command)
	needs := []policy.Need{own, commandNeed(parts[0])}
	needs[1].Implied = true
	if name == getEntityData {
		needs = append(needs, standInNeeds(parts[0])...)
	}
	return policy.Action{Summary: o.line(), Needs: append(needs, commandNeeds(parts[1:])...)}, nil
}

// executeNeed lets a deny or a confirm of execute_command hold for every command.
var executeNeed = policy.Need{Subject: executeCommand, Nodes: []policy.Node{toolNode(executeCommand)}, Implied: true}

// CommandAction is the action of giving a command to execute_command.
func CommandAction(command string) (policy.Action, error) {
	command = strings.TrimSpace(command)
	if err := (order{command: command}).check(); err != nil {
		return policy.Action{}, err
	}
	return policy.Action{Summary: command, Needs: append(commandNeeds(syntax.Unfold(command)), executeNeed)}, nil
}

func commandNeeds(parts []syntax.Part) (needs []policy.Need) {
	for _, part := range parts {
		needs = append(append(needs, commandNeed(part)), standInNeeds(part)...)
	}
	return needs
}

func commandNeed(part syntax.Part) policy.Need {
	need := policy.Need{Subject: part.Text, Grant: toolNode(executeCommand), Vague: part.Vague}
	for _, path := range part.Paths {
		need.Nodes = append(need.Nodes, append(toolNode("command"), path...))
	}
	return need
}

// noPlayer is a selector whose first option is a type other than player.
var noPlayer = regexp.MustCompile(`^@[en]\[type=(?:minecraft:)?([a-z_]+)[],]`)

func standInNeeds(part syntax.Part) (needs []policy.Need) {
	for _, s := range standIns {
		command := strings.Split(s.command, ".")
		if !slices.ContainsFunc(part.Paths, func(path []string) bool {
			shared := min(len(path), len(command))
			return (part.Vague || shared == len(command)) && slices.Equal(path[:shared], command[:shared])
		}) {
			continue
		}
		if kind := noPlayer.FindStringSubmatch(part.Target); s.node == getPlayerState && kind != nil && kind[1] != "player" {
			continue
		}
		needs = append(needs, policy.Need{Subject: part.Text, Nodes: []policy.Node{toolNode(s.node)}, Implied: true})
	}
	return needs
}
