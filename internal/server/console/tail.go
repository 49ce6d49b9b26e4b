package console

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
)

const (
	// maxLine is far above any line of chat. Longer ones are passed over.
	maxLine = 8 << 10
	// markSize is how much of what was last read must still be there, for a file to count as the same.
	markSize = 256
)

// tail reads the whole lines that a file has gained, while it is replaced, emptied or absent.
type tail struct {
	path string
	// renewed is called when reading starts again from the top.
	renewed func()

	file   *os.File
	offset int64
	mark   []byte
	// partial is the start of a line whose end has not been written yet.
	partial []byte
	buffer  [32 << 10]byte
}

func (t *tail) poll(each func(line string)) error {
	// A file that has been moved away may have had last words.
	if t.file != nil {
		err := t.read(each)
		if t.close(); err != nil {
			return err
		}
	}
	file, err := os.Open(t.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	t.file = file
	if runtime.GOOS == "windows" {
		defer t.close() // There, an open file would keep the server from rotating its log.
	}
	return t.read(each)
}

func (t *tail) close() {
	if t.file != nil {
		t.file.Close()
		t.file = nil
	}
}

func (t *tail) read(each func(line string)) error {
	// Content tells files apart better than size and identity: a new file may get the old one's number.
	there := t.buffer[:len(t.mark)]
	if n, err := t.file.ReadAt(there, t.offset-int64(len(there))); err != nil && !errors.Is(err, io.EOF) {
		return err
	} else if !bytes.Equal(there[:n], t.mark) {
		t.offset, t.mark, t.partial = 0, nil, nil
		t.renewed()
	}
	for {
		n, err := t.file.ReadAt(t.buffer[:], t.offset)
		t.take(t.buffer[:n], each)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (t *tail) take(chunk []byte, each func(line string)) {
	t.offset += int64(len(chunk))
	t.mark = append(t.mark, chunk[max(0, len(chunk)-markSize):]...)
	t.mark = t.mark[max(0, len(t.mark)-markSize):]
	for piece := range bytes.Lines(chunk) {
		piece, whole := bytes.CutSuffix(piece, []byte("\n"))
		if len(t.partial) <= maxLine {
			t.partial = append(t.partial, piece...)
		}
		if whole {
			if len(t.partial) <= maxLine {
				each(string(t.partial))
			}
			t.partial = t.partial[:0]
		}
	}
}
