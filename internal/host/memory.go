package host

import (
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/tools/player"
)

// persona is the system prompt of a conversation.
func (h *Host) persona() string { return player.Instructions }

// injections returns the notices that a session's model reads before all else, in order.
func (h *Host) injections(string) ([]llm.Message, error) { return nil, nil }
