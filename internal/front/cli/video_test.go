package cli

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/run/evidence"
)

func TestARunWaitsForItsViewer(t *testing.T) {
	args := append(inRunFolder(t), "watched", "--chooser", "rules", "--mirror", "127.0.0.1:0", "--home", t.TempDir())
	t.Setenv("WAIT_NATIVE", "1")
	warnings, errOut := io.Pipe()
	status := make(chan int, 1)
	go func() {
		defer errOut.Close()
		status <- Main(t.Context(), args, nil, io.Discard, errOut)
	}()
	lines := bufio.NewScanner(warnings)
	lines.Scan()
	address := strings.TrimPrefix(lines.Text(), "golem: the mirror is at ")
	if lines.Scan(); !strings.Contains(lines.Text(), "waiting for a viewer") {
		t.Fatalf("warned %q", lines.Text())
	}
	dir := filepath.Join("runs", "watched")
	if run, err := evidence.Read(dir); err != nil || len(run.Events) != 1 {
		t.Fatalf("the run has not waited: %+v, %v", run, err)
	}
	// The run may be over before this one has loaded the world.
	if viewer, err := bot.Connect(t.Context(), proto.Dialer{}, address, "", bot.Config{Name: "Viewer"}); err == nil {
		defer viewer.Close()
	}
	rest, _ := io.ReadAll(warnings)
	if _, err := os.Stat(filepath.Join(dir, "report.html")); <-status != 0 || err != nil {
		t.Errorf("the run failed with %q, or has no report: %v", rest, err)
	}
}

func TestWhatCannotBeFilmedIsRefusedBeforeTheRun(t *testing.T) {
	args, home := append(inRunFolder(t), "r", "--chooser", "rules"), t.TempDir()
	t.Setenv("FFMPEG", "no-such-ffmpeg")
	golem(t, home, "", append(args, "--native-command", "true")...).oneLine(t, "--fast")
	golem(t, home, "", append(args, "--mirror", listen(t).Addr().String())...).oneLine(t, "cannot listen", "--mirror")
	golem(t, home, "", "video", "runs/r").oneLine(t, "there is no run")
	golem(t, home, "", "report", "runs/r").oneLine(t, "there is no run")
	t.Setenv("NATIVE_RECORD", "1")
	golem(t, home, "", args...).oneLine(t, "need ffmpeg", "apt install ffmpeg")
	t.Setenv("NATIVE_RECORD", "please")
	golem(t, home, "", args...).oneLine(t, "NATIVE_RECORD", "1 or 0")
	if _, err := os.Stat("runs"); err == nil {
		t.Error("a run was begun")
	}
}

func TestNativeViewOpensTheUsualAddress(t *testing.T) {
	t.Setenv("NATIVE_VIEW", "1")
	var flags audienceFlags
	if err := flags.resolve(false); err != nil || flags != (audienceFlags{Mirror: "127.0.0.1:25578"}) {
		t.Errorf("got %+v, %v", flags, err)
	}
}
