//go:build interop

package eval_test

import (
	"bytes"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/run/eval"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/runtest"
	"github.com/golem/golem/interop/peer"
)

const goal = "Dig up some dirt for the comparison."

// lab is a Temporal server and a folder with a suite.
type lab struct {
	golem, dir, address string
}

func TestTemporal(t *testing.T) {
	t.Setenv("TEMPORAL_API_KEY", "")
	l := lab{golem: peer.Golem(t), dir: t.TempDir(), address: freeAddress(t)}
	for name, content := range map[string]string{
		"dig.json":   fmt.Sprintf(`{"goal": %q, "win": {"item": "dirt"}, "scenario": "flat", "limits": {"seconds": 8}}`, goal),
		"suite.json": fmt.Sprintf(`{"models": [%q], "tasks": ["dig.json"], "seeds": [1, 2, 3], "budget": {"usd": 1}}`, runtest.Chat),
		"one.json":   fmt.Sprintf(`{"models": [%q], "tasks": ["dig.json"], "seeds": [1], "budget": {"usd": 1}}`, runtest.Chat),
	} {
		must(t, os.WriteFile(filepath.Join(l.dir, name), []byte(content), 0o600))
	}
	host, port, _ := net.SplitHostPort(l.address)
	server := start(t, l.dir, find(t, "temporal", "temporalio-cli"), "server", "start-dev", "--headless", "--ip", host, "--port", port, "--db-filename", "temporal.db")
	peer.Await(t, "Temporal's start", func() bool { return strings.Contains(server.out.String(), ":"+port) })

	t.Run("each trial counts once though a worker and the evaluation are killed", l.kills)
	t.Run("an interruption withdraws the trials", l.interruption)
	t.Run("a worker's mistake is named before any trial", l.mistake)
	t.Run("Temporal's key goes over TLS", l.key)

	server.kill()
	var stored []byte
	files, _ := filepath.Glob(filepath.Join(l.dir, "temporal.db*"))
	for _, file := range files {
		content, err := os.ReadFile(file)
		must(t, err)
		stored = append(stored, content...)
	}
	if hasOrders, hasKey := bytes.Contains(stored, []byte(goal)), bytes.Contains(stored, []byte(llmtest.APIKey)); !hasOrders || hasKey {
		t.Errorf("Temporal's database has the orders: %v, and a key: %v", hasOrders, hasKey)
	}
}

func (l lab) join(t *testing.T, home, queue string, args ...string) *process {
	return start(t, l.dir, l.golem, append(args, "--home", home, "--temporal", l.address, "--evidence", "shared", "--queue", queue)...)
}

func (l lab) worker(t *testing.T, home, queue string) *process {
	return l.join(t, home, queue, "worker", "--parallel", "1")
}

// eval has an empty home, and so no model and no key. Its folder is named after the queue.
func (l lab) eval(t *testing.T, suite, queue string) *process {
	return l.join(t, t.TempDir(), queue, "eval", suite, "--out", queue, "--patience", "6s")
}

func (l lab) results(t *testing.T, out string) (results eval.Results) {
	content, err := os.ReadFile(filepath.Join(l.dir, out, "results.json"))
	must(t, err)
	must(t, json.Unmarshal(content, &results))
	return results
}

var (
	modelBegun = regexp.MustCompile(`(chat-astra[^.]+)\S+: begun`)
	modelWon   = regexp.MustCompile(`chat-astra\S+: won`)
)

