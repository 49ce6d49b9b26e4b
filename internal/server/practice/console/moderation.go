package console

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/server/practice"
)

// defaultBanReason is in English in the official server's file too.
const defaultBanReason = "Banned by an operator."

// accountName is what the name of somebody who is not online must look like.
var accountName = regexp.MustCompile(`^\w{1,16}$`)

func (c *Console) moderationCommands() []*node {
	profiles := func(run handler, children ...*node) *node {
		return argument("targets", command.Profiles(c.game), children...).Runs(run)
	}
	reason := func(run handler) *node { return argument("reason", command.Message(c.game)).Runs(run) }
	return []*node{
		word("op", profiles(op)).Requires(admin),
		word("deop", profiles(deop)).Requires(admin),
		word("kick", argument("targets", command.Players(c.game), reason(kick)).Runs(kick)).Requires(admin),
		word("ban", profiles(banPlayers, reason(banPlayers))).Requires(admin),
		word("pardon", profiles(pardon)).Requires(admin),
		word("banlist", word("players").Runs(listBans)).Runs(listBans).Requires(admin),
		word("save-all", word("flush").Runs(saveAll)).Runs(saveAll).Requires(owner),
		word("stop").Runs(stop).Requires(owner),
	}
}

// admit is the server's Admit hook.
func (c *Console) admit(name string, id uuid.UUID) (refusal text.Component, ok bool) {
	b, listed := c.bans.find(profile{UUID: id, Name: name})
	if !listed || b.expired(c.now()) {
		return refusal, true
	}
	refusal = c.words("multiplayer.disconnect.banned.reason", b.Reason)
	if b.Expires != forever {
		refusal.Extra = append(refusal.Extra, c.words("multiplayer.disconnect.banned.expiration", b.Expires))
	}
	return refusal, false
}

// grant gives a player their level in the list of operators, and the commands that go with it.
func (c *Console) grant(p *practice.Player) {
	entry, _ := c.ops.find(profileOf(p))
	p.SetOpLevel(entry.Level)
	p.Send(treePacket(c.root, entry.Level))
}

func profileOf(p *practice.Player) profile { return profile{UUID: p.UUID(), Name: p.Name()} }

func (s source) profiles(args arguments) ([]profile, error) {
	players, err := s.players(args, "targets")
	if name := command.Get[*command.Selector](args, "targets").Name; err != nil && name != "" {
		if !accountName.MatchString(name) {
			return nil, command.Fail("argument.player.unknown")
		}
		return []profile{{UUID: practice.OfflineID(name), Name: name}}, nil
	}
	var profiles []profile
	for _, p := range players {
		profiles = append(profiles, profileOf(p))
	}
	return profiles, err
}

// amend edits a list for each of a command's targets, and returns those for whom that changed it.
// If there are none, it fails with the key.
func amend[T entry](s source, args arguments, list *roster[T], unchanged string, edit func(profile) bool) ([]profile, error) {
	targets, err := s.profiles(args)
	if err != nil {
		return nil, err
	}
	var changed []profile
	err = list.change(func() bool {
		changed = slices.DeleteFunc(targets, func(who profile) bool { return !edit(who) })
		return len(changed) > 0
	})
	// The file may have been edited by hand, so this concerns more than the targets.
	for _, p := range s.server.Players() {
		if entry, _ := s.ops.find(profileOf(p)); entry.Level != p.OpLevel() {
			s.grant(p)
		}
	}
	if err != nil {
		return nil, err
	} else if len(changed) == 0 {
		return nil, command.Fail(unchanged)
	}
	return changed, nil
}

func op(s source, args arguments) error {
	changed, err := amend(s, args, &s.ops, "commands.op.failed", func(who profile) bool {
		return s.ops.add(operator{profile: who, Level: s.rules.OpLevel})
	})
	for _, who := range changed {
		s.announce("commands.op.success", who.Name)
	}
	return err
}

func deop(s source, args arguments) error {
	changed, err := amend(s, args, &s.ops, "commands.deop.failed", s.ops.remove)
	for _, who := range changed {
		s.announce("commands.deop.success", who.Name)
	}
	return err
}

func kick(s source, args arguments) error {
	targets, err := s.players(args, "targets")
	reason := text.Translate("multiplayer.disconnect.kicked")
	if _, given := s.message(args, "reason"); given != "" {
		reason = text.Literal(given)
	}
	for _, p := range targets {
		p.Kick(reason)
		s.announce("commands.kick.success", p.DisplayName(), reason)
	}
	return err
}

func banPlayers(s source, args arguments) error {
	_, reason := s.message(args, "reason")
	reason = cmp.Or(reason, defaultBanReason)
	changed, err := amend(s, args, &s.bans, "commands.ban.failed", func(who profile) bool {
		if old, listed := s.bans.find(who); listed && old.expired(s.now()) {
			s.bans.remove(who)
		}
		return s.bans.add(ban{who, s.now().Format(dateLayout), s.server.English(s.name()), forever, reason})
	})
	for _, who := range changed {
		s.announce("commands.ban.success", who.Name, reason)
		if p := s.server.Player(who.Name); p != nil {
			p.Kick(text.Translate("multiplayer.disconnect.banned"))
		}
	}
	return err
}

func pardon(s source, args arguments) error {
	changed, err := amend(s, args, &s.bans, "commands.pardon.failed", s.bans.remove)
	for _, who := range changed {
		s.announce("commands.pardon.success", who.Name)
	}
	return err
}

func listBans(s source, _ arguments) error {
	bans := slices.DeleteFunc(slices.Clone(s.bans.entries), func(b ban) bool { return b.expired(s.now()) })
	if len(bans) == 0 {
		s.answer("commands.banlist.none")
		return nil
	}
	s.answer("commands.banlist.list", len(bans))
	for _, b := range bans {
		s.answer("commands.banlist.entry", b.Name, b.Source, b.Reason)
	}
	return nil
}

// saveAll leaves out the lists, which are written as they change.
func saveAll(s source, _ arguments) error {
	s.answer("commands.save.saving")
	if s.log.sync() != nil || !s.saveWorld() {
		return command.Fail("commands.save.failed")
	}
	s.announce("commands.save.success")
	return nil
}

func stop(s source, _ arguments) error {
	s.announce("commands.stop.stopping")
	s.stop()
	return nil
}
