package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/golem/golem/internal/run/eval"
)

// progress follows an evaluation: with a bar on a terminal, and elsewhere with a line for each trial.
type progress struct {
	out      io.Writer
	terminal bool
	total    int

	mu    sync.Mutex
	began time.Time
	// done includes those that were recalled, which took no time.
	done, recalled, won int
	usd                 float64
	redraw              *time.Timer
}

func newProgress(out io.Writer, total int) *progress {
	return &progress{out: out, terminal: isTerminal(out), total: total}
}

func (p *progress) start() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.began = time.Now(); p.terminal {
		p.redraw = time.AfterFunc(0, p.tick)
	}
}

func (p *progress) tick() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.redraw != nil {
		p.show(p.bar())
		p.redraw.Reset(time.Second)
	}
}

func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.redraw != nil {
		p.redraw.Stop()
		p.redraw = nil
		p.show("")
	}
}

func (p *progress) add(r eval.Result) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.done, p.usd = p.done+1, p.usd+r.USD(); r.Status == eval.Won {
		p.won++
	}
	line := fmt.Sprintf("[%d/%d] %s, %s, seed %d: %s", p.done, p.total, r.Model, r.Task, r.Seed, r.Status)
	if r.Blame != "" {
		line += " (" + string(r.Blame) + ")"
	}
	if r.Error != nil {
		line += ": " + r.Error.Message
	}
	switch {
	case r.Recalled:
		p.recalled++
	case !p.terminal:
		fmt.Fprintln(p.out, oneLine(line))
	case r.Status != eval.Won && r.Status != eval.Lost:
		p.show("")
		fmt.Fprintln(p.out, oneLine(line))
	}
	if p.terminal {
		p.show(p.bar())
	}
}

func (p *progress) bar() string {
	elapsed := time.Since(p.began)
	line := fmt.Sprintf("%s %d/%d, %d won, $%.2f, %v", gauge(p.done, p.total), p.done, p.total, p.won, p.usd, elapsed.Round(time.Second))
	if played := p.done - p.recalled; played > 0 {
		line += fmt.Sprintf(", %v left", (elapsed / time.Duration(played) * time.Duration(p.total-p.done)).Round(time.Second))
	}
	return line
}

// show overwrites the line with spaces, which need no escape codes of a terminal.
func (p *progress) show(line string) { fmt.Fprintf(p.out, "\r%-79.79s\r", line) }
