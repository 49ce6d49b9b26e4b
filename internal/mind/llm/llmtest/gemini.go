package llmtest

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
)

// unsigned stands in for the signature of a call that the model did not make.
const unsigned = "skip_thought_signature_validator"

// gemini is the API's streamGenerateContent. It is stricter than the real one in demanding a signature on the
// calls of earlier turns too.
type gemini struct {
	// thoughts has the reasoning behind each signature that was given.
	thoughts map[string]string
}

type generateRequest struct {
	SystemInstruction content
	Contents          []content
	Tools             []struct {
		FunctionDeclarations []struct {
			Name, Description    string
			ParametersJSONSchema json.RawMessage
		}
	}
	GenerationConfig struct {
		ThinkingConfig struct {
			IncludeThoughts bool
			ThinkingLevel   string
			ThinkingBudget  *int
		}
	}
}

type content struct {
	Role  string
	Parts []part
}

type part struct {
	Text             string
	Thought          bool
	ThoughtSignature string
	InlineData       *struct {
		MIMEType string
		Data     []byte
	}
	FunctionCall *struct {
		ID, Name string
		Args     object
	}
	FunctionResponse *struct {
		ID, Name string
		Response struct{ Output, Error string }
	}
}

func (*gemini) route() (base, path string) { return "/v1beta", "/models/{method}" }

func (*gemini) checkKey(h http.Header) (int, string) {
	if h.Get("X-Goog-Api-Key") != APIKey {
		return http.StatusBadRequest, "API key not valid. Please pass a valid API key."
	}
	return 0, ""
}

