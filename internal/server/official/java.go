package official

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"github.com/golem/golem/internal/fault"
)

// javaBanner finds the major version: 8 in "1.8.0_292", and 17 in "17.0.2".
var javaBanner = regexp.MustCompile(`version "(?:1\.)?(\d{1,3})`)

// FindJava returns the absolute path of a Java that can run the server: the given one, else that of
// JAVA_HOME, else the one on the PATH.
func (in *Installation) FindJava(ctx context.Context, java string) (string, error) {
	if home := os.Getenv("JAVA_HOME"); java == "" && home != "" {
		java = filepath.Join(home, "bin", "java")
	} else if java == "" {
		java = "java"
	}
	refuse := func(format string, args ...any) error {
		return fault.New(WrongJava, format, args...).WithHint("install Java %d or later, or name its program with --java", in.Java)
	}
	java, err := exec.LookPath(java)
	if err == nil {
		java, err = filepath.Abs(java)
	}
	if err != nil {
		return "", refuse("the official server needs Java: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	banner, _ := exec.CommandContext(ctx, java, "-version").CombinedOutput() // a failure shows in the banner
	match := javaBanner.FindSubmatch(banner)
	if match == nil {
		return "", refuse("%s -version names no version: %.200q", java, banner)
	}
	if major, _ := strconv.Atoi(string(match[1])); major < in.Java {
		return "", refuse("%s is Java %d, and Minecraft %s needs %d", java, major, in.Version, in.Java)
	}
	return java, nil
}
