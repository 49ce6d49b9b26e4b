package decide

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
)

func TestOnlyAnOfferedKeyIsAChoice(t *testing.T) {
	const refused = -1
	for text, want := range map[string]int{
		`a2`: 2, " `a11`.\n": 11, `{"choice":"a0"}`: 0, "Sure!\n```json\n{\"choice\": \"a3\", \"why\": \"a1\"}\n```": 3,
		`a12`: refused, `a-1`: refused, `a01`: refused, `2`: refused, ``: refused, `{"choice":2}`: refused, `{"choice":"/kill"}`: refused,
		`a1 or a2`: refused, `{"choice":"a1"`: refused, `{}`: refused,
	} {
		got, err := ParseChoice(text, 12)
		if want == refused && !fault.Is(err, BadReply) || want != refused && (err != nil || got != want) {
			t.Errorf("%q gave %d, %v", text, got, err)
		}
	}
}

func TestAPlanIsReadAsModelsWriteIt(t *testing.T) {
	for text, want := range map[string]string{
		`{"objective":"Go.","targets":{"bed":8},"waypoint":null,"notes":"n"}`:              `{"objective":"Go.","targets":{"bed":8},"waypoint":null,"notes":"n"}`,
		"```json\n" + `{"objective":"Go.","waypoint":{"x":-0.5,"y":64,"z":3.9}}` + "\n```": `{"objective":"Go.","targets":{},"waypoint":{"x":-1,"y":64,"z":3}}`,
		`{"objective":"Go.","command":"/give @s diamond"}`:                                 `{"objective":"Go.","targets":{},"waypoint":null}`,
	} {
		plan, err := ParsePlan(text)
		if got, _ := json.Marshal(plan); err != nil || string(got) != want {
			t.Errorf("%s gave %s, %v", text, got, err)
		}
	}
}

func TestAMalformedPlanSaysWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		`I would mine.`:                                         "no JSON object",
		`{"objective":"Go.","targets":["bed"]}`:                 "targets has a value of the wrong type",
		`{"objective":"Go.","waypoint":{"x":1,"z":2}}`:          "needs x, y and z",
		`{"objective":"Go.","targets":{"bed":`:                  "unexpected EOF",
		`{"objective":"` + strings.Repeat("x", 3000) + `"}`:     "longer than",
		`{"notes":` + strings.Repeat("[", 20_000) + `,"x":1]]}`: "malformed",
	} {
		if _, err := ParsePlan(text); !fault.Is(err, BadReply) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s gave %v", text, err)
		}
	}
}

func FuzzReplies(f *testing.F) {
	f.Add(`{"objective":"Go.","targets":{"bed":8},"waypoint":{"x":1e300,"y":0,"z":0},"choice":"a1"}`)
	f.Fuzz(func(t *testing.T, text string) {
		if i, err := ParseChoice(text, 3); err == nil && (i < 0 || i > 2) {
			t.Errorf("chose %d of 3", i)
		}
		plan, err := ParsePlan(text)
		if err != nil {
			return
		}
		written, _ := json.Marshal(plan)
		again, err := ParsePlan(string(written))
		if rewritten, _ := json.Marshal(again); err != nil || string(rewritten) != string(written) {
			t.Errorf("%s reads back as %s, %v", written, rewritten, err)
		}
	})
}
