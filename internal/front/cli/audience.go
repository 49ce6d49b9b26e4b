package cli

import (
	"cmp"
	"context"
	"net"
	"os"
	"strconv"

	"github.com/golem/golem/internal/body/mirror"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/trial"
	"github.com/golem/golem/internal/run/video"
)

// audienceFlags say how a run is watched and filmed.
type audienceFlags struct {
	Record        bool   `help:"Make the videos when the run has ended (or NATIVE_RECORD=1)."`
	Mirror        string `placeholder:"ADDR" help:"Let clients of the same version watch through the bot's eyes (or NATIVE_VIEW=1, for 127.0.0.1:25578)."`
	WaitViewer    bool   `help:"Open the mirror, and begin only when someone watches (or WAIT_NATIVE=1)."`
	NativeCommand string `placeholder:"CMD" help:"Run this on a hidden display, wait until it has joined $GOLEM_MIRROR, and film that display."`
}

// resolve adds what the environment and the other flags imply, and refuses what would fail after the run.
func (f *audienceFlags) resolve(fast bool) error {
	var view bool
	for _, v := range []struct {
		name string
		flag *bool
	}{{"NATIVE_RECORD", &f.Record}, {"NATIVE_VIEW", &view}, {"WAIT_NATIVE", &f.WaitViewer}} {
		on, err := strconv.ParseBool(cmp.Or(os.Getenv(v.name), "0"))
		if err != nil {
			return fault.New(fault.BadArgument, "%s is %q", v.name, os.Getenv(v.name)).WithHint("set it to 1 or 0")
		}
		*v.flag = *v.flag || on
	}
	if view || f.WaitViewer || f.NativeCommand != "" {
		f.Mirror = cmp.Or(f.Mirror, mirror.DefaultAddress)
	}
	switch {
	case f.NativeCommand != "" && fast:
		return fault.New(fault.BadArgument, "a client cannot be filmed at the speed of --fast").WithHint("leave that out, or use --record")
	case f.NativeCommand != "":
		return video.CheckNative()
	case f.Record:
		return video.CheckFFmpeg()
	}
	return nil
}

// admit opens the mirror, if there is to be one, and returns what ends it and the capture after the run.
func (f *audienceFlags) admit(e *env, dir string, means *trial.Means) (dismiss func() error, err error) {
	if f.Mirror == "" {
		return func() error { return nil }, nil
	}
	m, err := mirror.Listen(f.Mirror)
	if err != nil {
		return nil, err
	}
	address := m.Addr().(*net.TCPAddr)
	if e.warn("the mirror is at " + address.String()); !address.IP.IsLoopback() {
		e.warn("whoever can reach that address sees all that the bot does, whispers included")
	}
	var native *video.Native
	switch means.Tap = m; {
	case f.NativeCommand != "":
		means.Await = func(ctx context.Context) (err error) {
			e.warn("waiting for the hidden client to join it")
			if native, err = video.Launch(f.NativeCommand, address.String()); err != nil {
				return err
			}
			return native.Film(ctx, dir, m.Watched())
		}
	case f.WaitViewer:
		means.Await = func(ctx context.Context) error {
			e.warn("waiting for a viewer to join it")
			select {
			case <-m.Watched():
				return nil
			case <-ctx.Done():
				return fault.New(fault.Cancelled, "no viewer had joined")
			}
		}
	}
	return func() error {
		defer m.Close()
		if native == nil {
			return nil
		}
		return native.Close()
	}, nil
}
