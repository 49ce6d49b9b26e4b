//go:build interop

package operator_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/golem/golem/internal/mc/rcon"
	"github.com/golem/golem/interop/peer"
)

// BenchmarkCommand sends one command straight over RCON and the next through golem serve, so that both
// meet the same load. It reports the medians, the 99th percentile of the difference, and Golem's
// processor time for a command, which depends least on what else the machine does.
func BenchmarkCommand(b *testing.B) {
	program, game := peer.Golem(b), newStage(b, 0, func(string) {})
	g := launch(b, program, newHome(b, program, game.dir, "http://127.0.0.1/v1")).ready().healthy()
	client := rcon.NewClient(rcon.Config{Address: game.rcon, Password: password})
	defer client.Close()
	var direct, added []time.Duration
	for b.Loop() {
		began := time.Now()
		_, err := client.Run(b.Context(), "time set day")
		between := time.Now()
		g.must("/v1/command", `{"command": "time set day"}`)
		direct, added = append(direct, between.Sub(began)), append(added, time.Since(between)-between.Sub(began))
		must(b, err)
	}
	percentile := func(times []time.Duration, p int) float64 {
		slices.Sort(times)
		return float64(times[len(times)*p/100].Microseconds())
	}
	g.kill()
	b.ReportMetric(float64((g.cmd.ProcessState.UserTime()+g.cmd.ProcessState.SystemTime()).Microseconds())/float64(len(added)), "µs-cpu")
	b.ReportMetric(percentile(direct, 50), "µs-rcon")
	b.ReportMetric(percentile(added, 50), "µs-added")
	b.ReportMetric(percentile(added, 99), "µs-added-p99")
}

// BenchmarkChats has 200 operators ask at once, each in a private chat, round after round. The model answers
// only when all of them are waiting, and that is when Golem's memory is read. The contexts are full after four
// rounds, so the second quarter of 16 or more is compared with the last.
func BenchmarkChats(b *testing.B) {
	const chats = 200
	waiting, answered := make(chan chan struct{}, chats), make(chan struct{}, chats)
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		release := make(chan struct{})
		select {
		case waiting <- release:
		case <-r.Context().Done():
		}
		select {
		case <-release:
		case <-r.Context().Done():
		}
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: {\"choices\":[{\"delta\":{\"content\":\"%s\"},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n", strings.Repeat("Answered. ", 40))
	}))
	b.Cleanup(model.Close)
	program, game := peer.Golem(b), newStage(b, chats, func(command string) {
		if strings.Contains(command, "Answered.") || strings.Contains(command, "Made the private chat") {
			answered <- struct{}{}
		} else if strings.Contains(command, `"red"`) {
			b.Error(command)
		}
	})
	home := newHome(b, program, game.dir, model.URL)
	// The first to ask waits for the last, which takes long on a busy machine.
	write(b, fmt.Sprintf(`{"api.bearerToken": %q, "server.dir": %q, "server.rconAddress": %q, "server.rconPassword": %q,
		"agent.trustOfflineNames": true, "agent.contextMaxMessages": 8, "openai.requestTimeoutMs": 180000}`,
		token, game.dir, game.rcon, password), home, "server-config.json")
	g := launch(b, program, home).ready().healthy()
	allType := func(subcommand string) {
		for p := range chats {
			game.types(p, subcommand)
		}
	}
	allType("chatswitch new own")
	gather(b, answered, chats)

	var heap, system, goroutines []float64
	for b.Loop() {
		allType("chat " + strings.Repeat("Asked. ", 30))
		releases := gather(b, waiting, chats)
		metrics := g.must("/metrics", "")
		if running := gauge(b, metrics, "golem_chats_running"); running != chats {
			b.Fatalf("%v chats are running", running)
		}
		heap, system = append(heap, gauge(b, metrics, "go_gc_heap_live_bytes")/(1<<20)), append(system, gauge(b, metrics, "go_memstats_sys_bytes")/(1<<20))
		goroutines = append(goroutines, gauge(b, metrics, "go_goroutines"))
		for _, release := range releases {
			close(release)
		}
		gather(b, answered, chats)
	}
	for unit, values := range map[string][]float64{"MiB-heap": heap, "MiB-system": system, "goroutines": goroutines} {
		if n := len(values); n >= 4 {
			b.ReportMetric(slices.Max(values[n/4:n/2]), unit+"-early")
			b.ReportMetric(slices.Max(values[n-n/4:]), unit+"-late")
		}
	}
}

func gather[T any](b *testing.B, from <-chan T, count int) (all []T) {
	for len(all) < count {
		select {
		case one := <-from:
			all = append(all, one)
		case <-time.After(patience):
			b.Fatalf("only %d of %d came", len(all), count)
		}
	}
	return all
}

func gauge(b *testing.B, metrics, name string) float64 {
	_, rest, _ := strings.Cut(metrics, "\n"+name+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(text, 64)
	must(b, err)
	return value
}
