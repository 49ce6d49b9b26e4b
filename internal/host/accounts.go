package host

import (
	"cmp"
	"context"

	"github.com/golem/golem/internal/body/bot"
)

// identify returns who an account is on a server. The empty name is the default account.
func (h *Host) identify(_ context.Context, account string) (bot.Config, error) {
	name := cmp.Or(account, bot.DefaultName)
	return bot.Config{Name: name}, bot.CheckName(name)
}
