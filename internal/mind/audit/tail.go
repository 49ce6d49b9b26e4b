package audit

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
)

// tailBytes is how far back [Log.Tail] looks.
const tailBytes = 4 << 20

// Tail returns the latest entries, the oldest first: up to a limit, and within the file's last 4 MiB.
func (l *Log) Tail(limit int) ([]json.RawMessage, error) {
	f, err := os.Open(l.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	size, err := f.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	end, err := io.ReadAll(io.NewSectionReader(f, max(0, size-tailBytes), min(size, tailBytes)))
	var entries []json.RawMessage
	for line := range bytes.Lines(end) {
		// The first line may have lost its start, and any other its end.
		if bytes.HasPrefix(line, []byte(`{"time"`)) && json.Valid(line) {
			entries = append(entries, line)
		}
	}
	return entries[max(0, len(entries)-limit):], err
}
