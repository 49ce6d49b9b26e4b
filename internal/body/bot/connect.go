package bot

import (
	"cmp"
	"context"
	"regexp"
	"time"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/proto"
)

// TickLength is one tick of real time.
const TickLength = time.Second / TicksPerSecond

var validName = regexp.MustCompile(`^\w{1,16}$`)

// CheckName returns an error for a name that no server would accept.
func CheckName(name string) error {
	if !validName.MatchString(name) {
		return fault.New(fault.BadArgument, "%.40q is not a player name", name).WithHint("use 1 to 16 letters, digits or underscores")
	}
	return nil
}

// checkName leaves a saved account's name to the server, since some allow more than Mojang does.
func (c Config) checkName() error {
	if c.UUID != uuid.Nil {
		return nil
	}
	return CheckName(cmp.Or(c.Name, DefaultName))
}

// Connect joins the server at an address as a user would type it, and returns once the player stands in
// the world. The caller goes on to Run the bot. An empty version is detected from the server's status.
// Transfers on the way are followed, except with a Tap, which is for one connection.
func Connect(ctx context.Context, dialer proto.Dialer, address, version string, config Config) (*Bot, error) {
	if err := config.checkName(); err != nil {
		return nil, err
	}
	for followed := 0; ; followed++ {
		b, err := dial(ctx, dialer, address, version, config)
		if err != nil {
			return nil, err
		}
		if err = b.Join(ctx); err == nil {
			return b, nil
		}
		if config.Transfer = Transferred(err); config.Transfer == nil || followed == maxTransfers || config.Tap != nil {
			return nil, err
		}
	}
}

func dial(ctx context.Context, dialer proto.Dialer, address, version string, config Config) (*Bot, error) {
	if t := config.Transfer; t != nil {
		stream, located, err := t.follow(ctx, dialer)
		if err != nil {
			return nil, err
		}
		return New(stream, t.game, located, config), nil
	}
	located, err := dialer.Locate(ctx, address)
	if err != nil {
		return nil, err
	}
	game, err := dialer.Detect(ctx, located, version)
	if err != nil {
		return nil, err
	}
	stream, err := dialer.Dial(ctx, located)
	if err != nil {
		return nil, err
	}
	return New(stream, game, located, config), nil
}

// Join steps the bot in real time until the player stands in the world. If ctx ends first, so does the bot.
func (b *Bot) Join(ctx context.Context) error {
	ticker := time.NewTicker(TickLength)
	defer ticker.Stop()
	for stage := LoggingIn; stage < Playing; b.Do(func() { stage = b.stage }) {
		select {
		case <-ticker.C:
			b.Step()
		case <-b.session.Stream().Ready(): // a login is several round trips, which need not take a tick each
			b.Do(b.receive)
		case <-ctx.Done():
			b.Do(func() {
				b.end(fault.New(fault.From(ctx.Err()).Code, "gave up on %s during %s (%w): %s", b.address, b.stage, ctx.Err(), b.awaited()).
					WithHint("try again; if it stops at the same stage, check the server's log"))
				b.abandonTasks()
			})
		}
	}
	return b.Err()
}

// Run steps the bot in real time until the connection ends, and returns why it did. When ctx ends the
// bot leaves the server. Ticks that a busy machine misses are dropped: catching up looks like cheating.
func (b *Bot) Run(ctx context.Context) error {
	timer := time.NewTimer(untilBeat(TickLength))
	defer timer.Stop()
	for {
		select {
		case <-timer.C:
			b.Step()
			timer.Reset(untilBeat(b.tickLength()))
		case <-ctx.Done():
			b.Close()
			<-b.session.Stream().Done()
			return ctx.Err()
		case <-b.done:
			b.Do(b.abandonTasks)
			return b.err
		}
	}
}

// untilBeat returns the time to the next tick. All bots keep the same beat, since waking a process costs
// more than an idle tick does.
func untilBeat(length time.Duration) time.Duration {
	return length - (time.Since(firstBeat)%length+length)%length
}

var firstBeat = time.Now()

// tickLength follows a server that has been slowed, as the official client does, and never one that has
// been sped up or frozen.
func (b *Bot) tickLength() time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	if rate := b.Clock.Rate; rate.PerSecond > 0 && !rate.Frozen {
		return max(TickLength, time.Duration(float64(time.Second)/float64(max(rate.PerSecond, 1))))
	}
	return TickLength
}
