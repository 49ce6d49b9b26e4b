package settings

import (
	"fmt"
	"strings"
	"testing"
)

func TestGatewayKeys(t *testing.T) {
	const (
		game = `"server.rconAddress": "127.0.0.1", "server.rconPassword": "x", "server.dir": "game", `
		on   = `"gateway.listen": ":25565", "gateway.backend": "127.0.0.1:25566"`
	)
	for keys, want := range map[string]string{
		game + on: "",
		game + on + `, "gateway.onlineMode": false, "agent.trustOfflineNames": true`: "",
		game + on + `, "gateway.sessionServer": "https://skins.test/sessionserver"`:  "",
		game + on + `, "gateway.sessionServer": "http://127.0.0.1:8080"`:             "",
		game + on + `, "gateway.sessionServer": "http://skins.test/sessionserver"`:   "must be https",
		game + on + `, "gateway.onlineMode": false`:                                  "under an op's name",
		game + `"gateway.listen": ":25565"`:                                          "gateway.backend",
		game + `"gateway.listen": "25565", "gateway.backend": "127.0.0.1:25566"`:     "gateway.listen",
		on: "needs server.dir",
	} {
		s, err := LoadServer(homeWith(t, ServerFile, "{"+keys+"}"))
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		} else if g := s.Gateway; err == nil && (g.Listen != ":25565" || g.Backend.Port != 25566 || g.OnlineMode == s.TrustOfflineNames || s.Warnings != nil) {
			t.Errorf("%s was read as %+v, with %q", keys, g, s.Warnings)
		}
	}
}
