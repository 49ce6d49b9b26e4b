package store

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"
	"time"

	"github.com/rhnvrm/simples3"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/secret"
)

const (
	bucketScheme     = "s3://"
	endpointVariable = "AWS_ENDPOINT_URL"
	keyVariables     = "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"

	requestTimeout = 2 * time.Minute
	tries          = 3
	firstPause     = 200 * time.Millisecond
)

// bucket takes its keys from the usual variables alone, and never asks a machine's metadata service for any.
type bucket struct {
	name, prefix            string
	endpoint, region, keyID string
	key, token              secret.Value
}

func openBucket(place string) (Store, error) {
	b := bucket{
		endpoint: os.Getenv(endpointVariable), region: cmp.Or(os.Getenv("AWS_REGION"), "us-east-1"), keyID: os.Getenv("AWS_ACCESS_KEY_ID"),
		key: secret.New(os.Getenv("AWS_SECRET_ACCESS_KEY")), token: secret.New(os.Getenv("AWS_SESSION_TOKEN")),
	}
	b.name, b.prefix, _ = strings.Cut(place, "/")
	b.prefix = strings.Trim(path.Clean("/"+b.prefix), "/")
	if b.name == "" || strings.ContainsAny(b.name, ":@") {
		return nil, fault.New(fault.BadArgument, "the evidence names no bucket").WithHint("write %sBUCKET/PREFIX, and set %s", bucketScheme, keyVariables)
	} else if strings.Contains(place, " ") { // which the client signs wrongly in a listing
		return nil, fault.New(fault.BadArgument, "%s has a space", b).WithHint("choose a prefix without one")
	} else if b.keyID == "" || b.key.Reveal() == "" {
		return nil, fault.New(fault.BadArgument, "there is no key for %s", b).WithHint("set %s", keyVariables)
	}
	return b, nil
}

func (b bucket) String() string { return bucketScheme + path.Join(b.name, b.prefix) }

func (b bucket) Put(ctx context.Context, key string, content []byte) error {
	return b.call(ctx, key, func(client *simples3.S3) error {
		_, err := client.FilePut(simples3.UploadInput{Bucket: b.name, ObjectKey: path.Join(b.prefix, key), Body: bytes.NewReader(content)})
		return err
	})
}

func (b bucket) Get(ctx context.Context, key string) (content []byte, err error) {
	err = b.call(ctx, key, func(client *simples3.S3) error {
		body, err := client.FileDownload(simples3.DownloadInput{Bucket: b.name, ObjectKey: path.Join(b.prefix, key)})
		if err == nil {
			content, err = readAll(body, key)
		}
		return err
	})
	return content, err
}

func (b bucket) List(ctx context.Context, folder string) (keys []string, err error) {
	err = b.call(ctx, folder, func(client *simples3.S3) error {
		keys = nil
		objects, finish := client.ListAll(simples3.ListInput{Bucket: b.name, Prefix: path.Join(b.prefix, folder) + "/", Delimiter: "/"})
		for object := range objects {
			keys = append(keys, path.Join(folder, path.Base(object.Key)))
		}
		return finish()
	})
	return keys, err
}

// call repeats what has failed, unless the service has refused it.
func (b bucket) call(ctx context.Context, key string, request func(*simples3.S3) error) error {
	for try, pause := 1, firstPause; ; try, pause = try+1, 4*pause {
		x := &exchange{}
		bounded, cancel := context.WithTimeout(ctx, requestTimeout)
		x.ctx = bounded
		err := request(simples3.New(b.region, b.keyID, b.key.Reveal()).SetToken(b.token.Reveal()).SetEndpoint(b.endpoint).SetClient(&http.Client{Transport: x}))
		cancel()
		if failure := (*url.Error)(nil); errors.As(err, &failure) {
			err = failure.Err
		}
		switch {
		case err == nil:
			return nil
		case x.status == http.StatusNotFound:
			return fault.New(fault.NotFound, "%s has no %s: %w", b, key, err)
		case try == tries || ctx.Err() != nil || x.status >= 300 && x.status < 500 && x.status != http.StatusTooManyRequests:
			return fault.New(fault.Failed, "%s cannot be used: %w", b, err).WithHint("check %s, AWS_REGION, %s", endpointVariable, keyVariables)
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}

// exchange gives the client's requests a context, and makes an error of any answer but success, a redirection too.
type exchange struct {
	ctx    context.Context
	status int
}

func (x *exchange) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request.WithContext(x.ctx))
	if err != nil {
		return nil, err
	} else if x.status = response.StatusCode; x.status < 300 {
		return response, nil
	}
	defer response.Body.Close()
	// The rest of the answer may repeat the request, with its token.
	var refusal struct{ Code string }
	_ = xml.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&refusal) // the status will do
	return nil, fmt.Errorf("%d %.60s", x.status, cmp.Or(refusal.Code, http.StatusText(x.status)))
}
