package httpapi

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/host"
	"github.com/golem/golem/internal/mind/memory"
)

type memoryRig struct {
	*testing.T
	host    *host.Host
	handler http.Handler
}

func newMemoryRig(t *testing.T) memoryRig {
	h, err := host.New(host.Config{Home: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.Close)
	return memoryRig{t, h, NewHandler(Config{Gate: h.Gate, Host: h}, "local")}
}

// expect takes headers as pairs of name and value.
func (r memoryRig) expect(status int, want, method, path, body string, headers ...string) http.Header {
	r.Helper()
	req, got := httptest.NewRequest(method, "http://localhost"+path, strings.NewReader(body)), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	if r.handler.ServeHTTP(got, req); got.Code != status || !strings.Contains(got.Body.String(), want) {
		r.Errorf("%s %s: %d %.200s; want %d %s", method, path, got.Code, got.Body, status, want)
	}
	return got.Header()
}

func TestTheUserEditsAndRestoresTheRules(t *testing.T) {
	r, token := newMemoryRig(t), []string{"Authorization", "Bearer local"}
	r.expect(401, "", "GET", "/api/mc/prompts", "")
	r.expect(200, `"rules":"# Rules`, "GET", "/api/mc/prompts", "", token...)
	r.expect(200, `"rules":"Be brief."`, "PUT", "/api/mc/prompts", `{"rules":"Be brief."}`, token...)
	r.expect(400, "rules is missing", "PUT", "/api/mc/prompts", `{}`, token...)
	r.expect(200, `Be brief.`, "POST", "/api/mc/brief", `{}`, token...)
	r.expect(200, `"rules":"# Rules`, "POST", "/api/mc/prompts/restore", "", token...)
}

func TestOnlySharedFilesAreServedAndOnlyWhileOnline(t *testing.T) {
	r, token := newMemoryRig(t), []string{"Authorization", "Bearer local"}
	tree, err := r.host.PreparedMemory("")
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(err)
	for _, name := range []string{".express/sub/a.svg", ".express/huge.bin", ".out/draft.txt"} {
		_, err := tree.Write(name, []byte("<svg/>"))
		must(err)
	}
	must(os.Truncate(tree.Path(".express/huge.bin"), memory.MaxFile+1))
	_ = os.Symlink(tree.Path("RULES.md"), tree.Path(".express/link")) // where links cannot be made, the name is absent
	id, err := tree.Register()
	must(err)
	base := memory.ExpressRoute + id.String() + "/"

	r.expect(404, "", "GET", base+"sub/a.svg", "")
	must(r.host.Configure(configfile.Patch{"expressMode": "online"}))
	if header := r.expect(200, "<svg/>", "GET", base+"sub/a.svg", ""); header.Get("Content-Security-Policy") != "sandbox" {
		t.Errorf("a drawing may run scripts: %v", header)
	}
	r.expect(200, "", "HEAD", base+"sub/a.svg", "")
	r.expect(403, "", "GET", base+"sub/a.svg", "", "Sec-Fetch-Site", "cross-site")
	for _, name := range []string{"", "sub", "sub/", "link", "huge.bin", "%2e%2e/RULES.md", "%2e%2e/.out/draft.txt", "sub%2Fa.svg", "sub%5Ca.svg", "~", "C:"} {
		r.expect(404, "", "GET", base+name, "")
	}
	r.expect(404, "", "GET", memory.ExpressRoute+"workspace/sub/a.svg", "")

	r.expect(200, `"files":2`, "GET", "/api/mc/sharing", "", token...)
	r.expect(200, `"files":0`, "DELETE", "/api/mc/sharing", "", token...)
	r.expect(404, "", "GET", base+"sub/a.svg", "")
	if _, err := tree.Rules(); err != nil {
		t.Errorf("clearing followed a link: %v", err)
	}
}
