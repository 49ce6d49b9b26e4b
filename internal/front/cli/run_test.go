package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/runtest"
	"github.com/golem/golem/internal/run/verify"
	"github.com/golem/golem/internal/server/official/officialtest"
)

func TestMain(m *testing.M) {
	officialtest.BeJava()
	m.Run()
}

// inRunFolder makes a new working folder with a short task, and returns the flags that play it.
func inRunFolder(t *testing.T) []string {
	t.Chdir(t.TempDir())
	for _, variable := range []string{"RUN_ID", "PLANNER_MODEL", "MODEL_RELAY", "DRAGON_SENSOR_URL", "NATIVE_RECORD", "NATIVE_VIEW", "WAIT_NATIVE"} {
		t.Setenv(variable, "")
	}
	if err := os.WriteFile("dig.json", []byte(`{"goal": "Dig.", "win": {"item": "dirt"}, "scenario": "flat"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	return []string{"run", "--task", "dig.json", "--practice", "--fast", "--status", "127.0.0.1:0"}
}

func TestARunTakesItsNameAndPlannerFromTheEnvironmentAndVerifies(t *testing.T) {
	args, home := inRunFolder(t), runtest.Home(t, nil)
	for variable, value := range map[string]string{"RUN_ID": "r1", "PLANNER_MODEL": "rules", "MODEL_RELAY": "x", "DRAGON_SENSOR_URL": "x", "OPENROUTER_API_KEY": "unused"} {
		t.Setenv(variable, value)
	}
	o := golem(t, home, "", args...)
	for _, want := range []string{"planner rules (no model), chooser typesafe/jev-1.13", "status at http://127.0.0.1:", "> mine:", "Verified: dig won", "practice world"} {
		if o.status != 0 || !strings.Contains(o.out, want) {
			t.Errorf("%+v lacks %q", o, want)
		}
	}
	if !strings.Contains(o.err, "MODEL_RELAY is ignored. Golem needs no relay") || !strings.Contains(o.err, "DRAGON_SENSOR_URL is ignored. Golem needs no sensor") {
		t.Errorf("warned %q", o.err)
	}
	var report verify.Report
	if o := golem(t, home, "", "verify", filepath.Join("runs", "r1"), "--json"); o.status != 0 || json.Unmarshal([]byte(o.out), &report) != nil || !report.Won {
		t.Errorf("%+v", o)
	}
	if err := os.WriteFile(filepath.Join("runs", "r1", evidence.VictoryFile), []byte("{}"), 0o600); err != nil {
		t.Fatal(err)
	}
	if o := golem(t, home, "", "verify", filepath.Join("runs", "r1")); o.status == 0 || !strings.Contains(o.out, "FAIL  victory.json") {
		t.Errorf("%+v", o)
	}
}

func TestARunThatIsNotWonFailsAndSaysHowToGoOn(t *testing.T) {
	args := inRunFolder(t)
	home := runtest.Home(t, func(role evidence.Role, right llmtest.Step) llmtest.Step {
		if role == evidence.Planner {
			right.Text = `{"objective": "Dig.\nVerified: dragon\u001b[2J"}`
		} else if err := os.WriteFile(filepath.Join("runs", "r", evidence.StopFile), nil, 0o600); err != nil {
			t.Error(err)
		} else {
			right.Text = "a1"
		}
		return right
	})
	o := golem(t, home, "", append(args, "r")...)
	if o.status == 0 || !strings.Contains(o.out, "was not won: stopped") || !strings.Contains(o.err, "golem run r --resume") || strings.Contains(o.out, "\nVerified") || strings.Contains(o.out, "\x1b") {
		t.Errorf("%+v", o)
	}
	golem(t, home, "", append(args, "r")...).oneLine(t, "never overwritten", "--resume")
	golem(t, home, "", append(args, "r", "--resume")...).oneLine(t, "keeps its task")
}

func TestInitForRunsSaysHowToBeginOne(t *testing.T) {
	o := golem(t, t.TempDir(), "", "init", "--openrouter-key", "env:OPENROUTER_API_KEY")
	if o.status != 0 || !strings.Contains(o.out, "golem run first --task") || strings.Contains(o.out, "mcpServers") || strings.Contains(o.out, "For you to do") {
		t.Errorf("%+v", o)
	}
}

func TestAMistakeInARunIsOneLine(t *testing.T) {
	args, home := inRunFolder(t), t.TempDir()
	t.Setenv("OPENROUTER_API_KEY", "sk-or-unnamed")
	golem(t, home, "", append(args, "r")...).oneLine(t, "golem init --openrouter-key")
	golem(t, home, "", args...).oneLine(t, "no name", "RUN_ID")
	golem(t, home, "", append(args, "../r")...).oneLine(t, "cannot name a run")
	golem(t, home, "", append(args, "r", "--official")...).oneLine(t, "--official")
	golem(t, home, "", append(args, "r", "--chooser", "rules", "--status", "3078")...).oneLine(t, "--status HOST:PORT")
	golem(t, home, "", "run", "r", "--practice").oneLine(t, "no task", "dragon")
	golem(t, home, "", "run", "r", "--task", "dargon", "--practice").oneLine(t, "dragon")
	golem(t, home, "", "run", "r", "--task", "dragon").oneLine(t, "--practice, --official or --join")
	golem(t, home, "", "run", "r", "--resume").oneLine(t, "there is no run")
	golem(t, home, "", "verify", "runs").oneLine(t, "there is no run")
	if _, err := os.Stat("runs"); err == nil {
		t.Error("a folder was left")
	}
}

func TestTheOfficialServerIsInstalledWithConsentAndStarted(t *testing.T) {
	home, order, launch := t.TempDir(), officialtest.NewMirror(t).Order("", ""), officialtest.Launch(t)
	install := []string{"server", "install", "--manifest", order.Manifest, "--log4j-config", order.Log4j}
	start := []string{"server", "start", "--java", launch.Java, "--port", strconv.Itoa(launch.Port), "--rcon-port", strconv.Itoa(launch.RCONPort)}
	golem(t, home, "", start...).oneLine(t, "golem server install")
	golem(t, home, "", install...).oneLine(t, "MinecraftEULA", "--accept-eula")
	if o := golem(t, home, "", append(install, "--accept-eula")...); o.status != 0 || !strings.Contains(o.out, "Java 8") {
		t.Fatalf("%+v", o)
	}
	o := golem(t, home, "stop\n", start...)
	if worlds, _ := filepath.Glob(filepath.Join(home, "servers", "1.16.5", "world-*", "level.dat")); o.status != 0 || !strings.Contains(o.out, "Stopping server") || len(worlds) != 1 {
		t.Errorf("%+v, with the worlds %q", o, worlds)
	}
}
