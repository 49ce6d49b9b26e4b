package console

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/server/practice"
)

func settled(t *testing.T, content string, launch Launch) (settings, error) {
	t.Helper()
	launch.Dir = t.TempDir()
	writeFile(t, launch.Dir, propertiesName, content)
	return settle(launch)
}

func TestPropertiesAreReadAsPeopleSaveThem(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String("motd=Café: 1\r\n")
	for _, content := range []string{
		wide, "\uFEFFmotd=Café: 1", "motd=Caf\xe9: 1\r", `motd=Caf\u00E9\: 1`, "  MOTD : Café: 1  \r\n", "motd Café: 1",
		"motd=old\n#motd=no \\\nmotd=Ca\\\n    fé: 1\n! motd=no\nlevel-type=minecraft\\:normal\nview-distance=\n\\",
	} {
		if got, err := settled(t, content, Launch{}); err != nil || got.world.MOTD != "Café: 1" {
			t.Errorf("%q: the MOTD is %q (%v)", content, got.world.MOTD, err)
		}
	}
}

func TestFlagsWinOverTheFile(t *testing.T) {
	const file = "server-port=4000\nenable-rcon=TRUE\nrcon.password=filed\nlevel-seed=hello\ndifficulty=hard\ngamemode=1\n" +
		"op-permission-level=2\nbroadcast-rcon-to-ops=false\nmax-players=3\nspawn-monsters=false"
	got, err := settled(t, file, Launch{})
	want := settings{
		world:  practice.Config{Seed: 99162322, MaxPlayers: 3, NoMonsters: true},
		listen: "127.0.0.1:4000", rcon: "127.0.0.1:25575", password: "filed",
		rules: Rules{OpLevel: 2, BroadcastConsole: true}, difficulty: 3, mode: 1,
	}
	if got != want || err != nil {
		t.Errorf("the file gives %+v, %v", got, err)
	}
	got, err = settled(t, file, Launch{World: practice.Config{Scenario: "peaceful"}, Seed: new(int64(0)), Listen: "5000", RCON: ":5001", RCONPassword: "typed"})
	want.world.Seed, want.world.Scenario, want.difficulty, want.mode = 0, "peaceful", -1, -1
	want.listen, want.rcon, want.password = "127.0.0.1:5000", "127.0.0.1:5001", "typed"
	if got != want || err != nil {
		t.Errorf("the flags give %+v, %v", got, err)
	}
}

func TestAnAddressIsOnLoopbackUnlessItNamesAHost(t *testing.T) {
	for typed, want := range map[string]string{
		"": "127.0.0.1:25565", ":1": "127.0.0.1:1", "1": "127.0.0.1:1", "localhost": "localhost:25565",
		"0.0.0.0": "0.0.0.0:25565", "::1": "[::1]:25565", "[::1]": "[::1]:25565", "[::1]:2": "[::1]:2",
	} {
		if got, err := settled(t, "server-ip=", Launch{Listen: typed}); got.listen != want || got.rcon != "" || err != nil {
			t.Errorf("%q is %s (%v), want %s", typed, got.listen, err, want)
		}
	}
}

func TestBadSettingsNameTheirLineAndNoValue(t *testing.T) {
	for content, want := range map[string]string{
		"#\nserver-port=hunter2":         "server.properties:2: server-port must be a whole number from 0 to 65535",
		"enable-rcon=hunter2":            "server.properties:1: enable-rcon must be one of false, true",
		"difficulty=hunter2":             "difficulty must be one of peaceful, easy, normal, hard",
		`rcon.password=C:\users\hunter2`: `server.properties:1: \u is not followed by four hex digits`,
		"enable-rcon=true":               "RCON has no password",
	} {
		_, err := settled(t, content, Launch{})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(fault.From(err).Line(), "hunter2") {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}
