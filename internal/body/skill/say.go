package skill

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

const (
	// MaxLines is the most that one message may be split into. After the first five, each takes a second.
	MaxLines = 60
	// maxMessage, in bytes, is refused before any work is done on it.
	maxMessage = 64 << 10
	// quote goes before a line that starts with a slash, which a server would run as a command.
	quote = "> "
	// replyTicks is how long to wait for an echo or for a command's answer, and quietTicks for more of it.
	replyTicks, quietTicks = bot.TicksPerSecond, 3
)

// Said is a message that was sent.
type Said struct {
	Lines []string `json:"lines"`
	// Echoed says that the server showed the last line in chat. One that mutes the player does not.
	Echoed bool `json:"echoed"`
}

// Say sends a message of any length to public chat, as Lines splits it, at a pace that no server takes
// for spam. It leaves the body alone, so it can run Beside a job.
func Say(t *bot.Task, message string) (Said, error) {
	var said Said
	lines, err := Lines(message)
	if err != nil {
		return said, err
	}
	for _, line := range lines {
		if err := sendPaced(t, &proto.SendChat{Message: line}); err != nil {
			return said, err
		}
		said.Lines = append(said.Lines, line)
	}
	since, last := t.Log.Last(), lines[len(lines)-1]
	var refusal error
	_, err = t.Until(replyTicks, func() bool {
		said.Echoed = slices.ContainsFunc(t.Log.Since(since), func(e state.Event) bool {
			return (e.Kind == state.Echo || e.Kind == state.System) && strings.HasSuffix(e.Text, last)
		})
		refusal = signatureRefused(t)
		return said.Echoed || refusal != nil
	})
	// Some servers claim to want signatures only to spare their players a warning, so the claim alone stops nothing.
	if !said.Echoed && t.Server.EnforcesSecureChat && t.Unsigned() != nil {
		refusal = cannotSign(t)
	}
	return said, cmp.Or(err, refusal)
}

// signatureRefused is an error if in this tick the server has turned down a message for its signature.
func signatureRefused(t *bot.Task) error {
	for _, packet := range t.Received() {
		p, ok := packet.(*proto.Chat)
		if !ok || p.Kind != proto.ChatSystem || !strings.HasPrefix(p.Content.Translate, "chat.disabled.") {
			continue
		}
		if t.Unsigned() != nil {
			return cannotSign(t)
		}
		return fault.New(Refused, "the server did not accept the signature: %.200q", t.Plain(p.Content)).WithHint("if it happens again, disconnect and connect")
	}
	return nil
}

func cannotSign(t *bot.Task) error {
	return fault.New(Refused, "this server takes only signed chat, and %s", t.Unsigned().Error()).
		WithHint("join with a Microsoft account, or have enforce-secure-profile set to false in its server.properties")
}

// Lines splits a message at its line breaks and at the chat limit, between words where it can. It takes
// out the characters for which a server kicks, and quotes a line that would run as a command.
func Lines(message string) ([]string, error) {
	tooLong := fault.New(fault.BadArgument, "the message would take more than %d lines of chat", MaxLines).WithHint("say it more briefly")
	if len(message) > maxMessage {
		return nil, tooLong
	}
	var lines []string
	for paragraph := range strings.Lines(strings.ToValidUTF8(message, "")) {
		for rest := clean(paragraph); rest != ""; {
			if rest[0] == '/' {
				rest = quote + rest
			}
			var line string
			line, rest = cutLine(rest)
			lines = append(lines, line)
		}
	}
	switch {
	case len(lines) == 0:
		return nil, fault.New(fault.BadArgument, "the message has nothing to say").WithHint("give some text")
	case len(lines) > MaxLines:
		return nil, tooLong
	}
	return lines, nil
}

func clean(paragraph string) string {
	return strings.Join(strings.FieldsFunc(text.StripCodes(paragraph), func(r rune) bool { return unicode.IsSpace(r) || illegal(r) }), " ")
}

func illegal(r rune) bool { return unicode.IsControl(r) || r == '§' }

// cutLine takes off as much as one message can hold. The limit counts UTF-16 units.
func cutLine(s string) (line, rest string) {
	units := 0
	for i, r := range s {
		if units += utf16.RuneLen(r); units > proto.MaxChat {
			if space := strings.LastIndexByte(s[:i+1], ' '); space > len(quote) {
				return s[:space], s[space+1:]
			}
			return s[:i], strings.TrimPrefix(s[i:], " ")
		}
	}
	return s, ""
}

// Command runs one command, given with or without its slash, and returns the lines that the server sent
// next. The protocol does not mark which of them answer it, and some commands have no answer.
func Command(t *bot.Task, command string) (replies []string, err error) {
	command = strings.TrimPrefix(strings.TrimSpace(command), "/")
	if command == "" || strings.ContainsFunc(command, illegal) {
		return nil, fault.New(fault.BadArgument, "a command must be one line of text, without control characters or §").WithHint("send one command at a time")
	}
	if err := sendPaced(t, &proto.SendCommand{Command: command}); err != nil {
		if unfit, ok := errors.AsType[*proto.PacketError](err); ok {
			return nil, fault.New(fault.BadArgument, "the command cannot be sent: %w", unfit.Err).WithHint("shorten it; many versions take only %d characters", proto.MaxChat-1)
		}
		return nil, err
	}
	since, start := t.Log.Last(), t.Now()
	for until := start + replyTicks; t.Now() < min(until, start+answerTicks) && err == nil; {
		err = cmp.Or(t.Tick(), signatureRefused(t))
		for _, e := range t.Log.Since(since) {
			if since = e.Seq; e.Kind == state.System || e.Kind == state.Echo {
				replies, until = append(replies, e.Text), t.Now()+quietTicks
			}
		}
	}
	return replies, err
}

// sendPaced waits for its turn among all of the bot's messages and commands.
func sendPaced(t *bot.Task, p proto.Packet) error {
	const patience = 3 * MaxLines * bot.TicksPerSecond
	may, err := t.Until(patience, func() bool { return t.MayChat() && !t.AwaitsChatKey() && t.Stage() == bot.Playing })
	switch {
	case err != nil:
		return err
	case !may:
		return fault.New(fault.Timeout, "chat could not be sent for %s without the risk of a kick for spam", bot.Seconds(patience)).WithHint("say less, or wait for the server to stop lagging")
	}
	return t.Send(p)
}
