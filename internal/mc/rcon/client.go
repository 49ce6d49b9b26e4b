package rcon

import (
	"cmp"
	"context"
	"errors"
	"net"
	"strings"
	"time"

	"github.com/golem/golem/internal/fault"
)

// The failures of a [Client]. Only after OutcomeUnknown may the command have run.
const (
	Unreachable    fault.Code = "rcon_unreachable"
	WrongPassword  fault.Code = "rcon_wrong_password"
	OutcomeUnknown fault.Code = "rcon_outcome_unknown"
)

const defaultTimeout = 10 * time.Second

// Config says where a [Client] connects.
type Config struct {
	// Address is the server's host and rcon.port.
	Address  string
	Password string
	// Timeout bounds a login, and each command from the moment it is sent. Zero means 10 s.
	Timeout time.Duration
	// DialContext may be nil, for TCP.
	DialContext func(ctx context.Context, network, address string) (net.Conn, error)
}

// Client runs commands on one server. It connects when first used, and again after a connection
// is lost. It is safe for concurrent use: callers take turns on one connection, because the
// official server mixes up the output of commands that arrive on several.
type Client struct {
	config Config
	// turn holds a token while a caller uses the fields below.
	turn   chan struct{}
	link   *link
	closed bool
}

// NewClient returns a client that has not connected yet.
func NewClient(config Config) *Client {
	if config.DialContext == nil {
		config.DialContext = new(net.Dialer).DialContext
	}
	config.Timeout = cmp.Or(config.Timeout, defaultTimeout)
	return &Client{config: config, turn: make(chan struct{}, 1)}
}

// Connect logs in unless the client is connected, which checks the address and the password
// without running anything.
func (c *Client) Connect(ctx context.Context) error {
	return c.inTurn(ctx, func() error { return c.connect(ctx) })
}

// Run executes a command and returns all of its output. The protocol has no sign of success: a
// command that the server rejects returns the server's complaint as output.
//
// A command is sent at most once. If its reply is lost, the failure is [OutcomeUnknown].
func (c *Client) Run(ctx context.Context, command string) (output string, err error) {
	if err := checkCommand(command); err != nil {
		return "", err
	}
	err = c.inTurn(ctx, func() error {
		if err := c.connect(ctx); err != nil {
			return err
		}
		output, err = c.run(ctx, command)
		return err
	})
	return output, err
}

// Close waits for the command in progress and drops the connection. Later calls fail.
func (c *Client) Close() error {
	return c.inTurn(context.Background(), func() error {
		c.disconnect()
		c.closed = true
		return nil
	})
}

func checkCommand(command string) error {
	if len(command) > MaxCommand {
		return fault.New(fault.BadArgument, "the command has %d bytes, and RCON carries at most %d", len(command), MaxCommand).
			WithHint("split it into several commands")
	}
	// The server would run only what precedes a NUL, and a line break can forge a line of its log.
	if strings.ContainsAny(command, "\x00\r\n") {
		return fault.New(fault.BadArgument, "the command holds a line break or a NUL").
			WithHint("send one line at a time")
	}
	return nil
}

func (c *Client) inTurn(ctx context.Context, work func() error) error {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return fault.New(fault.From(err).Code, "nothing was sent to RCON at %s: %w", c.config.Address, err)
	}
	return work()
}

func (c *Client) connect(ctx context.Context) error {
	if c.closed {
		return fault.New(Unreachable, "the RCON client for %s is closed", c.config.Address)
	}
	if c.link != nil && c.link.idle() {
		return nil
	}
	c.disconnect()
	if n := len(c.config.Password); n == 0 || n > MaxCommand {
		return fault.New(WrongPassword, "the RCON password has %d bytes, and a server accepts only 1 to %d", n, MaxCommand).
			WithHint("set rcon.password in server.properties, restart the server, and give Golem the same password")
	}

	attempt, cancel := context.WithTimeout(ctx, c.config.Timeout)
	defer cancel()
	conn, err := c.config.DialContext(attempt, "tcp", c.config.Address)
	if err == nil {
		c.link = newLink(conn)
		err = c.link.login(attempt, c.config.Password)
	}
	if err == nil {
		return nil
	}
	c.disconnect()
	switch {
	case ctx.Err() != nil:
		return fault.New(fault.From(ctx.Err()).Code, "connect to RCON at %s: %w", c.config.Address, ctx.Err())
	case errors.Is(err, errRefused):
		return c.wrongPassword()
	case conn == nil:
		return fault.New(Unreachable, "cannot reach RCON at %s: %w", c.config.Address, err).
			WithHint("check that the server is running, with enable-rcon=true and this rcon.port in server.properties")
	default:
		return fault.New(Unreachable, "%s does not answer as RCON does: %w", c.config.Address, err).
			WithHint("use the server's rcon.port (25575 by default), not the port that players join")
	}
}

func (c *Client) run(ctx context.Context, command string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, c.config.Timeout)
	defer cancel()
	output, err := c.link.run(ctx, command)
	if err == nil {
		return output, nil
	}
	// The rest of this reply must not be taken for the next command's.
	c.disconnect()
	if errors.Is(err, errRefused) {
		return "", c.wrongPassword()
	}
	return "", fault.New(OutcomeUnknown, "the command was sent to RCON at %s, but its reply was lost: %w", c.config.Address, err).
		WithHint("it may have run, so check its effect before sending it again")
}

func (c *Client) wrongPassword() error {
	return fault.New(WrongPassword, "RCON at %s refused the password", c.config.Address).
		WithHint("use rcon.password from the server's server.properties")
}

func (c *Client) disconnect() {
	if c.link != nil {
		c.link.close()
		c.link = nil
	}
}
