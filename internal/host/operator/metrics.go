package operator

import (
	"context"
	"fmt"
	"io"
	"maps"
	"runtime"
	"runtime/metrics"
	"slices"
	"strings"
	"sync"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm"
)

// metric is a family of series in Prometheus's text format. The values of its labels never come from a
// player or a model, so that their number is bounded.
type metric struct {
	name, help string
	labels     []string
}

var (
	commandsTotal = &metric{"golem_commands_total", "Commands sent through /v1/command.", []string{"result"}}
	runsTotal     = &metric{"golem_runs_total", "Runs of a chat or a workflow that have ended.", []string{"kind", "result"}}
	runSeconds    = &metric{"golem_run_seconds_total", "Time that those runs took.", []string{"kind"}}
	toolCalls     = &metric{"golem_tool_calls_total", "Calls of the operator's tools.", []string{"tool", "result"}}
	tokensTotal   = &metric{"golem_model_tokens_total", "Tokens that providers have counted for the operator.", []string{"model", "direction"}}
)

var labelEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// counters is ready to use, and safe for concurrent use.
type counters struct {
	mu     sync.Mutex
	series map[*metric]map[string]float64
}

func (c *counters) add(m *metric, amount float64, values ...string) {
	pairs := make([]string, len(values))
	for i, value := range values {
		pairs[i] = m.labels[i] + `="` + labelEscapes.Replace(value) + `"`
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.series == nil {
		c.series = map[*metric]map[string]float64{}
	}
	if c.series[m] == nil {
		c.series[m] = map[string]float64{}
	}
	c.series[m][strings.Join(pairs, ",")] += amount
}

func (c *counters) text() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	var out strings.Builder
	for _, m := range []*metric{commandsTotal, runsTotal, runSeconds, toolCalls, tokensTotal} {
		fmt.Fprintf(&out, "# HELP %s %s\n# TYPE %[1]s counter\n", m.name, m.help)
		for _, labels := range slices.Sorted(maps.Keys(c.series[m])) {
			fmt.Fprintf(&out, "%s{%s} %v\n", m.name, labels, c.series[m][labels])
		}
	}
	return out.String()
}

// counted adds a model's tokens to the counters.
type counted struct {
	llm.Model
	key      string
	counters *counters
}

func (c counted) Complete(ctx context.Context, req llm.Request, stream func(llm.Delta)) (llm.Reply, error) {
	reply, err := c.Model.Complete(ctx, req, stream)
	c.counters.add(tokensTotal, float64(reply.Usage.Input), c.key, "input")
	c.counters.add(tokensTotal, float64(reply.Usage.Output), c.key, "output")
	return reply, err
}

// resultOf is "ok" or a failure's code.
func resultOf(err error) string {
	if err == nil {
		return "ok"
	}
	return string(fault.From(err).Code)
}

// WriteMetrics writes counters since the start, and the present state, in Prometheus's text format.
func (o *Operator) WriteMetrics(w io.Writer) {
	gauge := func(name, help string, value any) {
		fmt.Fprintf(w, "# HELP %s %s\n# TYPE %[1]s gauge\n%[1]s %[3]v\n", name, help, value)
	}
	o.mu.Lock()
	running := len(o.running)
	o.mu.Unlock()
	memory := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/total:bytes"}}
	metrics.Read(memory)

	fmt.Fprint(w, o.counters.text())
	gauge("golem_chats", "Chats, with the global one.", len(o.chats.All()))
	gauge("golem_chats_running", "Chats that have a run.", running)
	gauge("golem_approvals_pending", "Calls that wait for a person.", len(o.Approvals()))
	gauge("go_goroutines", "Goroutines that exist.", runtime.NumGoroutine())
	gauge("go_gc_heap_live_bytes", "Bytes of the heap that the last collection found in use.", memory[0].Value.Uint64())
	gauge("go_memstats_sys_bytes", "Bytes that the runtime has taken from the system.", memory[1].Value.Uint64())
}
