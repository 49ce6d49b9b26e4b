package evidence_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/run/action"
	"github.com/golem/golem/internal/run/evidence"
)

// BenchmarkScaleOfALog has so many events, with a second of play between two: twenty ticks of three frames.
func BenchmarkScaleOfALog(b *testing.B) {
	for _, events := range []int{600, 6000} {
		b.Run(fmt.Sprint("write/", events), func(b *testing.B) {
			for b.Loop() {
				writeLog(b, events)
			}
		})
		b.Run(fmt.Sprint("check/", events), func(b *testing.B) {
			dir := writeLog(b, events)
			for b.Loop() {
				run, err := evidence.Read(dir)
				if err == nil {
					err = run.CheckPackets()
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func writeLog(b *testing.B, events int) string {
	dir := filepath.Join(b.TempDir(), "run")
	w, err := evidence.Create(dir, evidence.Config{Name: "run"})
	if err != nil {
		b.Fatal(err)
	}
	w.Begin(data.Latest(), "Golem", uuid.Nil)
	for frame := range events * 60 {
		w.Frame(frame/3, proto.Clientbound, proto.Play, proto.Frame{ID: 1, Body: fmt.Appendf(nil, "%24d", frame)})
		if frame%60 == 59 {
			w.Add(&evidence.Choice{Action: action.Action{ID: "mine:oak_log", Description: "Mine the oak log that is nearest."}})
		}
	}
	if err := w.Close(); err != nil {
		b.Fatal(err)
	}
	return dir
}