func (l lab) kills(t *testing.T) {
	local := start(t, l.dir, l.golem, "--home", runtest.Home(t, nil), "eval", "suite.json", "--out", "local")

	// The survivor's model waits, so the victim gets the other two of its trials. It wins one, and dies in the next.
	var victim atomic.Pointer[process]
	inMidTrial, killed := make(chan struct{}), make(chan struct{})
	reach, release := sync.OnceFunc(func() { close(inMidTrial) }), sync.OnceFunc(func() { close(killed) })
	defer release()
	victim.Store(l.worker(t, runtest.Home(t, func(role evidence.Role, right llmtest.Step) llmtest.Step {
		if right.Hang = role == evidence.Chooser && modelWon.MatchString(victim.Load().log.String()); right.Hang {
			reach()
		}
		return right
	}), "kills"))
	survivor := l.worker(t, runtest.Home(t, func(_ evidence.Role, right llmtest.Step) llmtest.Step {
		<-killed
		return right
	}), "kills")
	first := l.eval(t, "suite.json", "kills")
	await(t, inMidTrial, "the victim's second trial")
	victim.Load().kill()
	first.kill()
	release()

	table := func(printed string) string { return printed[:max(strings.Index(printed, "Spent:"), 0)] }
	got, want := table(l.eval(t, "suite.json", "kills").wait(0)), table(local.wait(0))
	if t.Log("\n" + got); got != want || !strings.Contains(got, runtest.Chat+"  3/3") {
		t.Errorf("the local table is:\n%s", want)
	}
	begun := modelBegun.FindAllStringSubmatch(victim.Load().log.String(), -1)
	lost := begun[len(begun)-1][1]
	here, there := l.results(t, "local"), l.results(t, "kills")
	for i, r := range there.Trials {
		runs, _ := filepath.Glob(filepath.Join(l.dir, "kills", "runs", r.ID+".*"))
		starts := len(regexp.MustCompile(r.ID+`\S+: begun`).FindAllString(victim.Load().log.String()+survivor.log.String(), -1))
		if len(runs) != 1 || starts != r.Runs || starts > 2 || (starts == 2) != (r.ID == lost) {
			t.Errorf("%s was begun %d times, is said to have been %d times, and has the evidence %v; %s was lost", r.ID, starts, r.Runs, runs, lost)
		}
		if twin := here.Trials[i]; twin.ID != r.ID || twin.Status != r.Status || twin.Tally != r.Tally {
			t.Errorf("a trial differs:\n%+v\n%+v", r, twin)
		}
	}
	if !slices.ContainsFunc(there.Trials, func(r eval.Result) bool { return r.ID == lost }) || there.Spent.Tokens <= here.Spent.Tokens {
		t.Errorf("the lost run %s is missing from the trials, or from the spending: %v against %v", lost, there.Spent, here.Spent)
	}
}

func (l lab) interruption(t *testing.T) {
	var answers atomic.Bool
	asked := make(chan struct{}, 2)
	home := runtest.Home(t, func(_ evidence.Role, right llmtest.Step) llmtest.Step {
		if right.Hang = !answers.Load(); right.Hang {
			asked <- struct{}{}
		}
		return right
	})
	leaver, first := l.worker(t, home, "interruption"), l.eval(t, "one.json", "interruption")
	await(t, asked, "a trial")
	must(t, leaver.cmd.Process.Signal(os.Interrupt))
	leaver.wait(0)
	l.worker(t, home, "interruption")
	await(t, asked, "the trial that was handed back")
	must(t, first.cmd.Process.Signal(os.Interrupt))
	first.wait(1)

	// The only worker has room again once it has left the trial whose model hangs.
	answers.Store(true)
	l.eval(t, "one.json", "interruption").wait(0)
	if r := l.results(t, "interruption").Trials[0]; r.Status != eval.Won || r.Runs != 3 {
		t.Errorf("%+v", r)
	}
}

func (l lab) mistake(t *testing.T) {
	worker, evaluation := l.worker(t, t.TempDir(), "mistake"), l.eval(t, "suite.json", "mistake")
	evaluation.wait(1)
	want := fmt.Sprintf("the model %s cannot be played: on the worker %d@", runtest.Chat, worker.cmd.Process.Pid)
	if !strings.Contains(evaluation.log.String(), want) || strings.Contains(worker.log.String(), "begun") {
		t.Errorf("want %q, and no trial", want)
	}
}

// key has a stand-in refuse the key, since the development server speaks no TLS.
func (l lab) key(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("trusts a certificate through SSL_CERT_FILE")
	}
	const key = "temporals-own-key"
	var sent output
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(&sent, r.Header.Get("Authorization"))
		w.WriteHeader(http.StatusUnauthorized)
	}))
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()
	roots := filepath.Join(l.dir, "roots.pem")
	must(t, os.WriteFile(roots, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	t.Setenv("SSL_CERT_FILE", roots)
	t.Setenv("TEMPORAL_API_KEY", key)
	l.address = server.Listener.Addr().String()
	worker := l.worker(t, t.TempDir(), "key")
	if worker.wait(1); !strings.HasPrefix(sent.String(), "Bearer "+key) || strings.Contains(worker.log.String(), key) {
		t.Errorf("the server was sent %q", &sent)
	}
}
