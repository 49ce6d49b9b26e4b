package workflow

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golem/golem/internal/fault"
)

func load(t testing.TB, content string) ([]*Workflow, []string, error) {
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, FileName), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(home, func(name string) error {
		if name != "known" {
			return errors.New("no such model")
		}
		return nil
	})
}

func must(t *testing.T, entries string) []*Workflow {
	t.Helper()
	workflows, _, err := load(t, `{"workflows": [`+entries+`]}`)
	if err != nil {
		t.Fatal(err)
	}
	return workflows
}

func scheduled(id string, schedules ...string) string {
	return fmt.Sprintf(`{"id": %q, "prompt": "p", "schedules": [%s]}`, id, strings.Join(schedules, ","))
}

func every(seconds int) string {
	return fmt.Sprintf(`{"type": "interval", "intervalSeconds": %d}`, seconds)
}
func at(expression string) string { return fmt.Sprintf(`{"type": "cron", "cron": %q}`, expression) }

func TestDefaults(t *testing.T) {
	w := must(t, `{"id": "a.b-c_1", "prompt": "p", "model": null, "systemPrompt": null, "userPrompt": ""}`)[0]
	if !w.Enabled || !w.AllowManual || !w.AllowSessionCall || w.Chat != "global" || w.Description != "" || w.Schedules != nil ||
		w.Model != nil || w.SystemPrompt != nil || *w.UserPrompt != "" {
		t.Errorf("%+v", w)
	}
	example, warnings, err := load(t, Example)
	if err != nil || warnings != nil || example[0].Enabled {
		t.Errorf("the example: %v, %q", err, warnings)
	}
}

func TestMistakesNameTheirField(t *testing.T) {
	for entries, want := range map[string]string{
		`{"prompt": "p"}`:                                           "[0].id is missing",
		scheduled("two words"):                                      "[0].id",
		scheduled(strings.Repeat("a", 65)):                          "[0].id",
		scheduled("a") + ",\n" + scheduled("A"):                     ":2: workflows[1].id repeats",
		`{"id": "a", "prompt": " "}`:                                "[0].prompt",
		`{"id": "a", "prompt": "p", "boundChatId": "steve"}`:        "boundChatId",
		`{"id": "a", "prompt": "p", "boundChatId": "steve.global"}`: "boundChatId",
		scheduled("a", `{}`):                                        "type is missing",
		scheduled("a", `{"type": "daily"}`):                         "schedules[0].type",
		scheduled("a", `{"type": "interval"}`):                      "intervalSeconds is missing",
		scheduled("a", `{"type": "cron"}`):                          "cron is missing",
		scheduled("a", every(0)):                                    "intervalSeconds is out of range",
		scheduled("a", every(604_801)):                              "intervalSeconds is out of range",
		scheduled("a", at("0 0 * * * *")):                           "has 6 fields",
		scheduled("a", at("60 * * * *")):                            "not a cron expression",
		scheduled("a", at("* * * * 8")):                             "not a cron expression",
		scheduled("a", at("*/0 * * * *")):                           "not a cron expression",
		scheduled("a", at("0 0 30 2 *")):                            "never comes",
	} {
		if _, _, err := load(t, `{"workflows": [`+entries+`]}`); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", entries, err, want)
		}
	}
	if _, _, err := load(t, `{"version": 1}`); err == nil {
		t.Error("a file without workflows was taken")
	}
	_, warnings, err := load(t, `{"workflows": [{"id": "a", "prompt": "p", "model": "other", "shedules": []}]}`)
	if err != nil || len(warnings) != 2 || !strings.Contains(warnings[0], "a cannot run") || !strings.Contains(warnings[1], "did you mean schedules") {
		t.Errorf("%q, %v", warnings, err)
	}
}

func TestCronSyntax(t *testing.T) {
	const layout = "Mon Jan 2 15:04"
	for expression, want := range map[string]string{
		"* * * * *":       "Wed Jan 7 08:21, Wed Jan 7 08:22",
		"5 * * * *":       "Wed Jan 7 09:05, Wed Jan 7 10:05",
		"1,15,30 * * * *": "Wed Jan 7 08:30, Wed Jan 7 09:01",
		"0 9-18 * * *":    "Wed Jan 7 09:00, Wed Jan 7 10:00",
		"*/10 * * * *":    "Wed Jan 7 08:30, Wed Jan 7 08:40",
		"1-30/5 * * * *":  "Wed Jan 7 08:21, Wed Jan 7 08:26",
		"0 0 * * 0":       "Sun Jan 11 00:00, Sun Jan 18 00:00",
		"0 0 * * 7":       "Sun Jan 11 00:00, Sun Jan 18 00:00",
		"0 0 * * 6-7":     "Sat Jan 10 00:00, Sun Jan 11 00:00",
		"0 0 13 * 5":      "Fri Jan 9 00:00, Tue Jan 13 00:00",
		"0 0 29 2 *":      "Tue Feb 29 00:00, Sun Feb 29 00:00",
	} {
		next := must(t, scheduled("a", at(expression)))[0].Schedules[0].Next
		first := next(time.Date(2026, 1, 7, 8, 20, 30, 0, time.FixedZone("east", 8*3600)))
		if got := first.Format(layout) + ", " + next(first).Format(layout); got != want {
			t.Errorf("%s: %s, want %s", expression, got, want)
		}
	}
}

