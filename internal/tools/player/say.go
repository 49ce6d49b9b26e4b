package player

import (
	"fmt"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
)

var sayAction = newAction(tool.Spec{Name: "mc_say", Description: "Speak in public chat. It never runs a command, and a job goes on meanwhile."}, say)

type sayArgs struct {
	Message string `json:"message"`
}

func say(_ *Body, args sayArgs) (deed, error) {
	return besideJob(func(t *bot.Task) (tool.Result, error) {
		said, err := skill.Say(t, args.Message)
		result := tool.Result{Text: "Said.", Data: map[string]any{"lines": len(said.Lines), "echoed": said.Echoed}}
		if !said.Echoed {
			result.Text = "Sent, but the server did not show it in chat: you may be muted. mc_events may say why."
		}
		return result, err
	})
}

var commandAction = newAction(tool.Spec{
	Name: "mc_command", Destructive: true, Description: "Run a whitelisted server command, as a last resort. Most need op.",
}, command)

type commandArgs struct {
	Command string `json:"command" min:"1"`
}

func command(b *Body, args commandArgs) (deed, error) {
	if name, allowed := b.Settings().Commands.Allows(args.Command); !allowed {
		return refuse(fault.New(fault.Denied, "the command %.40q is not on the whitelist", name).
			WithHint("mc_capabilities lists those that are; only the user can add one, to commandWhitelist in config.json"))
	}
	return besideJob(func(t *bot.Task) (tool.Result, error) {
		replies, err := skill.Command(t, args.Command)
		if err != nil {
			return tool.Result{}, err
		}
		text := "Sent. Only the server's reply says whether it worked."
		if len(replies) == 0 {
			text = "Sent, and the server gave no reply."
		}
		if t.Self.OpLevel == 0 {
			text += fmt.Sprintf(" %s is not an op here.", t.Self.Name)
		}
		return tool.Result{Text: text, Data: map[string]any{"replies": append([]string{}, replies...)}, Untrusted: len(replies) > 0}, nil
	})
}
