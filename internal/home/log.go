package home

import (
	"cmp"
	"os"
	"path/filepath"
)

// maxLogSize is where a log is moved aside, in place of the one before it.
const maxLogSize = 8 << 20

// Log is the path of a log file. It is open only during a write, so processes can share it.
type Log string

// LogOf returns the log of a home, or the file that $MC_LOG names.
func LogOf(home string) Log {
	return Log(cmp.Or(os.Getenv("MC_LOG"), filepath.Join(home, "logs", "golem.log")))
}

// Write appends a line.
func (l Log) Write(line []byte) (int, error) {
	path := string(l)
	if info, err := os.Lstat(path); err != nil {
		_ = os.MkdirAll(filepath.Dir(path), 0o700) // opening says what is wrong
	} else if info.Mode().IsRegular() && info.Size() >= maxLogSize {
		_ = os.Rename(path, path+".1") // else it grows on
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return 0, err
	}
	n, err := file.Write(line)
	return n, cmp.Or(err, file.Close())
}
