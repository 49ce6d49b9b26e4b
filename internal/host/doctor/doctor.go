// Package doctor tries each thing that Golem depends on, in the order of need, and names the setting
// behind each one that fails.
package doctor

import (
	"context"
	"fmt"
	"net"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/settings"
)

// Verdict is how a stage ended.
type Verdict string

// The verdicts.
const (
	OK Verdict = "ok"
	// Warn means that Golem works, though some part of it may not.
	Warn Verdict = "warn"
	Fail Verdict = "fail"
	// Skip means that the stage is not set up, or that one before it has failed.
	Skip Verdict = "skip"
)

// Finding is one outcome of a stage. Its Detail may quote a server or a provider.
type Finding struct {
	Stage   string  `json:"stage"`
	Verdict Verdict `json:"verdict"`
	Detail  string  `json:"detail"`
	// Setting is what to change, and Hint how.
	Setting string     `json:"setting,omitempty"`
	Hint    string     `json:"hint,omitempty"`
	Code    fault.Code `json:"code,omitempty"`
}

// Resolver is the part of a [net.Resolver] that finds a server.
type Resolver interface {
	proto.Resolver
	LookupHost(ctx context.Context, host string) ([]string, error)
}

// Config says what to examine.
type Config struct {
	Home string
	// Address and Account replace those of the home. Version is detected if it is empty.
	Address, Account, Version string
	// Ask is false to call no model, and so spend nothing.
	Ask       bool
	OpenModel func(context.Context, *models.Model, time.Duration) (llm.Model, error)
	// Resolver may be nil, for the system's.
	Resolver Resolver
}

type exam struct {
	Config
	report func(Finding)

	// server and catalog are nil if their file cannot be used.
	server  *settings.Server
	catalog *models.Catalog
	// canHost says that a bot can be given a place in the home.
	canHost bool
	// joinedAt is when a bot began a login to the home's own server, if that went through.
	joinedAt time.Time
}

// Examine reports each finding as it is made. It changes no setting, and stops early if the context ends.
func Examine(ctx context.Context, config Config, report func(Finding)) {
	if config.Resolver == nil {
		config.Resolver = net.DefaultResolver
	}
	x := &exam{Config: config, report: func(f Finding) {
		if ctx.Err() == nil {
			report(f)
		}
	}}
	for _, stage := range []func(context.Context){x.home, x.secrets, x.models, x.game, x.rcon, x.log, x.ffmpeg, x.java} {
		if ctx.Err() == nil {
			stage(ctx)
		}
	}
}

func (x *exam) ok(stage, format string, args ...any) {
	x.report(Finding{Stage: stage, Verdict: OK, Detail: fmt.Sprintf(format, args...)})
}

func (x *exam) skip(why string, stages ...string) {
	for _, stage := range stages {
		x.report(Finding{Stage: stage, Verdict: Skip, Detail: why})
	}
}

func (x *exam) blame(verdict Verdict, stage, setting string, err error) {
	f := fault.From(err)
	x.report(Finding{Stage: stage, Verdict: verdict, Detail: f.Message, Setting: setting, Hint: f.Hint, Code: f.Code})
}

func serverKey(key string) string { return key + " in " + settings.ServerFile }
