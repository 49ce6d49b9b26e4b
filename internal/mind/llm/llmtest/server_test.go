package llmtest

import (
	"strings"
	"testing"
)

func TestMockRefusesWhatProvidersRefuse(t *testing.T) {
	const valid = `{"model":"m","stream":true,"messages":[{"role":"user","content":"hi"},
		{"role":"assistant","reasoning_content":"hm","tool_calls":[{"id":"a","type":"function","function":{"name":"f","arguments":"{}"}}]},
		{"role":"tool","tool_call_id":"a","content":"ok"}],
		"tools":[{"type":"function","function":{"name":"dig","parameters":{"type":"object","properties":{"x":{"type":"integer"}}}}}]}`
	reasoning := map[string]string{"a": "hm"}
	if _, _, err := readRequest([]byte(valid), reasoning); err != nil {
		t.Fatal(err)
	}
	for name, change := range map[string][2]string{
		"call without a result": {`"role":"tool","tool_call_id":"a"`, `"role":"user"`},
		"result without a call": {`"tool_call_id":"a"`, `"tool_call_id":"b"`},
		"dropped reasoning":     {`"reasoning_content":"hm",`, ``},
		"cut arguments":         {`"{}"`, `"{"`},
		"list without items":    {`"integer"`, `"array"`},
		"undeclared field":      {`"properties"`, `"required":["y"],"properties"`},
		"bad name":              {`"dig"`, `"mc dig"`},
		"unknown role":          {`"user"`, `"notice"`},
		"unknown parameter":     {`"stream"`, `"warmth":1,"stream"`},
		"image in a result":     {`"ok"`, `[{"type":"image_url","image_url":{"url":"data:image/png;base64,AAAA"}}]`},
	} {
		if _, _, err := readRequest([]byte(strings.Replace(valid, change[0], change[1], 1)), reasoning); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}
