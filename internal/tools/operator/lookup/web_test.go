package lookup

import (
	"bufio"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/secret"
	"github.com/golem/golem/internal/settings"
)

var usual = &models.Model{NetworkTimeout: models.DefaultNetworkTimeout, NetworkMaxResponseBytes: models.DefaultNetworkMaxResponseBytes}

func call(t testing.TB, to *tool.Tool, arguments map[string]any) tool.Outcome {
	raw, _ := json.Marshal(arguments)
	return tool.NewGate(to).Call(t.Context(), tool.Request{Caller: tool.Caller{Mode: tool.Operator, Door: tool.Agent}, Name: to.Name, Arguments: raw})
}

func failedWith(o tool.Outcome, code fault.Code) bool {
	return o.Failure != nil && o.Failure.Code == code && o.Failure.Hint != ""
}

// web is a network in memory: it opens no socket, and one handler answers at every address.
type web struct {
	handler http.HandlerFunc

	mu      sync.Mutex
	dialled []string
	lookups int
}

const publicIP = "93.184.216.34"

func (w *web) resolve(_ context.Context, _, host string) ([]netip.Addr, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lookups++
	answer := map[string]string{
		"site.test": publicIP, "localhost": "127.0.0.1", "inside.test": "10.1.2.3", "mixed.test": publicIP + " 192.168.0.1",
		"fickle.test": map[bool]string{true: publicIP, false: "127.0.0.1"}[w.lookups == 1],
	}[host]
	var ips []netip.Addr
	for text := range strings.FieldsSeq(answer + " " + host) {
		if ip, err := netip.ParseAddr(text); err == nil {
			ips = append(ips, netip.AddrFrom16(ip.As16())) // as the real resolver gives them
		}
	}
	return ips, nil
}

func (w *web) dial(_ context.Context, _, address string) (net.Conn, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.dialled = append(w.dialled, address)
	near, far := net.Pipe()
	go func() {
		defer far.Close()
		if req, err := http.ReadRequest(bufio.NewReader(far)); err == nil && w.handler == nil {
			_, _ = far.Read(make([]byte, 1)) // Silence, until the other end gives up.
		} else if err == nil {
			answer := httptest.NewRecorder()
			w.handler(answer, req)
			_ = answer.Result().Write(far)
		}
	}()
	return near, nil
}

func (w *web) fetch(t testing.TB, address string, offset int) (page, tool.Outcome) {
	outcome := call(t, fetchTool(usual, guard{w.resolve, w.dial}), map[string]any{"url": address, "offset": offset})
	var p page
	_ = json.Unmarshal(outcome.Data, &p)
	return p, outcome
}

func serving(contentType, body string) *web {
	return &web{handler: func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		fmt.Fprint(w, body)
	}}
}

func TestPrivateAddressesAreNeverDialled(t *testing.T) {
	for host := range strings.FieldsSeq(`localhost inside.test mixed.test 127.0.0.1 127.9.9.9:8787 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1
		169.254.1.1 100.64.0.1 224.0.0.1 [::1] [::] [fe80::1] [fd00::1] [::ffff:127.0.0.1] [64:ff9b::a00:1] [2002:a00:1::] site.test:25575`) {
		direct := serving("text/plain", "secret")
		if _, o := direct.fetch(t, "http://"+host+"/", 0); !failedWith(o, PrivateAddress) || direct.dialled != nil {
			t.Errorf("%s: %s, after dialling %v", host, o.Text, direct.dialled)
		}
		redirected := &web{handler: http.RedirectHandler("http://"+host+"/", http.StatusFound).ServeHTTP}
		if _, o := redirected.fetch(t, "http://site.test/", 0); !failedWith(o, PrivateAddress) || !slices.Equal(redirected.dialled, []string{publicIP + ":80"}) {
			t.Errorf("redirect to %s: %s, after dialling %v", host, o.Text, redirected.dialled)
		}
	}
}

func TestNameThatTurnsPrivateIsJudgedAgain(t *testing.T) {
	w := &web{handler: http.RedirectHandler("/again", http.StatusFound).ServeHTTP}
	if _, o := w.fetch(t, "http://fickle.test/", 0); !failedWith(o, PrivateAddress) || !slices.Equal(w.dialled, []string{publicIP + ":80"}) {
		t.Errorf("%s, after dialling %v", o.Text, w.dialled)
	}
}

