// Package decisions calls the decisions API of OpenRouter and TypeSafe, whose models write no text: given a
// state and some options, they name one.
package decisions

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/link"
	"github.com/golem/golem/internal/models"
)

// question names the only one that is asked.
const question = "action"

// Question asks for one of 2 to 255 options.
type Question struct {
	State        string `json:"state"`
	Instructions string `json:"instructions"`
	// Criteria describes each option, by its key.
	Criteria map[string]any `json:"criteria"`
}

// EstimateTokens guesses the question's size, without a tokenizer.
func (q Question) EstimateTokens() int {
	criteria, _ := json.Marshal(q.Criteria) // Choose reports what does not encode
	return llm.Request{System: q.State + q.Instructions + string(criteria)}.EstimateTokens()
}

// Answer is as the model gave it: its Choice need not be among the keys.
type Answer struct {
	Choice        string
	Probabilities map[string]float64
	Usage         llm.Usage
}

// Client is one model. It is safe for concurrent use.
type Client struct {
	entry *models.Model
	link  *link.Link
	url   string
}

// Open fetches the provider's secrets. The timeout bounds each silence.
func Open(ctx context.Context, entry *models.Model, timeout time.Duration) (*Client, error) {
	l, err := link.Open(ctx, entry, timeout, "Authorization", "Bearer ")
	if err != nil {
		return nil, fmt.Errorf("%s: provider %s: %w", models.FileName, entry.Provider.Alias, err)
	}
	// TypeSafe's own endpoint has another name, so a baseUrl may also be the whole address.
	url := strings.TrimRight(entry.Provider.BaseURL, "/")
	if !strings.HasSuffix(url, "/decisions") && !strings.HasSuffix(url, "/systemone") {
		url += "/decisions"
	}
	return &Client{entry: entry, link: l, url: url}, nil
}

// Choose asks the question once, apart from the retries that every provider has before a reply begins.
func (c *Client) Choose(ctx context.Context, q Question) (answer Answer, err error) {
	type object = map[string]any
	body, err := json.Marshal(object{
		"model": c.entry.Upstream, "state": q.State,
		"questions": object{question: object{"type": "choice", "instructions": q.Instructions, "criteria": q.Criteria}},
	})
	if err != nil {
		return Answer{}, err
	}
	err = c.link.Exchange(ctx, func(ctx context.Context) error {
		req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url, bytes.NewReader(body))
		if err != nil {
			return err
		}
		req.Header.Set("Content-Type", "application/json")
		res, err := c.link.Client().Do(req)
		if err != nil {
			return err
		}
		defer res.Body.Close()
		reply, err := io.ReadAll(res.Body)
		if err == nil {
			answer, err = parse(reply)
		}
		return err
	})
	if err != nil {
		return Answer{}, c.link.Explain(err)
	}
	return answer, nil
}

func parse(body []byte) (Answer, error) {
	var reply struct {
		Error any
		// Other answers may be of types that are not known here.
		Answers map[string]json.RawMessage
		Usage   struct {
			Input  int `json:"input_tokens"`
			Output int `json:"output_tokens"`
			Cost   float64
		}
	}
	var answer struct {
		Type, Choice  string
		Probabilities map[string]float64
	}
	switch err := json.Unmarshal(body, &reply); {
	case err != nil:
		return Answer{}, fmt.Errorf("%w: %w", link.ErrNotAPI, err)
	case reply.Error != nil:
		return Answer{}, link.ParseRefusal(0, body)
	case json.Unmarshal(reply.Answers[question], &answer) != nil || answer.Type != "choice":
		return Answer{}, fmt.Errorf("%w: it has no choice for %q", link.ErrNotAPI, question)
	}
	return Answer{answer.Choice, answer.Probabilities, llm.Usage{Input: reply.Usage.Input, Output: reply.Usage.Output, USD: reply.Usage.Cost}}, nil
}
