// Package bot is one player on a server: a connection, what is known through it, and a body that
// moves as the official client's does.
//
// A bot advances only by Step, which is one tick: it takes in what has arrived, runs its work, moves
// the body and reports the move. Run steps it in real time, and a lockstep driver as fast as it can.
// Work is straight-line code on a Task, which lets a tick pass by calling Tick.
//
// Step, Join, Run, Do, Close, Done, Err and Settle are for any goroutine outside the bot. Everything else,
// the fields included, belongs inside Work, Do or a watcher, where calling those would deadlock.
package bot

import (
	"cmp"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/proto"
)

// DefaultName is the player's name when none is given.
const DefaultName = "Golem"

// Config is how a bot joins. The zero value works.
type Config struct {
	// Name is the player's. Empty means DefaultName.
	Name string
	// UUID is that of a saved account. Without one it follows from the name, which must pass CheckName.
	UUID uuid.UUID
	// Account vouches for the player. It is nil for an offline one.
	Account Account
	// ViewDistance, in chunks, is asked of the server. Zero means 8.
	ViewDistance int
	// Neck limits how fast the view turns. The zero value turns at once.
	Neck physics.Neck
	// Patience is how many ticks each stage of joining may take, and how long the server may be silent
	// afterwards. Zero means the official client's 30 seconds.
	Patience int
	// Epoch is the time of tick 0, from which chat is dated. Zero means the machine's clock.
	Epoch time.Time
	Tap   Tap
	// Transfer is set for a login that follows one, and takes the place of Connect's address.
	Transfer *Transfer
	// Log gets skipped packets and crashed jobs. Nil discards them.
	Log *slog.Logger
}

// Tap sees a connection from the end of its login. It is called inside Step.
type Tap interface {
	// Begin comes first, with the identity that the server gave the player.
	Begin(game *data.Game, name string, id uuid.UUID)
	// Frame is called for each frame in either direction, whose body is valid only during the call.
	Frame(tick int, d proto.Direction, s proto.State, f proto.Frame)
}

// Keys is what is held down. It stays so until it is changed or the task loses the body.
type Keys = physics.Input

// Bot is a player.
type Bot struct {
	*state.State
	Keys Keys
	Neck physics.Neck
	// StayDead keeps a dead player from respawning until Respawn is called.
	StayDead bool
	// Route is set during a trip, and returns the blocks that are still ahead.
	Route func() []geom.Pos

	config  Config
	address proto.Address
	log     *slog.Logger
	started time.Time

	mu      sync.Mutex // held by Step and Do
	session *proto.Session
	link    link
	account account
	chat    chat
	cookies map[string][]byte
	stage   Stage
	err     error
	done    chan struct{}

	tasks    schedule
	motion   motion
	watchers []*func()
	received []proto.Packet
	seen     int // the last event before this tick
}

// New starts to log in on a stream that leads to address, and owns the stream from then on.
// Steps carry the login on. If it fails, the bot ends and Err says why.
func New(stream proto.Stream, game *data.Game, address proto.Address, config Config) *Bot {
	config.Name = cmp.Or(config.Name, DefaultName)
	config.ViewDistance = min(max(cmp.Or(config.ViewDistance, 8), 2), 32)
	config.Patience = cmp.Or(config.Patience, 30*TicksPerSecond)
	b := &Bot{
		State: state.New(game, config.Name, cmp.Or(config.UUID, proto.OfflineUUID(config.Name))), Neck: config.Neck,
		config: config, address: address, started: time.Now(), log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		session: proto.NewSession(stream, game, proto.Client), stage: LoggingIn, done: make(chan struct{}),
	}
	b.session.ShareChunks()
	if err := config.checkName(); err != nil {
		b.end(err)
	}
	if config.Transfer != nil {
		b.cookies = maps.Clone(config.Transfer.cookies)
	}
	b.chat.early.Chained = game.Features.HeaderChain
	if game.Features.LoginKeys && config.Account != nil {
		b.fetchLoginKey()
	} else {
		b.greet()
	}
	return b
}

// Step is one tick. It does nothing once the bot has ended.
func (b *Bot) Step() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.stage != Ended {
		proto.Batch(b.session.Stream(), b.step)
	}
}

func (b *Bot) step() {
	b.Advance()
	b.receive()
	b.hearAccount()
	b.renewChatKey()
	b.checkDeadlines()
	b.noticeSetbacks()
	b.reportSlot()
	b.senseHulls()
	for _, watch := range b.watchers {
		(*watch)()
	}
	b.runTasks()
	b.move()
	if b.stage == Ended {
		b.abandonTasks()
	}
	clear(b.received)
	b.received, b.seen = b.received[:0], b.Log.Last()
}

// Do runs a function between two steps, with the bot to itself.
func (b *Bot) Do(f func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	f()
}

// Close leaves the server and ends all work.
func (b *Bot) Close() {
	b.Do(func() {
		b.release()
		b.end(fault.New(Disconnected, "%s has left the server", b.Self.Name).WithHint("connect again"))
		b.abandonTasks()
	})
}

// Done is closed when the connection has ended.
func (b *Bot) Done() <-chan struct{} { return b.done }

// Err returns why the connection ended, or nil while it lasts.
func (b *Bot) Err() error {
	if closed(b.done) {
		return b.err
	}
	return nil
}

// Address returns where the server is.
func (b *Bot) Address() proto.Address { return b.address }

// Stage returns how far the connection has got.
func (b *Bot) Stage() Stage { return b.stage }

// Ready reports whether the player is alive in a loaded world.
func (b *Bot) Ready() bool { return b.stage == Playing && !b.Self.Dead }

// Events returns those of this tick.
func (b *Bot) Events() []state.Event { return b.Log.Since(b.seen) }

// Received returns the packets of this tick, which have been applied. The slice is valid for the tick.
func (b *Bot) Received() []proto.Packet { return b.received }

// Watch has a function called in every tick, after the packets and before the work, until stop is
// called. It may start and interrupt jobs, and must not block.
func (b *Bot) Watch(watcher func()) (stop func()) {
	b.watchers = append(b.watchers, &watcher)
	return func() {
		// A copy, since Step may be going through the list.
		b.watchers = slices.DeleteFunc(slices.Clone(b.watchers), func(w *func()) bool { return w == &watcher })
	}
}

// end closes the connection for the first reason given. The work is abandoned when the step is over.
func (b *Bot) end(err error) {
	if b.stage != Ended {
		b.stage, b.err = Ended, err
		_ = b.session.Close() // err is the reason that matters
		b.account.hangUp()
		close(b.done)
	}
}
