package verify_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/runtest"
	"github.com/golem/golem/internal/run/task"
	"github.com/golem/golem/internal/run/trial"
	"github.com/golem/golem/internal/run/verify"
	"github.com/golem/golem/internal/sampledata"
	"github.com/golem/golem/internal/server/practice"
)

// folder is the files of a run, by their paths in it.
type folder map[string][]byte

var (
	wonOnce, lostOnce sync.Once
	wonRun, lostRun   folder
)

// won is a victory in the combat lab, played by mock models.
func won(t testing.TB) folder {
	wonOnce.Do(func() { wonRun = play(t, 1800, evidence.Won) })
	return wonRun.clone()
}

// lost is the same run with too little time.
func lost(t testing.TB) folder {
	lostOnce.Do(func() { lostRun = play(t, 2, evidence.OutOfTime) })
	return lostRun.clone()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func play(t testing.TB, seconds int, want evidence.Ending) folder {
	dir, dragon := filepath.Join(t.TempDir(), "lab"), must(task.Load("dragon"))
	dragon.Limits.Seconds = seconds
	spec := trial.Spec{Dir: dir, Task: dragon, World: evidence.World{Kind: evidence.Practice, Scenario: "combat-lab", Fast: true}}
	if got, err := trial.Run(context.Background(), spec, trial.Means{Home: runtest.Home(t, nil)}); err != nil || got.Ending != want {
		t.Fatalf("%+v, %v", got, err)
	}
	files := folder{}
	for _, name := range []string{evidence.ConfigFile, evidence.EventsFile, evidence.StatusFile, evidence.VictoryFile, evidence.PacketsFile(1), "world/level.dat"} {
		if content, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			files[name] = content
		}
	}
	return files
}

func (f folder) clone() folder {
	files := folder{}
	for name, content := range f {
		files[name] = bytes.Clone(content)
	}
	return files
}

