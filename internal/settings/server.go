package settings

import (
	_ "embed"
	"math"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/home"
	"github.com/golem/golem/internal/secret"
)

const (
	// ServerFile is the name of [Server]'s file.
	ServerFile = "server-config.json"
	// PlaceholderToken is what an admin finds in a new file. It opens nothing.
	PlaceholderToken = "change-me"
	// Unlimited lifts a limit on rounds or on calls between models.
	Unlimited = -1

	defaultRCONPort = "25575"
	maxDollars      = 1e9
)

// ServerDefaults is a new home's file: every key, with its default.
//
//go:embed server-config.json
var ServerDefaults string

// Server is server-config.json, whose keys are flat and dotted. Its paths are absolute.
type Server struct {
	// Listen is the HTTP API's host and port.
	Listen string
	// BearerToken is nil until the admin has chosen one.
	BearerToken *secret.Source
	// CommandTimeout bounds a command on the game server.
	CommandTimeout time.Duration
	// RequestTimeout bounds the wait for a model whose provider has no timeout of its own.
	RequestTimeout time.Duration

	// MaxToolIterations, MaxModelCallDepth and MaxModelCallsPerRun may be [Unlimited].
	MaxToolIterations, MaxModelCallDepth, MaxModelCallsPerRun int
	ContextMaxMessages                                        int
	// FixedUserPromptFile, unless it is empty, takes the place of FixedUserPrompt.
	FixedUserPrompt, FixedUserPromptFile string
	ReasonTemplates                      []ReasonTemplate
	Compaction                           Compaction
	// CommandPermissionLevel is the op level that may command the agent in the game.
	CommandPermissionLevel int
	TrustOfflineNames      bool

	// RCONAddress is empty if no game server is configured.
	RCONAddress  string
	RCONPassword secret.Source
	// Dir is the game server's folder, or empty.
	Dir string
	// Account joins the server at Address to hear whispers, unless either is empty.
	Address, Account string

	Gateway    Gateway
	Budget     Budget
	Search     Search
	AssetsPath string

	// Warnings are lines about keys that were ignored, for the front end to show once.
	Warnings []string
}

// Compaction says when a chat is summarised, and to what size, in estimated tokens.
type Compaction struct {
	Auto                                      bool
	ThresholdTokens, TargetTokens, KeepRecent int
}

// Budget limits what models may spend.
type Budget struct{ Run, Day Spend }

// Spend is an allowance. Zero is no limit.
type Spend struct {
	Tokens int
	USD    float64
}

// Search is the service behind search_web.
type Search struct {
	// Backend is searxng, brave or duckduckgo.
	Backend string
	// URL is empty for the backend's public address.
	URL string
	Key secret.Source
}

// LoadServer reads server-config.json.
func LoadServer(dir string) (Server, error) {
	file, err := open(dir, ServerFile)
	if err != nil {
		return Server{}, err
	}
	return ReadServer(file, dir)
}

// ReadServer is [LoadServer] for a file that is at hand.
func ReadServer(file *configfile.File, dir string) (Server, error) {
	var s Server
	root := file.Root()
	s.readAPI(root, dir)
	s.readAgent(root, dir)
	s.readGame(root, dir)
	s.readGateway(root, dir)
	s.Budget = Budget{Run: readSpend(root, "budget.run"), Day: readSpend(root, "budget.day")}
	s.Search = readSearch(root, dir)
	s.AssetsPath = readPath(root.Field("assets.path"), dir)
	for _, group := range []string{"api", "openai", "agent", "server", "gateway", "budget", "search", "assets"} {
		if nested := root.Field(group); nested.Present() {
			nested.Refuse(`the keys are flat, as in "api.port": 8787`, "is not a key")
		}
	}
	s.Warnings = file.Warnings()
	return s, file.Err()
}

func (s *Server) readAPI(root configfile.Node, dir string) {
	host := root.Field("api.host")
	if host.Text("127.0.0.1") == "" {
		host.Refuse("write 127.0.0.1 to listen on this machine alone", "must not be empty")
	}
	s.Listen = net.JoinHostPort(host.Text("127.0.0.1"), strconv.Itoa(root.Field("api.port").Int(8787, 1, 65535)))
	switch token := root.Field("api.bearerToken"); strings.ToLower(token.Text(PlaceholderToken)) {
	case "":
		token.Refuse("write a long random text, or leave the key out", "must not be empty")
	case PlaceholderToken:
	default:
		s.BearerToken = new(secret.Parse(token.Text(""), dir))
	}
	s.CommandTimeout = time.Duration(root.Field("api.commandTimeoutMs").Int(5000, 500, 30_000)) * time.Millisecond
	s.RequestTimeout = time.Duration(root.Field("openai.requestTimeoutMs").Int(30_000, 1000, 180_000)) * time.Millisecond
}

