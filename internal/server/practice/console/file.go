package console

import (
	"errors"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
)

// maxFile bounds each file that the console reads, in bytes.
const maxFile = 1 << 20

// readText returns a file's text, or "" if there is no such file. It follows a byte-order mark and,
// like the game, takes what is not UTF-8 for Latin-1.
func readText(path string) (string, error) {
	content, err := configfile.ReadText(path, maxFile)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", fault.New(configfile.Invalid, "%w", err).WithHint("check that --dir names the right folder, and that you can read its files")
	}
	if !utf8.ValidString(content) {
		content, err = charmap.ISO8859_1.NewDecoder().String(content)
	}
	if err != nil || strings.ContainsRune(content, 0) {
		return "", fault.New(configfile.Invalid, "%s is not a text file", path).WithHint("save it as UTF-8")
	}
	return content, nil
}
