package console

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
)

// maxFile bounds each file that the console reads, in bytes.
const maxFile = 1 << 20

// readText returns a file's text, or "" if there is no such file. It follows a byte-order mark and,
// like the game, takes what is not UTF-8 for Latin-1.
func readText(path string) (string, error) {
	var content []byte
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		content, err = io.ReadAll(io.LimitReader(file, maxFile+1))
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err != nil:
		return "", fault.New(configfile.Invalid, "%w", err).WithHint("--dir must name a folder whose files you can read")
	case len(content) > maxFile:
		return "", fault.New(configfile.Invalid, "%s is over %d MiB", path, maxFile>>20).WithHint("check that it is the right file")
	}
	content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err == nil && !utf8.Valid(content) {
		content, err = charmap.ISO8859_1.NewDecoder().Bytes(content)
	}
	if err != nil || slices.Contains(content, 0) {
		return "", fault.New(configfile.Invalid, "%s is not a text file", path).WithHint("save it as UTF-8")
	}
	return string(content), nil
}
