package httpapi

import (
	"bufio"
	"bytes"
	"encoding/json"
	"image/jpeg"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestTheViewStreamsPicturesUntilTheBotLeaves(t *testing.T) {
	v := newVisitor(t)
	v.expect("POST /v1/tools/mc_connect", `{"address":"practice","account":"Clay","session":"eyes"}`, 200)
	if got := v.try("GET /api/mc/view?session=eyes", "", "Authorization: "); got.Code != http.StatusUnauthorized {
		t.Errorf("with no token: %d", got.Code)
	}
	server := httptest.NewServer(v.handler)
	t.Cleanup(server.Close)
	req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+"/api/mc/view?session=eyes", nil)
	req.Header.Set("Authorization", "Bearer local")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	stream := bufio.NewReader(resp.Body)
	next := func() []byte {
		line, _ := stream.ReadString('}')
		var event struct{ Image []byte }
		if err := json.Unmarshal([]byte(strings.TrimPrefix(strings.TrimSpace(line), "data: ")), &event); err != nil {
			t.Fatalf("%.200s: %v", line, err)
		}
		return event.Image
	}
	first := next()
	if size, err := jpeg.DecodeConfig(bytes.NewReader(first)); err != nil || size.Width != 640 || size.Height != 360 {
		t.Fatalf("%+v, %v", size, err)
	}
	v.expect("POST /v1/tools/mc_act", `{"session":"eyes","mode":"look","x":9,"y":0,"z":0}`, 200)
	if bytes.Equal(first, next()) {
		t.Error("the picture did not follow the bot")
	}
	v.expect("POST /api/mc/stop?session=eyes", "", 200, "eyes")
	if _, err := io.Copy(io.Discard, stream); err != nil {
		t.Error(err)
	}
}