func TestWhatIsNoWebPageIsRefused(t *testing.T) {
	for _, address := range []string{"", "file:///notes.txt", "ftp://site.test/", "http://", "http://ann:pw@site.test/", "javascript:alert(1)", "http://a b/"} {
		if _, o := serving("", "").fetch(t, address, 0); !failedWith(o, fault.BadArgument) {
			t.Errorf("%q: %s", address, o.Text)
		}
	}
	for want, w := range map[string]*web{
		"HTTP 404":          {handler: http.NotFound},
		"more than 5 times": {handler: http.RedirectHandler("/", http.StatusFound).ServeHTTP},
		"protocol scheme":   {handler: http.RedirectHandler("file:///notes.txt", http.StatusFound).ServeHTTP},
		"not text":          serving("image/png", "\x89PNG"),
	} {
		if _, o := w.fetch(t, "http://site.test/", 0); !failedWith(o, WebFailed) || !strings.Contains(o.Text, want) {
			t.Errorf("got %s, want %s", o.Text, want)
		}
	}
	if _, o := serving("", "").fetch(t, "http://unknown.test/", 0); !failedWith(o, WebFailed) {
		t.Errorf("a name without an address: %s", o.Text)
	}
}

func TestSilentSiteTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if _, o := new(web).fetch(t, "http://site.test/", 0); !failedWith(o, fault.Timeout) || !strings.Contains(o.Text, "within 12s") {
			t.Error(o.Text)
		}
	})
}

var article = `<!doctype html><title>Beacon</title><style>p{color:red}</style><script>track()</script>
<nav><a href="/login">Log in</a></nav>
<article><h2>Powers</h2><img src="/beam.png">` + strings.Repeat(`<p>A beacon gives effects to players near it, as long as it stands on a pyramid, and sees the sky.</p>`, 8) +
	`<p>It needs a <a href="/w/Star">nether_star</a>.</p>
<table><tr><th>Level<th>Range<tr><td>1<td>20<tr><td>4<td>50</table></article><footer>Cookies</footer>`

func TestPageIsReadAsItsMainText(t *testing.T) {
	p, o := serving("text/html", article).fetch(t, "http://site.test/w/Beacon", 0)
	for _, want := range []string{"## Powers", "[nether_star](http://site.test/w/Star)", "| 4 | 50 |"} {
		if !strings.Contains(p.Text, want) {
			t.Errorf("%s is missing from %s", want, p.Text)
		}
	}
	for _, unwanted := range []string{"color", "track", "Log in", "Cookies", "beam.png"} {
		if strings.Contains(p.Text, unwanted) {
			t.Errorf("%s is in %s", unwanted, p.Text)
		}
	}
	if p.Title != "Beacon" || !strings.HasPrefix(string(o.Data), `{"untrusted"`) {
		t.Errorf("got %s", o.Data)
	}
}

func TestTextIsDecoded(t *testing.T) {
	late := strings.Repeat("a", 2000) + "信标"
	for _, c := range [][3]string{
		{"text/html; charset=gbk", "<p>\xd0\xc5\xb1\xea", "信标"},
		{"text/html", "<meta charset=gbk><p>\xd0\xc5\xb1\xea", "信标"},
		{"text/plain", late, late},
		{"application/json", "\ufeff{\"a\": \"<b>\"}", `{"a": "<b>"}`},
		{"text/html", "<script>x()</script>" + strings.Repeat("<div>", 600) + "deep <b>do</b>wn", "deep down"},
		{"text/html", "", ""},
	} {
		if p, o := serving(c[0], c[1]).fetch(t, "http://site.test/", 0); p.Text != c[2] || o.Failure != nil {
			t.Errorf("%.40q gave %.200s", c[1], o.Data)
		}
	}
}

func TestLongPageComesInPartsAndEndsAtTheLimit(t *testing.T) {
	w := &web{handler: func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		w.Header().Set("Content-Encoding", "gzip")
		z := gzip.NewWriter(w)
		fmt.Fprint(z, strings.Repeat("块", 200_000))
		z.Close()
	}}
	first, _ := w.fetch(t, "http://site.test/", 0)
	if first.Text != strings.Repeat("块", pageRunes) || first.NextOffset != pageRunes || !first.Truncated {
		t.Errorf("got %d bytes, then %d", len(first.Text), first.NextOffset)
	}
	whole := usual.NetworkMaxResponseBytes / len("块")
	if last, _ := w.fetch(t, "http://site.test/", whole-2); last.Text != "块块" || last.NextOffset != 0 {
		t.Errorf("the end is %.40q, then %d", last.Text, last.NextOffset)
	}
	if _, o := w.fetch(t, "http://site.test/", whole+1); !failedWith(o, fault.BadArgument) {
		t.Error(o.Text)
	}
}

