package cli

import (
	"fmt"
	"time"
)

// progressBar is redrawn in a terminal, and elsewhere gets a line for each tenth.
type progressBar struct {
	env      *env
	terminal bool
	start    time.Time
	step     int // the last one shown
}

func (e *env) newProgressBar() *progressBar {
	return &progressBar{env: e, terminal: isTerminal(e.err), start: time.Now()}
}

func (b *progressBar) show(done, total int) {
	steps, format := 10, "%s\n"
	if b.terminal {
		steps, format = 500, "\r%-79s"
	}
	if done*steps/total == b.step {
		return
	}
	b.step = done * steps / total
	rate := float64(done) / time.Since(b.start).Seconds()
	left := time.Duration(float64(total-done)/rate) * time.Second
	fmt.Fprintf(b.env.err, format, fmt.Sprintf("%s %3d%%  %d of %d frames, %.0f a second, %v left",
		gauge(done, total), 100*done/total, done, total, rate, left))
}

func (b *progressBar) end() {
	if b.terminal && b.step > 0 {
		fmt.Fprintln(b.env.err)
	}
}
