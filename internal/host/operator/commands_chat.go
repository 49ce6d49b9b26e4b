package operator

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/operator/chats"
)

// inherit clears an override.
const inherit = "inherit"

func (o *Operator) chat(who Speaker, args []string) error {
	chat := o.chats.Current(who.Name)
	finish, err := o.begin(o.life, chat, Request{Prompt: args[0], Source: who.Name})
	if err != nil {
		return err
	}
	o.reply(who, "Working in %s.%s", chat.ID, publicWarning(who, chat))
	o.beside(who, finish)
	return nil
}

func publicWarning(who Speaker, chat *chats.Chat) string {
	if !who.Public || chat.ID == chats.Global {
		return ""
	}
	return " The chat is private, but everyone could read your line."
}

// beside finishes a run without holding up the door. Its failure is for whoever asked.
func (o *Operator) beside(who Speaker, finish func() (string, error)) {
	o.background.Go(func() {
		if _, err := finish(); err != nil {
			o.complain(only(who.Name), err)
		}
	})
}

func (o *Operator) cancel(who Speaker, _ []string) error {
	id := o.chats.Current(who.Name).ID
	o.mu.Lock()
	stop := o.running[id]
	o.mu.Unlock()
	if stop == nil {
		return fault.New(fault.NotFound, "nothing is running in %s", id)
	}
	o.reply(who, "Cancelling the run in %s.", id)
	stop(fault.New(fault.Cancelled, "%s cancelled the run in %s", who.Name, id))
	return nil
}

func (o *Operator) compactChat(who Speaker, _ []string) error {
	chat := o.chats.Current(who.Name)
	r, err := o.newRun(chat.ID, who.Name, chat.Overrides())
	if err != nil {
		return err
	}
	ctx, release, err := o.claim(o.life, chat)
	if err != nil {
		return err
	}
	o.beside(who, func() (string, error) {
		report, err := r.compact(ctx, chat)
		if err = cmp.Or(causeOf(ctx, err), o.chats.Save()); err == nil {
			defer o.reply(who, "%s", report)
		}
		release()
		return report, err
	})
	return nil
}

func (o *Operator) reset(who Speaker, _ []string) error {
	chat := o.chats.Current(who.Name)
	_, release, err := o.claim(o.life, chat)
	if err != nil {
		return err
	}
	err = cmp.Or(chat.Replace(nil), o.chats.Save())
	if release(); err == nil {
		o.reply(who, "The context of %s is empty now.", chat.ID)
	}
	return err
}

func (o *Operator) aliases(who Speaker) []string { return o.chats.Aliases(who.Name) }

func (o *Operator) listChats(who Speaker, _ []string) error {
	aliases := o.aliases(who)
	for i, alias := range aliases {
		if chats.ID(who.Name, alias) == o.chats.Current(who.Name).ID {
			aliases[i] += " (current)"
		}
	}
	o.reply(who, "Your chats: %s", strings.Join(aliases, ", "))
	return nil
}

func (o *Operator) newChat(who Speaker, args []string) error {
	alias := ownAlias(who, args[0])
	if alias == "list" || alias == "new" {
		return fault.New(fault.BadArgument, "%s is a word of chatswitch itself", alias).WithHint("choose another name")
	}
	chat, err := o.chats.Create(who.Name, alias)
	if err == nil {
		o.reply(who, "Made the private chat %s, and switched to it.", chat.ID)
	}
	return err
}

func (o *Operator) switchChat(who Speaker, args []string) error {
	chat, err := o.chats.Switch(who.Name, ownAlias(who, args[0]))
	if err == nil {
		o.reply(who, "Switched to %s.", chat.ID)
	}
	return err
}

// ownAlias also takes a chat's full id. That of another player's chat is no alias, so it is never found.
func ownAlias(who Speaker, name string) string {
	return strings.TrimPrefix(strings.ToLower(name), chats.ID(who.Name, ""))
}

func (*Operator) overrideNames(Speaker) []string {
	return []string{"model", "systemPrompt", "userPrompt"}
}

func (o *Operator) overrideValues(Speaker) []string {
	values := []string{inherit}
	if catalog, err := o.catalog(); err == nil {
		for _, m := range catalog.Models {
			values = append(values, m.Key)
		}
	}
	return values
}

func (o *Operator) configureChat(who Speaker, args []string) error {
	chat, err := o.chats.Find(chats.ID(who.Name, ownAlias(who, args[0])))
	if err != nil {
		return err
	}
	value, outcome := &args[2], "is set"
	if strings.EqualFold(*value, inherit) {
		value, outcome = nil, "is inherited"
	}
	var change func(*chats.Overrides)
	switch strings.ToLower(args[1]) {
	case "model":
		if value != nil {
			model, err := o.findModel(*value)
			if err != nil {
				return err
			}
			value, outcome = &model.Key, fmt.Sprint("is ", model.Key)
		}
		change = func(own *chats.Overrides) { own.Model = value }
	case "systemprompt":
		change = func(own *chats.Overrides) { own.SystemPrompt = value }
	case "userprompt":
		change = func(own *chats.Overrides) { own.UserPrompt = value }
	default:
		return fault.New(fault.BadArgument, "a chat has no setting %.32q", args[1]).WithHint("use %s", strings.Join(o.overrideNames(who), ", "))
	}
	if err = chat.Configure(change); err == nil {
		o.reply(who, "The %s of %s %s.%s", args[1], chat.ID, outcome, publicWarning(who, chat))
	}
	return err
}
