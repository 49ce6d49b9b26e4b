package settings

import (
	"encoding/json"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/mind/watch"
)

// Every line of chat is matched against the mention patterns.
const (
	maxMentions      = 32
	maxMentionLength = 200
)

// PatchWatch adds a patch to the changes that one bot has made to the home's watchdog settings, which are
// nil at first. It returns the changes, and the settings with them.
func PatchWatch(home watch.Config, changes json.RawMessage, patch configfile.Patch) (json.RawMessage, watch.Config, error) {
	const name = "patch"
	file, err := empty(name), error(nil)
	if changes != nil {
		file, err = configfile.Parse(name, changes)
	}
	if err == nil {
		file, err = file.Patched(patch)
	}
	if err != nil {
		return nil, home, err
	}
	config := readWatch(file.Root(), home)
	if err := refuseMistakes(file, nil); err != nil {
		return nil, home, err
	}
	var merged json.RawMessage
	err = file.Root().Decode(&merged)
	return merged, config, err
}

func readWatch(node configfile.Node, base watch.Config) watch.Config {
	c := watch.Config{
		AutoArm:           node.Field("autoArm").Bool(base.AutoArm),
		WakeOn:            map[watch.Kind]bool{},
		Mentions:          base.Mentions,
		NearBlocks:        node.Field("nearBlocks").Int(base.NearBlocks, 0, 256),
		GatherSec:         node.Field("gatherSec").Int(base.GatherSec, 0, 60),
		TopicSec:          node.Field("topicSec").Int(base.TopicSec, 0, 3600),
		MaxWakesPerMinute: node.Field("maxWakesPerMinute").Int(base.MaxWakesPerMinute, 1, 60),
		HeartbeatSec:      node.Field("heartbeatSec").Int(base.HeartbeatSec, 30, 86_400),
		MaxExchanges:      node.Field("maxExchanges").Int(base.MaxExchanges, 1, 100),
		Reconnect:         node.Field("reconnect").Bool(base.Reconnect),
	}
	for _, kind := range watch.Kinds {
		c.WakeOn[kind] = node.Field("wakeOn").Field(string(kind)).Bool(base.WakeOn[kind])
	}
	if list := node.Field("mentions"); list.Present() {
		c.Mentions = readMentions(list)
	}
	return c
}

func readMentions(list configfile.Node) []watch.Pattern {
	patterns := []watch.Pattern{}
	for i, item := range list.Items() {
		source := item.Text("")
		if i == maxMentions || source == "" || len(source) > maxMentionLength {
			item.Refuse("keep to a few short patterns", "is not one of at most %d patterns of 1 to %d bytes", maxMentions, maxMentionLength)
			break
		}
		if len(source) > 2 && source[0] == '/' && source[len(source)-1] == '/' { // as in commandWhitelist
			source = source[1 : len(source)-1]
		}
		pattern, err := watch.Compile(source)
		if err != nil {
			item.Refuse("write it in RE2 syntax, as in buddy|robot", "is not a regular expression")
		}
		patterns = append(patterns, pattern)
	}
	return patterns
}
