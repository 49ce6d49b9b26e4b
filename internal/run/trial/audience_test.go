package trial

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mc/text"
)

func TestTheServerIsHeardWhileARunWaitsForItsAudience(t *testing.T) {
	t.Parallel()
	spec, means := digging(t, 1, "", "rules"), meansOf(t.TempDir())
	server, world := serveWorld(t, "flat")
	spec.World, means.Await = world, func(ctx context.Context) error {
		server.Do(func() { server.Player("Golem").Kick(text.Literal("restarting")) })
		<-ctx.Done()
		return ctx.Err()
	}
	_, err := Run(t.Context(), spec, means)
	if _, left := os.Stat(spec.Dir); err == nil || !strings.Contains(err.Error(), "restarting") || left == nil {
		t.Errorf("got %v, and of the folder %v", err, left)
	}
}
