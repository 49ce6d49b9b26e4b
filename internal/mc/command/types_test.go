package command

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/uuid"
	"pgregory.net/rapid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/text"
)

func read(kind Type, input string, level int) (any, error) {
	return Argument[struct{}]("value", kind).read(&reader{input: input, level: level})
}

func mustRead[T any](t *testing.T, kind Type, input string) T {
	t.Helper()
	value, err := read(kind, input, 4)
	if err != nil {
		t.Fatalf("%s: %v", input, err)
	}
	return value.(T)
}

func TestBadArgumentsFailInTheGamesWords(t *testing.T) {
	old, latest := data.MustLoad("1.16.5"), data.Latest()
	for _, c := range []struct {
		kind       Type
		input, key string
	}{
		{Integer(0, 9), "1.5", "parsing.int.invalid"},
		{Integer(0, 9), "99999999999", "parsing.int.invalid"},
		{Integer(0, 9), "-1", "argument.integer.low"},
		{Double(), "NaN", "parsing.double.expected"},
		{Time(latest, 0), "1x", "argument.time.invalid_unit"},
		{Time(latest, 1), "0", "argument.time.tick_count_too_low"},
		{Time(old, 0), "-1", "argument.time.invalid_tick_count"},
		{GameMode(), "1", "argument.gamemode.invalid"},
		{Point(), "1 2", "argument.pos3d.incomplete"},
		{Point(), "^ ~ ^", "argument.pos.mixed"},
		{BlockPos(), "0.5 1 1", "parsing.int.invalid"},
		{Rotation(), "90", "argument.rotation.incomplete"},
		{BlockState(latest), "#logs", "argument.block.tag.disallowed"},
		{BlockState(old), "deepslate", "argument.block.id.invalid"},
		{BlockState(latest), "grass_path", "argument.block.id.invalid"},
		{BlockState(latest), "chest[color=red]", "argument.block.property.unknown"},
		{BlockState(latest), "chest[facing=up]", "argument.block.property.invalid"},
		{BlockState(latest), "chest[facing=west,facing=east]", "argument.block.property.duplicate"},
		{BlockState(latest), "chest[facing=west", "argument.block.property.unclosed"},
		{BlockPredicate(latest), "#nothing", "arguments.block.tag.unknown"},
		{ItemStack(latest), "bow{Damage:1}", "command.expected.separator"},
		{ItemStack(old), "bow[damage=1]", "command.expected.separator"},
		{ItemStack(latest), "bow[wear=1]", "arguments.item.component.unknown"},
		{EntityKind(old), "player", "entity.notFound"},
		{EntityKind(latest), "player", "entity.not_summonable"},
		{EntityKind(latest), "unicorn", "argument.resource.not_found"},
		{Text(old), "{text:'a'}", "argument.component.invalid"},
		{Compound(), "[1]", "parsing.expected"},
		{Entity(latest), "@e", "argument.entity.toomany"},
		{Entities(latest), "SeventeenLetters_", "argument.entity.invalid"},
		{Entities(old), "@n", "argument.entity.selector.unknown"},
		{Entities(latest), "@s[limit=1]", "argument.entity.options.inapplicable"},
		{Entities(latest), "@a[type=cow]", "argument.entity.options.inapplicable"},
		{Entities(latest), "@e[colour=red]", "argument.entity.options.unknown"},
		{Entities(latest), "@e[distance=5..1]", "argument.range.swapped"},
		{Entities(latest), "@e[limit=0]", "argument.entity.options.limit.toosmall"},
		{Entities(latest), `@e[name="a`, "parsing.quote.expected.end"},
		{Profiles(latest), "@e", "argument.player.entities"},
	} {
		_, err := read(c.kind, c.input, 4)
		if e, ok := errors.AsType[*Error](err); !ok || e.Key != c.key {
			t.Errorf("%s %q: got %v, want %s", c.kind.Parser, c.input, err, c.key)
		}
	}
}

func TestCoordinatesFollowTheSender(t *testing.T) {
	origin, facingWest := geom.V(10, 64, -5), geom.Rotation{Yaw: 90}
	for input, want := range map[string]geom.Vec{
		"1 2 -3":      geom.V(1.5, 2, -2.5),
		"1.0 2.5 -3.": geom.V(1, 2.5, -3),
		"~ ~1 ~-.5":   geom.V(10, 65, -5.5),
		"^1 ^2 ^3":    geom.V(7, 66, -4),
	} {
		if got := mustRead[Coordinates](t, Point(), input).Resolve(origin, facingWest); got.Dist(want) > 1e-3 {
			t.Errorf("%s is %v, want %v", input, got, want)
		}
	}
	if got := mustRead[Angles](t, Rotation(), "~10 -20").Resolve(facingWest); got != (geom.Rotation{Yaw: 100, Pitch: -20}) {
		t.Errorf("the rotation is %v", got)
	}
}

