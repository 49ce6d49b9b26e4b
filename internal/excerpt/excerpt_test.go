package excerpt_test

import (
	"fmt"

	"github.com/golem/golem/internal/excerpt"
)

func ExampleBytes() {
	fmt.Println(excerpt.Bytes("铁傀儡", 9), excerpt.Bytes("铁傀儡", 8), excerpt.Bytes("golem", 1))
	// Output: 铁傀儡 铁… …
}

func ExampleRunes() {
	fmt.Println(excerpt.Runes("铁傀儡", 3), excerpt.Runes("铁傀儡", 2))
	// Output: 铁傀儡 铁傀…
}

func ExampleLine() {
	fmt.Println(excerpt.Line(" iron\r\n\tgolem "))
	// Output: iron golem
}
