package host

import (
	"cmp"
	"path/filepath"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/home"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/memory"
	"github.com/golem/golem/internal/tools/player"
)

// Memory returns the tree in a session's workspace, or else in the host's.
func (h *Host) Memory(session string) memory.Tree {
	workspace, dir := h.config.Workspace, h.Settings().MemoryDir
	if s := h.find(session); s != nil {
		s.locked(func() { workspace = cmp.Or(s.workspace, workspace) })
	}
	if dir != "" {
		resolved, _ := home.Resolve(workspace, dir) // for a user with no folder, ~ is only a name
		dir = cmp.Or(resolved, filepath.Join(workspace, dir))
	}
	return memory.In(workspace, dir, h.config.Home)
}

// PreparedMemory is Memory with its folder, index and rules in place.
func (h *Host) PreparedMemory(session string) (memory.Tree, error) {
	tree := h.Memory(session)
	return tree, tree.Prepare(h.config.Version, h.Settings().RulesFollowVersion)
}

// SharedMemory returns the tree that a shared link names.
func (h *Host) SharedMemory(id uuid.UUID) (memory.Tree, bool) {
	return memory.Registered(h.config.Home, id)
}

// Persona is the system prompt of a conversation.
func Persona() string { return player.Instructions + "\n\n" + memory.Persona }

// injections returns the notices that a session's model reads before all else, in order.
func (h *Host) injections(session string) ([]llm.Message, error) {
	tree, err := h.PreparedMemory(session)
	if err != nil {
		return nil, err
	}
	config := h.Settings()
	return tree.Injections(memory.Switches{WorkspaceAgents: config.InjectWorkspaceAgents, Rules: config.InjectRules})
}
