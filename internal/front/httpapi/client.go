package httpapi

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
)

// NotServing means that no server answers for the home.
const NotServing fault.Code = "not_serving"

// A proxy from the environment has no business with the local token.
var direct = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

// Call calls a tool on the server that holds the home. A failure of the tool is in the outcome; the
// error is for a call that got no answer.
func Call(ctx context.Context, home string, mode tool.Mode, name string, arguments []byte) (tool.Outcome, error) {
	var outcome tool.Outcome
	notServing := fault.New(NotServing, "no server is running for the home %s", home).WithHint("start `golem serve` in another terminal")
	file, err := configfile.Read(filepath.Join(home, AddressFile))
	if fault.Is(err, fault.NotFound) {
		return outcome, notServing
	} else if err != nil {
		return outcome, err
	}
	base := file.Root().Field("url").Text("")
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, fmt.Sprintf("%s/v1/tools/%s?mode=%s", base, url.PathEscape(name), mode), bytes.NewReader(arguments))
	if err != nil {
		return outcome, err
	}
	req.Header.Set("Authorization", "Bearer "+file.Root().Field("token").Text(""))
	req.Header.Set("Content-Type", "application/json")
	resp, err := direct.Do(req)
	if err != nil {
		if ctx.Err() != nil {
			return outcome, ctx.Err()
		}
		return outcome, notServing
	}
	defer resp.Body.Close()
	if err := json.NewDecoder(resp.Body).Decode(&outcome); err != nil || outcome.Data == nil {
		return outcome, fault.New(NotServing, "what answers at %s is not Golem", base).WithHint("%s", notServing.Hint)
	}
	return outcome, nil
}
