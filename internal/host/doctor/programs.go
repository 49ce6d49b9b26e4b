package doctor

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/server/official"
)

const (
	programTime = 30 * time.Second
	javaSetting = "$JAVA_HOME, or $PATH"
)

func (x *exam) ffmpeg(ctx context.Context) {
	const hint = "install an ffmpeg that has libx264, as those of Debian, Homebrew and winget do"
	program, err := exec.LookPath("ffmpeg")
	if err != nil {
		x.blame(Warn, "ffmpeg", "$PATH", fault.New(fault.NotFound, "there is no ffmpeg, which only videos need").WithHint(hint))
		return
	}
	ctx, cancel := context.WithTimeout(ctx, programTime)
	defer cancel()
	switch encoders, err := exec.CommandContext(ctx, program, "-hide_banner", "-encoders").Output(); {
	case err != nil:
		x.blame(Fail, "ffmpeg", "$PATH", fault.New(fault.Failed, "%s does not run: %w", program, err).WithHint(hint))
	case !bytes.Contains(encoders, []byte(" libx264 ")):
		x.blame(Fail, "ffmpeg", "$PATH", fault.New(fault.Failed, "%s cannot write H.264 with libx264", program).WithHint(hint))
	default:
		x.ok("ffmpeg", "%s has libx264", program)
	}
}

// java holds it to each official server that the home has installed.
func (x *exam) java(ctx context.Context) {
	folders, _ := os.ReadDir(official.DirIn(x.Home, "")) // most homes have none
	installed := false
	for _, folder := range folders {
		in, err := official.Open(official.DirIn(x.Home, folder.Name()))
		if fault.Is(err, fault.NotFound) {
			continue
		}
		if installed = true; err != nil {
			x.blame(Fail, "java", official.DirIn(x.Home, folder.Name()), err)
		} else if java, err := in.FindJava(ctx, ""); err != nil {
			x.blame(Fail, "java", javaSetting, fault.From(err).WithHint("install Java %d or later", in.Java))
		} else {
			x.ok("java", "%s can run the server of %s", java, in.Version)
		}
	}
	if installed {
		return
	}
	if java, err := new(official.Installation).FindJava(ctx, ""); err != nil {
		x.blame(Warn, "java", javaSetting, fault.From(err).WithHint("install Java if you will use `golem server start` or `golem run --official`"))
	} else {
		x.ok("java", "%s runs", java)
	}
}
