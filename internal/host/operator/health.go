package operator

import (
	"context"
	"maps"
	"os"
	"path/filepath"

	"github.com/golem/golem/internal/fault"
)

// The parts whose health is known.
const (
	RCONPart    = "rcon"
	ModelPart   = "model"
	logDoor     = "log"
	botDoor     = "bot"
	gatewayPart = "gateway"
)

// starting is the code of a door that has not been tried yet.
const starting fault.Code = "starting"

// Check is the health of one part.
type Check struct {
	OK      bool         `json:"ok"`
	Failure *fault.Error `json:"error,omitempty"`
}

func checkOf(err error) Check {
	if err != nil {
		return Check{Failure: fault.From(err)}
	}
	return Check{OK: true}
}

// Health checks each part that is configured. It asks the game server for its list of players, and for
// the default model fetches the key but makes no call.
func (o *Operator) Health(ctx context.Context) map[string]Check {
	o.mu.Lock()
	checks := maps.Clone(o.doors)
	o.mu.Unlock()
	if checks[logDoor].OK {
		checks[logDoor] = checkOf(o.findLog())
	}
	if o.settings.RCONAddress != "" {
		_, err := o.server().Run(ctx, "list")
		checks[RCONPart] = checkOf(err)
	}
	if o.gateway != nil {
		checks[gatewayPart] = checkOf(o.gateway.Check(ctx))
	}
	model, err := o.findModel("")
	if err == nil {
		_, err = o.config.OpenModel(ctx, model, o.settings.RequestTimeout)
	}
	checks[ModelPart] = checkOf(err)
	return checks
}

// findLog tells a wrong server.dir from a quiet server, since the door waits for a log without complaint.
func (o *Operator) findLog() error {
	if _, err := os.Stat(filepath.Join(o.settings.Dir, "logs", "latest.log")); err != nil {
		return fault.New(fault.NotFound, "!agent cannot be heard: %w", err).WithHint("start the game server, or correct server.dir")
	}
	return nil
}

// setDoor notes whether a door works, and logs a failure once however often it repeats.
func (o *Operator) setDoor(name string, err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	was, now := o.doors[name], checkOf(err)
	if o.doors[name] = now; err != nil && (was.OK || was.Failure.Code != now.Failure.Code) {
		o.config.Log.Warn("the operator cannot hear through the "+name, "error", now.Failure.Line())
	}
}
