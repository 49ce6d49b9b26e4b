package secret

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"regexp"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"

	"github.com/golem/golem/internal/fault"
)

const (
	managerWait = 30 * time.Second
	// maxManagerBytes holds the largest secret that Google stores, 64 KiB, in base64.
	maxManagerBytes = 128 << 10
)

// manager is Google Secret Manager.
type manager struct {
	endpoint string
	tokens   func(context.Context) (oauth2.TokenSource, error)
}

var googleManager = manager{
	endpoint: "https://secretmanager.googleapis.com",
	tokens: func(ctx context.Context) (oauth2.TokenSource, error) {
		return google.DefaultTokenSource(ctx, "https://www.googleapis.com/auth/cloud-platform")
	},
}

func (m manager) access(ctx context.Context, resource string) (string, error) {
	failed := func(err error) *fault.Error { return fault.New(Unavailable, "gcp-secret:%s: %w", resource, err) }
	parts := regexp.MustCompile(`^projects/\w[\w.:-]*/secrets/[\w-]+(/versions/[\w-]+)?$`).FindStringSubmatch(resource)
	if parts == nil {
		return "", failed(errors.New("this is not the name of a secret")).
			WithHint("write gcp-secret:projects/PROJECT/secrets/NAME, with /versions/N for any but the latest")
	}
	path := resource
	if parts[1] == "" {
		path += "/versions/latest"
	}
	ctx, cancel := context.WithTimeout(ctx, managerWait)
	defer cancel()
	token, err := m.token(ctx)
	if err != nil {
		return "", failed(err).WithHint("run `gcloud auth application-default login`, or set GOOGLE_APPLICATION_CREDENTIALS")
	}
	text, err := get(ctx, m.endpoint+"/v1/"+path+":access", token)
	if err != nil {
		return "", failed(err).WithHint("check the name, and that the account has the role roles/secretmanager.secretAccessor")
	}
	return text, nil
}

func (m manager) token(ctx context.Context) (*oauth2.Token, error) {
	source, err := m.tokens(ctx)
	if err != nil {
		return nil, err
	}
	return source.Token()
}

func get(ctx context.Context, url string, token *oauth2.Token) (string, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	token.SetAuthHeader(req)
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		return "", err
	}
	defer res.Body.Close()
	var answer struct {
		Error   struct{ Message string }
		Payload struct {
			Data     []byte
			Checksum *uint32 `json:"dataCrc32c,string"`
		}
	}
	err = json.NewDecoder(io.LimitReader(res.Body, maxManagerBytes)).Decode(&answer)
	switch payload := answer.Payload; {
	case res.StatusCode != http.StatusOK:
		return "", fmt.Errorf("HTTP %d: %.300q", res.StatusCode, Scrub(answer.Error.Message, New(token.AccessToken)))
	case err != nil || payload.Checksum != nil && *payload.Checksum != crc32.Checksum(payload.Data, crc32.MakeTable(crc32.Castagnoli)):
		// The decoder's error could quote the secret.
		return "", errors.New("the answer is damaged")
	}
	return string(answer.Payload.Data), nil
}
