package evidence

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/rogpeppe/go-internal/robustio"

	"github.com/golem/golem/internal/body/record"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/filelock"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

// Exists is the code of a folder that is already there.
const Exists fault.Code = "run_exists"

// Writer adds to a run's folder, and is the bot's Tap. It is safe for concurrent use. The first failure to
// write sticks, for Err: nothing is added after it, so the chain stays whole.
type Writer struct {
	dir  string
	lock io.Closer

	mu      sync.Mutex
	err     error
	events  *os.File
	packets *recording // nil between segments
	// next has all that carries over from one event to another.
	next   Event
	timing bool
	tally  Tally
}

// recording is the open file of a segment.
type recording struct {
	*record.Writer
	file *os.File
	hash hash.Hash
	size int64
}

func (r *recording) Write(p []byte) (int, error) {
	n, err := r.file.Write(p)
	r.size += int64(n)
	r.hash.Write(p[:n])
	return n, err
}

func (r *recording) mark() Mark { return Mark{r.size, hex.EncodeToString(r.hash.Sum(nil))} }

// CheckNew returns an error if a folder is in the way, so that a caller can ask before any slow work.
func CheckNew(dir string) error {
	if _, err := os.Lstat(dir); err != nil {
		return nil
	}
	return exists(dir)
}

func exists(dir string) error {
	return fault.New(Exists, "%s exists, and a run is never overwritten", dir).WithHint("choose another name, or go on with it by --resume")
}

// Create makes the folder, freezes the configuration and starts the chain.
func Create(dir string, config Config) (*Writer, error) {
	config.Format = Format
	frozen, err := indented(config)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(dir), 0o755)
	}
	if err != nil {
		return nil, unwritable(err)
	}
	if err := os.Mkdir(dir, 0o755); errors.Is(err, fs.ErrExist) {
		return nil, exists(dir)
	} else if err != nil {
		return nil, unwritable(err)
	}
	if err := os.WriteFile(filepath.Join(dir, ConfigFile), frozen, 0o644); err != nil {
		return nil, unwritable(err)
	}
	w, err := open(dir)
	if err == nil {
		w.Add(&Start{ConfigSHA256: digest(frozen)})
	}
	return w, err
}

// Reopen locks a run that was begun before, and reads it. Nothing changes until Writer.Continue.
func Reopen(dir string) (*Writer, *Run, error) {
	if _, err := os.Stat(filepath.Join(dir, EventsFile)); err != nil {
		return nil, nil, noRun(dir, err)
	}
	w, err := open(dir)
	if err != nil {
		return nil, nil, err
	}
	run, err := Read(dir)
	if err == nil {
		err = run.CheckPackets()
	}
	if err != nil {
		return nil, nil, errors.Join(err, w.Close())
	}
	return w, run, nil
}

func open(dir string) (*Writer, error) {
	lock, err := filelock.Try(filepath.Join(dir, lockFile))
	if errors.Is(err, filelock.ErrHeld) {
		return nil, fault.New(fault.Busy, "the run in %s is still going on", dir).WithHint("to end it, create the file %s there", StopFile)
	} else if err != nil {
		return nil, unwritable(err)
	}
	w := &Writer{dir: dir, lock: lock}
	if w.events, err = os.OpenFile(filepath.Join(dir, EventsFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644); err != nil {
		return nil, errors.Join(unwritable(err), w.lock.Close())
	}
	return w, nil
}

// Continue takes up the chain of the run that Reopen returned, and returns what to add first. lastTick is
// where its packets end, which after a kill may be later than its events do.
func (w *Writer) Continue(run *Run, lastTick int) *Resume {
	last, build := run.Last(), ThisBuild()
	w.next, w.tally, w.timing = last, run.Tally(), run.timing()
	w.SetTick(max(last.Tick, lastTick))
	w.timing = false
	w.fail(os.Truncate(filepath.Join(w.dir, EventsFile), run.size))
	if last.Segment > 0 {
		w.seal(PacketsFile(last.Segment))
	}
	if err := os.Remove(filepath.Join(w.dir, StopFile)); !errors.Is(err, fs.ErrNotExist) {
		w.fail(err)
	}
	return &Resume{
		PausedMS: max(time.Since(last.Time).Milliseconds(), 0), Killed: run.Outcome() == nil, TornBytes: run.TornBytes,
		Build: build, NewBuild: build != run.lastBuild(),
	}
}

func (w *Writer) seal(name string) {
	file, err := os.Open(filepath.Join(w.dir, name))
	if w.fail(err); err != nil {
		return
	}
	defer file.Close()
	sum := sha256.New()
	size, err := io.Copy(sum, file)
	w.fail(err)
	w.next.Packets = Mark{size, hex.EncodeToString(sum.Sum(nil))}
}

// Begin starts a segment. A file of its number can only be left from a kill before the player had joined.
func (w *Writer) Begin(game *data.Game, name string, id uuid.UUID) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.next.Segment, w.next.Tick = w.next.Segment+1, 0
	file, err := os.Create(filepath.Join(w.dir, PacketsFile(w.next.Segment)))
	if w.fail(err); err == nil {
		w.packets = &recording{file: file, hash: sha256.New()}
		w.packets.Writer = record.NewWriter(w.packets)
		w.packets.Begin(game, name, id)
	}
}

