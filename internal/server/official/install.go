// Package official downloads Mojang's server, checks it, and runs it on loopback in a new world each time.
package official

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha1"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/properties"
)

// Where Mojang publishes the list of versions, the logging setup that closes Log4Shell, and the licence.
const (
	ManifestURL = "https://piston-meta.mojang.com/mc/game/version_manifest_v2.json"
	Log4jURL    = "https://launcher.mojang.com/v1/objects/02937d122c86ce73319ef9975b58896fc1b491d1/log4j2_112-116.xml"
	EULAURL     = "https://aka.ms/MinecraftEULA"
)

// The codes of this package's own failures.
const (
	NoConsent      fault.Code = "eula_not_accepted"
	DownloadFailed fault.Code = "download_failed"
	BadChecksum    fault.Code = "bad_checksum"
	WrongJava      fault.Code = "wrong_java"
	Crashed        fault.Code = "server_crashed"
)

const (
	jarFile    = "server.jar"
	log4jFile  = "log4j2_112-116.xml"
	eulaFile   = "eula.txt"
	recordFile = "golem-server.json"

	maxDocument  = 8 << 20
	maxJar       = 256 << 20
	downloadTime = 20 * time.Minute
)

// DirIn returns the usual folder of a version's server in a home.
func DirIn(home, version string) string { return filepath.Join(home, "servers", version) }

// Order says what to install.
type Order struct {
	Dir, Version string
	// AcceptEULA is the user's own consent. It is needed once for a folder.
	AcceptEULA bool
	// Manifest and Log4j are Mojang's addresses if empty. The second ends in /SHA1/NAME, as Mojang's does.
	Manifest, Log4j string
}

// Installation is a folder whose files have been checked.
type Installation struct {
	Dir     string `json:"-"`
	Format  int    `json:"format"`
	Version string `json:"version"`
	// Java is the oldest major version that runs it.
	Java int `json:"java"`
	// SHA1 has that of each downloaded file, by name.
	SHA1 map[string]string `json:"sha1"`
}

// Install downloads what the folder lacks, and asks the network nothing if that is nothing. It replaces no
// file: a jar that was put there by hand is kept if its checksum is right, and else refused.
func Install(ctx context.Context, order Order) (*Installation, error) {
	if _, err := data.Load(order.Version); err != nil {
		return nil, err
	}
	if err := order.consent(); err != nil {
		return nil, err
	}
	switch in, err := Open(order.Dir); {
	case err == nil && in.Version != order.Version:
		return nil, fault.New(fault.BadArgument, "%s holds version %s, not %s", order.Dir, in.Version, order.Version).WithHint("give each version a folder of its own")
	case !fault.Is(err, fault.NotFound):
		return in, err
	}
	ctx, cancel := context.WithTimeout(ctx, downloadTime)
	defer cancel()
	release, err := order.lookUp(ctx)
	if err != nil {
		return nil, err
	}
	// The manifest gives no Java for versions that are older than the field, and those run on 8.
	in := &Installation{Dir: order.Dir, Format: 1, Version: order.Version, Java: cmp.Or(release.JavaVersion.MajorVersion, 8), SHA1: map[string]string{}}
	if err := in.download(ctx, jarFile, release.Downloads.Server, maxJar); err != nil {
		return nil, err
	}
	// The servers for Java 8 have a Log4j on which the usual flag against Log4Shell does nothing.
	if url := cmp.Or(order.Log4j, Log4jURL); in.Java == 8 {
		if err := in.download(ctx, log4jFile, source{url, path.Base(path.Dir(url))}, maxDocument); err != nil {
			return nil, err
		}
	}
	record, _ := json.MarshalIndent(in, "", "  ") // strings and numbers always encode
	return in, configfile.Replace(filepath.Join(in.Dir, recordFile), append(record, '\n'))
}

// Open checks an installed server again. A folder that lacks any of it is a fault.NotFound.
func Open(dir string) (*Installation, error) {
	in := &Installation{Dir: dir}
	record, err := os.ReadFile(filepath.Join(dir, recordFile))
	if err != nil || json.Unmarshal(record, in) != nil || in.SHA1[jarFile] == "" {
		return nil, notInstalled(dir)
	}
	for _, name := range []string{jarFile, log4jFile} {
		if sum := in.SHA1[name]; sum != "" {
			if err := in.check(name, sum); err != nil {
				return nil, err
			}
		}
	}
	return in, nil
}

