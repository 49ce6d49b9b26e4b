package selftest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"

	"github.com/golem/golem/internal/body/record"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/proto"
)

// Folder is the files of one test, which together make a bug report.
type Folder struct {
	dir string
	// Packets and Commands are for the fields of that name in a [Config].
	Packets, Commands *os.File
}

// NewFolder never replaces the files of an earlier test.
func NewFolder(dir string) (*Folder, error) {
	f := &Folder{dir: dir}
	err := os.MkdirAll(dir, 0o700)
	if err == nil {
		f.Packets, err = os.OpenFile(filepath.Join(dir, "packets.zst"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	}
	if err == nil {
		if f.Commands, err = os.Create(filepath.Join(dir, "commands.log")); err != nil {
			f.Packets.Close()
		}
	}
	if err != nil {
		return nil, fault.New(fault.Failed, "cannot start the traces: %w", err).WithHint("name a new folder with --out")
	}
	return f, nil
}

// Close adds the report, and the packets of its failures as text. It leaves nothing of a test that never
// reached the server, so that the folder can be named again.
func (f *Folder) Close(report Report) error {
	err := errors.Join(f.Commands.Close(), f.Packets.Close())
	if len(report.Results) == 0 {
		err = errors.Join(err, os.Remove(f.Commands.Name()), os.Remove(f.Packets.Name()))
		_ = os.Remove(f.dir) // unless it holds something else
		return err
	}
	encoded, _ := json.MarshalIndent(report, "", "  ") // its numbers are finite
	err = errors.Join(err, os.WriteFile(filepath.Join(f.dir, "report.json"), append(encoded, '\n'), 0o600))
	if err != nil || report.Count(Fail) == 0 {
		return err
	}
	packets, err := os.ReadFile(f.Packets.Name())
	if err != nil {
		return err
	}
	var listing bytes.Buffer
	err = listFailures(&listing, bytes.NewReader(packets), report)
	return errors.Join(err, os.WriteFile(filepath.Join(f.dir, "failures.log"), listing.Bytes(), 0o600))
}

// listFailures writes the packets of each failed check as lines of text, from the recording of its test.
func listFailures(out *bytes.Buffer, packets io.Reader, report Report) error {
	const longest = 300
	current := -1
	_, err := record.Listener{Packet: func(s *state.State, d proto.Direction, p proto.Packet) {
		i := slices.IndexFunc(report.Results, func(r Result) bool { return r.Verdict == Fail && r.FromTick <= s.Ticks && s.Ticks <= r.ToTick })
		if i < 0 {
			return
		} else if r := report.Results[i]; i != current {
			current = i
			fmt.Fprintf(out, "# %s: %s: %q\n", r.Group, r.Name, r.Detail)
		}
		arrow := "<"
		if d == proto.Serverbound {
			arrow = ">"
		}
		value := reflect.Indirect(reflect.ValueOf(p))
		quoted := strconv.Quote(fmt.Sprintf("%.*s", longest, fmt.Sprintf("%+v", value)))
		fmt.Fprintf(out, "%6d %s %s%s\n", s.Ticks, arrow, value.Type().Name(), quoted[1:len(quoted)-1])
	}}.Replay(packets)
	return err
}
