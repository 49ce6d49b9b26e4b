package workspace

import (
	"os"
	"path/filepath"
	"testing"
)

func TestFilesStayInside(t *testing.T) {
	top := t.TempDir()
	w := Workspace(filepath.Join(top, "work"))
	saved, err := w.WriteOut("maps/a.png", []byte("picture"))
	if want := filepath.Join(string(w), ".golem", ".out", "maps", "a.png"); err != nil || saved != want {
		t.Fatalf("saved as %q, %v; want %q", saved, err, want)
	}
	for _, name := range []string{saved, ".golem/.out/maps/a.png"} {
		if got, err := w.Read(name, 7); err != nil || string(got) != "picture" {
			t.Errorf("Read(%q) = %q, %v", name, got, err)
		}
	}
	if _, err := w.Read(saved, 6); err == nil {
		t.Error("a file over the limit was read")
	}

	outside := filepath.Join(top, "outside")
	if err := os.WriteFile(outside, []byte("kept"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(outside, filepath.Join(filepath.Dir(saved), "link")); err != nil {
		t.Skip(err)
	}
	for _, name := range []string{outside, "../outside", ".golem/.out/maps/link"} {
		if _, err := w.Read(name, 100); err == nil {
			t.Errorf("Read(%q) left the workspace", name)
		}
	}
	for _, name := range []string{outside, "../../../outside", "maps/link", ""} {
		if _, err := w.WriteOut(name, nil); err == nil {
			t.Errorf("WriteOut(%q) left the output folder", name)
		}
	}
}

func TestWhaleCraftFolderIsUsedInPlace(t *testing.T) {
	w := t.TempDir()
	if err := os.Mkdir(filepath.Join(w, ".whale-craft"), 0o700); err != nil {
		t.Fatal(err)
	}
	if saved, err := Workspace(w).WriteOut("a.png", nil); err != nil || saved != filepath.Join(w, ".whale-craft", ".out", "a.png") {
		t.Errorf("saved as %q, %v", saved, err)
	}
}
