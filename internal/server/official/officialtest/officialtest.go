// Package officialtest stands in for Mojang's downloads and for Java, on loopback. Its "server" is the
// practice world, started by the test binary itself.
package officialtest

import (
	"cmp"
	"context"
	"crypto/sha1"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/properties"
	"github.com/golem/golem/internal/server/official"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/internal/server/practice/console"
)

// The stand-in's environment variables.
const (
	// Banner is its answer to -version. The default is that of Java 25.
	Banner = "OFFICIALTEST_BANNER"
	// Scenario is the practice world's. The default is "flat".
	Scenario = "OFFICIALTEST_SCENARIO"
)

// Mirror is a manifest with the versions 1.16.5, for Java 8, and 26.1, for Java 25.
type Mirror struct {
	manifest, log4j string

	mu    sync.Mutex
	files map[string]string
	asked int
}

// NewMirror starts one that stops with the test.
func NewMirror(t testing.TB) *Mirror {
	m := &Mirror{files: map[string]string{}}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	publish := func(name, content string) (url, listing string) {
		path := fmt.Sprintf("/v1/objects/%x/%s", sha1.Sum([]byte(content)), name)
		m.files[path] = content
		return server.URL + path, fmt.Sprintf(`"url": %q, "sha1": "%x"`, server.URL+path, sha1.Sum([]byte(content)))
	}
	release := func(version string, java int) string {
		_, jar := publish("server.jar", version)
		_, listing := publish(version+".json", fmt.Sprintf(`{"downloads": {"server": {%s, "size": %d}}, "javaVersion": {"majorVersion": %d}}`, jar, len(version), java))
		return fmt.Sprintf(`{"id": %q, "type": "release", %s}`, version, listing)
	}
	m.manifest, _ = publish("manifest.json", `{"latest": {"release": "26.1"}, "versions": [`+release("26.1", 25)+", "+release("1.16.5", 8)+"]}")
	m.log4j, _ = publish("log4j2_112-116.xml", "%msg{nolookups}")
	return m
}

func (m *Mirror) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.asked++
	if content, ok := m.files[r.URL.Path]; ok {
		fmt.Fprint(w, content)
	} else {
		http.NotFound(w, r)
	}
}

// Order installs a version from the mirror, with consent.
func (m *Mirror) Order(dir, version string) official.Order {
	return official.Order{Dir: dir, Version: version, AcceptEULA: true, Manifest: m.manifest, Log4j: m.log4j}
}

// Spoil changes each file of a name, and not its checksum.
func (m *Mirror) Spoil(name string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for path := range m.files {
		if strings.HasSuffix(path, "/"+name) {
			m.files[path] += "?"
		}
	}
}

// Asked returns the number of requests so far.
func (m *Mirror) Asked() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.asked
}

// Launch has the test binary for Java, and two free ports. That binary's TestMain must call BeJava.
func Launch(t testing.TB) official.Launch {
	java, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	var ports [2]int
	for i := range ports {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		ports[i] = listener.Addr().(*net.TCPAddr).Port
	}
	return official.Launch{Java: java, Port: ports[0], RCONPort: ports[1]}
}

// BeJava does not return if the process was started as Java.
func BeJava() {
	switch args := os.Args[1:]; {
	case slices.Equal(args, []string{"-version"}):
		fmt.Fprintln(os.Stderr, cmp.Or(os.Getenv(Banner), `openjdk version "25" 2025-09-16`))
	case slices.Contains(args, "-jar"):
		if err := serve(args); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	default:
		return
	}
	os.Exit(0)
}

func serve(args []string) error {
	jar := slices.Index(args, "-jar")
	if len(args) != jar+3 || args[jar+2] != "nogui" {
		return fmt.Errorf("the arguments are %q", args)
	}
	version, err := os.ReadFile(args[jar+1])
	if err != nil {
		return err
	}
	if string(version) == "1.16.5" && !slices.Contains(args[:jar], "-Dlog4j.configurationFile=log4j2_112-116.xml") {
		return errors.New("this server is open to Log4Shell")
	}
	settings, err := properties.Read(".")
	if err != nil {
		return err
	}
	server, err := console.Start(console.Launch{
		World: practice.Config{Game: data.MustLoad(string(version)), Scenario: cmp.Or(os.Getenv(Scenario), "flat")}, Dir: ".", Echo: os.Stdout, Terminal: os.Stdin,
	})
	if err == nil {
		err = server.Run(context.Background())
	}
	if err != nil {
		return err
	}
	return server.World().Save(settings.Text("level-name"))
}
