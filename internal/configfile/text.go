package configfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/rogpeppe/go-internal/robustio"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadText returns a plain text file of at most limit bytes. One with a byte-order mark, as Notepad and
// PowerShell write, is turned into UTF-8 without it.
func ReadText(path string, limit int) (string, error) {
	data, err := readUpTo(path, limit+1)
	switch {
	case err != nil:
		return "", err
	case len(data) > limit && limit >= 1<<20:
		return "", fmt.Errorf("%s is over %d MiB", path, limit>>20)
	case len(data) > limit:
		return "", fmt.Errorf("%s is over %d KiB", path, limit>>10)
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return string(data), err
}

func readUpTo(path string, size int) ([]byte, error) {
	f, err := os.Open(path)
	if robustio.IsEphemeralError(err) && !errors.Is(err, fs.ErrNotExist) {
		return robustio.ReadFile(path) // Windows refuses for a moment while the file is replaced
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, int64(size)))
}