func TestAnIntervalIsDescribedInWords(t *testing.T) {
	for seconds, want := range map[int]string{
		1: "every second", 90: "every 90 seconds", 5400: "every 90 minutes", 3600: "every hour", 86400: "every day", 604800: "every 7 days",
	} {
		if got := must(t, scheduled("a", every(seconds)))[0].Schedules[0].Text; got != want {
			t.Errorf("%d seconds: %q, want %q", seconds, got, want)
		}
	}
}

func TestSchedulesFireOnTimeAndOutliveAReload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			mu    sync.Mutex
			fired []string
		)
		board, start := NewBoard(), time.Now()
		off := `{"id": "off", "prompt": "p", "enabled": false, "schedules": [` + every(1) + `]}`
		board.Set(must(t, scheduled("a", every(50))+","+scheduled("b", every(60), at("* * * * *"))+","+off))
		go board.Keep(t.Context(), func(id string) {
			mu.Lock()
			defer mu.Unlock()
			fired = append(fired, fmt.Sprint(id, time.Since(start).Seconds()))
		})
		time.Sleep(70 * time.Second)
		board.Set(must(t, scheduled("a", every(50))+","+scheduled("c", every(15))+","+off))
		if s := board.Statuses(); s[0].Next.Sub(start) != 100*time.Second || s[1].Next.Sub(start) != 85*time.Second || !s[2].Next.IsZero() {
			t.Errorf("next times: %+v", s)
		}
		time.Sleep(40 * time.Second)
		mu.Lock()
		defer mu.Unlock()
		if want := []string{"a50", "b60", "c85", "a100", "c100"}; !slices.Equal(fired, want) {
			t.Errorf("fired %q, want %q", fired, want)
		}
	})
}

func TestTimesThatWereMissedFireOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		board := NewBoard()
		board.Set(must(t, scheduled("a", every(10))))
		time.Sleep(time.Hour)
		first, _ := board.takeDue()
		if again, wait := board.takeDue(); len(first) != 1 || again != nil || wait != 10*time.Second {
			t.Errorf("%q, then %q and a wait of %v", first, again, wait)
		}
	})
}

func TestTriggers(t *testing.T) {
	board := NewBoard()
	workflows := must(t, scheduled("open")+`,{"id": "off", "prompt": "p", "enabled": false},
		{"id": "timed", "prompt": "p", "allowManual": false, "allowSessionCall": false}`)
	board.Set(workflows)
	ctx, cancel := context.WithCancel(t.Context())
	for _, c := range []struct {
		id      string
		trigger Trigger
		want    fault.Code
	}{
		{"off", Scheduled, fault.Denied}, {"off", Manual, fault.Denied}, {"timed", Manual, fault.Denied},
		{"timed", SessionCall, fault.Denied}, {"opne", Manual, fault.NotFound},
	} {
		if _, err := board.Begin(c.id, c.trigger, cancel); !fault.Is(err, c.want) {
			t.Errorf("%+v: %v", c, err)
		}
	}
	run, err := board.Begin("open", Manual, cancel)
	if _, beside := board.Begin("timed", Scheduled, cancel); err != nil || beside != nil {
		t.Fatal(err, beside)
	}
	board.Set(workflows)
	for _, trigger := range []Trigger{Scheduled, Manual, SessionCall} {
		if _, err := board.Begin("OPEN", trigger, cancel); !fault.Is(err, "WORKFLOW_BUSY") {
			t.Errorf("%s during a run: %v", trigger, err)
		}
	}
	if err := board.Cancel("open"); err != nil || ctx.Err() == nil {
		t.Errorf("cancel: %v", err)
	}
	run.End("", ctx.Err())
	if s := board.Statuses()[0]; s.Running || s.Last.OK || s.Last.Trigger != Manual {
		t.Errorf("%+v", s)
	}
	if _, err := board.Begin("open", SessionCall, cancel); err != nil {
		t.Errorf("after the run: %v", err)
	}
}
