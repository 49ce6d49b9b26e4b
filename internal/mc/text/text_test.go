package text

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/golem/golem/internal/mc/nbt"
)

func english(key string) string {
	return map[string]string{"chat": "<%s> %s", "swap": "%2$s %1$s %s 100%%", "odd": "%d left"}[key]
}

var readings = map[string]string{
	`"hi"`:                                 "hi",
	`["a", {"text": "b"}, ["c", 1, true]]`: "abc1true",
	`{"text": "a", "extra": ["b", {"text": "c", "extra": ["d"]}]}`: "abcd",
	`{"translate": "chat", "with": ["Ann", {"text": "50%s"}]}`:     "<Ann> 50%s",
	`{"translate": "swap", "with": [1, 2.5], "extra": ["!"]}`:      "2.5 1 1 100%!",
	`{"translate": "new", "fallback": "[%s]", "with": ["x"]}`:      "[x]",
	`{"translate": "chat", "fallback": "no", "with": ["a", "b"]}`:  "<a> b",
	`{"translate": "%s joined", "with": ["Ann"]}`:                  "Ann joined",
	`{"translate": "chat", "with": ["only one"]}`:                  "<%s> %s",
	`{"translate": "odd", "with": [1]}`:                            "%d left",
	`{"translate": "%0$s%", "with": [1]}`:                          "%0$s%",
	`{"keybind": "key.jump"}`:                                      "key.jump",
	`{"text": "§x§f§f§0§0§0§0red§r §Lbold§", "extra": ["!"]}`:      "red bold!",
	`{"text": "a", "extra": 5, "hoverEvent": [], "color": {}}`:     "a",
	`[]`:   "",
	`null`: "",
}

func TestPlainReadsAsAPlayerWould(t *testing.T) {
	for source, want := range readings {
		c, err := FromJSON([]byte(source))
		if got := c.Plain(english); err != nil || got != want {
			t.Errorf("%s reads %q, %v; want %q", source, got, err, want)
		}
	}
}

func TestNumbersInNBTArguments(t *testing.T) {
	for _, with := range []nbt.Value{nbt.IntArray{3, 4}, nbt.List{nbt.Byte(3), nbt.String("4")}} {
		if got := FromNBT(nbt.Compound{"translate": nbt.String("chat"), "with": with}).Plain(english); got != "<3> 4" {
			t.Errorf("%s gives %q", nbt.Format(with), got)
		}
	}
}

func TestBothSpellings(t *testing.T) {
	for _, c := range []struct {
		component    Component
		camel, snake string
	}{
		{
			Component{Text: "<go>", Style: Style{Color: "red", Bold: On, Italic: Off, Click: &Click{"run_command", "/help"}}},
			`{"bold":true,"clickEvent":{"action":"run_command","value":"/help"},"color":"red","italic":false,"text":"<go>"}`,
			`{bold: 1b, click_event: {action: "run_command", command: "/help"}, color: "red", italic: 0b, text: "<go>"}`,
		},
		{
			Component{Style: Style{Click: &Click{"change_page", "2"}, Hover: &Hover{Action: "show_text", Text: Literal("tip")}}},
			`{"clickEvent":{"action":"change_page","value":"2"},"hoverEvent":{"action":"show_text","contents":"tip"},"text":""}`,
			`{click_event: {action: "change_page", page: 2}, hover_event: {action: "show_text", value: "tip"}, text: ""}`,
		},
		{
			Component{Style: Style{Hover: &Hover{Action: "show_entity", ID: "minecraft:pig", UUID: nbt.IntArray{1, 2, 3, -4}, Text: Literal("Pig")}}},
			`{"hoverEvent":{"action":"show_entity","contents":{"id":[1,2,3,-4],"name":"Pig","type":"minecraft:pig"}},"text":""}`,
			`{hover_event: {action: "show_entity", id: "minecraft:pig", name: "Pig", uuid: [I; 1, 2, 3, -4]}, text: ""}`,
		},
		{
			Component{Style: Style{Hover: &Hover{Action: "show_item", ID: "minecraft:egg", Count: 3}}},
			`{"hoverEvent":{"action":"show_item","contents":{"count":3,"id":"minecraft:egg"}},"text":""}`,
			`{hover_event: {action: "show_item", count: 3, id: "minecraft:egg"}, text: ""}`,
		},
		{
			Translate("chat", Literal("a"), Join(Literal("b").Colored("#00ff00"))),
			`{"translate":"chat","with":[{"text":"a"},{"extra":[{"color":"#00ff00","text":"b"}],"text":""}]}`,
			`{translate: "chat", with: [{text: "a"}, {extra: [{color: "#00ff00", text: "b"}], text: ""}]}`,
		},
		{Literal("hi"), `{"text":"hi"}`, `"hi"`},
	} {
		if got := string(c.component.JSON(CamelCase)); got != c.camel {
			t.Errorf("got  %s\nwant %s", got, c.camel)
		}
		if got := nbt.Format(c.component.NBT(SnakeCase)); got != c.snake {
			t.Errorf("got  %s\nwant %s", got, c.snake)
		}
		if got, err := FromJSON([]byte(c.camel)); err != nil || !reflect.DeepEqual(got, c.component) {
			t.Errorf("%s reads as %#v, %v", c.camel, got, err)
		}
		if v, err := nbt.Parse(c.snake); err != nil || !reflect.DeepEqual(FromNBT(v), c.component) {
			t.Errorf("%s reads as %#v, %v", c.snake, FromNBT(v), err)
		}
	}
}

