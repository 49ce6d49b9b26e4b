package setup

import (
	"crypto/rand"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/operator/chats"
	"github.com/golem/golem/internal/mind/policy"
	"github.com/golem/golem/internal/mind/workflow"
	"github.com/golem/golem/internal/settings"
	"github.com/golem/golem/internal/tools/operator"
)

// Choices are what a person has asked of [Init]. All may be empty.
type Choices struct {
	Model Model
	// OpenRouterKey says where the key is with which to add the runner's usual models.
	OpenRouterKey string
	// ServerDir is the game server's folder. Empty means the nearest one at or above the home.
	ServerDir string
	// Account is the name of a bot that is to hear whispers.
	Account string
}

// Report says what [Init] has done, and what is left for a person to do. It holds no secret.
type Report struct {
	Home   string   `json:"home"`
	Done   []string `json:"done"`
	Advice []string `json:"advice"`
	// Listen is where golem serve will be.
	Listen string `json:"listen"`
}

func (r *Report) did(format string, args ...any) {
	r.Done = append(r.Done, fmt.Sprintf(format, args...))
}

func (r *Report) advise(format string, args ...any) {
	r.Advice = append(r.Advice, fmt.Sprintf(format, args...))
}

// Init makes a home work: it gives it a model, a token and a game server. A second run changes nothing,
// unless the server has changed in a way that the first one advised.
func Init(home string, choices Choices) (Report, error) {
	r := Report{Home: home, Done: []string{}, Advice: []string{}}
	// All that can be refused is read before anything is written.
	current, err := settings.LoadServer(home)
	if err != nil {
		return r, err
	}
	game, err := findServer(home, choices.ServerDir, current.Dir)
	if err != nil {
		return r, err
	}
	if err := choices.checkAccount(game); err != nil {
		return r, err
	}
	if err := r.checkOthers(); err != nil {
		return r, err
	}
	if choices.OpenRouterKey == "" {
		err = r.chooseModel(choices.Model)
	} else {
		err = r.addRunModels(choices.OpenRouterKey, choices.Model)
	}
	if err != nil {
		return r, err
	}
	written, err := Generate(home)
	if err != nil {
		return r, err
	}
	if missing(filepath.Join(home, policy.File)) {
		written = append(written, policy.File)
	}
	if _, err := policy.Open(home, operator.Canonical); err != nil {
		return r, err
	}
	if written != nil {
		r.did("Wrote %s.", strings.Join(written, ", "))
	}
	if err := r.fillIn(current, game, choices); err != nil {
		return r, err
	}
	if current, err = settings.LoadServer(home); err != nil {
		return r, err
	}
	if game != nil || choices.OpenRouterKey == "" { // runs need no server
		game.advise(&r, current)
	}
	r.Listen, r.Advice = current.Listen, append(r.Advice, current.Warnings...)
	return r, nil
}

// checkOthers reads the files that Init does not fill in, so that golem serve will not be the first to refuse one.
func (r *Report) checkOthers() error {
	if !missing(filepath.Join(r.Home, policy.File)) {
		permissions, err := policy.Open(r.Home, operator.Canonical)
		if err != nil {
			return err
		}
		r.Advice = append(r.Advice, permissions.Warnings()...)
	}
	_, ofWorkflows, err := workflow.Load(r.Home, func(string) error { return nil })
	if err != nil && !fault.Is(err, fault.NotFound) {
		return err
	}
	_, ofChats, err := chats.Open(chats.Config{Home: r.Home, Scratch: true})
	r.Advice = slices.Concat(r.Advice, ofWorkflows, ofChats)
	return err
}

// fillIn gives a value to the keys of server-config.json that have none, and to those that a flag decides.
func (r *Report) fillIn(current settings.Server, game *gameServer, choices Choices) error {
	patch := game.keys(current, choices)
	if current.BearerToken == nil {
		patch["api.bearerToken"] = rand.Text()
	}
	if len(patch) == 0 {
		return nil
	}
	r.did("Set %s in %s.", strings.Join(slices.Sorted(maps.Keys(patch)), ", "), settings.ServerFile)
	return configfile.Update(filepath.Join(r.Home, settings.ServerFile),
		func(*configfile.File) (configfile.Patch, error) { return patch, nil },
		func(file *configfile.File) error {
			_, err := settings.ReadServer(file, r.Home)
			return err
		})
}
