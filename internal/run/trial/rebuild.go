package trial

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/golem/golem/internal/body/record"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/server/practice"
)

var errDiverged = errors.New("it answers otherwise than it did")

// rebuild brings a fresh practice world to where a run has left it, since that world is never saved. It
// sends each packet that the bot sent, in the same tick, and holds the world to each one that the bot got.
func rebuild(ctx context.Context, server *practice.Server, past *evidence.Run) error {
	for segment := 1; segment <= past.Last().Segment; segment++ {
		if err := reenact(ctx, server, filepath.Join(past.Dir, evidence.PacketsFile(segment))); err != nil {
			return fault.New(fault.Failed, "the practice world cannot be rebuilt beyond its tick %d: %w", server.Tick(), err).
				WithHint("resume with the Golem that began the run, %s", past.Config.Build.Version)
		}
	}
	return nil
}

func reenact(ctx context.Context, server *practice.Server, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	recording, err := record.NewReader(file)
	if err != nil {
		return err
	}
	defer recording.Close()
	session := proto.NewSession(server.Dial(), server.Game(), proto.Client)
	defer server.Step() // in which the player leaves
	defer session.Close()

	ticks, err := logIn(server, session, recording.Name)
	for err == nil {
		entry, end := recording.Next()
		if end != nil { // whose kind the replay has judged before
			return nil
		}
		for ; ticks < entry.Tick; ticks++ {
			server.Step()
		}
		err = cmp.Or(ctx.Err(), repeat(session, entry))
	}
	return err
}

// logIn does what a recording leaves out, and returns how many ticks that took.
func logIn(server *practice.Server, session *proto.Session, name string) (ticks int, err error) {
	const longest = 20
	hello := proto.Address{Host: "practice", Port: proto.DefaultPort}.Handshake(server.Game(), proto.IntentLogin)
	err = cmp.Or(session.Send(hello), session.Send(&proto.LoginStart{Name: name, UUID: proto.OfflineUUID(name)}))
	for err == nil && ticks < longest {
		var packet proto.Packet
		switch packet, err = session.Receive(); packet.(type) {
		case nil:
			server.Step()
			ticks++
		case *proto.LoginSuccess:
			return ticks, session.Offer(&proto.LoginAcknowledged{})
		}
	}
	return ticks, cmp.Or(err, errDiverged)
}

func repeat(session *proto.Session, entry record.Entry) error {
	if entry.Direction == proto.Serverbound {
		return session.WriteFrame(entry.Frame)
	}
	frame, ok, err := session.ReadFrame()
	if !ok || frame.ID != entry.ID || !bytes.Equal(frame.Body, entry.Body) {
		return cmp.Or(err, errDiverged)
	}
	return nil
}
