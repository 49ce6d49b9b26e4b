//go:build interop

package eval_test

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/eval/store"
	"github.com/golem/golem/interop/peer"
)

func TestABucketOnAServerThatChecksSignatures(t *testing.T) {
	dir, address, ctx := t.TempDir(), freeAddress(t), t.Context()
	const prefix = "our-evals/ü+1"
	// An answer lists 1,000 keys at most.
	var many []string
	must(t, os.MkdirAll(filepath.Join(dir, "data", "lab", prefix, "many", "deeper"), 0o700))
	for i := range 1005 {
		many = append(many, fmt.Sprintf("many/%04d", i))
		must(t, os.WriteFile(filepath.Join(dir, "data", "lab", prefix, many[i]), nil, 0o600))
	}
	server := start(t, dir, find(t, "rclone", "rclone"), "serve", "s3", "data", "--addr", address, "--auth-key", "researcher,the-right-key", "--config", "rclone.conf", "--cache-dir", "cache")
	peer.Await(t, "rclone's start", func() bool { return strings.Contains(server.log.String(), address) })
	open := func(key string) store.Store {
		for name, value := range map[string]string{"AWS_ENDPOINT_URL": "http://" + address, "AWS_ACCESS_KEY_ID": "researcher", "AWS_SECRET_ACCESS_KEY": key, "AWS_SESSION_TOKEN": ""} {
			t.Setenv(name, value)
		}
		bucket, err := store.Open("s3://lab/" + prefix)
		must(t, err)
		return bucket
	}

	bucket, content := open("the-right-key"), make([]byte, 3<<20)
	rand.Read(content)
	must(t, bucket.Put(ctx, "runs/a.zip", []byte("older")))
	must(t, bucket.Put(ctx, "runs/a.zip", content))
	if onDisk, err := os.ReadFile(filepath.Join(dir, "data", "lab", prefix, "runs", "a.zip")); !bytes.Equal(onDisk, content) {
		t.Errorf("the server has %d bytes: %v", len(onDisk), err)
	}
	if got, err := bucket.Get(ctx, "runs/a.zip"); !bytes.Equal(got, content) {
		t.Errorf("got %d bytes: %v", len(got), err)
	}
	for folder, want := range map[string][]string{"many": many, "runs": {"runs/a.zip"}, "none": nil} {
		if keys, err := bucket.List(ctx, folder); err != nil || !slices.Equal(keys, want) {
			t.Errorf("%s has %d keys: %v", folder, len(keys), err)
		}
	}
	if _, err := bucket.Get(ctx, "runs/b.zip"); !fault.Is(err, fault.NotFound) {
		t.Errorf("a missing key: %v", err)
	}
	if err := open("another-key").Put(ctx, "runs/c.zip", []byte("c")); err == nil || !strings.Contains(err.Error(), "SignatureDoesNotMatch") {
		t.Errorf("a wrong key: %v", err)
	}
}