func TestTimeHasUnits(t *testing.T) {
	for input, want := range map[string]int{"7": 7, "1.5t": 2, "3s": 60, "0.5d": 12000, "99999999d": 1<<31 - 1} {
		if got := mustRead[int](t, Time(data.Latest(), 0), input); got != want {
			t.Errorf("%s is %d ticks, want %d", input, got, want)
		}
	}
}

func TestEveryBlockStateReadsBack(t *testing.T) {
	game := data.Latest()
	rapid.Check(t, func(t *rapid.T) {
		state := data.State(rapid.IntRange(0, game.Blocks().StateCount()-1).Draw(t, "state"))
		value, err := read(BlockState(game), "minecraft:"+game.Blocks().Format(state), 0)
		if err != nil || value.(Block).State != state {
			t.Fatalf("%s: got %v, %v", game.Blocks().Format(state), value, err)
		}
	})
}

func TestPredicatesTestOnlyWhatTheyGive(t *testing.T) {
	game := data.Latest()
	blocks := game.Blocks()
	for input, want := range map[string]bool{"oak_log": true, "#logs[axis=x]": true, "oak_log[axis=y]": false, "#planks": false, "oak_log{a:1}": false} {
		if got := mustRead[Block](t, BlockPredicate(game), input).Matches(blocks, blocks.MustParse("oak_log[axis=x]"), nil); got != want {
			t.Errorf("%s matches a lying oak log: %v", input, got)
		}
	}
	for input, want := range map[string]bool{"oak_log": true, "#minecraft:logs": true, "stone": false} {
		if got := mustRead[Item](t, ItemPredicate(game), input).Matches(game.Items().Named("oak_log").ID); got != want {
			t.Errorf("%s matches an oak log: %v", input, got)
		}
	}
}

func TestPlainJSONTextReadsOnEveryVersion(t *testing.T) {
	for _, version := range data.Versions() {
		got := mustRead[text.Component](t, Text(data.MustLoad(version)), `{"text":"a \"b\"","color":"red"}`)
		if got.Text != `a "b"` || got.Color != "red" {
			t.Errorf("%s: got %#v", version, got)
		}
	}
}

func TestSelectorsChoose(t *testing.T) {
	subject := func(name, kind string, x float64, tags ...nbt.Value) Subject {
		feet := geom.V(x, 0, 0)
		return Subject{
			Name: name, Type: kind, Position: feet, Box: geom.BodyBox(feet, 0.6, 1.8),
			Data: func() nbt.Compound { return nbt.Compound{"Tags": nbt.List(tags)} },
		}
	}
	subjects := []Subject{subject("Alex", "player", 9), subject("Steve", "player", 3), subject("Cow", "cow", 1, nbt.String("pet")), subject("Ghost", "player", 20)}
	subjects[0].Self, subjects[1].Mode, subjects[1].Rotation.Yaw, subjects[2].UUID, subjects[3].Dead = true, 1, 175, uuid.Max, true
	for input, want := range map[string]string{
		"steve": "Steve", "Cow": "", uuid.Max.String(): "Cow",
		"@s": "Alex", "@s[type=cow]": "", "@p": "Steve", "@n": "Cow", "@a": "Alex Steve Ghost", "@e": "Alex Steve Cow",
		"@e[type=!player]":             "Cow",
		"@e[sort=furthest, limit=2]":   "Alex Steve",
		"@e[distance=2..9]":            "Alex Steve",
		"@p[x=19]":                     "Ghost",
		"@e[x=1,dx=1]":                 "Steve Cow",
		"@e[gamemode=!survival]":       "Steve",
		"@e[name=!Alex,name=!'Steve']": "Cow",
		"@e[tag=pet]":                  "Cow",
		"@e[tag=]":                     "Alex Steve",
		"@e[nbt={Tags:[pet]}]":         "Cow",
		"@e[y_rotation=170..-170]":     "Steve",
		"@r[distance=..4]":             "Steve",
	} {
		var names []string
		for _, i := range mustRead[*Selector](t, Entities(data.Latest()), input).Select(subjects, geom.Vec{}, rand.New(rand.NewPCG(1, 1))) {
			names = append(names, subjects[i].Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s chose %q, want %q", input, got, want)
		}
	}
}

func TestOnlyOperatorsHaveSelectorsInMessages(t *testing.T) {
	for level, want := range map[int]string{0: "(hi @a[limit=1], me@x @)", 2: "(hi )*(@a[limit=1])(, me@x @)"} {
		value, err := read(Message(data.Latest()), "hi @a[limit=1], me@x @", level)
		var got strings.Builder
		for _, part := range value.([]MessagePart) {
			if part.Selector != nil {
				got.WriteString("*")
			}
			fmt.Fprintf(&got, "(%s)", part.Text)
		}
		if err != nil || got.String() != want {
			t.Errorf("level %d: got %s, %v", level, &got, err)
		}
	}
}
