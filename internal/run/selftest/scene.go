package selftest

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/server/console"
)

const (
	second = bot.TicksPerSecond
	// playTicks bounds a piece of work, and loadTicks the wait for land that has yet to be generated.
	playTicks = 90 * second
	loadTicks = 90 * second
	// settleTicks lets what commands have changed reach the bot.
	settleTicks = second / 2
	// A question is put again while the bot's last packets may still be on their way.
	questionTries = 10
	questionPause = 200 * time.Millisecond
)

// scene is one check under way. Its first failure sticks, and makes all later steps do nothing.
type scene struct {
	*rig
	ctx context.Context
	err error
	// dimension is where commands run.
	dimension string
}

func (s *scene) fail(err error) { s.err = cmp.Or(s.err, err) }

func differs(format string, args ...any) error { return fault.New(Differs, format, args...) }

// within also keeps a command from a plugin that has one of the same name.
func within(dimension, line string) string { return "execute in " + dimension + " run " + line }

// ask returns a command's output, whatever it is.
func (s *scene) ask(format string, args ...any) (output string) {
	if s.err == nil {
		output, s.err = s.Run(s.ctx, within(s.dimension, fmt.Sprintf(format, args...)))
	}
	return output
}

// nothingToDo is the game's complaint that things were already as a command wanted them.
var nothingToDo = regexp.MustCompile(`^(?:No blocks were filled|No entity was found|No items were found|Could not set the block)`)

func (s *scene) command(format string, args ...any) {
	if output := s.ask(format, args...); console.Rejected(output) && !nothingToDo.MatchString(output) {
		s.fail(differs("`%s` was answered with %.200q", fmt.Sprintf(format, args...), output))
	}
}

func (s *scene) put(pos geom.Pos, block string) { s.command("setblock %v %s", pos, block) }

func (s *scene) fill(from, to geom.Pos, block string) { s.command("fill %v %v %s", from, to, block) }

func (s *scene) give(item string, count int) { s.command("give %s %s %d", s.name, item, count) }

func (s *scene) item(name string) (kind *data.Item) {
	s.bot.Do(func() { kind = s.bot.Game.Items().Named(name) })
	return kind
}

// see looks at what the bot knows.
func (s *scene) see(look func(*bot.Bot) error) {
	if s.err == nil {
		s.bot.Do(func() { s.err = look(s.bot) })
	}
}

func (s *scene) finish(start func(string, bot.Work) *bot.Job, ticks int, work bot.Work) {
	if s.err != nil {
		return
	}
	var job *bot.Job
	s.bot.Do(func() { job = start("selftest", func(t *bot.Task) error { return t.Within(ticks, work) }) })
	defer context.AfterFunc(s.ctx, job.Cancel)()
	<-job.Done()
	s.err = job.Status().Err
}

// await waits through deaths and changes of world.
func (s *scene) await(what string, ticks int, condition func(*bot.Bot) bool) {
	s.finish(s.bot.Beside, ticks+second, func(t *bot.Task) error {
		met, err := t.Until(ticks, func() bool { return condition(t.Bot) })
		if !met && err == nil {
			return differs("waited %s for %s", bot.Seconds(ticks), what)
		}
		return err
	})
}

func (s *scene) settle() {
	s.finish(s.bot.Beside, playTicks, func(t *bot.Task) error { return t.Wait(settleTicks) })
}

// play runs work in one world, during which the server must neither correct nor hurt the player.
func (s *scene) play(work bot.Work) { s.playWithout(work, state.Teleport, state.Hurt, state.Warning) }

// playWithout blames a forbidden event before the work's own failure, of which it is the likely cause.
func (s *scene) playWithout(work bot.Work, forbidden ...state.Kind) {
	if s.err != nil {
		return
	}
	var (
		first error
		stop  func()
	)
	s.bot.Do(func() {
		stop = s.bot.Watch(func() {
			for _, e := range s.bot.Events() {
				for _, kind := range forbidden {
					if e.Kind == kind && first == nil {
						first = differs("in tick %d, %s", e.Tick, e.Text)
					}
				}
			}
		})
	})
	s.finish(s.bot.Start, playTicks, work)
	s.settle() // a correction of the last step comes after it
	s.bot.Do(stop)
	s.err = cmp.Or(first, s.err)
}

// expect puts a question to the server until it likes the answer.
func (s *scene) expect(question func() error) {
	for try := 1; s.err == nil; try++ {
		if err := question(); err == nil || try == questionTries {
			s.fail(err)
			return
		}
		time.Sleep(questionPause)
	}
}

func (s *scene) expectBlock(pos geom.Pos, block string) {
	s.expect(func() error {
		if output := s.ask("execute if block %v %s", pos, block); !strings.HasPrefix(output, "Test passed") {
			var seen string
			s.bot.Do(func() { seen = s.bot.Game.Blocks().Format(s.bot.World.State(pos)) })
			return differs("asked for %s at %v, the server says %.80q; the bot sees %s", block, pos, output, seen)
		}
		return nil
	})
}

var itemsFound = regexp.MustCompile(`^Found (\d+) matching`)

// expectCarried has the server count, which is what clearing none of an item does. The bot must agree.
func (s *scene) expectCarried(item string, want int) {
	kind := s.item(item)
	s.expect(func() error {
		output, counted, seen := s.ask("clear %s %s 0", s.name, item), 0, 0
		if match := itemsFound.FindStringSubmatch(output); match != nil {
			counted, _ = strconv.Atoi(match[1])
		} else if !nothingToDo.MatchString(output) {
			return differs("asked to count %s, the server says %.200q", item, output)
		}
		if s.bot.Do(func() { seen = s.bot.Inventory.Count(kind) }); counted != want || seen != want {
			return differs("the player should have %d %s: the server counts %d, and the bot %d", want, item, counted, seen)
		}
		return nil
	})
}

func (s *scene) expectPlayer(dimension, where string, there func(geom.Vec) bool) {
	s.expect(func() error {
		at, err := s.PlayerState(s.ctx, s.name)
		if feet := geom.V(at.X, at.Y, at.Z); err == nil && (at.Dimension != dimension || !there(feet)) {
			return differs("the server has the player at %v in %s, not at %s in %s", feet, at.Dimension, where, dimension)
		}
		return err
	})
}
