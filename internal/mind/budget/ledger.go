package budget

import (
	"encoding/json"
	"math"
	"path/filepath"
	"sync"
	"time"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/filelock"
)

// FileName is the day's account in the home folder.
const FileName = "spend.json"

const version = 1

type ledger struct {
	home string
	// mu spares the goroutines of one process from each blocking a thread on the file lock.
	mu sync.Mutex

	owedMu sync.Mutex
	// owed is not in the file yet.
	owed Spend
}

func (l *ledger) path() string { return filepath.Join(l.home, FileName) }

func date() string { return time.Now().Format(time.DateOnly) }

// today needs no lock, since the file is replaced atomically.
func (l *ledger) today() (Spend, error) { return l.read(date()) }

func (l *ledger) read(day string) (Spend, error) {
	const hint = "delete the file to start the day's account afresh"
	file, err := configfile.Read(l.path())
	if fault.Is(err, fault.NotFound) {
		return Spend{}, nil
	}
	if err != nil {
		return Spend{}, fault.From(err).WithHint(hint)
	}
	root := file.Root()
	root.Field("version").Int(version, version, version)
	spent := Spend{Tokens: root.Field("tokens").Int(0, 0, math.MaxInt), USD: root.Field("usd").Float(0, 0, math.MaxFloat64)}
	if root.Field("day").Required(hint).Text("") != day {
		spent = Spend{}
	}
	return spent, file.Err()
}

// add returns once the cost is in the file. Those that arrive during one write share the next.
func (l *ledger) add(cost Spend) error {
	l.owe(cost)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.owedMu.Lock()
	cost, l.owed = l.owed, Spend{}
	l.owedMu.Unlock()
	if cost == (Spend{}) {
		return nil
	}
	err := l.write(cost)
	if err != nil {
		l.owe(cost)
	}
	return err
}

func (l *ledger) owe(cost Spend) {
	l.owedMu.Lock()
	defer l.owedMu.Unlock()
	l.owed = l.owed.Plus(cost)
}

func (l *ledger) write(cost Spend) error {
	lock, err := filelock.Wait(filelock.In(l.home, FileName))
	if err != nil {
		return err
	}
	defer lock.Close()
	day := date()
	spent, err := l.read(day)
	if err != nil {
		return err
	}
	text, err := json.Marshal(struct {
		Version int    `json:"version"`
		Day     string `json:"day"`
		Spend
	}{version, day, spent.Plus(cost)})
	if err != nil {
		return err
	}
	return configfile.Replace(l.path(), append(text, '\n'))
}
