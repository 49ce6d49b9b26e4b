// Golem puts a language model into Minecraft Java Edition, on an unmodified server.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/golem/golem/internal/front/cli"
	"github.com/golem/golem/internal/mind/llm/anthropic"
	"github.com/golem/golem/internal/mind/llm/gemini"
	"github.com/golem/golem/internal/mind/llm/provider"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/run/eval"
	"github.com/golem/golem/internal/run/eval/temporal"
	"github.com/golem/golem/internal/trim"
)

// These SDKs take minutes to compile, so no other package imports them.
func init() {
	provider.Register(models.Anthropic, anthropic.Open)
	provider.Register(models.Gemini, gemini.Open)
	eval.Dial = temporal.Dial
}

func main() {
	// A terminal that is closed sends SIGHUP, or SIGTERM on Windows.
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	// The first signal leaves the game in good order; a second one ends the process at once.
	context.AfterFunc(ctx, stop)
	go trim.WhenIdle(ctx)
	os.Exit(cli.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
