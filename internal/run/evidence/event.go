package evidence

import (
	"encoding/json"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/run/action"
)

// Event is one line of events.jsonl.
type Event struct {
	// Seq counts from 1.
	Seq  int       `json:"seq"`
	Time time.Time `json:"time"`
	// Segment and Tick place it in the packets. Both are 0 before the first connection.
	Segment int `json:"segment"`
	Tick    int `json:"tick"`
	// GameMS is the game time since the first Join, without pauses.
	GameMS int64  `json:"gameMs"`
	Kind   string `json:"kind"`
	// Data is a pointer to one of the types below.
	Data    Payload `json:"data"`
	Packets Mark    `json:"packets,omitzero"`
	// Prev is the Hash of the event before. Hash is the SHA-256 of the line up to `,"hash":`.
	Prev string `json:"prev"`
	Hash string `json:"hash,omitempty"`
}

// Mark is the SHA-256 of the first Bytes of a segment's packets.
type Mark struct {
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// Payload is what an event tells.
type Payload interface{ kind() string }

// Start is the first event.
type Start struct {
	ConfigSHA256 string `json:"configSha256"`
}

// Join is the player standing in the world, before the first action of a segment. The clock runs from it.
type Join struct {
	Version string `json:"version"`
	// Brand is what the server calls its software. It is untrusted.
	Brand     string   `json:"brand"`
	Player    string   `json:"player"`
	Dimension string   `json:"dimension"`
	Position  geom.Pos `json:"position"`
}

// Role is one of the two who decide.
type Role string

const (
	Planner Role = "planner"
	Chooser Role = "chooser"
)

// Request is all that a model is sent. Each try of a decision has its own.
type Request struct {
	Role Role `json:"role"`
	// Try counts from 1.
	Try  int             `json:"try"`
	Body json.RawMessage `json:"body"`
}

// Reply answers the last Request of its role.
type Reply struct {
	Role Role `json:"role"`
	// Text is what a chat model wrote, or the key that the decisions API chose.
	Text string `json:"text,omitempty"`
	// Reasoning is as much of a chat model's thinking as its provider shows.
	Reasoning     string             `json:"reasoning,omitempty"`
	Probabilities map[string]float64 `json:"probabilities,omitempty"`
	Usage         llm.Usage          `json:"usage"`
	// USD is nil if neither the provider nor models.json gives a price.
	USD *float64 `json:"usd,omitempty"`
	MS  int64    `json:"ms"`
	// Error is why there is no reply, or why it could not be used.
	Error *fault.Error `json:"error,omitempty"`
}

// Plan is in force from here on.
type Plan struct {
	action.Plan
	// Reason is why it was asked for.
	Reason string `json:"reason"`
}

// Offer is what the chooser may pick from, and what it is shown. The key of Actions[3] is "a3".
type Offer struct {
	Observation action.Observation `json:"observation"`
	Actions     []action.Action    `json:"actions"`
}

// Choice is the action that is carried out next.
type Choice struct{ action.Action }

// Result ends the last Choice. Memory is what a resumed run starts from.
type Result struct {
	action.Result
	Memory action.Memory `json:"memory"`
}

// Reflex is something that the body has done by itself, such as eating or stepping out of fire.
type Reflex struct {
	Text string `json:"text"`
}

// Death is the player's.
type Death struct {
	// Message is untrusted.
	Message   string   `json:"message"`
	Dimension string   `json:"dimension"`
	Position  geom.Pos `json:"position"`
}

// DragonDeath is the server's word that the dragon has died. A kill by a bed may earn no advancement, and a
// dragon that is killed on its perch never enters the dying phase, so either sign is enough.
type DragonDeath struct {
	// Sign is "health_zero" or "advancement".
	Sign string `json:"sign"`
	// Dragon is the entity's UUID and Phase its phase, if it was in view.
	Dragon string `json:"dragon,omitempty"`
	Phase  *int   `json:"phase,omitempty"`
}

// Exit is game event 4 in the End.
type Exit struct {
	Position geom.Pos `json:"position"`
	Health   float32  `json:"health"`
}

// End closes a segment. Only a Resume may follow it.
type End struct{ Outcome }

// Resume takes a run up again, and seals the packets of the segment before.
type Resume struct {
	PausedMS int64 `json:"pausedMs"`
	// Killed means that the run had no End. TornBytes of a last, partial line were then dropped.
	Killed    bool `json:"killed"`
	TornBytes int  `json:"tornBytes,omitempty"`
	// Build goes on with the run. NewBuild says that another had played until now.
	Build    Build `json:"build"`
	NewBuild bool  `json:"newBuild"`
}

func (*Start) kind() string       { return "start" }
func (*Join) kind() string        { return "join" }
func (*Request) kind() string     { return "request" }
func (*Reply) kind() string       { return "reply" }
func (*Plan) kind() string        { return "plan" }
func (*Offer) kind() string       { return "offer" }
func (*Choice) kind() string      { return "choice" }
func (*Result) kind() string      { return "result" }
func (*Reflex) kind() string      { return "reflex" }
func (*Death) kind() string       { return "death" }
func (*DragonDeath) kind() string { return "dragon_death" }
func (*Exit) kind() string        { return "exit" }
func (*End) kind() string         { return "end" }
func (*Resume) kind() string      { return "resume" }

// blank returns an empty payload of a kind, or nil if there is no such kind.
func blank(kind string) Payload {
	for _, p := range []Payload{
		&Start{}, &Join{}, &Request{}, &Reply{}, &Plan{}, &Offer{}, &Choice{}, &Result{},
		&Reflex{}, &Death{}, &DragonDeath{}, &Exit{}, &End{}, &Resume{},
	} {
		if p.kind() == kind {
			return p
		}
	}
	return nil
}
