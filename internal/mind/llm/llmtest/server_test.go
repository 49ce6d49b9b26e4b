package llmtest

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/models"
)

const parameters = `{"type":"object","properties":{"x":{"type":"integer"}}}`

// checkRefusals has a mock answer the first request with a thought and a call. It must then take the valid
// request that the function returns, but none of the changes to it.
func checkRefusals(t *testing.T, kind models.Type, first string, second func(signature string) string, changes map[string][2]string) {
	t.Helper()
	d := newDialect(kind)
	r := httptest.NewRequest(http.MethodPost, "/?alt=sse", nil)
	r.SetPathValue("method", "m:streamGenerateContent")
	r.Header.Set("Anthropic-Version", "2023-06-01")
	req, reply, err := d.read(r, []byte(first))
	if err != nil {
		t.Fatal(err)
	}
	reply(Step{Reasoning: "hm", Calls: []llm.Call{{ID: "a", Name: "f"}}})
	signature := map[models.Type][]byte{models.Anthropic: sign(sign("m", req), "hm"), models.Gemini: sign(0, "hm")}[kind]
	valid := second(base64.StdEncoding.EncodeToString(signature))
	if _, _, err := d.read(r, []byte(valid)); err != nil {
		t.Fatal(err)
	}
	for name, change := range changes {
		if _, _, err := d.read(r, []byte(strings.ReplaceAll(valid, change[0], change[1]))); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	for name, change := range map[string][2]string{
		"list without items": {`"integer"`, `"array"`},
		"unknown type":       {`"integer"`, `"int"`},
		"undeclared field":   {`"properties"`, `"required":["y"],"properties"`},
		"choice at the top":  {`"properties"`, `"oneOf":[{}],"properties"`},
		"bad argument name":  {`"x"`, `"x y"`},
		"bad tool name":      {`"dig"`, `"mc dig"`},
		"unknown role":       {`"user"`, `"notice"`},
		"unknown parameter":  {`"tools"`, `"warmth":1,"tools"`},
	} {
		if _, _, err := d.read(r, []byte(strings.Replace(first, change[0], change[1], 1))); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestOpenAIMockIsStrict(t *testing.T) {
	const request = `{"model":"m","stream":true,"messages":[{"role":"user","content":"hi"}%s],
		"tools":[{"type":"function","function":{"name":"dig","parameters":` + parameters + `}}]}`
	checkRefusals(t, models.OpenAI, fmt.Sprintf(request, ""), func(string) string {
		return fmt.Sprintf(request, `,{"role":"assistant","reasoning_content":"hm","tool_calls":[{"id":"a","type":"function","function":{"name":"f","arguments":"{}"}}]},
			{"role":"tool","tool_call_id":"a","content":"ok"}`)
	}, map[string][2]string{
		"call without a result": {`"role":"tool","tool_call_id":"a"`, `"role":"user"`},
		"result without a call": {`"tool_call_id":"a"`, `"tool_call_id":"b"`},
		"dropped reasoning":     {`"reasoning_content":"hm",`, ``},
		"cut arguments":         {`"{}"`, `"{"`},
		"image in a result":     {`"ok"`, `[{"type":"image_url","image_url":{"url":"data:image/png;base64,AAAA"}}]`},
	})
}

func TestAnthropicMockIsStrict(t *testing.T) {
	const request = `{"model":"m","max_tokens":2000,"stream":true,"messages":[{"role":"user","content":[{"type":"text","text":"hi"}]}%s],
		"tools":[{"name":"dig","input_schema":` + parameters + `}]}`
	checkRefusals(t, models.Anthropic, fmt.Sprintf(request, ""), func(signature string) string {
		return fmt.Sprintf(request, `,{"role":"assistant","content":[{"type":"thinking","thinking":"hm","signature":"`+signature+`"},
			{"type":"tool_use","id":"a","name":"f","input":{}}]},
			{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":[{"type":"text","text":"ok"}]}]}`)
	}, map[string][2]string{
		"call without a result":  {`"type":"tool_result"`, `"type":"text","text":"so"`},
		"result without a call":  {`"tool_use_id":"a"`, `"tool_use_id":"b"`},
		"text before a result":   {`{"type":"tool_result"`, `{"type":"text","text":"so"},{"type":"tool_result"`},
		"dropped thinking":       {`"type":"thinking","thinking"`, `"type":"text","text"`},
		"changed thinking":       {`"hm"`, `"ha"`},
		"changed start":          {`"hi"`, `"ho"`},
		"id of another provider": {`"a"`, `"functions.f:0"`},
		"input that is missing":  {`,"input":{}`, ``},
		"blank text":             {`"ok"`, `" "`},
		"no limit":               {`"max_tokens":2000,`, ``},
		"budget over the limit":  {`"stream"`, `"thinking":{"type":"enabled","budget_tokens":2000},"stream"`},
	})
}

func TestGeminiMockIsStrict(t *testing.T) {
	const request = `{"contents":[{"role":"user","parts":[{"text":"hi"}]}%s],
		"tools":[{"functionDeclarations":[{"name":"dig","parametersJsonSchema":` + parameters + `}]}]}`
	second := func(signature string) string {
		return fmt.Sprintf(request, `,{"role":"model","parts":[{"functionCall":{"id":"a","name":"f"},"thoughtSignature":"`+signature+`"}]},
			{"role":"user","parts":[{"functionResponse":{"name":"f","id":"a","response":{"output":"ok"}}}]}`)
	}
	signed := base64.StdEncoding.EncodeToString(sign(0, "hm"))
	checkRefusals(t, models.Gemini, fmt.Sprintf(request, ""), second, map[string][2]string{
		"call without a result": {`{"functionResponse":{"name":"f","id":"a","response":{"output":"ok"}}}`, `{"text":"so"}`},
		"result without a call": {`"functionCall":{"id":"a","name":"f"}`, `"text":"so"`},
		"result of another":     {`"id":"a","response"`, `"id":"b","response"`},
		"text beside a result":  {`{"functionResponse"`, `{"text":"so"},{"functionResponse"`},
		"call that comes first": {`{"role":"user","parts":[{"text":"hi"}]},`, ``},
		"dropped signature":     {signed, ``},
		"changed signature":     {signed, `AAAA`},
		"empty part":            {`"hi"`, `""`},
		"level beside a budget": {`"tools"`, `"generationConfig":{"thinkingConfig":{"thinkingLevel":"LOW","thinkingBudget":9}},"tools"`},
	})
}
