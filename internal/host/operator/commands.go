package operator

import (
	"slices"
	"strings"
	"unicode"

	"github.com/golem/golem/internal/excerpt"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/nearest"
)

// maxLine bounds a subcommand, in bytes. The game's own limit on a command is 32,767 characters.
const maxLine = 2000

// Speaker is a player whose identity a door has established.
type Speaker struct {
	Name string
	// Level is the player's in ops.json.
	Level int
	// Public says that everyone could read what was typed.
	Public bool
}

// subcommand is one form of /agent.
type subcommand struct {
	// usage has literal words, then <required> and [optional] arguments. The last takes the rest of the line
	// if it ends in dots.
	usage string
	run   func(o *Operator, who Speaker, args []string) error
	// choices lists what each argument may be, for completion.
	choices []func(o *Operator, who Speaker) []string
}

// subcommands is in the order of matching, so a form comes before any that is more general.
var subcommands = []subcommand{
	form("chat <message...>", (*Operator).chat),
	form("cancel", (*Operator).cancel),
	form("compact", (*Operator).compactChat),
	form("reset", (*Operator).reset),
	form("chatswitch list", (*Operator).listChats),
	form("chatswitch new <id>", (*Operator).newChat),
	form("chatswitch <id|global>", (*Operator).switchChat, (*Operator).aliases),
	form("chatconfig <chat> <model|systemPrompt|userPrompt> <value|inherit...>", (*Operator).configureChat,
		(*Operator).aliases, (*Operator).overrideNames, (*Operator).overrideValues),
	form("perm reload", (*Operator).reloadPermissions),
	form("workflow list", (*Operator).listWorkflows),
	form("workflow reload", (*Operator).reloadWorkflows),
	form("workflow run <id> [input...]", (*Operator).runWorkflowByHand, (*Operator).workflowIDs),
	form("workflow last <id>", (*Operator).showLastResult, (*Operator).workflowIDs),
	form("workflow cancel <id>", (*Operator).cancelWorkflow, (*Operator).workflowIDs),
	form("approve [id]", (*Operator).approve, (*Operator).approvalIDs),
	form("reject <id>", (*Operator).reject, (*Operator).approvalIDs),
}

func form(usage string, run func(*Operator, Speaker, []string) error, choices ...func(*Operator, Speaker) []string) subcommand {
	return subcommand{usage, run, choices}
}

func isLiteral(part string) bool { return !strings.ContainsAny(part[:1], "<[") }

func cutWord(line string) (word, rest string) {
	line = strings.TrimSpace(line)
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		return line[:i], strings.TrimSpace(line[i:])
	}
	return line, ""
}

// match reports whether a line has the form's literal words, and then whether its arguments are complete.
func (s subcommand) match(line string) (args []string, named, complete bool) {
	complete = true
	for part := range strings.FieldsSeq(s.usage) {
		word, rest := cutWord(line)
		if strings.Contains(part, "...") {
			word, rest = strings.TrimSpace(line), ""
		}
		if line = rest; !isLiteral(part) {
			args = append(args, word)
			complete = complete && (word != "" || part[0] == '[')
		} else if !strings.EqualFold(word, part) {
			return nil, false, false
		}
	}
	return args, true, complete && line == ""
}

// Allows reports whether a player of an op level may use the subcommands.
func (o *Operator) Allows(level int) bool { return level >= o.settings.CommandPermissionLevel }

// Command carries out what a player typed after /agent, and answers in the game. Every door ends here. It
// returns once the command is accepted or refused: a model's run goes on beside it.
func (o *Operator) Command(who Speaker, line string) {
	err := o.dispatch(who, line)
	o.note("agent", who.Name, excerpt.Runes(line, maxLine), err)
	if err != nil {
		o.complain(only(who.Name), err)
	}
}

func (o *Operator) dispatch(who Speaker, line string) error {
	switch {
	case !o.Allows(who.Level):
		return fault.New(fault.Denied, "only operators of level %d or more may command the agent", o.settings.CommandPermissionLevel)
	case len(line) > maxLine:
		return fault.New(fault.BadArgument, "a command may have %d bytes", maxLine)
	}
	for _, s := range subcommands {
		if args, named, complete := s.match(line); complete {
			return s.run(o, who, args)
		} else if named {
			break
		}
	}
	word, _ := cutWord(strings.ToLower(line))
	switch forms := usages(word); {
	case word == "" || word == "help":
		o.reply(who, "%s", strings.Join(usages(""), "\n"))
		return nil
	case word == "model":
		return fault.New(fault.BadArgument, "model is no longer a subcommand").WithHint("use chatconfig <chat> model <key>")
	case forms != nil:
		return fault.New(fault.BadArgument, "usage: %s", strings.Join(forms, " | "))
	}
	// The word may be a slip, or just the first of a request.
	return fault.New(fault.BadArgument, "there is no subcommand %.32q", word).
		WithHint("to ask the model, begin with chat; %s", nearest.Hint(word, o.Complete(who, ""), "help lists the others"))
}

// usages lists the forms that begin with a word, or all of them.
func usages(word string) (forms []string) {
	for _, s := range subcommands {
		if first, _ := cutWord(s.usage); word == "" || word == first {
			forms = append(forms, strings.ReplaceAll(s.usage, "...", ""))
		}
	}
	return forms
}

// Complete returns the words that could stand in place of a line's last, which is empty after a space.
func (o *Operator) Complete(who Speaker, line string) (words []string) {
	if !o.Allows(who.Level) || len(line) > maxLine {
		return nil
	}
	start := strings.LastIndexByte(line, ' ') + 1
	typed := strings.Fields(line[:start])
	for _, s := range subcommands {
		for _, word := range s.next(o, who, typed) {
			if strings.HasPrefix(strings.ToLower(word), strings.ToLower(line[start:])) && !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
	}
	return words
}

// next lists what the form allows after some whole words.
func (s subcommand) next(o *Operator, who Speaker, typed []string) []string {
	argument := 0
	for i, part := range strings.Fields(s.usage) {
		switch {
		case i == len(typed) && isLiteral(part):
			return []string{part}
		case i == len(typed) && argument < len(s.choices):
			return s.choices[argument](o, who)
		case i == len(typed), isLiteral(part) && !strings.EqualFold(part, typed[i]):
			return nil
		case !isLiteral(part):
			argument++
		}
	}
	return nil
}
