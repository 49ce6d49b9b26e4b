package httpapi

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/jpeg"
	"net/http"
)

const viewQuality = 80

// liveView streams pictures as events, since an <img> could not send the token.
func (c companion) liveView(w http.ResponseWriter, r *http.Request) error {
	b, err := c.playing(r)
	if err != nil {
		return err
	}
	beginEvents(w)
	var file bytes.Buffer
	_ = b.LiveView(r.Context(), func(picture image.Image) error {
		file.Reset()
		if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: viewQuality}); err != nil {
			return err
		}
		fmt.Fprintf(w, "data: {\"image\":\"%s\"}\n\n", base64.StdEncoding.EncodeToString(file.Bytes()))
		return http.NewResponseController(w).Flush()
	})
	return nil // the bot or the client has gone
}
