package memory_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mind/memory"
)

// BenchmarkScaleOfATree has so many documents of 2 KiB, twenty to a folder.
func BenchmarkScaleOfATree(b *testing.B) {
	for _, documents := range []int{100, 1000} {
		tree, text := memory.In(b.TempDir(), "", b.TempDir()), []byte(strings.Repeat("- The chest by the door has oak logs in it.\n", 46))
		err := tree.Prepare("1", false)
		for i := 0; i < documents && err == nil; i++ {
			_, err = tree.Write(fmt.Sprintf("server%d/topic%d.md", i/20, i), text)
		}
		if err != nil {
			b.Fatal(err)
		}
		measure := func(name string, work func() error) {
			b.Run(fmt.Sprintf("%s/%d", name, documents), func(b *testing.B) {
				for b.Loop() {
					if err := work(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		measure("write", func() error { _, err := tree.Write("server0/topic0.md", text); return err })
		measure("inject", func() error { _, err := tree.Injections(memory.Switches{Rules: true}); return err })
		measure("search", func() error {
			files, err := tree.List()
			if err == nil {
				_, _, err = tree.Search(b.Context(), files, 20, func(line string) bool { return strings.Contains(line, "diamond") })
			}
			return err
		})
	}
}
