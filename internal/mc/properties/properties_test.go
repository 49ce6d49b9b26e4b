package properties

import (
	"testing"

	"pgregory.net/rapid"
)

func TestAnyValueReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.String().Draw(t, "value")
		file := Parse("", "key="+Escape(value)+"\nnext=1")
		if got := file.values["key"].value; got != value || file.err != nil || len(file.values) != 2 {
			t.Fatalf("got %q, %v", got, file.err)
		}
	})
}

func FuzzProperties(f *testing.F) {
	f.Add("a\\ b=c\\\n d\\u12\r\n#e\n\\")
	f.Fuzz(func(t *testing.T, content string) {
		if file := Parse("", content); len(file.values) > len(content) {
			t.Fatalf("%d keys in %d bytes", len(file.values), len(content))
		}
	})
}
