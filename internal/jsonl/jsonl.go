// Package jsonl keeps logs that have one JSON object a line and only grow. No file is held open, so several
// processes may share one, and it may be rotated at any time.
package jsonl

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// tailBytes is how far back [Tail] looks.
const tailBytes = 4 << 20

// Append adds a line, which then outlasts the process, though not a power cut. It makes the file and its
// folder, for their owner alone.
func Append(path string, object any) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer f.Close()
	var text bytes.Buffer
	if torn(f) {
		text.WriteByte('\n')
	}
	enc := json.NewEncoder(&text)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(object); err != nil {
		return err
	}
	// One write, which the system appends whole, so that the lines of two processes never mix.
	_, err = f.Write(text.Bytes())
	return err
}

// torn reports whether a power cut or a full disk left the last line unfinished.
func torn(f *os.File) bool {
	info, err := f.Stat()
	if err != nil || info.Size() == 0 {
		return false
	}
	var last [1]byte
	_, err = f.ReadAt(last[:], info.Size()-1)
	return err == nil && last[0] != '\n'
}

// Tail decodes the lines of a file's last 4 MiB, the oldest first, and passes over those that are broken.
// A missing file has none.
func Tail[T any](path string) (objects []T, err error) {
	f, err := os.Open(path)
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
	for line := range bytes.Lines(end) {
		// The first line may have lost its start, and any other its end.
		var object T
		if line[0] == '{' && json.Unmarshal(line, &object) == nil {
			objects = append(objects, object)
		}
	}
	return objects, err
}
