package verify

import (
	"errors"
	"fmt"
	"strings"

	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/video"
)

// videos checks the markers and the lengths. What the frames show is not checked: film the run again for that.
func (a *audit) videos() finding {
	markers, err := video.Check(a.Run)
	switch {
	case errors.Is(err, video.ErrOutdated):
		return skip(err.Error() + "; `golem video` makes it again")
	case err != nil:
		return fail("%v", err)
	case len(markers) == 0:
		return skip("there is none; `golem video` makes it")
	}
	var whole []string
	for _, m := range markers {
		line := fmt.Sprintf("%s %s", m.File, evidence.Clock(m.DurationMS))
		if m.CutOff != "" {
			line += " (cut off)"
		}
		whole = append(whole, line)
	}
	return pass("whole, as marked: %s", strings.Join(whole, ", "))
}
