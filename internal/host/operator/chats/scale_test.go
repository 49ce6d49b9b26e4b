package chats

import (
	"errors"
	"fmt"
	"testing"

	"github.com/golem/golem/internal/mind/llm"
)

// BenchmarkScaleOfAChat has a history of so many messages, of which a model is shown the last 40.
func BenchmarkScaleOfAChat(b *testing.B) {
	for _, messages := range []int{500, 5000} {
		home := config(b.TempDir())
		home.Window = func(all []llm.Message) []llm.Message { return all[max(len(all)-40, 0):] }
		request := Request("Alex", "Please make it day, and tell me who is online.")
		store, _, err := Open(home)
		for i := 0; i < messages && err == nil; i++ {
			err = store.All()[0].Append(request)
		}
		if err != nil {
			b.Fatal(err)
		}
		measure := func(name string, work func() error) {
			b.Run(fmt.Sprintf("%s/%d", name, messages), func(b *testing.B) {
				for b.Loop() {
					if err := work(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		measure("open", func() (err error) { store, _, err = Open(home); return err })
		measure("append", func() error { return errors.Join(store.All()[0].Append(request), store.Save()) })
	}
}