func (f folder) write(t testing.TB) string {
	dir := t.TempDir()
	for name, content := range f {
		path := filepath.Join(dir, name)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, content, 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
	return dir
}

func (f folder) replace(t *testing.T, name, from, to string) folder {
	if !bytes.Contains(f[name], []byte(from)) {
		t.Fatalf("%s has no %s", name, from)
	}
	f[name] = bytes.Replace(f[name], []byte(from), []byte(to), 1)
	return f
}

func (f folder) lines(change func([][]byte) [][]byte) folder {
	f[evidence.EventsFile] = bytes.Join(change(slices.Collect(bytes.Lines(f[evidence.EventsFile]))), nil)
	return f
}

// forge changes a run as someone would who knows the format: it mends the totals, the chain and victory.json.
func (f folder) forge(t *testing.T, change func(*evidence.Run)) folder {
	run := must(evidence.Read(f.write(t)))
	change(run)
	f[evidence.ConfigFile], f[evidence.EventsFile] = must(json.Marshal(run.Config)), nil
	run.Events[0].Data = &evidence.Start{ConfigSHA256: fmt.Sprintf("%x", sha256.Sum256(f[evidence.ConfigFile]))}
	run.Outcome().Tally = run.Tally()
	prev := ""
	for i := range run.Events {
		e := &run.Events[i]
		e.Seq = i + 1
		f[evidence.EventsFile], prev = append(f[evidence.EventsFile], must(e.Chain(prev))...), e.Hash
	}
	delete(f, evidence.StatusFile)
	if delete(f, evidence.VictoryFile); run.Victory() != nil {
		f[evidence.VictoryFile] = must(json.Marshal(run.Victory()))
	}
	return f
}

func failures(report *verify.Report) (names []string) {
	for _, check := range report.Checks {
		if check.Result == verify.Failed {
			names = append(names, check.Name)
		}
	}
	return names
}

// refused requires that exactly the named checks fail.
func refused(t *testing.T, dir string, options verify.Options, checks ...string) *verify.Report {
	t.Helper()
	report := must(verify.Dir(dir, options))
	if got := failures(report); !slices.Equal(got, checks) || report.Sound != (checks == nil) || report.Won && !report.Sound {
		t.Errorf("%q failed, want %q: %+v", got, checks, report)
	}
	return report
}

func TestALabVictoryIsVerifiedAndCalledALabResult(t *testing.T) {
	files := won(t)
	report := refused(t, files.write(t), verify.Options{})
	if !report.Won || !report.Lab || !strings.Contains(report.Verdict(), "not a full run") {
		t.Errorf("%+v", report)
	}
	for _, name := range []string{evidence.ConfigFile, evidence.StatusFile, evidence.VictoryFile} {
		if !bytes.Contains(files[name], []byte(`"lab": true`)) {
			t.Errorf("%s does not say that it is of a lab", name)
		}
	}
	// So that the forgeries below fail for what they change, and for nothing else.
	refused(t, files.forge(t, func(*evidence.Run) {}).write(t), verify.Options{})
}

func TestTheReportSaysWhatWasPlayedAndByWhom(t *testing.T) {
	report := refused(t, lost(t).write(t), verify.Options{})
	for _, want := range []string{"task dragon: kill the dragon and leave the End, within 2 s", "scenario combat-lab, seed 1", "at 127.0.0.1:", "(reasoning: low)"} {
		if !strings.Contains(strings.Join(report.Disclosures, "\n"), want) || report.Namesake {
			t.Errorf("%+v lacks %q", report, want)
		}
	}
}

func TestAnotherTaskDoesNotPassForTheBuiltInOneOfItsName(t *testing.T) {
	easier := lost(t).forge(t, func(r *evidence.Run) { r.Config.Task.Win = task.Win{Item: "dirt", Count: 1} })
	if report := refused(t, easier.write(t), verify.Options{}); !strings.Contains(report.Verdict(), "dragon (not the built-in task") || !strings.Contains(report.Disclosures[0], "hold 1 dirt") {
		t.Errorf("%s %q", report.Verdict(), report.Disclosures)
	}
}

func TestAMistypedWorldIsAnErrorAndNoFaultOfTheRun(t *testing.T) {
	dir := lost(t).write(t)
	if _, err := verify.Dir(dir, verify.Options{World: filepath.Join(dir, "wrold")}); !fault.Is(err, fault.NotFound) {
		t.Errorf("got %v", err)
	}
}

func TestALossIsSoundAndNotWon(t *testing.T) {
	files := lost(t)
	if report := refused(t, files.write(t), verify.Options{}); report.Won || files[evidence.VictoryFile] != nil {
		t.Errorf("%+v", report)
	}
}

func TestAChangedFileIsRefused(t *testing.T) {
	withVictory := lost(t)
	withVictory[evidence.VictoryFile] = won(t)[evidence.VictoryFile]
	packets := func(change func([]byte) []byte) folder {
		f := lost(t)
		f[evidence.PacketsFile(1)] = change(f[evidence.PacketsFile(1)])
		return f
	}
	for name, c := range map[string]struct {
		files folder
		check string
	}{
		"an edited event":        {won(t).replace(t, evidence.EventsFile, `"health":20`, `"health":19`), "chain"},
		"a dropped event":        {won(t).lines(func(l [][]byte) [][]byte { return slices.Delete(l, 5, 6) }), "chain"},
		"a dropped first event":  {won(t).lines(func(l [][]byte) [][]byte { return l[1:] }), "chain"},
		"a dropped last event":   {lost(t).lines(func(l [][]byte) [][]byte { return l[:len(l)-1] }), "chain"},
		"a repeated event":       {won(t).lines(func(l [][]byte) [][]byte { return slices.Insert(l, 5, l[5]) }), "chain"},
		"reordered events":       {won(t).lines(func(l [][]byte) [][]byte { l[5], l[6] = l[6], l[5]; return l }), "chain"},
		"words after the end":    {lost(t).lines(func(l [][]byte) [][]byte { return append(l, []byte("{")) }), "chain"},
		"no events":              {won(t).lines(func([][]byte) [][]byte { return nil }), "chain"},
		"an endless line":        {won(t).lines(func(l [][]byte) [][]byte { return append(l, make([]byte, 5<<20)) }), "chain"},
		"a lab called a run":     {won(t).replace(t, evidence.ConfigFile, `"lab": true`, `"lab": false`), "chain"},
		"an edited victory":      {won(t).replace(t, evidence.VictoryFile, `"lab": true`, `"lab": false`), "victory.json"},
		"another run's victory":  {withVictory, "victory.json"},
		"an edited packet":       {packets(func(p []byte) []byte { p[len(p)/2]++; return p }), "packets"},
		"packets cut short":      {packets(func(p []byte) []byte { return p[:len(p)-1] }), "packets"},
		"packets after the last": {packets(func(p []byte) []byte { return append(p, p...) }), "packets"},
	} {
		t.Run(name, func(t *testing.T) { refused(t, c.files.write(t), verify.Options{}, c.check) })
	}
}

func TestAnyChangedByteOfTheEventsBreaksTheChain(t *testing.T) {
	files := lost(t)
	dir, events := files.write(t), files[evidence.EventsFile]
	rapid.Check(t, func(t *rapid.T) {
		changed := bytes.Clone(events)
		changed[rapid.IntRange(0, len(events)-2).Draw(t, "at")] ^= rapid.ByteMin(1).Draw(t, "bits")
		if err := os.WriteFile(filepath.Join(dir, evidence.EventsFile), changed, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := evidence.Read(dir); !fault.Is(err, evidence.Broken) {
			t.Fatalf("got %v", err)
		}
	})
}

func last[P evidence.Payload](run *evidence.Run) P {
	_, payload := evidence.Find[P](run.Events)
	return payload
}

func TestAForgerWhoMendsTheChainIsStillRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("replays a fight for each forgery")
	}
	beforeEnd := func(run *evidence.Run, kind string, payload evidence.Payload) {
		e := run.Last()
		e.Kind, e.Data = kind, payload
		run.Events = slices.Insert(run.Events, len(run.Events)-1, e)
	}
	for name, c := range map[string]struct {
		files  folder
		change func(*evidence.Run)
		checks []string
	}{
		"a lab passed off as a full run": {won(t), func(r *evidence.Run) {
			r.Config.World.Lab, r.Config.World.Scenario, last[*evidence.Join](r).Brand = false, "speedrun", practice.Brand
		}, []string{"server", "empty start", "world's record"}},
		"practice passed off as official": {lost(t), func(r *evidence.Run) { r.Config.World.Kind = evidence.Official }, []string{"server"}},
		"another version":                 {lost(t), func(r *evidence.Run) { r.Config.World.Version = "26.1" }, []string{"server"}},
		"an invented victory": {lost(t), func(r *evidence.Run) {
			beforeEnd(r, "dragon_death", &evidence.DragonDeath{Sign: "advancement"})
			beforeEnd(r, "exit", &evidence.Exit{})
			r.Outcome().Ending = evidence.Won
		}, []string{"deaths", "dragon's death", "exit", "victory.json", "world's record"}},
		"an action that was not offered": {lost(t), func(r *evidence.Run) { last[*evidence.Choice](r).ID = "obtain:diamond" }, []string{"offered actions"}},
		"a choice that is not the model's": {lost(t), func(r *evidence.Run) {
			offered := last[*evidence.Offer](r).Actions
			last[*evidence.Choice](r).Action = offered[len(offered)-1]
		}, []string{"offered actions"}},
		"a plan that is not the model's": {lost(t), func(r *evidence.Run) { last[*evidence.Plan](r).Objective = "Win." }, []string{"offered actions"}},
		"a choice after the exit": {won(t), func(r *evidence.Run) {
			r.Config.Chooser = evidence.Model{Name: "rules"}
			beforeEnd(r, "offer", last[*evidence.Offer](r))
			beforeEnd(r, "choice", last[*evidence.Choice](r))
		}, []string{"nothing after victory"}},
		"a better time": {lost(t), func(r *evidence.Run) { r.Events[len(r.Events)-1].GameMS -= 50 }, []string{"time"}},
		"a clock that is started late": {won(t), func(r *evidence.Run) {
			r.Events[1].Tick += 1200
			r.Events[len(r.Events)-1].GameMS -= 60_000
		}, []string{"time"}},
		"a hidden assist": {lost(t), func(r *evidence.Run) { r.Config.Assists = nil }, []string{"calls"}},
	} {
		t.Run(name, func(t *testing.T) { refused(t, c.files.forge(t, c.change).write(t), verify.Options{}, c.checks...) })
	}
}

