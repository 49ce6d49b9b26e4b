package evidence

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/golem/golem/internal/body/record"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
)

// Broken is the code of evidence that is not as it was written.
const Broken fault.Code = "evidence_broken"

const (
	// maxLine bounds an event and each JSON file. The longest that a run writes is a few hundredths of it.
	maxLine   = 4 << 20
	hashField = `,"hash":"`
)

// Run is a folder whose chain is whole. It has at least one event.
type Run struct {
	Dir    string
	Config Config
	Events []Event
	// TornBytes is the length of a last line that a kill has cut short. It is not among the Events.
	TornBytes int

	size int64 // of the whole lines
}

// Read reads the configuration and the events, and checks the chain between them. A folder that holds no
// run is a fault.NotFound.
func Read(dir string) (*Run, error) {
	file, err := os.Open(filepath.Join(dir, EventsFile))
	if err != nil {
		return nil, noRun(dir, err)
	}
	defer file.Close()
	run := &Run{Dir: dir}
	if err := run.readEvents(file); err != nil {
		return nil, err
	}
	frozen, err := ReadJSON(filepath.Join(dir, ConfigFile), &run.Config)
	switch start, _ := run.Events[0].Data.(*Start); {
	case err != nil:
		return nil, broken("%w", err)
	case start == nil || start.ConfigSHA256 != digest(frozen):
		return nil, broken("%s is not the one with which the run began", ConfigFile)
	case run.Config.Format != Format:
		return nil, fault.New(Broken, "the run has format %d, and this Golem reads %d", run.Config.Format, Format).WithHint("use the Golem that made it")
	}
	return run, nil
}

func (r *Run) readEvents(file io.Reader) error {
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, maxLine)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if i := bytes.IndexByte(data, '\n'); i >= 0 {
			return i + 1, data[:i], nil
		} else if atEOF {
			r.TornBytes = len(data)
		}
		return 0, nil, nil
	})
	var last Event
	for lines.Scan() {
		e, err := parse(lines.Bytes(), last)
		if err != nil {
			return broken("line %d of %s %w", last.Seq+1, EventsFile, err)
		}
		r.Events, last = append(r.Events, e), e
		r.size += int64(len(lines.Bytes())) + 1
	}
	if err := lines.Err(); err != nil {
		return broken("line %d of %s cannot be read: %w", last.Seq+1, EventsFile, err)
	} else if len(r.Events) == 0 {
		return broken("%s has no event", EventsFile)
	}
	return nil
}

func parse(line []byte, last Event) (Event, error) {
	var wire struct {
		Event
		Data json.RawMessage `json:"data"`
	}
	if err := json.Unmarshal(line, &wire); err != nil {
		return Event{}, fmt.Errorf("is no event: %w", err)
	}
	e := wire.Event
	hashed, ends := bytes.CutSuffix(line, []byte(hashField+e.Hash+`"}`))
	switch e.Data = blank(e.Kind); {
	case !ends || digest(hashed) != e.Hash:
		return e, errors.New("does not match its hash, so it has been changed")
	case e.Seq != last.Seq+1 || e.Prev != last.Hash:
		return e, fmt.Errorf("is event %d and does not follow the line before, so events have been dropped, moved or replaced", e.Seq)
	case e.Segment != last.Segment && e.Segment != last.Segment+1:
		return e, fmt.Errorf("goes from segment %d to %d", last.Segment, e.Segment)
	case e.Data == nil:
		return e, fmt.Errorf("is of the unknown kind %.40q", e.Kind)
	}
	if err := json.Unmarshal(wire.Data, e.Data); err != nil {
		return e, fmt.Errorf("is no %s event: %w", e.Kind, err)
	}
	return e, nil
}

// ReadJSON decodes one of a folder's small files, and returns its bytes.
func ReadJSON(path string, target any) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxLine))
	if err == nil {
		err = json.Unmarshal(content, target)
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", filepath.Base(path), err)
	}
	return content, nil
}

