// Package console is the link to a server that Golem does not run and that has no mod. Commands go over
// RCON, what players say comes from logs/latest.log, and who may give orders comes from ops.json.
package console

import (
	"context"
	"net"
	"regexp"
	"strings"
	"time"

	"github.com/golem/golem/internal/mc/rcon"
	"github.com/golem/golem/internal/mc/text"
)

// Config says where the server is.
type Config struct {
	// Address and Password are those of RCON.
	Address, Password string
	// Timeout bounds a command, with the wait for its turn. Zero means 5 s.
	Timeout time.Duration
	// Dir is the server's folder. Without it there is no chat, and nobody is an operator.
	Dir string
	// TrustOfflineNames takes a player's name as proof even where the server does not check it.
	TrustOfflineNames bool
	// DialContext may be nil, for TCP.
	DialContext func(ctx context.Context, network, address string) (net.Conn, error)
}

const defaultTimeout = 5 * time.Second

// Console is safe for concurrent use. It connects when first used, and again after a restart.
type Console struct {
	config Config
	rcon   *rcon.Client
}

// New returns a console that has not connected yet.
func New(config Config) *Console {
	if config.Timeout == 0 {
		config.Timeout = defaultTimeout
	}
	return &Console{config: config, rcon: rcon.NewClient(rcon.Config{
		Address: config.Address, Password: config.Password, Timeout: config.Timeout, DialContext: config.DialContext,
	})}
}

// Connect checks the address and the password without running anything.
func (c *Console) Connect(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, c.config.Timeout)
	defer cancel()
	return c.rcon.Connect(ctx)
}

// Close drops the connection, after the command in progress.
func (c *Console) Close() error { return c.rcon.Close() }

// Run executes a command, with or without its slash, and returns its output as plain text. The command
// is sent at most once: only after [rcon.OutcomeUnknown] may a failed one have run.
func (c *Console) Run(ctx context.Context, command string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, c.config.Timeout)
	defer cancel()
	output, err := c.rcon.Run(ctx, strings.TrimPrefix(strings.TrimSpace(command), "/"))
	return strings.TrimRight(text.StripCodes(output), "\r\n"), err
}

// complaints are how the game's failures start, or the mark that ends a syntax error.
var complaints = regexp.MustCompile(`<--\[HERE\]$|^(?:Unknown |Incorrect argument|Invalid |No \w+ (?:was|were) found|` +
	`Nothing changed|Could not |Unable to |Can't |Cannot |Found no elements|That (?:position|player) (?:is|does) |` +
	`The target block is not|Only (?:one|players) |Too many blocks|No blocks were|An? (?:player|entity) is required|` +
	`An unexpected error|Test failed)`)

// Rejected reports whether output is the game's way of saying that a command did nothing. RCON has no
// sign of failure, so a plugin's own wording is not recognised.
func Rejected(output string) bool { return complaints.MatchString(output) }
