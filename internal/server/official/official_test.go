package official_test

import (
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/anvil"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/properties"
	"github.com/golem/golem/internal/mc/rcon"
	"github.com/golem/golem/internal/server/official"
	"github.com/golem/golem/internal/server/official/officialtest"
)

func TestMain(m *testing.M) {
	officialtest.BeJava()
	m.Run()
}

func install(t *testing.T, version string) *official.Installation {
	t.Helper()
	in, err := official.Install(t.Context(), officialtest.NewMirror(t).Order(t.TempDir(), version))
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func write(t *testing.T, dir, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func refused[T any](t *testing.T, code fault.Code) func(T, error) {
	return func(_ T, err error) {
		t.Helper()
		if !fault.Is(err, code) {
			t.Errorf("got %v, want %s", err, code)
		}
	}
}

var (
	notInstalled = refused[*official.Installation]
	notStarted   = refused[*official.Server]
)

func TestNothingIsDownloadedWithoutConsentOrTwice(t *testing.T) {
	mirror := officialtest.NewMirror(t)
	order := mirror.Order(t.TempDir(), "1.16.5")
	unasked := order
	unasked.AcceptEULA = false
	write(t, order.Dir, "eula.txt", "#eula=true\neula=false\n")
	if notInstalled(t, official.NoConsent)(official.Install(t.Context(), unasked)); mirror.Asked() != 0 {
		t.Error("downloaded without consent")
	}
	if in, err := official.Install(t.Context(), order); err != nil || in.Java != 8 || len(in.SHA1) != 2 {
		t.Fatalf("%+v, %v", in, err)
	}
	asked := mirror.Asked()
	if _, err := official.Install(t.Context(), unasked); err != nil || mirror.Asked() != asked {
		t.Errorf("%v, after %d more requests", err, mirror.Asked()-asked)
	}
	notInstalled(t, fault.BadArgument)(official.Install(t.Context(), mirror.Order(order.Dir, "26.1")))
}

func TestAWrongChecksumLeavesNoServer(t *testing.T) {
	for _, name := range []string{"1.16.5.json", "server.jar", "log4j2_112-116.xml"} {
		mirror, dir := officialtest.NewMirror(t), t.TempDir()
		mirror.Spoil(name)
		notInstalled(t, official.BadChecksum)(official.Install(t.Context(), mirror.Order(dir, "1.16.5")))
		notInstalled(t, fault.NotFound)(official.Open(dir))
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			t.Errorf("%s was kept", name)
		}
	}
}

func TestAJarThatIsThereIsCheckedAndNeverReplaced(t *testing.T) {
	mirror, dir := officialtest.NewMirror(t), t.TempDir()
	write(t, dir, "server.jar", "modded")
	notInstalled(t, official.BadChecksum)(official.Install(t.Context(), mirror.Order(dir, "26.1")))
	if kept, _ := os.ReadFile(filepath.Join(dir, "server.jar")); string(kept) != "modded" {
		t.Errorf("the jar is now %q", kept)
	}
	write(t, dir, "server.jar", "26.1")
	mirror.Spoil("server.jar")
	if _, err := official.Install(t.Context(), mirror.Order(dir, "26.1")); err != nil {
		t.Fatal(err)
	}
	write(t, dir, "server.jar", "modded")
	notInstalled(t, official.BadChecksum)(official.Open(dir))
}

func TestABadManifestOrVersionIsNamed(t *testing.T) {
	mirror := officialtest.NewMirror(t)
	notInstalled(t, data.UnsupportedVersion)(official.Install(t.Context(), mirror.Order(t.TempDir(), "../1.8")))
	notInstalled(t, fault.NotFound)(official.Install(t.Context(), mirror.Order(t.TempDir(), "1.21.4")))
	order := mirror.Order(t.TempDir(), "26.1")
	mirror.Spoil("manifest.json")
	notInstalled(t, official.DownloadFailed)(official.Install(t.Context(), order))
	order.Manifest += ".gone"
	notInstalled(t, official.DownloadFailed)(official.Install(t.Context(), order))
}

func TestJavaMustBeNewEnough(t *testing.T) {
	java := officialtest.Launch(t).Java
	for _, c := range []struct {
		banner string
		needs  int
		ok     bool
	}{
		{`java version "1.8.0_292"`, 8, true},
		{`java version "1.8.0_292"`, 17, false},
		{"Picked up JAVA_TOOL_OPTIONS: -Xss1m\n" + `openjdk version "17.0.2" 2022-01-18`, 17, true},
		{`openjdk version "21-ea"`, 25, false},
		{"No Java runtime present, requesting install.", 8, false},
	} {
		t.Setenv(officialtest.Banner, c.banner)
		if _, err := (&official.Installation{Java: c.needs}).FindJava(t.Context(), java); (err == nil) != c.ok || err != nil && !fault.Is(err, official.WrongJava) {
			t.Errorf("%q for Java %d: %v", c.banner, c.needs, err)
		}
	}
	refused[string](t, official.WrongJava)((&official.Installation{}).FindJava(t.Context(), filepath.Join(t.TempDir(), "java")))
}

func TestEachStartHasANewWorldOnLoopbackAndKeepsTheOld(t *testing.T) {
	in, launch := install(t, "1.16.5"), officialtest.Launch(t)
	write(t, in.Dir, "server.properties", "server-ip=\nonline-mode=true\nview-distance=2\nlevel-name=world")
	launch.Level, launch.Seed = "first", -5
	server, err := in.Start(t.Context(), launch)
	if err != nil {
		t.Fatal(err)
	}
	settings, _ := properties.Read(in.Dir)
	for key, want := range map[string]string{
		"server-ip": "127.0.0.1", "online-mode": "false", "level-name": "first", "level-seed": "-5", "gamemode": "survival",
		"difficulty": "peaceful", "spawn-protection": "0", "view-distance": "2", "server-port": strconv.Itoa(launch.Port),
	} {
		if got := settings.Text(key); got != want {
			t.Errorf("%s is %q, want %q", key, got, want)
		}
	}
	console := rcon.NewClient(rcon.Config{Address: server.RCONAddress, Password: settings.Text("rcon.password")})
	defer console.Close()
	if reply, err := console.Run(t.Context(), "list"); err != nil || !strings.Contains(reply, "players online") {
		t.Errorf("RCON: %q, %v", reply, err)
	}
	second := officialtest.Launch(t)
	second.Level = "second"
	notStarted(t, fault.Busy)(in.Start(t.Context(), second))
	if err := server.Stop(); err != nil {
		t.Fatal(err)
	}

	notStarted(t, fault.BadArgument)(in.Start(t.Context(), launch))
	second.Terminal = strings.NewReader("stop\n")
	if server, err = in.Start(t.Context(), second); err != nil {
		t.Fatal(err)
	}
	if <-server.Done(); server.Stop() != nil {
		t.Error(server.Stop())
	}
	if first, err := anvil.ReadFight(filepath.Join(in.Dir, "first")); err != nil || *first.Seed != -5 {
		t.Errorf("the first world is now %+v, %v", first, err)
	}
}

func TestAStartThatCannotWorkSaysWhy(t *testing.T) {
	in, launch := install(t, "26.1"), officialtest.Launch(t)
	start := func(code fault.Code, level string, existing bool) {
		t.Helper()
		launch.Level, launch.Continue = level, existing
		notStarted(t, code)(in.Start(t.Context(), launch))
	}
	start(fault.BadArgument, "../up", false)
	start(fault.BadArgument, "a\nonline-mode=true", false)
	start(fault.NotFound, "absent", true)

	t.Setenv(officialtest.Scenario, "unheard-of")
	launch.Level, launch.Continue = "w", false
	if _, err := in.Start(t.Context(), launch); !fault.Is(err, official.Crashed) || !strings.Contains(err.Error(), "unheard-of") {
		t.Errorf("a crash gave %v", err)
	}
	taken, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(launch.Port))
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	start(fault.Busy, "w", false)
	write(t, in.Dir, "eula.txt", "eula=false")
	start(official.NoConsent, "w", false)
}
