package proto

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/wire"
)

// ServerStatus is what a server shows in the server list. Its owner writes it: it is untrusted.
type ServerStatus struct {
	Version struct {
		Name     string `json:"name"`
		Protocol int    `json:"protocol"`
	} `json:"version"`
	Players struct {
		Max    int            `json:"max"`
		Online int            `json:"online"`
		Sample []SamplePlayer `json:"sample,omitempty"`
	} `json:"players"`
	Description        text.Component `json:"description"`
	EnforcesSecureChat bool           `json:"enforcesSecureChat,omitempty"`
}

// SamplePlayer is one of those online, or a line of advertising.
type SamplePlayer struct {
	Name string `json:"name"`
	ID   string `json:"id"`
}

// Response returns the packet that carries the status.
func (s *ServerStatus) Response() *StatusResponse {
	encoded, _ := json.Marshal(s) // every field has a JSON form
	return &StatusResponse{string(encoded)}
}

// Game returns the version that the server speaks, or a failure that names it and the way forward.
func (s *ServerStatus) Game() (*data.Game, error) {
	game, err := data.ForProtocol(s.Version.Protocol)
	if err != nil {
		return nil, fmt.Errorf("the server calls its version %.60q: %w", text.StripCodes(s.Version.Name), err)
	}
	if named, err := data.Load(s.Version.Name); err == nil && named.Protocol == game.Protocol {
		return named, nil
	}
	return game, nil
}

// Status asks a server to describe itself. One that speaks several versions answers with the
// newest that Golem has, if it can.
func (d Dialer) Status(ctx context.Context, address Address) (*ServerStatus, error) {
	stream, err := d.Dial(ctx, address)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	bounded, cancel := d.bounded(ctx)
	defer cancel()
	status, err := askStatus(bounded, NewConn(stream), address)
	switch {
	case err == nil:
		return status, nil
	case errors.Is(ctx.Err(), context.Canceled):
		return nil, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		err = errors.New("it did not answer in time")
	case errors.Is(err, io.EOF):
		err = errors.New("it closed the connection")
	}
	return nil, fault.New(NotMinecraft, "%s gave no server status: %w", address, err).WithHint(
		"check that this is the game port of a Java Edition server that has finished starting; if it hides its status, name its version")
}

// askStatus works on frames, because these three packets are the same in every version and a
// Codec would load the tables of one that may not be needed.
func askStatus(ctx context.Context, conn *Conn, address Address) (*ServerStatus, error) {
	var c wire.Codec
	address.Handshake(data.Latest(), IntentStatus).fields(&c, nil)
	if err := errors.Join(c.Err(), conn.WriteFrame(Frame{Body: c.Bytes()}), conn.WriteFrame(Frame{})); err != nil {
		return nil, err
	}
	f, err := conn.AwaitFrame(ctx)
	if err != nil {
		return nil, err
	}
	var response StatusResponse
	c.Read(f.Body)
	if response.fields(&c, nil); f.ID != 0 || c.Err() != nil {
		return nil, ErrFraming
	}
	status := new(ServerStatus)
	status.Version.Protocol = -1
	// Plugins put odd types in the player counts. The other fields are still read.
	err = json.Unmarshal([]byte(response.JSON), status)
	if _, oddField := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !oddField {
		return nil, fmt.Errorf("its answer is not JSON: %w", err)
	}
	return status, nil
}

// Detect returns the named version or, if version is "", the one that the server says it speaks.
func (d Dialer) Detect(ctx context.Context, address Address, version string) (*data.Game, error) {
	if version != "" {
		return data.Load(version)
	}
	status, err := d.Status(ctx, address)
	if err != nil {
		return nil, err
	}
	return status.Game()
}
