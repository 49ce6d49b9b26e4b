package bot

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/proto"
)

// Stage is how far a connection has got. A respawn goes back to Loading, and a proxy's change of server
// to Configuring.
type Stage uint8

// The stages, in order.
const (
	LoggingIn Stage = iota
	Configuring
	Loading
	Playing
	Ended
)

func (s Stage) String() string {
	return [...]string{"login", "configuration", "loading", "play", "ended"}[s]
}

func (b *Bot) enter(stage Stage) {
	if b.stage != Ended {
		b.stage, b.link.stageAt = stage, b.Ticks
	}
}

// finishLoading ends the loading screen once there is ground to stand on.
func (b *Bot) finishLoading() {
	if b.stage == Loading && b.Self.Placed && (b.World.Loaded(b.Body.Pos.Block()) || b.Self.Dead) {
		b.enter(Playing)
		b.link.played = true
		b.offer(&proto.PlayerLoaded{})
		// Whether a sneak or a sprint outlasts a respawn differs between servers, so both are ended.
		b.reportKeys(Keys{})
		b.reportSprint()
	}
}

func (b *Bot) checkDeadlines() {
	patience := b.config.Patience
	switch {
	case b.stage < Playing && b.Ticks-b.link.stageAt > patience:
		b.end(fault.New(b.endCode(fault.Timeout), "%s did not finish %s within %s: %s", b.address, b.stage, Seconds(patience), b.awaited()).
			WithHint("try again; if it stops at the same stage, check the server's log and that it is version %s", b.Game.Name))
	case b.stage == Playing && b.Ticks-b.link.heardAt > patience:
		b.end(fault.New(Disconnected, "%s has sent nothing for %s", b.address, Seconds(patience)).
			WithHint("the server has frozen or the network is down; connect again"))
	}
}

func (b *Bot) awaited() string {
	if skipped := slices.Sorted(maps.Keys(b.Skipped())); len(skipped) > 0 {
		return fmt.Sprintf("%s, and these packets could not be read: %.200s", b.missing(), strings.Join(skipped, ", "))
	}
	return b.missing()
}

func (b *Bot) missing() string {
	switch {
	case b.stage == LoggingIn && b.account.answer != nil:
		return "the account's service has not answered"
	case b.stage == LoggingIn:
		return "it has neither accepted nor refused the player"
	case b.stage == Configuring:
		return "it has not let the player go on to play"
	case b.Dimension == "":
		return "it has sent no world"
	case !b.Self.Placed:
		return "it has not said where the player is"
	}
	return "it has sent no usable chunk at " + b.Body.Pos.Block().String()
}

// endCode returns the code for the end of a connection: the given one, if it never reached play.
func (b *Bot) endCode(whileJoining fault.Code) fault.Code {
	if b.link.played {
		return Disconnected
	}
	return whileJoining
}

// noticeSetbacks stops the work that has lost its life or its world in this tick.
func (b *Bot) noticeSetbacks() {
	for _, e := range b.Events() {
		switch e.Kind {
		case state.Death:
			b.link.death = fault.New(Died, "%s at %v", e.Text, e.Pos).WithHint("what was carried lies there for five minutes, unless the server keeps inventories")
			b.setBack(b.link.death)
		case state.WorldChange:
			b.setBack(fault.New(WorldChanged, "interrupted: %s", e.Text).WithHint("look around, then start again"))
		}
	}
	if b.Self.Dead {
		b.setBack(b.link.death)
		if !b.StayDead {
			b.Respawn()
		}
	}
}

// Respawn asks for a new life, if the player is dead. It may be called in every tick.
func (b *Bot) Respawn() {
	const retryTicks = 2 * TicksPerSecond
	if b.Self.Dead && b.Ticks >= b.link.respawnAt {
		b.link.respawnAt = b.Ticks + retryTicks
		b.offer(&proto.ClientCommand{Action: proto.RequestRespawn})
	}
}
