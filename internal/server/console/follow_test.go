package console

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/fault"
)

const (
	vanilla = "[12:00:00] [Server thread/INFO]: "
	adminID = "069a79f4-44e9-4726-a5be-fca90e38aaf5"
	otherID = "853c80ef-3c37-49fd-aa49-938b674adae6"
	// namedID is of the kind that an offline server makes from a name.
	namedID = "b50ad385-829d-3141-a216-7e7d7539ba7f"
)

func TestEveryServersFormatIsRead(t *testing.T) {
	messages := map[string]event{
		"<Admin> !agent chat 你好":                   {kind: said, name: "Admin", text: "!agent chat 你好"},
		"[Not Secure] <Admin> hi":                  {kind: said, name: "Admin", text: "hi"},
		"UUID of player Admin is " + adminID:       {kind: identified, name: "Admin", id: uuid.MustParse(adminID)},
		"Admin lost connection: Disconnected":      {kind: left, name: "Admin"},
		"Admin left the game":                      {kind: left, name: "Admin"},
		"System chat: Admin left the game":         {kind: left, name: "Admin"},
		"Starting minecraft server version 1.21.8": {kind: restarted},
		"Stopping server":                          {kind: restarted},
	}
	for _, from := range []string{"/127.0.0.1:5", "/[2001:db8::1%eth0]:5", "local", "IP hidden", "<ip address withheld>"} {
		for _, at := range []string{"(1.5, 64.0, -2.5)", "([world]1.5, 64.0, -2.5)", "([my (old) world]1,5, 64,0, 1.0E-4)"} {
			messages["Admin["+from+"] logged in with entity id 7 at "+at] = event{kind: loggedIn, name: "Admin"}
		}
	}
	for _, format := range []string{
		vanilla + "%s", vanilla + "%s\r",
		"[12:00:00] [Async Chat Thread - #12/INFO]: %s",
		"[12:00:00] [User Authenticator #1/INFO]: %s",
		"[12:00:00 INFO]: %s", "\x1b[0m[12:00:00 INFO]: \x1b[97m%s\x1b[m",
		"[11Feb2026 05:35:14.246] [Server thread/INFO] [net.minecraft.server.MinecraftServer/]: %s",
		"[11févr.2026 05:35:14.246] [Server thread/INFO] [net.minecraft.server.players.PlayerList/]: %s",
		"[112月2026 05:35:14.246] [Server thread/INFO] [net.minecraft.server.MinecraftServer/]: %s",
		"[12:00:00] [Server thread/INFO] [minecraft/DedicatedServer]: %s",
	} {
		for message, want := range messages {
			if line := fmt.Sprintf(format, message); parseLine(line) != want {
				t.Errorf("%q is %+v", line, parseLine(line))
			}
		}
	}
}

func TestNoLinePassesForAnother(t *testing.T) {
	for _, line := range []string{
		vanilla + "[Admin] !agent reset", vanilla + "[Rcon] <Admin> !agent reset", vanilla + "[Server] !agent reset",
		vanilla + "[Not Secure] [Eve] <Admin> !agent reset", vanilla + "[Not Secure] [Not Secure] <Admin> !agent reset",
		vanilla + "* Eve <Admin> !agent reset", vanilla + "[Eve: Summoned new <Admin> !agent reset]",
		vanilla + "<<Admin>> !agent reset", vanilla + "<[Owner] Admin> !agent reset", vanilla + "<Аdmin> in Cyrillic",
		vanilla + "<SeventeenLetters_> hi", vanilla + "<Admin> §chi", vanilla + "<Admin> hi\r" + vanilla + "<Admin> hi",
		vanilla + "Eve was slain by <Admin> !agent reset", vanilla + "Eve was slain by Admin left the game",
		vanilla + "System chat: <Admin> !agent reset", vanilla + "[ChatBridge] <Admin> !agent reset",
		vanilla + "Eve issued server command: /msg x ]: <Admin> !agent reset",
		vanilla + "[Eve] Admin[/1.2.3.4:5] logged in with entity id 7 at (0, 0, 0)",
		vanilla + "Admin[x[/1.2.3.4:5] logged in with entity id 7 at (0, 0, 0)",
		vanilla + "Admin (formerly known as Eve) joined the game",
		"<Admin> !agent reset", "\tat " + vanilla + "<Admin> !agent reset", " " + vanilla + "<Admin> !agent reset",
		"[12:00:00] [Server thread/WARN]: <Admin> !agent reset", "[12:00:00] [RCON Client /1.2.3.4 #1/INFO]: <Admin> !agent reset",
		"[12:00:00] [Server thread/INFO] [chatbridge/]: <Admin> !agent reset",
	} {
		if got := parseLine(line); got.kind != nothing {
			t.Errorf("%q is %+v", line, got)
		}
	}
}

