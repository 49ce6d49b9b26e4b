package chats

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"time"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm"
)

const (
	historyDir     = "chats"
	historyVersion = 1
)

// record is one line of a history. The first has only the version.
type record struct {
	Version int          `json:"version,omitempty"`
	Time    time.Time    `json:"time,omitzero"`
	Message *llm.Message `json:"message,omitempty"`
	// Context, even when it is empty, replaces all that came before.
	Context []llm.Message `json:"context,omitzero"`
	// Saved is the digest of the context that chats.json has, and says that it is up to date.
	Saved string `json:"saved,omitempty"`
}

// journal appends to one history. With no path it keeps nothing.
type journal struct {
	path string
	// size is the length of the file's whole lines.
	size int64
	// saved is that of the last record, so it is empty while chats.json lags behind.
	saved string
}

// open reads the history, and drops a last line that a crash has cut short. That was never acknowledged.
func (j *journal) open(apply func(record)) (err error) {
	j.size, err = scan(j.path, math.MaxInt64, func(r record) {
		j.saved = r.Saved
		apply(r)
	})
	if err != nil || j.size == 0 {
		return err
	}
	return os.Truncate(j.path, j.size)
}

// scan visits the records within a file's first bytes, and returns their length. A missing file has none.
func scan(path string, within int64, visit func(record)) (size int64, err error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	defer f.Close()
	lines := bufio.NewReader(io.LimitReader(f, within))
	for number := 1; ; number++ {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return size, nil
		} else if err != nil {
			return 0, err
		}
		var r record
		switch err := json.Unmarshal(line, &r); {
		case err != nil:
			return 0, fault.New(configfile.Invalid, "%s:%d: %w", path, number, err).WithHint("remove that line, or move the file away")
		case r.Version > historyVersion:
			return 0, fault.New(configfile.Invalid, "%s:%d: version %d is from a newer Golem", path, number, r.Version).WithHint("update Golem")
		}
		visit(r)
		size += int64(len(line))
	}
}

func (j *journal) write(r record) error {
	if j.path == "" {
		return nil
	}
	if r.Saved == "" {
		r.Time = time.Now().Truncate(time.Millisecond)
	}
	line, err := json.Marshal(r)
	if err == nil {
		err = j.add(append(line, '\n'), r.Saved == "") // A mark that a power cut takes is made again at the start.
	}
	if err != nil {
		return fault.New(fault.Failed, "cannot keep the chat: %w", err).WithHint("check the disk's space and the home's permissions")
	}
	j.saved = r.Saved
	return nil
}

func (j *journal) add(line []byte, durably bool) error {
	if j.size == 0 {
		first := fmt.Appendf(nil, "{\"version\":%d}\n%s", historyVersion, line)
		if err := configfile.Replace(j.path, first); err != nil {
			return err
		}
		j.size = int64(len(first))
		return nil
	}
	f, err := os.OpenFile(j.path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) { // Someone has cleared the history away.
		j.size = 0
		return j.add(line, durably)
	} else if err != nil {
		return err
	}
	defer f.Close()
	if _, err = f.WriteAt(line, j.size); err == nil && durably {
		err = f.Sync()
	}
	if err != nil {
		return errors.Join(err, f.Truncate(j.size))
	}
	j.size += int64(len(line))
	return nil
}