func (s *Server) readAgent(root configfile.Node, dir string) {
	iterations := root.Field("openai.maxToolIterations")
	if s.MaxToolIterations = iterations.Int(8, Unlimited, math.MaxInt32); s.MaxToolIterations == 0 {
		iterations.Refuse("use 1 or more, or -1 for no limit", "must not be 0")
	}
	s.MaxModelCallDepth = root.Field("agent.maxModelCallDepth").Int(3, Unlimited, math.MaxInt32)
	s.MaxModelCallsPerRun = root.Field("agent.maxModelCallsPerRun").Int(8, Unlimited, math.MaxInt32)
	s.ContextMaxMessages = root.Field("agent.contextMaxMessages").Int(30, 4, 200)
	s.FixedUserPrompt = root.Field("agent.fixedUserPrompt").Text("")
	s.FixedUserPromptFile = readPath(root.Field("agent.fixedUserPromptFile"), dir)
	s.ReasonTemplates = readReasonTemplates(root.Field("agent.reasonTemplates"))
	s.Compaction = Compaction{
		Auto:            root.Field("agent.autoCompactEnabled").Bool(true),
		ThresholdTokens: root.Field("agent.compactAutoThresholdTokens").Int(12_000, 512, 200_000),
		TargetTokens:    root.Field("agent.compactTargetTokens").Int(5000, 128, 200_000),
		KeepRecent:      root.Field("agent.compactKeepRecentMessages").Int(4, 0, 64),
	}
	s.CommandPermissionLevel = root.Field("agent.commandPermissionLevel").Int(3, 0, 4)
	s.TrustOfflineNames = root.Field("agent.trustOfflineNames").Bool(false)
}

func (s *Server) readGame(root configfile.Node, dir string) {
	address, password := root.Field("server.rconAddress"), root.Field("server.rconPassword")
	s.RCONAddress, s.RCONPassword = address.Text(""), secret.Parse(password.Text(""), dir)
	if s.RCONAddress != "" {
		host, port, err := net.SplitHostPort(s.RCONAddress)
		if err != nil {
			host, port = strings.Trim(s.RCONAddress, "[]"), defaultRCONPort
		}
		if n, err := strconv.ParseUint(port, 10, 16); err != nil || n == 0 || host == "" || strings.ContainsAny(host, " /") {
			address.Refuse(`write it like "127.0.0.1:25575"`, "is not a host and a port")
		}
		s.RCONAddress = net.JoinHostPort(host, port)
		if password.Text("") == "" {
			password.Refuse("give rcon.password of server.properties; RCON never takes an empty one", "is missing")
		}
	}
	s.Dir = readPath(root.Field("server.dir"), dir)
	s.Address = root.Field("server.address").Text("")
	s.Account = root.Field("server.account").Text("Golem")
}

func readSpend(root configfile.Node, prefix string) Spend {
	return Spend{Tokens: root.Field(prefix+".tokens").Int(0, 0, math.MaxInt32), USD: root.Field(prefix+".usd").Float(0, 0, maxDollars)}
}

func readSearch(root configfile.Node, dir string) Search {
	backend, address, key := root.Field("search.backend"), root.Field("search.url"), root.Field("search.key")
	s := Search{Backend: strings.ToLower(backend.Text("")), URL: address.Text(""), Key: secret.Parse(key.Text(""), dir)}
	switch s.Backend {
	case "", "duckduckgo":
		s.Backend = "duckduckgo"
	case "searxng":
		if s.URL == "" {
			address.Refuse("give the address of your SearXNG", "is missing")
		}
	case "brave":
		if key.Text("") == "" {
			key.Refuse("give your Brave Search key", "is missing")
		}
	default:
		backend.Refuse("use searxng, brave or duckduckgo", "is no search service")
	}
	if u, err := url.Parse(s.URL); s.URL != "" && (err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https") {
		address.Refuse(`write it like "http://127.0.0.1:8888"`, "is not an http or https address")
	}
	return s
}

// readPath takes a relative path from the home.
func readPath(node configfile.Node, dir string) string {
	if node.Text("") == "" {
		return ""
	}
	path, err := home.Resolve(dir, node.Text(""))
	if err != nil {
		node.Refuse("write the path in full", "cannot be resolved: %v", err)
	}
	return path
}
