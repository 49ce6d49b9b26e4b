package console

import (
	"path/filepath"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
)

// Op is an entry of ops.json.
type Op struct {
	// ID is nil if the entry has none that can be read.
	ID    uuid.UUID
	Name  string
	Level int
}

// Ops reads ops.json as it is now. A server without the file has no operators.
func (c *Console) Ops() ([]Op, error) {
	if c.config.Dir == "" {
		return nil, nil
	}
	file, err := configfile.Read(filepath.Join(c.config.Dir, "ops.json"))
	if fault.Is(err, fault.NotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var ops []Op
	for _, entry := range file.Root().Items() {
		id, err := uuid.Parse(entry.Field("uuid").Text(""))
		if err != nil {
			id = uuid.Nil
		}
		ops = append(ops, Op{ID: id, Name: entry.Field("name").Text(""), Level: entry.Field("level").Int(0, 0, 4)})
	}
	if err := file.Err(); err != nil {
		return nil, err
	}
	return ops, nil
}

// OpLevel returns a player's permission level, which is 0 for all but operators.
func (c *Console) OpLevel(id uuid.UUID) (int, error) {
	return c.level(func(op Op) bool { return op.ID == id && id != uuid.Nil })
}

func (c *Console) level(is func(Op) bool) (int, error) {
	ops, err := c.Ops()
	for _, op := range ops {
		if is(op) {
			return op.Level, nil
		}
	}
	return 0, err
}