// Last returns the latest event, whose Hash stands for the whole run and whose Segment counts them.
func (r *Run) Last() Event { return r.Events[len(r.Events)-1] }

// Outcome returns what the last event says, or nil if the run is going on or was killed.
func (r *Run) Outcome() *Outcome {
	if end, ok := r.Last().Data.(*End); ok {
		return &end.Outcome
	}
	return nil
}

// Label says where the run was played.
func (r *Run) Label() string {
	if _, join := Find[*Join](r.Events); join != nil {
		return r.Config.Label(join.Brand)
	}
	return r.Config.Label("")
}

// Tally counts the events.
func (r *Run) Tally() (t Tally) {
	for _, e := range r.Events {
		t.Add(e)
	}
	return t
}

// Segment returns the events of one.
func (r *Run) Segment(n int) []Event {
	bound := func(n int) int {
		i, _ := slices.BinarySearchFunc(r.Events, n, func(e Event, n int) int { return e.Segment - n })
		return i
	}
	return r.Events[bound(n):bound(n+1)]
}

// Find returns the last of some events with a payload of type P, and that payload, which is nil if there is none.
func Find[P Payload](events []Event) (found Event, payload P) {
	for _, e := range slices.Backward(events) {
		if p, ok := e.Data.(P); ok {
			return e, p
		}
	}
	return found, payload
}

// timing reports whether the clock was running at the last event.
func (r *Run) timing() bool {
	joined, _ := Find[*Join](r.Events)
	ended, _ := Find[*End](r.Events)
	resumed, _ := Find[*Resume](r.Events)
	return joined.Seq > max(ended.Seq, resumed.Seq)
}

func (r *Run) lastBuild() Build {
	if _, resume := Find[*Resume](r.Events); resume != nil {
		return resume.Build
	}
	return r.Config.Build
}

// CheckPackets checks each segment's file against the marks of its events. Only a run without an Outcome
// may have packets beyond its last mark.
func (r *Run) CheckPackets() error {
	for n := 1; n <= r.Last().Segment; n++ {
		if err := r.checkSegment(n); err != nil {
			return broken("%s %w", PacketsFile(n), err)
		}
	}
	return nil
}

func (r *Run) checkSegment(n int) error {
	file, err := os.Open(filepath.Join(r.Dir, PacketsFile(n)))
	if err != nil {
		return fmt.Errorf("cannot be read: %w", err)
	}
	defer file.Close()
	sum, size := sha256.New(), int64(0)
	for _, e := range r.Segment(n) {
		more, _ := io.CopyN(sum, file, e.Packets.Bytes-size) // a short read shows in the mark
		if size += more; e.Packets != (Mark{size, hex.EncodeToString(sum.Sum(nil))}) {
			return fmt.Errorf("is not what event %d was written after", e.Seq)
		}
	}
	if more, _ := io.CopyN(io.Discard, file, 1); more > 0 && (n < r.Last().Segment || r.Outcome() != nil) {
		return errors.New("goes on after its last event")
	}
	return nil
}

// Replay plays a segment's packets. That they break off is no error if the process was killed in that
// segment and they reach its last event.
func (r *Run) Replay(segment int, listener record.Listener) (*state.State, error) {
	// A living player reports their position every second. A dead one hears the time as often.
	const quietTicks = 40
	file, err := os.Open(filepath.Join(r.Dir, PacketsFile(segment)))
	if err != nil {
		return nil, broken("%w", err)
	}
	defer file.Close()
	s, err := listener.Replay(file)
	events := r.Segment(segment)
	_, end := Find[*End](events)
	if killed := end == nil && s != nil && len(events) > 0; err != nil && (!killed || s.Ticks+quietTicks < events[len(events)-1].Tick) {
		return s, broken("%s: %w", PacketsFile(segment), err)
	}
	return s, nil
}

func broken(format string, args ...any) error { return fault.New(Broken, format, args...) }

func noRun(dir string, cause error) error {
	return fault.New(fault.NotFound, "there is no run in %s: %w", dir, cause).WithHint("name the folder that holds %s, such as runs/NAME", EventsFile)
}
