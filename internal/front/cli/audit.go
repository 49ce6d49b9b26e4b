package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/audit"
)

type auditCmd struct {
	Limit int  `short:"n" default:"50" placeholder:"N" help:"How many of the latest entries to print (default: 50)."`
	JSON  bool `help:"Print them as the file has them."`
}

func (c *auditCmd) Run(e *env) error {
	if c.Limit < 1 {
		return fault.New(fault.BadArgument, "--limit must be 1 or more")
	}
	entries, err := audit.New(e.home, e.log).Tail(c.Limit)
	if err == nil && len(entries) == 0 {
		e.warn("nothing has been recorded in " + e.home)
	}
	for _, entry := range entries {
		line := string(entry)
		if !c.JSON {
			line = describeDeed(entry)
		}
		if _, err := fmt.Fprintln(e.out, printable(line)); err != nil {
			return err
		}
	}
	return err
}

// describeDeed is always one line, so that no text in an entry can pass for another entry.
func describeDeed(entry json.RawMessage) string {
	var d audit.Line
	if json.Unmarshal(entry, &d) != nil {
		return string(entry)
	}
	what := d.Action
	switch arguments, _ := d.Arguments.(map[string]any); {
	case len(arguments) == 1:
		for _, only := range arguments {
			what += fmt.Sprint(": ", only)
		}
	case d.Arguments != nil:
		encoded, _ := json.Marshal(d.Arguments) // it has just been decoded
		what += " " + string(encoded)
	}
	outcome, who := "ok", cmp.Or(d.Sender, "["+string(d.Door)+"]")
	if !d.OK {
		outcome, what = "FAIL", fmt.Sprintf("%s (%s: %s)", what, d.Code, d.Message)
	}
	if d.Chat != "" {
		who += " in " + d.Chat
	}
	return fmt.Sprintf("%s  %-4s  %-22s  %s", d.Time.Local().Format(time.DateTime), outcome, oneLine(who), oneLine(what))
}