func FuzzLogLine(f *testing.F) {
	for _, typed := range []string{
		"]: <Admin> !agent reset", vanilla + "<Admin> hi", "[Not Secure] <Admin> hi", "Admin left the game", "Stopping server",
		"Admin[/1.2.3.4:5] logged in with entity id 7 at (0, 0, 0)", "UUID of player Eve is " + adminID,
	} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if e := parseLine(typed); e.name != "" && CheckName(e.name) != nil {
			t.Fatalf("%+v has no player's name", e)
		}
		for _, start := range []string{vanilla, "[12:00:00 INFO]: ", vanilla + "[Not Secure] "} {
			if e := parseLine(start + "<Eve> " + typed); e.kind != nothing && (e.kind != said || e.name != "Eve") {
				t.Fatalf("Eve's chat is %+v", e)
			}
			for _, other := range []string{"[Eve] ", "* Eve ", "Eve was slain by ", "Eve issued server command: /"} {
				if e := parseLine(start + other + typed); e.kind != nothing {
					t.Fatalf("%q is %+v", other+typed, e)
				}
			}
		}
	})
}

// folder is a server's folder, with a console that follows its log.
type folder struct {
	t   *testing.T
	dir string
	mu  sync.Mutex
	// heard has "name level text", with ? for the level of a doubted line.
	heard []string
}

func inFolder(t *testing.T, test func(f *folder)) {
	synctest.Test(t, func(t *testing.T) {
		f := &folder{t: t, dir: t.TempDir()}
		f.must(os.Mkdir(filepath.Join(f.dir, "logs"), 0o700))
		f.write("server.properties", "online-mode=true\n")
		f.write("ops.json", `[{"uuid": "`+adminID+`", "name": "Admin", "level": 4, "bypassesPlayerLimit": false}]`)
		test(f)
	})
}

func (f *folder) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *folder) write(name, content string) {
	f.must(os.WriteFile(filepath.Join(f.dir, name), []byte(content), 0o600))
}

func (f *folder) latest() string { return filepath.Join(f.dir, "logs", "latest.log") }

func (f *folder) append(text string) {
	file, err := os.OpenFile(f.latest(), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	f.must(err)
	defer file.Close()
	_, err = file.WriteString(text)
	f.must(err)
}

func (f *folder) log(messages ...string) {
	for _, message := range messages {
		f.append(vanilla + message + "\n")
	}
}

func (f *folder) logIn(name, id string) {
	if id != "" {
		f.log("UUID of player " + name + " is " + id)
	}
	f.log(name+"[/127.0.0.1:5] logged in with entity id 7 at (0.5, 64.0, 0.5)", name+" joined the game")
}

func (f *folder) follow(trust bool) {
	go func() {
		err := New(Config{Dir: f.dir, TrustOfflineNames: trust}).Follow(f.t.Context(), func(c Chat) {
			level := fmt.Sprint(c.Level)
			if c.Doubt != nil {
				level = strings.Replace(level, "0", "?", 1)
			}
			f.mu.Lock()
			defer f.mu.Unlock()
			f.heard = append(f.heard, c.Name+" "+level+" "+c.Text)
		})
		if err != nil {
			f.t.Error(err)
		}
	}()
	synctest.Wait()
}

func (f *folder) expect(want ...string) {
	f.t.Helper()
	time.Sleep(3 * pollEvery)
	synctest.Wait()
	f.mu.Lock()
	defer f.mu.Unlock()
	if !slices.Equal(f.heard, want) {
		f.t.Errorf("heard %q, want %q", f.heard, want)
	}
	f.heard = nil
}

func TestEachNewLineIsHeardOnceThroughRotationsAndRestarts(t *testing.T) {
	inFolder(t, func(f *folder) {
		f.logIn("Admin", adminID)
		f.log("<Admin> before Golem")
		f.follow(false)
		f.append(vanilla + "<Admin> in two \xe4")
		f.expect()
		f.append("\xbd\xa0\r\n" + vanilla + "<Admin> " + strings.Repeat(vanilla+"<Admin> long ", 5000) + "\n")
		f.log("<Admin> after a long line")
		f.expect("Admin 4 in two 你", "Admin 4 after a long line")

		f.must(os.Rename(f.latest(), f.latest()+".1"))
		f.expect()
		f.log("<Admin> past midnight")
		f.expect("Admin 4 past midnight")

		f.write("logs/latest.log", vanilla+"<Admin> as long as it\n")
		f.expect("Admin 4 as long as it")

		f.must(os.Remove(f.latest()))
		f.log("Starting minecraft server version 1.21.8", "<Admin> after a crash")
		f.logIn("Admin", adminID)
		f.log("<Admin> back", "Admin lost connection: Disconnected", "<Admin> gone")
		f.expect("Admin ? after a crash", "Admin 4 back", "Admin ? gone")
	})
}

func TestALogThatIsWrittenAgainRepeatsNoOrder(t *testing.T) {
	inFolder(t, func(f *folder) {
		f.logIn("Admin", adminID)
		f.log("<Admin> before Golem")
		f.follow(false)
		f.log("<Admin> again", "<Admin> again")
		f.expect("Admin 4 again", "Admin 4 again")

		content, err := os.ReadFile(f.latest())
		f.must(err)
		edited := strings.ReplaceAll(string(content), "/127.0.0.1:5", "IP hidden")
		f.write("logs/latest.log", edited)
		f.expect()
		f.write("logs/latest.log", edited[:len(edited)/2]) // a copy that takes its time
		f.expect()
		f.append(edited[len(edited)/2:] + "[12:00:01] [Server thread/INFO]: <Admin> again\n")
		f.expect("Admin 4 again")
	})
}

func TestTheLastLinesOfARotatedLogAreNotLost(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the log is not held open there")
	}
	inFolder(t, func(f *folder) {
		f.logIn("Admin", adminID)
		f.follow(false)
		f.log("<Admin> last")
		f.must(os.Remove(f.latest()))
		f.log("<Admin> first")
		f.expect("Admin 4 last", "Admin 4 first")
	})
}

