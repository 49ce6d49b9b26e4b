package console

import (
	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/server/practice"
)

// difficulties are in the order of their numbers.
var difficulties = []string{"peaceful", "easy", "normal", "hard"}

func (c *Console) worldCommands() []*node {
	difficulty := word("difficulty").Runs(func(s source, _ arguments) error {
		s.answer("commands.difficulty.query", difficultyName(s.server.Difficulty()))
		return nil
	})
	for level, name := range difficulties {
		difficulty.Children = append(difficulty.Children, word(name).Runs(setDifficulty(practice.Difficulty(level))))
	}
	seed := word("seed").Runs(func(s source, _ arguments) error {
		s.answer("commands.seed.success", s.words("chat.square_brackets", s.server.Config().Seed))
		return nil
	})
	weather := word("weather", c.weatherWord("clear", practice.Clear), c.weatherWord("rain", practice.Rain), c.weatherWord("thunder", practice.Thunder))
	commands := []*node{difficulty, seed, weather, c.gameModeCommand(), c.timeCommand()}
	for _, n := range commands {
		n.Requires(gameMaster)
	}
	return commands
}

func difficultyName(level practice.Difficulty) text.Component {
	return text.Translate("options.difficulty." + difficulties[level])
}

func setDifficulty(level practice.Difficulty) handler {
	return func(s source, _ arguments) error {
		if level == s.server.Difficulty() {
			return command.Fail("commands.difficulty.failure", difficulties[level])
		}
		s.server.SetDifficulty(level)
		s.announce("commands.difficulty.success", difficultyName(level))
		return nil
	}
}

// weatherWord sets the weather for a duration or, without one, for good.
func (c *Console) weatherWord(name string, weather practice.Weather) *node {
	const second = 20
	duration, unit := command.Integer(0, 1_000_000), second
	if c.game.Commands().TimeBounds {
		duration, unit = command.Time(c.game, 1), 1
	}
	set := func(s source, args arguments) error {
		if n, given := args["duration"].(int); given {
			s.server.SetWeatherFor(weather, int64(n*unit))
		} else {
			s.server.SetWeather(weather)
		}
		s.announce("commands.weather.set." + name)
		return nil
	}
	return word(name, argument("duration", duration).Runs(set)).Runs(set)
}

func (c *Console) gameModeCommand() *node {
	target := func(set handler) *node { return argument("target", command.Players(c.game)).Runs(set) }
	if c.game.Commands().GameModeArgument {
		set := func(s source, args arguments) error { return s.setGameMode(args, command.Get[int](args, "gamemode")) }
		return word("gamemode", argument("gamemode", command.GameMode(), target(set)).Runs(set))
	}
	gamemode := word("gamemode")
	for mode, name := range command.GameModes {
		set := func(s source, args arguments) error { return s.setGameMode(args, mode) }
		gamemode.Children = append(gamemode.Children, word(name, target(set)).Runs(set))
	}
	return gamemode
}

// setGameMode says nothing of a player who is in that mode already.
func (s source) setGameMode(args arguments, mode int) error {
	targets, err := s.players(args, "target")
	name := text.Translate("gameMode." + command.GameModes[mode])
	for _, p := range targets {
		if p.Mode() == proto.GameMode(mode) {
			continue
		}
		if p.SetMode(proto.GameMode(mode)); p == s.speaker() {
			s.announce("commands.gamemode.success.self", name)
		} else {
			p.Tell(s.words("gameMode.changed", name))
			s.announce("commands.gamemode.success.other", p.DisplayName(), name)
		}
	}
	return err
}
