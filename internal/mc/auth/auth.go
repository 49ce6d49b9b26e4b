// Package auth talks to the services that know who a player is: Microsoft's, and those of third parties
// that speak Yggdrasil. It stores nothing. Either kind of sign-in ends in a [Session].
//
// A password or a token goes only to the address that it was meant for, since such a request follows no
// redirect, and it is masked in whatever a service says about a failure.
package auth

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/secret"
)

const (
	// Refused means that a service has said no, and will again until a person does something.
	Refused fault.Code = "sign_in_refused"
	// Unavailable means that a service could not be asked, or gave no usable answer.
	Unavailable fault.Code = "sign_in_unavailable"
)

const (
	// requestTimeout leaves time for a second try within the 30 s that a server allows for a login.
	requestTimeout = 12 * time.Second
	maxReply       = 1 << 20
)

// Profile is a character in the game.
type Profile struct {
	ID   uuid.UUID `json:"id"`
	Name string    `json:"name"`
}

// undashed is how the services write a UUID.
func undashed(id uuid.UUID) string { return strings.ReplaceAll(id.String(), "-", "") }

// client takes nil for the default transport.
func client(transport http.RoundTripper) *http.Client {
	return &http.Client{
		Transport: transport, Timeout: requestTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// request is a POST, unless it names another method. Its body is a form if it is [url.Values], and else JSON.
type request struct {
	via    http.RoundTripper
	method string
	url    string
	bearer secret.Value
	body   any
	// secrets are those in the body.
	secrets []secret.Value
	// mayBeEmpty lets a reply without content leave the target as it is.
	mayBeEmpty bool
}

// rejection is a reply with the status of a failure.
type rejection struct {
	status int
	// Yggdrasil and the game's services give a Message, Microsoft a Description and Xbox a number.
	Description string `json:"error_description"`
	Message     string `json:"errorMessage"`
	Xbox        int64  `json:"XErr"`
}

func (r *rejection) Error() string {
	if r.Message == "" {
		return fmt.Sprintf("status %d", r.status)
	}
	return fmt.Sprintf("status %d, %.200q", r.status, r.Message)
}

// rejected returns the reply behind an error, or the zero value if there was none.
func rejected(err error) rejection {
	r, _ := errors.AsType[*rejection](err)
	return *cmp.Or(r, &rejection{})
}

// send decodes the reply into a target, unless that is nil.
func (r request) send(ctx context.Context, target any) error {
	var body []byte
	kind := "application/json"
	if form, isForm := r.body.(url.Values); isForm {
		body, kind = []byte(form.Encode()), "application/x-www-form-urlencoded"
	} else if r.body != nil {
		body, _ = json.Marshal(r.body) // maps of strings, which always encode
	}
	req, err := http.NewRequestWithContext(ctx, cmp.Or(r.method, http.MethodPost), r.url, bytes.NewReader(body))
	if err != nil {
		return unavailable(r.url, err)
	}
	req.Header.Set("Accept", "application/json")
	if req.Method == http.MethodPost {
		req.Header.Set("Content-Type", kind)
	}
	if token := r.bearer.Reveal(); token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	resp, err := client(r.via).Do(req)
	if err != nil {
		return cmp.Or(ctx.Err(), unavailable(r.url, err))
	}
	defer resp.Body.Close()
	reply := json.NewDecoder(io.LimitReader(resp.Body, maxReply))
	if resp.StatusCode >= http.StatusMultipleChoices {
		no := &rejection{status: resp.StatusCode}
		_ = reply.Decode(no) // the status says enough
		no.Message = secret.Scrub(cmp.Or(no.Message, no.Description), append(r.secrets, r.bearer)...)
		if no.status == http.StatusBadRequest || no.status == http.StatusUnauthorized || no.status == http.StatusForbidden {
			return fault.New(Refused, "%s refused: %w", hostOf(r.url), no)
		}
		return unavailable(r.url, no)
	}
	if r.mayBeEmpty && resp.StatusCode == http.StatusNoContent {
		return nil
	}
	if target != nil && reply.Decode(target) != nil { // whose error may quote a token
		return garbled(r.url)
	}
	return nil
}

func unavailable(address string, err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	return fault.New(Unavailable, "%s cannot be used: %w", hostOf(address), err).WithHint("check the network and the address, or try again later")
}

func garbled(address string) error {
	return unavailable(address, errors.New("its answer is not that of an account service"))
}

func hostOf(address string) string {
	if parsed, err := url.Parse(address); err == nil && parsed.Host != "" {
		return parsed.Host
	}
	return "the account service"
}

// advise gives a refusal its way forward, and leaves any other error alone.
func advise(err error, hint string) error {
	if fault.Is(err, Refused) {
		return fault.From(err).WithHint("%s", hint)
	}
	return err
}
