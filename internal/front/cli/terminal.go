package cli

import (
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// gauge draws how much of a task is done.
func gauge(done, total int) string {
	const width = 24
	full := width * done / total
	return strings.Repeat("█", full) + strings.Repeat("░", width-full)
}

// shown is the verdict of a check as a table has it, where a failure stands out.
func shown[V ~string](verdict V) string {
	if verdict == "fail" {
		return "FAIL"
	}
	return string(verdict)
}
