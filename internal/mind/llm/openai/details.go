package openai

import (
	"encoding/json"
	"strings"
)

// detail is one of OpenRouter's reasoning_details, or a piece of one.
type detail map[string]json.RawMessage

func (d detail) text(field string) (s string) {
	_ = json.Unmarshal(d[field], &s) // Whatever is not a string counts as none.
	return s
}

// details puts streamed pieces together. A signature comes last and covers the whole of a thought, so
// pieces that are sent back as they came are refused.
type details []*thought

type thought struct {
	detail
	words strings.Builder
}

func (ds *details) add(piece detail) {
	if n := len(*ds); n == 0 || !(*ds)[n-1].continuedBy(piece) {
		*ds = append(*ds, &thought{detail: detail{}})
	}
	last := (*ds)[len(*ds)-1]
	last.words.WriteString(piece.text("text"))
	for field, value := range piece {
		if had := last.detail[field]; !present(had) || string(had) == `""` {
			last.detail[field] = value
		}
	}
}

func (t *thought) continuedBy(piece detail) bool {
	const streamed = "reasoning.text"
	return t.text("type") == streamed && piece.text("type") == streamed && t.text("signature") == "" && string(t.detail["index"]) == string(piece["index"])
}

func (ds details) whole() (all []detail) {
	for _, t := range ds {
		if t.words.Len() > 0 {
			t.detail["text"], _ = json.Marshal(t.words.String()) // A string always encodes.
		}
		all = append(all, t.detail)
	}
	return all
}