func notInstalled(dir string) error {
	return fault.New(fault.NotFound, "no server is installed in %s", dir).WithHint("run `golem server install`")
}

func (o Order) consent() error {
	switch {
	case consented(o.Dir):
		return nil
	case !o.AcceptEULA:
		return noConsent()
	}
	return configfile.Replace(filepath.Join(o.Dir, eulaFile), []byte("# Accepted with --accept-eula: "+EULAURL+"\neula=true\n"))
}

func consented(dir string) bool {
	content, _ := os.ReadFile(filepath.Join(dir, eulaFile)) // without the file there is no consent
	return properties.Parse(eulaFile, string(content)).Flag("eula", false)
}

func noConsent() error {
	return fault.New(NoConsent, "the official server runs only if you accept Mojang's licence").WithHint("read %s, and if you agree add --accept-eula", EULAURL)
}

// source is a file as the manifest lists it.
type source struct{ URL, SHA1 string }

type release struct {
	Downloads   struct{ Server source }
	JavaVersion struct{ MajorVersion int }
}

func (o Order) lookUp(ctx context.Context) (r release, err error) {
	type listed struct {
		ID string
		source
	}
	var manifest struct{ Versions []listed }
	url := cmp.Or(o.Manifest, ManifestURL)
	content, err := get(ctx, url, maxDocument)
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(content, &manifest); err != nil {
		return r, fault.New(DownloadFailed, "%s is no list of versions: %w", url, err).WithHint("check the address, and any proxy")
	}
	i := slices.IndexFunc(manifest.Versions, func(v listed) bool { return v.ID == o.Version })
	if i < 0 {
		return r, fault.New(fault.NotFound, "%s does not list version %s", url, o.Version).WithHint("choose another with --version")
	}
	if content, err = manifest.Versions[i].get(ctx, maxDocument); err != nil {
		return r, err
	}
	if json.Unmarshal(content, &r) != nil || r.Downloads.Server.URL == "" {
		return r, fault.New(fault.NotFound, "the manifest names no server for version %s", o.Version).WithHint("choose another with --version")
	}
	return r, nil
}

func (in *Installation) download(ctx context.Context, name string, from source, limit int64) error {
	in.SHA1[name] = from.SHA1
	if err := in.check(name, from.SHA1); !fault.Is(err, fault.NotFound) {
		return err
	}
	content, err := from.get(ctx, limit)
	if err != nil {
		return err
	}
	return configfile.Replace(filepath.Join(in.Dir, name), content)
}

func (in *Installation) check(name, want string) error {
	path := filepath.Join(in.Dir, name)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return notInstalled(in.Dir)
	} else if err != nil {
		return err
	}
	defer file.Close()
	return compare(path, file, want, "delete it, and install again")
}

func (s source) get(ctx context.Context, limit int64) ([]byte, error) {
	content, err := get(ctx, s.URL, limit)
	if err != nil {
		return nil, err
	}
	return content, compare(s.URL, bytes.NewReader(content), s.SHA1, "nothing of it was kept; try again")
}

func compare(name string, content io.Reader, want, hint string) error {
	sum := sha1.New()
	if _, err := io.Copy(sum, content); err != nil {
		return err
	}
	if got := hex.EncodeToString(sum.Sum(nil)); got != want {
		return fault.New(BadChecksum, "%s has the SHA-1 %s, where Mojang gives %.40q", name, got, want).WithHint("%s", hint)
	}
	return nil
}

func get(ctx context.Context, url string, limit int64) (content []byte, err error) {
	defer func() {
		if err != nil {
			err = fault.New(DownloadFailed, "cannot download %.200s: %w", url, err).WithHint("check the network, and try again")
		}
	}()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, errors.Unwrap(err) // which leaves out the address
	}
	defer res.Body.Close()
	if res.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("HTTP %d", res.StatusCode)
	}
	if content, err = io.ReadAll(io.LimitReader(res.Body, limit+1)); int64(len(content)) > limit {
		return nil, fmt.Errorf("it is larger than %d MiB", limit>>20)
	}
	return content, err
}
