package console

import (
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/nbt"
)

// playerName is a name that can be neither a selector nor more than one argument. The leading dot is
// that of Bedrock players behind Floodgate.
var playerName = regexp.MustCompile(`^\.?[A-Za-z0-9_]{1,16}$`)

// CheckName refuses what is not one player's name.
func CheckName(name string) error {
	if !playerName.MatchString(name) {
		return fault.New(fault.BadArgument, "%.40q is not a player's name", name).WithHint("a name has 1 to 16 letters, digits or underscores")
	}
	return nil
}

// PlayerState is where a player is and looks.
type PlayerState struct {
	Dimension string    `json:"dimension"`
	X         float64   `json:"x"`
	Y         float64   `json:"y"`
	Z         float64   `json:"z"`
	Yaw       float32   `json:"yaw"`
	Pitch     float32   `json:"pitch"`
	SampledAt time.Time `json:"sampledAt"`
}

// PlayerState asks the server about a player. One who is not online is a [fault.NotFound].
func (c *Console) PlayerState(ctx context.Context, name string) (PlayerState, error) {
	if err := CheckName(name); err != nil {
		return PlayerState{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, c.config.Timeout)
	defer cancel()
	// A player's whole data can run to megabytes, and newer servers cut it short.
	data := nbt.Compound{}
	for _, path := range []string{"Pos", "Rotation", "Dimension"} {
		output, err := c.Run(ctx, "data get entity "+name+" "+path)
		if err != nil {
			return PlayerState{}, err
		}
		if data[path], err = entityData(name, output); err != nil {
			return PlayerState{}, err
		}
	}
	pos, rotation := numbers(data.List("Pos")), numbers(data.List("Rotation"))
	if len(pos) != 3 || len(rotation) != 2 || data.String("Dimension") == "" {
		return PlayerState{}, fault.New(fault.Failed, "the server gave no position for %s, but %.200s", name, nbt.Format(data))
	}
	return PlayerState{
		Dimension: data.String("Dimension"), X: pos[0], Y: pos[1], Z: pos[2],
		Yaw: float32(rotation[0]), Pitch: float32(rotation[1]), SampledAt: time.Now().UTC(),
	}, nil
}

func entityData(name, output string) (nbt.Value, error) {
	// The last marker is the true one: a team's prefix, which comes before it, may hold anything.
	const marker = " has the following entity data: "
	if at := strings.LastIndex(output, marker); at >= 0 {
		if value, err := nbt.Parse(output[at+len(marker):]); err == nil {
			return value, nil
		}
	}
	if strings.HasPrefix(output, "No entity was found") || strings.HasPrefix(output, "No player was found") {
		return nil, fault.New(fault.NotFound, "%s is not online", name).WithHint("the command `list` names those who are")
	}
	return nil, fault.New(fault.Failed, "asked about %s, the server answered %.200q", name, output).
		WithHint("check that no plugin has replaced the data command")
}

func numbers(list nbt.List) []float64 {
	var all []float64
	for _, value := range list {
		if n, ok := nbt.AsFloat(value); ok {
			all = append(all, n)
		}
	}
	return all
}
