package operator

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/server/console"
)

const (
	// chatPrefix addresses a line of public chat to the operator.
	chatPrefix = "!agent"

	firstRetry = time.Second
	lastRetry  = 30 * time.Second
	// whisperBacklog is how many whispers may wait. The bot's tick cannot, so further ones are dropped.
	whisperBacklog = 64
)

// Addressed returns what follows !agent in a line of chat, if it begins so.
func Addressed(text string) (line string, ok bool) {
	word, rest := cutWord(text)
	return rest, strings.EqualFold(word, chatPrefix)
}

// Prefix is what to tell players to type before a subcommand. Behind the gateway the log proves no names.
func (o *Operator) Prefix() string {
	if o.settings.Gateway.Listen != "" && !o.config.Scratch {
		return "/agent"
	}
	return chatPrefix
}

// Identify returns the speaker whom the server, or a gateway, knows by an id.
func (o *Operator) Identify(id uuid.UUID, name string) (Speaker, error) {
	level, err := o.console.OpLevel(id)
	return Speaker{Name: name, Level: level}, err
}

// hearChat is the door of public chat, which is read from the server's log.
func (o *Operator) hearChat(chat console.Chat) {
	line, addressed := Addressed(chat.Text)
	who := Speaker{Name: chat.Name, Level: chat.Level, Public: true}
	switch {
	case !addressed:
	case o.config.Scratch:
		// The rest is for the process that holds the home.
		if word, id := cutWord(strings.ToLower(line)); chat.Doubt == nil && (word == "approve" || word == "reject") && o.mayAnswer(who, id) {
			o.Command(who, line)
		}
	case chat.Doubt != nil:
		o.note("agent", chat.Name, line, chat.Doubt)
		o.complain(only(chat.Name), chat.Doubt)
	default:
		o.Command(who, line)
	}
}

func (o *Operator) followLog(ctx context.Context) error {
	o.setDoor(logDoor, nil)
	return o.console.Follow(ctx, o.hearChat)
}

// hearWhisper is the private door. The prefix is not needed there, but people will type it.
func (o *Operator) hearWhisper(e state.Event) {
	line := e.Text
	if word, rest := cutWord(line); strings.EqualFold(strings.TrimLeft(word, "!/"), "agent") {
		line = rest
	}
	if who, err := o.Identify(e.Sender, e.Name); err != nil {
		o.config.Log.Warn("a whisper was not heard", "error", fault.From(err).Line())
	} else {
		o.Command(who, line)
	}
}

// attend keeps a bot on the server, and hears its whispers until it leaves.
func (o *Operator) attend(ctx context.Context) error {
	b, leave, err := o.config.Join(ctx, o.settings.Address, o.settings.Account)
	if err != nil {
		return err
	}
	defer leave()
	whispers := make(chan state.Event, whisperBacklog)
	b.Do(func() { b.Watch(func() { collectWhispers(b, whispers) }) })
	o.setDoor(botDoor, nil)
	for {
		select {
		case e := <-whispers:
			o.hearWhisper(e)
		case <-b.Done():
			return b.Err()
		case <-ctx.Done():
			return nil
		}
	}
}

func collectWhispers(b *bot.Bot, whispers chan<- state.Event) {
	for _, e := range b.Events() {
		if e.Kind == state.Whisper && e.Name != "" {
			select {
			case whispers <- e:
			default:
			}
		}
	}
}

func (o *Operator) startDoor(name string, door func(context.Context) error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.doors[name] = checkOf(fault.New(starting, "not open yet"))
	o.background.Go(func() { o.keepOpen(name, door) })
}

// keepOpen runs a door again whenever it fails, as it does while the server restarts.
func (o *Operator) keepOpen(name string, door func(context.Context) error) {
	for wait := firstRetry; ; wait = min(2*wait, lastRetry) {
		opened := time.Now()
		err := door(o.life)
		if o.life.Err() != nil {
			return
		}
		if o.setDoor(name, err); bot.Unwelcome(err) {
			return
		}
		if time.Since(opened) > lastRetry {
			wait = firstRetry
		}
		select {
		case <-time.After(wait):
		case <-o.life.Done():
			return
		}
	}
}
