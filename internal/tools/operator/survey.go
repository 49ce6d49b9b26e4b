package operator

import (
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/command/syntax"
	"github.com/golem/golem/internal/mind/policy"
)

// Depends is a [Survey]'s verdict where rules tell some uses of a tool or a command from others.
const Depends policy.Verdict = "depends"

// Survey is all that a chat may do, as names under each verdict.
type Survey struct {
	// Policy is the entry of the file that was used.
	Policy   string                      `json:"policy"`
	Tools    map[policy.Verdict][]string `json:"tools"`
	Commands map[policy.Verdict][]string `json:"commands"`
	// OtherCommands is the verdict on a plugin's command that no rule names.
	OtherCommands policy.Verdict `json:"otherCommands"`
}

// SurveyOf judges each tool and each of the game's commands, apart from any command that one may hold.
// The commands stand for execute_command.
func SurveyOf(store *policy.Store, chat string) Survey {
	// needs gives what all uses need, the call's own node first; or, if vague, what any might.
	judge := func(name string, needs func(name string, vague bool) []policy.Need) policy.Verdict {
		least := needs(name, false)
		mildest := store.Decide(chat, policy.Action{Needs: least})
		if mildest.Verdict != store.Decide(chat, policy.Action{Needs: needs(name, true)}).Verdict ||
			mildest.Verdict == policy.Deny && mildest.ByDefault() && store.AllowsBelow(chat, least[0].Nodes[0]) {
			return Depends
		}
		return mildest.Verdict
	}
	const unnamed = "?"
	other := store.Decide(chat, policy.Action{Needs: anyCommand(unnamed, false)})
	s := Survey{Policy: other.Policy, Tools: map[policy.Verdict][]string{}, Commands: map[policy.Verdict][]string{}, OtherCommands: other.Verdict}
	for _, name := range toolNames {
		if name != "command" && name != executeCommand {
			verdict := judge(name, anyCall)
			s.Tools[verdict] = append(s.Tools[verdict], name)
		}
	}
	for _, name := range slices.Sorted(slices.Values(syntax.Next(nil))) {
		verdict := judge(name, anyCommand)
		s.Commands[verdict] = append(s.Commands[verdict], name)
	}
	return s
}

func anyCommand(name string, vague bool) []policy.Need {
	return append(commandNeeds([]syntax.Part{{Paths: [][]string{{name}}, Vague: vague}}), executeNeed)
}

func anyCall(name string, vague bool) []policy.Need {
	needs := []policy.Need{{Nodes: []policy.Node{toolNode(name)}, Vague: vague}}
	for _, s := range standIns {
		if tool, _, _ := strings.Cut(s.node, "."); tool == name {
			part := syntax.Part{Paths: [][]string{strings.Split(s.command, ".")}, Vague: vague}
			sent := commandNeed(part)
			if sent.Implied = true; vague && name == getEntityData {
				needs = append(needs, standInNeeds(part)...)
			}
			return append(needs, sent)
		}
	}
	return needs
}
