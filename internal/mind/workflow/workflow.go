// Package workflow reads workflows.json and says when each workflow may run: by its schedules, by hand or
// at a model's call, and never twice at once. What a run does is up to the caller.
package workflow

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	cron "github.com/netresearch/go-cron"

	"github.com/golem/golem/internal/configfile"
)

// FileName is the file's name in the home folder.
const FileName = "workflows.json"

// Example is a new home's file. Its workflow is off, since each run costs money.
const Example = `{
  "version": 1,
  "workflows": [
    {
      "id": "daily_report",
      "description": "Says each evening who is online, and where",
      "enabled": false,
      "boundChatId": "global",
      "prompt": "List the players who are online, and say briefly where each of them is.",
      "allowManual": true,
      "allowSessionCall": true,
      "schedules": [{"type": "cron", "cron": "0 20 * * *"}]
    }
  ]
}
`

const (
	maxWorkflows = 1000
	maxSchedules = 100
	maxInterval  = 7 * 24 * 60 * 60 // seconds
)

// Workflow is a prompt that runs under a chat's permissions. It is not changed after loading.
type Workflow struct {
	ID, Description string
	Enabled         bool
	// Chat is global or owner.alias.
	Chat   string
	Prompt string
	// Model, SystemPrompt and UserPrompt are nil where the chat's own apply.
	Model, SystemPrompt, UserPrompt *string
	AllowManual, AllowSessionCall   bool
	Schedules                       []Schedule
}

// Schedule is an interval or a cron expression.
type Schedule struct {
	// Text describes it to a person, and is the same for the same schedule.
	Text string
	// Next returns the first time after the one given, in its time zone.
	Next func(time.Time) time.Time
}

var (
	idPattern   = regexp.MustCompile(`^[a-z0-9._-]{1,64}$`)
	chatPattern = regexp.MustCompile(`^(global|[a-z0-9_]{1,16}\.[a-z0-9_-]{1,32})$`)
)

// Load reads the home's file, and also returns lines about fields that were ignored. checkModel says what
// is wrong with the name of a model, if anything.
func Load(home string, checkModel func(string) error) (workflows []*Workflow, warnings []string, err error) {
	file, err := configfile.Read(filepath.Join(home, FileName))
	if err != nil {
		return nil, nil, err
	}
	root := file.Root()
	root.Field("version") // reserved
	for _, node := range items(root.Field("workflows").Required(`write "workflows": [] for none`), maxWorkflows) {
		w := read(node)
		if slices.ContainsFunc(workflows, func(other *Workflow) bool { return other.ID == w.ID }) {
			node.Field("id").Refuse("give each workflow its own", "repeats %q", w.ID)
		}
		if w.Enabled && w.Model != nil {
			if err := checkModel(*w.Model); err != nil {
				warnings = append(warnings, fmt.Sprintf("%s: %s cannot run: %v", FileName, w.ID, err))
			}
		}
		workflows = append(workflows, w)
	}
	if err := file.Err(); err != nil {
		return nil, nil, err
	}
	return workflows, append(warnings, file.Warnings()...), nil
}

func items(list configfile.Node, limit int) []configfile.Node {
	items := list.Items()
	if len(items) > limit {
		list.Refuse("keep those that you use", "has more than %d entries", limit)
		return nil
	}
	return items
}

func read(node configfile.Node) *Workflow {
	const idHint = "use 1 to 64 letters, digits, dots, _ or -"
	id, chat, prompt := node.Field("id").Required(idHint), node.Field("boundChatId"), node.Field("prompt")
	w := &Workflow{
		ID:               strings.ToLower(id.Text("")),
		Description:      node.Field("description").Text(""),
		Enabled:          node.Field("enabled").Bool(true),
		Chat:             strings.ToLower(chat.Text("global")),
		Prompt:           prompt.Text(""),
		SystemPrompt:     node.Field("systemPrompt").Optional(),
		UserPrompt:       node.Field("userPrompt").Optional(),
		AllowManual:      node.Field("allowManual").Bool(true),
		AllowSessionCall: node.Field("allowSessionCall").Bool(true),
	}
	if model := node.Field("model").Text(""); model != "" {
		w.Model = &model
	}
	switch {
	case !idPattern.MatchString(w.ID):
		id.Refuse(idHint, "is not a workflow's name")
	case !chatPattern.MatchString(w.Chat) || strings.HasSuffix(w.Chat, ".global"):
		chat.Refuse(`write "global", or a player and an alias, as in "steve.audit"`, "is not a chat's name")
	case w.Prompt == "":
		prompt.Refuse("say what the model is to do", "is missing or empty")
	}
	for _, item := range items(node.Field("schedules"), maxSchedules) {
		w.Schedules = append(w.Schedules, readSchedule(item))
	}
	return w
}

func readSchedule(node configfile.Node) Schedule {
	const typeHint = "use interval or cron"
	kind, seconds, expression := node.Field("type").Required(typeHint), node.Field("intervalSeconds"), node.Field("cron")
	switch strings.ToLower(kind.Text("")) {
	case "interval":
		interval := seconds.Required("give the seconds between runs").Int(1, 1, maxInterval)
		return Schedule{Text: describeInterval(interval), Next: func(t time.Time) time.Time { return t.Add(time.Duration(interval) * time.Second) }}
	case "cron":
		return readCron(expression)
	}
	kind.Refuse(typeHint, "is no kind of schedule")
	return Schedule{}
}

// describeInterval counts in the largest unit that is exact.
func describeInterval(seconds int) string {
	count, name := seconds, "second"
	for _, unit := range []struct {
		seconds int
		name    string
	}{{60, "minute"}, {60 * 60, "hour"}, {24 * 60 * 60, "day"}} {
		if seconds%unit.seconds == 0 {
			count, name = seconds/unit.seconds, unit.name
		}
	}
	if count == 1 {
		return "every " + name
	}
	return fmt.Sprintf("every %d %ss", count, name)
}

func readCron(node configfile.Node) Schedule {
	const hint = `write minute, hour, day, month and weekday, as in "30 3 * * *"`
	fields := strings.Fields(node.Required(hint).Text(""))
	if len(fields) != 5 {
		node.Refuse(hint, "has %d fields, not 5", len(fields))
		return Schedule{}
	}
	text := strings.Join(fields, " ")
	// As in Unix cron, a day of the month and a weekday that are both given each suffice.
	schedule, err := cron.MustNewParser(cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.DowOrDom).Parse(text)
	if err != nil {
		node.Refuse(hint, "is not a cron expression: %.200s", err)
		return Schedule{}
	}
	if schedule.Next(time.Now()).IsZero() {
		node.Refuse(hint, "names a day that never comes")
	}
	return Schedule{Text: "cron " + text, Next: schedule.Next}
}