// Frame records one.
func (w *Writer) Frame(tick int, d proto.Direction, s proto.State, f proto.Frame) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.advance(tick); w.packets != nil {
		w.packets.Frame(tick, d, s, f)
	}
}

// SetTick dates the events that follow, and returns their segment.
func (w *Writer) SetTick(tick int) (segment int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.advance(tick)
	return w.next.Segment
}

func (w *Writer) advance(tick int) {
	if w.timing {
		w.next.GameMS += Millis(tick - w.next.Tick)
	}
	w.next.Tick = tick
}

// Add appends an event, after the packets that have led to it. An End closes the segment.
func (w *Writer) Add(payload Payload) Event {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, joins := payload.(*Join)
	_, ends := payload.(*End)
	w.timing = joins || w.timing && !ends
	w.markPackets(ends)
	e := &w.next
	e.Seq, e.Time, e.Kind, e.Data = e.Seq+1, time.Now().UTC().Truncate(time.Millisecond), payload.kind(), payload
	line, err := e.Chain(e.Hash)
	if w.fail(err); w.err == nil {
		_, err = w.events.Write(line)
		w.fail(err)
	}
	w.tally.Add(*e)
	return *e
}

func (w *Writer) markPackets(last bool) {
	p := w.packets
	if p == nil {
		return
	}
	if last {
		w.fail(errors.Join(p.Close(), p.file.Sync(), p.file.Close()))
		w.packets = nil
	} else {
		w.fail(p.Flush())
	}
	w.next.Packets = p.mark()
}

// Chain sets the event's hashes so that it follows another, and returns its line.
func (e *Event) Chain(prev string) ([]byte, error) {
	e.Prev, e.Hash = prev, ""
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(e); err != nil {
		return nil, err
	}
	line.Truncate(line.Len() - len("}\n"))
	e.Hash = digest(line.Bytes())
	line.WriteString(hashField + e.Hash + "\"}\n")
	return line.Bytes(), nil
}

// Tally returns the count so far, with the game time of this tick.
func (w *Writer) Tally() Tally {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.tally.GameMS = w.next.GameMS
	return w.tally
}

// Put replaces one of the folder's JSON files atomically. It does not wait for the disk, as the game would not.
func (w *Writer) Put(name string, value any) {
	err := ReplaceJSON(filepath.Join(w.dir, name), value)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.fail(err)
}

// ReplaceJSON is Replace for a value.
func ReplaceJSON(path string, value any) error {
	content, err := indented(value)
	if err != nil {
		return err
	}
	return Replace(path, content)
}

// Replace writes a file of a run's folder so that a reader finds either the old one or the whole new one.
func Replace(path string, content []byte) error {
	_ = os.Remove(path + ".new") // in a stranger's folder it may be a link to any file
	if err := os.WriteFile(path+".new", content, 0o644); err != nil {
		_ = os.Remove(path + ".new") // which a full disk leaves
		return err
	}
	return robustio.Rename(path+".new", path) // Windows refuses while a reader has the old one open
}

// PutVictory writes victory.json if the events, as they read back, show one.
func (w *Writer) PutVictory() {
	run, err := Read(w.dir)
	if err != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.fail(err)
	} else if victory := run.Victory(); victory != nil {
		w.Put(VictoryFile, victory)
	}
}

// Err returns the first failure to write.
func (w *Writer) Err() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.err
}

// Close frees the folder, and returns the first failure to write.
func (w *Writer) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.packets != nil {
		w.fail(w.packets.file.Close())
	}
	w.fail(errors.Join(w.events.Sync(), w.events.Close(), w.lock.Close()))
	_ = os.Remove(filepath.Join(w.dir, lockFile)) // it means nothing once it is unlocked
	return w.err
}

func (w *Writer) fail(err error) {
	if err != nil {
		w.err = cmp.Or(w.err, unwritable(err))
	}
}

func unwritable(err error) error {
	return fault.New(fault.Failed, "the evidence cannot be written: %w", err).WithHint("check the folder and the free space")
}

func indented(value any) ([]byte, error) {
	content, err := json.MarshalIndent(value, "", "  ")
	return append(content, '\n'), err
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}