func FuzzReadable(f *testing.F) {
	f.Add([]byte(article))
	f.Add([]byte(`<table><tr><td colspan=999999999 rowspan=999999999>a<td>b</table><ol start=-9><li><pre>c`))
	f.Fuzz(func(t *testing.T, body []byte) {
		if _, _, err := readable(download{url: &url.URL{Scheme: "http", Host: "site.test"}, contentType: "text/html", body: body}); err != nil {
			t.Error(err)
		}
		_, _ = readDuckDuckGo(body)
	})
}

// BenchmarkReadable reads pages of the default limit's size, the last ones built to be slow.
func BenchmarkReadable(b *testing.B) {
	size := usual.NetworkMaxResponseBytes
	fill := func(unit string) string { return strings.Repeat(unit, size/len(unit)) }
	for name, body := range map[string]string{
		"article": fill(article),
		"nested":  fill(strings.Repeat("<blockquote><div>", 28) + strings.Repeat("so, ", 50) + strings.Repeat("</div></blockquote>", 28)),
		"ragged":  "<table><tr>" + strings.Repeat("<td colspan=9>a", 7000) + strings.Repeat("<tr><td>b", 7000),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _, _ = readable(download{url: &url.URL{}, contentType: "text/html", body: []byte(body)})
			}
		})
	}
}

const duckPage = `<div class="result result--ad"><a class="result__a" href="https://shop.test/">Buy</a></div>
<div class="result results_links"><h2><a class="result__a" href="//duckduckgo.com/l/?uddg=https%3A%2F%2Fwiki.test%2Fa%3Fb%3D1&amp;rut=9">Beacon &amp; beam</a></h2>
<a class="result__snippet">A <b>beacon</b>
 shines.</a></div><div class="result"><a class="result__a" href="https://wiki.test/2">Two</a></div>`

func searchAt(t *testing.T, backend string, handler http.HandlerFunc) tool.Outcome {
	server := httptest.NewServer(handler)
	defer server.Close()
	config := settings.Search{Backend: backend, URL: server.URL, Key: secret.Parse("key-123456", "")}
	return call(t, searchTool(usual, config), map[string]any{"query": "beacon & 信标", "limit": 1})
}

func TestEachSearchServiceGivesTheSameShape(t *testing.T) {
	const query = "q=beacon+%26+%E4%BF%A1%E6%A0%87"
	for backend, c := range map[string]struct{ request, found, empty string }{
		"searxng": {"/search?format=json&" + query + " Bearer key-123456",
			`{"results":[{"url":"magnet:?x"},{"title":"Beacon & beam","url":"https://wiki.test/a?b=1","content":"A beacon shines."},{"url":"https://wiki.test/2"}]}`, `{"results":[]}`},
		"brave": {"/res/v1/web/search?" + query + " key-123456",
			`{"type":"search","web":{"results":[{"title":"Beacon &amp; beam","url":"https://wiki.test/a?b=1","description":"A <strong>beacon</strong> shines."}]}}`, `{"type":"search"}`},
		"duckduckgo": {"/html/?" + query + " ", duckPage, `<div class="no-results">No results.</div>`},
	} {
		o := searchAt(t, backend, func(w http.ResponseWriter, r *http.Request) {
			if got := r.RequestURI + " " + r.Header.Get("Authorization") + r.Header.Get("X-Subscription-Token"); got != c.request {
				t.Errorf("%s was asked %s", backend, got)
			}
			fmt.Fprint(w, c.found)
		})
		const want = `"results":[{"title":"Beacon & beam","url":"https://wiki.test/a?b=1","snippet":"A beacon shines."}]}`
		if got := string(o.Data); !strings.HasSuffix(got, want) || !strings.HasPrefix(got, `{"untrusted"`) {
			t.Errorf("%s gave %s", backend, got)
		}
		if o := searchAt(t, backend, serving("", c.empty).handler); !strings.HasPrefix(o.Text, "Nothing was found") {
			t.Errorf("%s without results: %s", backend, o.Text)
		}
	}
}

func TestSearchThatIsTurnedAwayIsNotTakenForEmpty(t *testing.T) {
	for backend := range backends {
		for want, handler := range map[string]http.HandlerFunc{
			"HTTP 404":                http.NotFound,
			"HTTP 302":                http.RedirectHandler("/elsewhere", http.StatusFound).ServeHTTP,
			"not a list of results":   serving("text/html", "<p>Are you a robot? key-123456").handler,
			"networkMaxResponseBytes": serving("", strings.Repeat(" ", usual.NetworkMaxResponseBytes+1)).handler,
		} {
			if o := searchAt(t, backend, handler); !failedWith(o, WebFailed) || !strings.Contains(o.Text, want) || strings.Contains(o.Text, "key-123456") {
				t.Errorf("%s: got %s, want %s", backend, o.Text, want)
			}
		}
	}
}