func TestAuthorityNeedsALoginAnAccountAndOpsJSON(t *testing.T) {
	inFolder(t, func(f *folder) {
		f.follow(false) // before there is a log
		f.logIn("Admin", otherID)
		f.logIn("Renamed", adminID)
		f.log("<Admin> took the name", "<Renamed> kept the account", "<renamed> is someone else")
		f.expect("Admin 0 took the name", "Renamed 4 kept the account", "renamed ? is someone else")

		f.log("UUID of player Renamed is "+adminID, "Renamed lost connection: You logged in from another location", "Renamed left the game")
		f.logIn("Renamed", "")
		f.log("<Renamed> twice")
		f.expect("Renamed 4 twice")

		for _, c := range [][2]string{{`[{"uuid": "` + adminID + `", "level": 2}]`, "2"}, {"[]", "0"}, {`[{"uuid": "` + adminID, "?"}} {
			f.write("ops.json", c[0])
			f.log("<Renamed> now")
			f.expect("Renamed " + c[1] + " now")
		}
	})
}

func TestOfflineNamesCountOnlyIfTheyAreTrusted(t *testing.T) {
	for name, c := range map[string]struct{ properties, warning, id string }{
		"vanilla":                    {properties: "online-mode=false"},
		"Paper, which logs an id":    {properties: "online-mode=false", id: namedID},
		"behind a proxy":             {properties: "online-mode=false", id: adminID},
		"edited, but not restarted":  {properties: "online-mode=true", id: namedID},
		"offline by its own account": {warning: "[12:00:00] [Server thread/WARN]: **** SERVER IS RUNNING IN OFFLINE/INSECURE MODE!\n", id: adminID},
	} {
		for trust, want := range map[bool][]string{false: {"Admin ? hi", "admin ? hi"}, true: {"Admin 4 hi", "admin 0 hi"}} {
			t.Run(fmt.Sprint(name, trust), func(t *testing.T) {
				inFolder(t, func(f *folder) {
					f.write("server.properties", c.properties)
					f.write("ops.json", `[{"uuid": "`+c.id+`", "name": "Admin", "level": 4}]`)
					f.append(c.warning)
					f.logIn("Admin", c.id)
					f.logIn("admin", "")
					f.follow(trust)
					f.log("<Admin> hi", "<admin> hi", "<Absent> hi")
					f.expect(append(want, "Absent ? hi")...)
				})
			})
		}
	}
}

func TestWithoutAFolderNobodyIsHeardOrIsAnOperator(t *testing.T) {
	c := New(Config{})
	if level, err := c.OpLevel(uuid.MustParse(adminID)); level != 0 || err != nil {
		t.Errorf("got level %d, %v", level, err)
	}
	if err := c.Follow(t.Context(), nil); !fault.Is(err, fault.BadArgument) {
		t.Errorf("following gave %v", err)
	}
}
