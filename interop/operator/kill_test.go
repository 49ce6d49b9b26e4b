//go:build interop

package operator_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/interop/peer"
)

var kills = flag.Int("kills", 100, "how often to kill golem serve")

var (
	messageID = regexp.MustCompile(`m-[\w.]+-m`)
	receipt   = regexp.MustCompile(`(Working in|userPrompt of) (p\d+\.r\d+)|re (m-[\w.]+-m)`)
)

// echo runs a command with the id of the last request, and then answers with it.
func echo(req llm.Request) llmtest.Step {
	var id string
	for _, m := range req.Messages {
		if m.Role == llm.User {
			id = messageID.FindString(m.Text)
		}
	}
	if req.Messages[len(req.Messages)-1].Role == llm.Tool {
		return llmtest.Say("re " + id)
	}
	return command("say " + id)
}

// witness notes what Golem has told the world.
type witness struct {
	mu sync.Mutex
	// acknowledged has the texts that must be found in the chats, and ran how often each command came.
	acknowledged []string
	ran          map[string]int
}

func (w *witness) acknowledge(texts ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.acknowledged = append(w.acknowledged, texts...)
}

func (w *witness) obey(command string) {
	switch found := receipt.FindStringSubmatch(command); {
	case strings.HasPrefix(command, "say "):
		w.mu.Lock()
		defer w.mu.Unlock()
		w.ran[command]++
	case found == nil:
	case found[1] == "Working in":
		w.acknowledge("ask m-" + found[2] + "-m")
	case found[1] == "userPrompt of":
		w.acknowledge("prompt of " + found[2] + ".")
	default:
		w.acknowledge("ask "+found[3], "re "+found[3])
	}
}

// Requests over HTTP follow each other without a pause, so Golem is always in the middle of one.
func TestKillingLosesNothingThatWasAcknowledged(t *testing.T) {
	const players = 2
	w := &witness{ran: map[string]int{}}
	program, game, model := peer.Golem(t), newStage(t, players, w.obey), llmtest.NewServer(t)
	home := newHome(t, program, game.dir, model.URL)
	random, startUp := rand.New(rand.NewPCG(1, 2)), time.Second
	for round := range *kills {
		model.Add(slices.Repeat([]llmtest.Step{{Decide: echo}}, 500)...)
		began, g := time.Now(), launch(t, program, home)
		var asking sync.WaitGroup
		if round%5 == 4 { // while it mends what the last kill has left
			time.Sleep(time.Duration(random.Int64N(int64(startUp))))
		} else {
			g.ready()
			startUp = time.Since(began)
			asking.Go(func() { askUntilItFails(g, round, w) })
			for p := range players {
				chat := fmt.Sprintf("p%d.r%d", p, round)
				game.types(p, "chatswitch new "+chat, fmt.Sprintf("chatconfig %s userPrompt prompt of %[1]s.", chat), "chat ask m-"+chat+"-m")
			}
			time.Sleep(time.Duration(random.Int64N(int64(200 * time.Millisecond))))
		}
		g.kill()
		asking.Wait()
		expectWholeFiles(t, home)
	}

	g := launch(t, program, home).ready()
	kept := g.must("/v1/chats", "")
	var listed struct{ Chats []struct{ ID string } }
	must(t, json.Unmarshal([]byte(kept), &listed))
	for _, chat := range listed.Chats[1:] {
		kept += g.must("/v1/chats/"+chat.ID, "")
	}
	global, err := os.ReadFile(filepath.Join(home, "chats", "global.jsonl")) // which is longer than a reply may be
	must(t, err)
	kept += string(global)

	w.mu.Lock()
	defer w.mu.Unlock()
	slices.Sort(w.acknowledged)
	acknowledged := slices.Compact(w.acknowledged)
	for _, text := range acknowledged {
		if !strings.Contains(kept, text) {
			t.Errorf("%q was acknowledged, and is lost", text)
		}
	}
	for command, times := range w.ran {
		if times > 1 {
			t.Errorf("%q ran %d times", command, times)
		}
	}
	t.Logf("%d kills: %d messages and settings acknowledged in %d chats, %d commands run", *kills, len(acknowledged), len(listed.Chats), len(w.ran))
	if len(acknowledged) == 0 {
		t.Error("Golem never lived long enough to acknowledge anything")
	}
}

func askUntilItFails(g *golem, round int, w *witness) {
	for i := 0; ; i++ {
		id := fmt.Sprintf("m-%d.%d-m", round, i)
		if reply, err := g.request("/v1/ai/run", `{"prompt": "ask `+id+`"}`); err != nil {
			if strings.HasSuffix(reply, "\n") {
				g.tb.Error(err)
			}
			return
		}
		w.acknowledge("ask "+id, "re "+id)
	}
}

// expectWholeFiles allows only a last line that has no end, which a reader drops.
func expectWholeFiles(t *testing.T, home string) {
	must(t, filepath.WalkDir(home, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasPrefix(filepath.Ext(path), ".json") {
			return err
		}
		content, err := os.ReadFile(path)
		values := []string{string(content)}
		if filepath.Ext(path) == ".jsonl" {
			values = strings.Split(string(content), "\n")
			values = values[:len(values)-1]
		}
		for _, value := range values {
			if !json.Valid([]byte(value)) {
				t.Fatalf("%s is broken: %.300q", path, value)
			}
		}
		return err
	}))
}
