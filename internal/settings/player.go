package settings

import (
	"net/url"
	"strings"

	"github.com/golem/golem/internal/body/reflex"
	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/mind/watch"
)

// PlayerFile is the name of [Player]'s file.
const PlayerFile = "config.json"

// The modes of file sharing.
const (
	ExpressOff    = "off"
	ExpressOnline = "online"
)

// Player is config.json, as which it also encodes.
type Player struct {
	// Commands are those that mc_command may send.
	Commands         Whitelist `json:"-"`
	CommandWhitelist []string  `json:"commandWhitelist"`
	AllowAllCommands bool      `json:"allowAllCommands"`
	// Owners, if there are any, are the only players on whose word mc_command is used: names or UUIDs.
	Owners []string `json:"owners"`

	InjectRules           bool `json:"injectWhaleCraftAgentsMd"`
	InjectWorkspaceAgents bool `json:"injectWorkspaceAgentsMd"`
	RulesFollowVersion    bool `json:"rulesFollowVersion"`
	// MemoryDir, unless it is empty, replaces the memory folder of every workspace.
	MemoryDir   string `json:"memoryDir"`
	ExpressMode string `json:"expressMode"`
	// ExpressBase has no slash at its end.
	ExpressBase string `json:"expressBase"`
	// FontPath is a font file for letters that the built-in ones lack, in pictures.
	FontPath string `json:"fontPath"`
	// TrustedHosts may be asked for in a request besides loopback: host or host:port.
	TrustedHosts      []string `json:"trustedHosts"`
	MicrosoftClientID string   `json:"microsoftClientId"`

	Watch    watch.Config  `json:"watch"`
	Reflexes reflex.Config `json:"reflexes"`
	// ViewDistance is asked of the server, in chunks.
	ViewDistance int `json:"viewDistance"`
	// LimitTurns turns the view no faster than a hand on a mouse would.
	LimitTurns bool `json:"limitTurns"`
	// MaxToolRounds bounds the replies that call tools in one turn of Golem's own agent; -1 is no limit.
	MaxToolRounds int `json:"maxToolRounds"`
	// CompactAtTokens is the estimated size at which a conversation is summarised.
	CompactAtTokens int `json:"compactAtTokens"`

	// These three matter only to the bundle for DeepSeek Harness.
	ModePresets  []string `json:"mcModePresets"`
	EnsurePreset bool     `json:"ensureMcPreset"`
	Mode         struct {
		AllowOtherTools []string `json:"allowOtherTools"`
		HideAdminTools  bool     `json:"hideAdminTools"`
	} `json:"mcMode"`

	// Warnings are lines about keys that were ignored, for the front end to show once.
	Warnings []string `json:"-"`
}

// LoadPlayer reads config.json.
func LoadPlayer(home string) (Player, error) {
	file, err := open(home, PlayerFile)
	if err != nil {
		return Player{}, err
	}
	return readPlayer(file)
}

// DefaultPlayer returns the settings of a home without config.json.
func DefaultPlayer() Player {
	p, _ := readPlayer(empty(PlayerFile)) // an empty file has no faults
	return p
}

func readPlayer(file *configfile.File) (Player, error) {
	root := file.Root()
	root.Field("version").Int(1, 1, 1)
	p := Player{
		Commands:              readWhitelist(root.Field("commandWhitelist")),
		AllowAllCommands:      root.Field("allowAllCommands").Bool(false),
		Owners:                readNames(root.Field("owners")),
		InjectRules:           root.Field("injectWhaleCraftAgentsMd").Bool(true),
		InjectWorkspaceAgents: root.Field("injectWorkspaceAgentsMd").Bool(false),
		RulesFollowVersion:    root.Field("rulesFollowVersion").Bool(true),
		MemoryDir:             root.Field("memoryDir").Text(""),
		ExpressMode:           strings.ToLower(root.Field("expressMode").Text(ExpressOff)),
		ExpressBase:           readBase(root.Field("expressBase")),
		FontPath:              root.Field("fontPath").Text(""),
		TrustedHosts:          readHosts(root.Field("trustedHosts")),
		MicrosoftClientID:     root.Field("microsoftClientId").Text(""),
		Watch:                 readWatch(root.Field("watch"), watch.Defaults()),
		Reflexes:              readReflexes(root.Field("reflexes")),
		ViewDistance:          root.Field("viewDistance").Int(8, 2, 32),
		LimitTurns:            root.Field("limitTurns").Bool(false),
		MaxToolRounds:         root.Field("maxToolRounds").Int(50, -1, 100_000),
		CompactAtTokens:       root.Field("compactAtTokens").Int(32_000, 4000, 2_000_000),
		ModePresets:           readNames(root.Field("mcModePresets"), "minecraft", "whale_craft"),
		EnsurePreset:          root.Field("ensureMcPreset").Bool(true),
	}
	p.Mode.AllowOtherTools = readNames(root.Field("mcMode").Field("allowOtherTools"))
	p.Mode.HideAdminTools = root.Field("mcMode").Field("hideAdminTools").Bool(true)
	if p.MaxToolRounds == 0 {
		root.Field("maxToolRounds").Refuse("use 1 or more, or -1 for no limit", "must not be 0")
	}
	if p.ExpressMode != ExpressOff && p.ExpressMode != ExpressOnline {
		root.Field("expressMode").Refuse("use off or online", "is not a mode of sharing")
	}
	if p.CommandWhitelist = append([]string{}, p.Commands.Entries...); p.AllowAllCommands {
		p.Commands = whitelistOf("*")
	}
	p.Warnings = file.Warnings()
	return p, file.Err()
}

func readNames(list configfile.Node, fallback ...string) []string {
	names := []string{}
	if !list.Present() {
		return append(names, fallback...)
	}
	for _, item := range list.Items() {
		if names = append(names, item.Text("")); item.Text("") == "" {
			item.Refuse("remove it", "is empty")
		}
	}
	return names
}

func readHosts(list configfile.Node) []string {
	for _, item := range list.Items() {
		if parsed, err := url.Parse("//" + item.Text("")); err != nil || parsed.Host != item.Text("") || strings.Contains(parsed.Host, "*") {
			item.Refuse("write it as golem.example.com or 192.168.1.5:8787", "is not a host")
		}
	}
	return readNames(list)
}

func readBase(node configfile.Node) string {
	base := strings.TrimRight(node.Text(""), "/")
	parsed, err := url.Parse(base)
	if base != "" && (err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" || parsed.User != nil || strings.ContainsAny(base, "?#")) {
		node.Refuse("write the address at which you open the page, such as https://golem.example.com", "is not a plain web address")
	}
	return base
}

func readReflexes(switches configfile.Node) reflex.Config {
	on := func(name string) bool { return switches.Field(name).Bool(true) }
	return reflex.Config{
		Eat: on("eat"), Surface: on("surface"), LeaveFire: on("leaveFire"), Defend: on("defend"), Flee: on("flee"),
		WearArmor: on("wearArmor"), Respawn: on("respawn"),
	}
}
