package decide

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/budget"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/run/evidence"
)

// Tries is how often a model is asked for one decision.
const Tries = 3

// Caller is what the calls to one model share.
type Caller struct {
	Entry   *models.Model
	Account *budget.Run
	// Record gets each request before it is sent, and each reply or failure.
	Record func(evidence.Payload)
	// Pause follows a provider's failure, and doubles each time.
	Pause time.Duration
}

// exchange is one decision.
type exchange struct {
	role evidence.Role
	// request returns the next try's, with its size in tokens. It is given the last reply that was refused.
	request func(refused *evidence.Reply) (body any, tokens int)
	send    func(ctx context.Context, reply *evidence.Reply) error
	// accept takes the answer out of a reply's text.
	accept func(text string) error
}

// ask returns nil once an answer has been accepted, and else the failure of the last try.
func (c Caller) ask(ctx context.Context, x exchange) error {
	var refused *evidence.Reply
	for try, pause := 1, c.Pause; ; try++ {
		request, tokens := x.request(refused)
		body, err := json.Marshal(request)
		if err == nil {
			err = c.Account.Admit(c.Entry, tokens)
		}
		if err != nil {
			return err
		}
		c.Record(&evidence.Request{Role: x.role, Try: try, Body: body})
		reply := c.try(ctx, x)
		switch c.Record(reply); {
		case reply.Error == nil:
			return nil
		case try == Tries || ctx.Err() != nil:
			return fault.New(reply.Error.Code, "the %s failed %d times: %w", x.role, try, reply.Error).WithHint("%s", finalHint(reply.Error))
		case reply.Error.Code == BadReply:
			refused = reply
			continue
		}
		select {
		case <-time.After(pause):
			pause *= 2
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// finalHint is for a person, where that of a bad reply was for the model.
func finalHint(failure *fault.Error) string {
	if failure.Code == BadReply {
		return "the run's report shows what it saw and said"
	}
	return failure.Hint
}

func (c Caller) try(ctx context.Context, x exchange) *evidence.Reply {
	reply, began := &evidence.Reply{Role: x.role}, time.Now()
	err := x.send(ctx, reply)
	reply.MS, reply.Text, reply.Reasoning = time.Since(began).Milliseconds(), clip(reply.Text), clip(reply.Reasoning)
	if usage := reply.Usage; usage.USD > 0 {
		reply.USD = &usage.USD
	} else if price := c.Entry.Price; price != nil {
		reply.USD = new(price.Cost(usage.Input, usage.Output))
	}
	if err == nil {
		err = x.accept(reply.Text)
	}
	if err != nil {
		reply.Error = fault.From(err)
	}
	return reply
}

func clip(text string) string { return strings.ToValidUTF8(text[:min(len(text), maxReply)], "") }
