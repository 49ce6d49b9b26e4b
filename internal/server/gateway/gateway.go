// Package gateway stands between players and a game server, to give them a true /agent command.
//
// Encryption ends here, so the gateway checks accounts in the server's place. After that it passes frames
// on as they came, and reads only those that change the state of the connection or concern commands.
package gateway

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/secret"
)

const (
	// keyBits is the size of the official server's key, which lasts for one run.
	keyBits     = 1024
	acceptRetry = 100 * time.Millisecond
)

// Agent is what /agent does for one player. A line is what follows the command's name.
type Agent interface {
	// Run may block, and answers the player by itself.
	Run(line string)
	// Complete returns the words that could stand in place of the line's last.
	Complete(line string) []string
}

// Config describes a gateway.
type Config struct {
	Listen  string
	Backend proto.Address
	// Dir is the game server's folder.
	Dir string
	// ForwardingSecret, unless it is empty, signs each player's profile for the server, which must ask for that.
	ForwardingSecret secret.Value
	// Offline believes the name that a player gives.
	Offline bool
	// SessionServer is empty for Mojang's.
	SessionServer string
	// Agent returns nil for a player who may not use /agent now. The id is the one that the server uses.
	Agent func(id uuid.UUID, name string) Agent
	// Log may be nil.
	Log *slog.Logger
}

// Gateway is a listening port.
type Gateway struct {
	config   Config
	listener net.Listener
	key      *rsa.PrivateKey
	dialer   proto.Dialer
	lobby    lobby
}

// Open begins to listen, unless the set-up is [Unsafe]. It does not need the server to be running.
func Open(config Config) (*Gateway, error) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if err := config.check(); err != nil {
		return nil, err
	}
	key, err := rsa.GenerateKey(rand.Reader, keyBits)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", config.Listen)
	if err != nil {
		return nil, fault.New(fault.Busy, "%w", err).WithHint("give the game server another server-port, or change gateway.listen")
	}
	return &Gateway{config: config, listener: listener, key: key}, nil
}

// Addr is where players join.
func (g *Gateway) Addr() net.Addr { return g.listener.Addr() }

// Check reports whether the set-up is still safe, and the server's port open.
func (g *Gateway) Check(ctx context.Context) error {
	if err := g.config.check(); err != nil {
		return err
	}
	stream, err := g.dialer.Dial(ctx, g.config.Backend)
	if err != nil {
		return err
	}
	return stream.Close()
}

// Serve takes players until the context ends. It then sends them away, and returns once they have gone.
func (g *Gateway) Serve(ctx context.Context) {
	var visits sync.WaitGroup
	defer visits.Wait()
	context.AfterFunc(ctx, func() { _ = g.listener.Close() })
	for {
		conn, err := g.listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil { // such as a lack of file descriptors, which passes
			g.config.Log.Warn("the gateway cannot accept a player", "error", err)
			time.Sleep(acceptRetry)
			continue
		}
		from := conn.RemoteAddr().(*net.TCPAddr).AddrPort().Addr().Unmap().WithZone("")
		if leave, ok := g.lobby.enter(from); ok {
			visits.Go(func() { g.attend(ctx, proto.Socket(conn), from, leave) })
		} else {
			_ = conn.Close()
		}
	}
}

// attend sees one connection through.
func (g *Gateway) attend(ctx context.Context, stream proto.Stream, from netip.Addr, leaveLobby func()) {
	v := newVisit(g, stream, from, leaveLobby)
	defer leaveLobby()
	err := v.arrive(ctx)
	if err == nil && v.player.Name != "" {
		err = v.relay(ctx)
	}
	if ctx.Err() != nil {
		err = turnAway("multiplayer.disconnect.server_shutdown")
	}
	v.end(err)
}