func TestComponentInsideADocument(t *testing.T) {
	var status struct{ Description Component }
	if err := json.Unmarshal([]byte(`{"description": "§aA server"}`), &status); err != nil || status.Description.String() != "A server" {
		t.Errorf("read %q, %v", status.Description, err)
	}
	if b, err := json.Marshal(status); err != nil || string(b) != `{"Description":{"text":"§aA server"}}` {
		t.Errorf("wrote %s, %v", b, err)
	}
}

func TestTranslationBombsAreCutShort(t *testing.T) {
	for _, seed := range []string{"", "€", strings.Repeat("€", 20000), strings.Repeat("§a", 20000)} {
		bomb := Literal(seed)
		for range 100 {
			bomb = Translate(strings.Repeat("%1$s", 50), bomb)
		}
		if got := bomb.String(); len(got) > maxPlainBytes+len("…") || !strings.HasSuffix(got, "…") || !utf8.ValidString(got) {
			t.Errorf("%.9q expands to %d bytes", seed, len(got))
		}
	}
	long := Join(slices.Repeat([]Component{Literal("word ")}, 10000)...)
	if got := long.String(); len(got) != 50000 {
		t.Errorf("an honest long message has %d bytes left", len(got))
	}
}

func TestBadJSONIsRefused(t *testing.T) {
	for _, s := range []string{"", `{"text":`, strings.Repeat("[", 600) + strings.Repeat("]", 600), `"` + strings.Repeat("a", maxJSON) + `"`} {
		if _, err := FromJSON([]byte(s)); err == nil {
			t.Errorf("%.20s is accepted", s)
		}
	}
}

func FuzzFromJSON(f *testing.F) {
	for source := range readings {
		f.Add([]byte(source))
	}
	f.Fuzz(func(t *testing.T, b []byte) {
		c, err := FromJSON(b)
		if err != nil {
			return
		}
		for _, spelling := range []Spelling{CamelCase, SnakeCase} {
			if got, want := FromNBT(c.NBT(spelling)).Plain(english), c.Plain(english); got != want || !json.Valid(c.JSON(spelling)) {
				t.Fatalf("%q came back as %q, by way of %s", want, got, c.JSON(spelling))
			}
		}
	})
}

func FuzzFromNBT(f *testing.F) {
	for source := range readings {
		c, _ := FromJSON([]byte(source))
		b, _ := nbt.Append(nil, c.NBT(SnakeCase))
		f.Add(b)
	}
	f.Fuzz(func(t *testing.T, b []byte) {
		v, _, err := nbt.Read(b)
		if err != nil {
			return
		}
		c := FromNBT(v)
		if got, want := FromNBT(c.NBT(SnakeCase)).Plain(english), c.Plain(english); got != want || !json.Valid(c.JSON(CamelCase)) {
			t.Fatalf("%q came back as %q, from %s", want, got, nbt.Format(v))
		}
	})
}