func (*gemini) failure(status int, message string) event {
	details := []object{}
	if strings.HasPrefix(message, "API key") {
		details = append(details, object{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": "API_KEY_INVALID"})
	}
	return event{data: object{"error": object{"code": status, "message": message, "details": details}}}
}

func (g *gemini) read(r *http.Request, body []byte) (req llm.Request, _ replier, err error) {
	var wire generateRequest
	model, streams := strings.CutSuffix(r.PathValue("method"), ":streamGenerateContent")
	err = decode(body, &wire)
	switch thinking, n := wire.GenerationConfig.ThinkingConfig, len(wire.Contents); {
	case err != nil:
		return req, nil, err
	case !streams || r.URL.Query().Get("alt") != "sse" || n == 0 || wire.Contents[n-1].Role != "user":
		return req, nil, errors.New("a request must be for a stream, and end with the user's turn")
	case thinking.ThinkingLevel != "" && (model == OlderModel || thinking.ThinkingBudget != nil):
		return req, nil, errors.New("thinking level is not supported for this model")
	}
	for _, p := range wire.SystemInstruction.Parts {
		req.System += p.Text
	}
	for _, t := range wire.Tools {
		for _, f := range t.FunctionDeclarations {
			if err := declare(&req, f.Name, f.Description, f.ParametersJSONSchema); err != nil {
				return req, nil, err
			}
		}
	}
	var open []part
	for i, turn := range wire.Contents {
		if len(open) > 0 {
			open, err = nil, readResponses(&req, open, turn)
		} else {
			open, err = g.readTurn(&req, model, turn)
		}
		if err != nil {
			return req, nil, fmt.Errorf("contents[%d]: %w", i, err)
		}
	}
	return req, func(step Step) []event { return g.reply(step, model) }, nil
}

// readTurn returns the parts that are calls.
func (g *gemini) readTurn(req *llm.Request, model string, turn content) (calls []part, err error) {
	m := llm.Message{Role: map[string]llm.Role{"user": llm.User, "model": llm.Assistant}[turn.Role]}
	if m.Role == "" || len(turn.Parts) == 0 {
		return nil, errors.New("a turn needs parts, and the role user or model")
	}
	for _, p := range turn.Parts {
		thought, signed := g.thoughts[model+p.ThoughtSignature]
		if m.Reasoning += thought; !signed && p.ThoughtSignature != "" && urlSafe.Replace(p.ThoughtSignature) != unsigned {
			return nil, errors.New("corrupted thought signature")
		}
		switch call := p.FunctionCall; {
		case call != nil && m.Role == llm.Assistant:
			if n := len(req.Messages); n == 0 || req.Messages[n-1].Role == llm.Assistant {
				return nil, errors.New("a function call turn must come right after a user turn or a function response turn")
			}
			if call.Name == "" || len(calls) == 0 && p.ThoughtSignature == "" {
				return nil, errors.New("function call is missing a name or a thought_signature")
			}
			arguments, _ := json.Marshal(call.Args)
			m.Calls = append(m.Calls, llm.Call{ID: fmt.Sprint(len(req.Messages), "_", len(calls)), Name: call.Name, Arguments: string(arguments)})
			calls = append(calls, p)
		case p.InlineData != nil && slices.Contains(imageTypes, p.InlineData.MIMEType):
			m.Images = append(m.Images, tool.Image{MIME: p.InlineData.MIMEType, Data: p.InlineData.Data})
		case p.Text == "":
			return nil, errors.New("a part is empty, or not allowed here")
		case !p.Thought:
			m.Text += p.Text
		}
	}
	req.Messages = append(req.Messages, m)
	return calls, nil
}

// urlSafe is needed since the API takes both of base64's alphabets.
var urlSafe = strings.NewReplacer("/", "_", "+", "-")

func readResponses(req *llm.Request, calls []part, turn content) error {
	if turn.Role != "user" || len(turn.Parts) != len(calls) {
		return errors.New("the number of function response parts must equal the number of function call parts")
	}
	asked := req.Messages[len(req.Messages)-1].Calls
	for i, p := range turn.Parts {
		call, r := calls[i].FunctionCall, p.FunctionResponse
		if r == nil || r.Name != call.Name || r.ID != call.ID {
			return fmt.Errorf("parts[%d] is not the response to %s", i, call.Name)
		}
		req.Messages = append(req.Messages, llm.Message{Role: llm.Tool, CallID: asked[i].ID, Text: r.Response.Output + r.Response.Error, Failed: r.Response.Error != ""})
	}
	return nil
}

func (g *gemini) reply(step Step, model string) (events []event) {
	send := func(p object) object {
		candidate := object{"content": object{"role": "model", "parts": []object{p}}}
		events = append(events, event{data: object{"candidates": []object{candidate}}})
		return candidate
	}
	for piece := range pieces(step.Reasoning) {
		send(object{"text": piece, "thought": true})
	}
	for piece := range pieces(step.Text) {
		send(object{"text": piece})
	}
	// The first call is signed or, without one, an empty part at the end.
	signature := base64.StdEncoding.EncodeToString(sign(len(g.thoughts), step.Reasoning))
	g.thoughts[model+signature] = step.Reasoning
	finish := map[llm.Stop]string{llm.Finished: "STOP", llm.Length: "MAX_TOKENS", llm.Filtered: "SAFETY"}[step.Stop]
	for _, call := range step.Calls {
		function := object{"name": call.Name}
		if model != OlderModel {
			function["id"] = call.ID
		}
		if call.Arguments != "" {
			function["args"] = json.RawMessage(call.Arguments)
		}
		if call.Arguments != "" && !json.Valid([]byte(call.Arguments)) {
			finish = "MALFORMED_FUNCTION_CALL"
			break
		}
		send(object{"functionCall": function, "thoughtSignature": signature})
		signature = ""
	}
	if step.unfinished() {
		return events
	}
	u := step.Usage
	send(object{"text": "", "thoughtSignature": signature})["finishReason"] = finish
	events[len(events)-1].data.(object)["usageMetadata"] = object{
		"promptTokenCount": u.Input, "cachedContentTokenCount": u.Cached, "candidatesTokenCount": u.Output - u.Reasoning, "thoughtsTokenCount": u.Reasoning,
	}
	return events
}
