package console

import (
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/golem/golem/internal/fault"
)

// logFile writes lines as the official server does, to logs/latest.log and to an echo.
type logFile struct {
	file *os.File  // nil without a folder
	echo io.Writer // may be nil
	now  func() time.Time
	// err is the first failure to write the file.
	err error
}

func openLog(dir string, echo io.Writer, now func() time.Time) (*logFile, error) {
	l := &logFile{echo: echo, now: now}
	if dir == "" {
		return l, nil
	}
	path := filepath.Join(dir, "logs", "latest.log")
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err == nil {
		err = archive(path)
	}
	if err == nil {
		l.file, err = os.Create(path)
	}
	if err != nil {
		return nil, fault.New(fault.Failed, "cannot begin the log: %w", err).WithHint("choose a folder that you can write to")
	}
	return l, nil
}

// archive packs the log of the last run into a file such as 2025-01-31-1.log.gz.
func archive(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil || !info.Mode().IsRegular() {
		return cmp.Or(err, fmt.Errorf("%s is not a file", path))
	}
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s-%d.log.gz", info.ModTime().Format(time.DateOnly), n)
		packed, err := os.OpenFile(filepath.Join(filepath.Dir(path), name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err == nil {
			err = errors.Join(pack(packed, path), packed.Close())
		}
		if err != nil {
			return err
		}
		return os.Remove(path)
	}
}

func pack(into io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	packer := gzip.NewWriter(into)
	_, err = io.Copy(packer, file)
	return errors.Join(err, packer.Close())
}

func (l *logFile) info(format string, args ...any) {
	l.write(slog.LevelInfo, fmt.Sprintf(format, args...))
}

// write keeps a message on one line, so that nobody's text can pass for another line or steer a terminal.
func (l *logFile) write(level slog.Level, message string) {
	message = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, message)
	line := fmt.Sprintf("[%s] [Server thread/%s]: %s\n", l.now().Format(time.TimeOnly), level, message)
	if l.file != nil {
		_, err := l.file.WriteString(line)
		l.err = cmp.Or(l.err, err)
	}
	if l.echo != nil {
		_, _ = io.WriteString(l.echo, line) // a terminal that has gone is no reason to stop
	}
}

func (l *logFile) sync() error {
	if l.file == nil {
		return nil
	}
	return cmp.Or(l.err, l.file.Sync())
}

func (l *logFile) close() error {
	if l.file != nil {
		l.err, l.file = cmp.Or(l.err, l.file.Close()), nil
	}
	return l.err
}