func TestAWorldMustBeTheRunsOwnWithItsDragonKilled(t *testing.T) {
	dir := won(t).write(t)
	detail := func(t *testing.T, world, want string) {
		report := refused(t, dir, verify.Options{World: world}, "world's record")
		if !slices.ContainsFunc(report.Checks, func(c verify.Check) bool { return strings.Contains(c.Detail, want) }) {
			t.Errorf("no check says %q: %+v", want, report.Checks)
		}
	}
	t.Run("the game's own", func(t *testing.T) { detail(t, sampledata.Path(t, "world-1.18.1"), "its End was never entered") })
	t.Run("unwon", func(t *testing.T) { detail(t, filepath.Join(lost(t).write(t), evidence.WorldDir), "its dragon lives") })
	t.Run("absent", func(t *testing.T) { detail(t, t.TempDir(), "no saved world") })
	t.Run("of another seed", func(t *testing.T) {
		dir = won(t).forge(t, func(r *evidence.Run) { r.Config.World.Seed = new(int64(2)) }).write(t)
		detail(t, "", "its seed is 1")
	})
}

func TestAFolderWithoutARunIsAnError(t *testing.T) {
	if _, err := verify.Dir(t.TempDir(), verify.Options{}); !fault.Is(err, fault.NotFound) {
		t.Errorf("got %v", err)
	}
}

// FuzzEvents mends the hashes after each change, so that it reaches the checks behind the chain.
func FuzzEvents(f *testing.F) {
	files := byHand(f, data.MustLoad("1.16.5"), nil, nil)
	f.Add(files[evidence.EventsFile])
	f.Fuzz(func(t *testing.T, events []byte) {
		changed, prev := files.clone(), ""
		changed[evidence.EventsFile] = nil
		for line := range bytes.Lines(events) {
			if head, _, ok := bytes.Cut(line, []byte(`,"prev":`)); ok {
				head = fmt.Appendf(bytes.Clone(head), `,"prev":%q`, prev)
				prev = fmt.Sprintf("%x", sha256.Sum256(head))
				changed[evidence.EventsFile] = fmt.Appendf(changed[evidence.EventsFile], "%s,\"hash\":%q}\n", head, prev)
			}
		}
		if report, err := verify.Dir(changed.write(t), verify.Options{}); err != nil || report.Won {
			t.Errorf("a run in which nothing happened gave %+v, %v", report, err)
		}
	})
}
