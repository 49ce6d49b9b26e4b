package cli

import (
	"bufio"
	"context"
	"fmt"
	"strings"

	"github.com/golem/golem/internal/fault"
)

// maxLine bounds one line that is typed or pasted.
const maxLine = 1 << 20

// partner is who the terminal talks to.
type partner interface {
	Turn(ctx context.Context, request string) error
	// News is closed once something has happened that deserves a turn.
	News() <-chan struct{}
	// Stop ends what goes on between turns.
	Stop()
}

// dialogue is a conversation in the terminal. What is typed during a turn waits for its end, except "stop".
type dialogue struct {
	partner
	// lines is nil once the input has ended.
	lines  <-chan string
	queued []string
}

// converse takes a request from each line of input, until that ends. It fails if the last turn did.
func (e *env) converse(ctx context.Context, c partner, show *transcript) error {
	return e.converseOn(ctx, e.readLines(ctx), c, show)
}

func (e *env) converseOn(ctx context.Context, lines <-chan string, c partner, show *transcript) (last error) {
	show.aside("Type a request and press Enter. `stop` breaks one off; Ctrl-C leaves.")
	d := &dialogue{partner: c, lines: lines}
	for {
		request, more := d.next(ctx)
		if !more {
			return last
		}
		err := d.turn(ctx, request)
		switch show.endLine(); {
		case err == nil:
			last = nil
		case fault.Is(err, fault.Cancelled):
			show.aside("Stopped.")
		default:
			e.warn(fault.From(err).Line())
			last = errShown
		}
	}
}

// next waits for a request. The empty one stands for news from the game.
func (d *dialogue) next(ctx context.Context) (request string, more bool) {
	for len(d.queued) == 0 && d.lines != nil && ctx.Err() == nil {
		select {
		case line, open := <-d.lines:
			d.hear(line, open, d.Stop)
		case <-d.News():
			return "", true
		case <-ctx.Done():
		}
	}
	if len(d.queued) == 0 || ctx.Err() != nil {
		return "", false
	}
	request, d.queued = d.queued[0], d.queued[1:]
	return request, true
}

func (d *dialogue) turn(ctx context.Context, request string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	ended := make(chan error, 1)
	go func() { ended <- d.Turn(ctx, request) }()
	for {
		select {
		case line, open := <-d.lines:
			d.hear(line, open, stop)
		case err := <-ended:
			return err
		}
	}
}

func (d *dialogue) hear(line string, open bool, stop func()) {
	switch {
	case !open:
		d.lines = nil
	case strings.EqualFold(strings.Trim(line, "/!."), "stop"):
		d.queued = nil
		stop()
	default:
		d.queued = append(d.queued, line)
	}
}

// readLines yields the lines of standard input that are not blank.
func (e *env) readLines(ctx context.Context) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		scanner := bufio.NewScanner(e.text())
		scanner.Buffer(nil, maxLine)
		for scanner.Scan() {
			if line := strings.TrimSpace(scanner.Text()); line != "" {
				select {
				case lines <- line:
				case <-ctx.Done():
					return
				}
			}
		}
		if err := scanner.Err(); err != nil {
			e.warn(fmt.Sprintf("standard input: %v; a line may have %d MiB", err, maxLine>>20))
		}
	}()
	return lines
}
