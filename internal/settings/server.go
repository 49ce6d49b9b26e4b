package settings

import (
	"net"
	"strconv"
	"time"

	"github.com/golem/golem/internal/secret"
)

// ServerFile is the name of [Server]'s file.
const ServerFile = "server-config.json"

// placeholderToken is what an admin finds in a new file. It opens nothing.
const placeholderToken = "change-me"

// Server is server-config.json, whose keys are flat and dotted.
type Server struct {
	// Listen is the HTTP API's host and port.
	Listen string
	// BearerToken is nil until the admin has chosen one.
	BearerToken *secret.Source
	// RequestTimeout bounds the wait for a model whose provider has no timeout of its own.
	RequestTimeout time.Duration
}

// LoadServer reads server-config.json. Keys that it does not know pass without a warning, since the
// file may be that of the Forge mod.
func LoadServer(home string) (Server, error) {
	file, err := open(home, ServerFile)
	if err != nil {
		return Server{}, err
	}
	root := file.Root()
	host := root.Field("api.host")
	if host.Text("127.0.0.1") == "" {
		host.Refuse("write 127.0.0.1 to listen on this machine alone", "must not be empty")
	}
	s := Server{
		Listen:         net.JoinHostPort(host.Text("127.0.0.1"), strconv.Itoa(root.Field("api.port").Int(8787, 1, 65535))),
		RequestTimeout: time.Duration(root.Field("openai.requestTimeoutMs").Int(30_000, 1000, 180_000)) * time.Millisecond,
	}
	switch token := root.Field("api.bearerToken"); token.Text(placeholderToken) {
	case "":
		token.Refuse("write a long random text, or leave the key out", "must not be empty")
	case placeholderToken:
	default:
		s.BearerToken = new(secret.Parse(token.Text(""), home))
	}
	return s, file.Err()
}
