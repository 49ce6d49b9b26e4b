package svg

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
)

func TestRender(t *testing.T) {
	if testing.Short() {
		t.Skip("compiling resvg takes seconds")
	}
	const open = `<svg xmlns="http://www.w3.org/2000/svg" `
	drawn, err := Render(t.Context(), []byte(open+`width="80" height="40"><rect width="20" height="40" fill="#f00"/><text x="25" y="30" font-size="30">Hi</text></svg>`))
	if err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(drawn))
	if err != nil || img.Bounds().Dx() != 80 {
		t.Fatal(img, err)
	}
	if r, g, _, _ := img.At(5, 5).RGBA(); r != 0xffff || g != 0 {
		t.Errorf("the rectangle is %v", img.At(5, 5))
	}
	ink := 0
	for i := range 55 * 40 {
		if _, _, _, a := img.At(25+i%55, i/55).RGBA(); a > 0x8000 {
			ink++
		}
	}
	if ink < 100 || ink > 600 {
		t.Errorf("the text covers %d pixels", ink)
	}
	for _, bad := range []string{"", "<svg", open + `width="90000" height="90000"/>`, open + `width="9" height="9">` + strings.Repeat("<g>", 50_000)} {
		if _, err := Render(t.Context(), []byte(bad)); !fault.Is(err, fault.BadArgument) {
			t.Errorf("%.60q: %v", bad, err)
		}
	}
}
