package operator

import (
	"cmp"
	"slices"

	"github.com/golem/golem/internal/host/operator/chats"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/models"
)

var operatorMode = []tool.Mode{tool.Operator}

// Gate returns the tools as they are now for callers from outside, who count as the global chat. They bring
// their own model, which is taken to see pictures; the limits on the network are the default model's.
func (o *Operator) Gate() *tool.Gate {
	outsider := models.Model{NetworkTimeout: models.DefaultNetworkTimeout, NetworkMaxResponseBytes: models.DefaultNetworkMaxResponseBytes}
	catalog, err := o.catalog()
	if err != nil {
		catalog = &models.Catalog{} // call_model says why
	} else {
		outsider = *catalog.Default
	}
	outsider.Vision = true
	return o.gate(catalog, &outsider, nil)
}

// gate gathers the tools of one model. t is its turn, or nil for a caller from outside.
func (o *Operator) gate(catalog *models.Catalog, model *models.Model, t *turn) *tool.Gate {
	all := slices.Clone(o.game.Tools())
	if o.config.Tools != nil {
		all = append(all, o.config.Tools(model, o.settings)...)
	}
	if o.settings.MaxModelCallDepth != 0 && o.settings.MaxModelCallsPerRun != 0 {
		all = append(all, o.callModelTool(catalog, t))
	}
	gate := tool.NewGate(append(all, o.runWorkflowTool(t))...)
	gate.Log = o.config.Log
	gate.Checks = []tool.Check{o.policy.Check(o.approvals, o.game.Action)}
	gate.Observers = []func(tool.Record){o.audit.Observe, o.countCall}
	return gate
}

func (o *Operator) countCall(r tool.Record) {
	name, result := r.Call.Tool.Name, "ok"
	if failure := r.Outcome.Failure; failure != nil {
		if result = string(failure.Code); failure.Code == tool.UnknownTool {
			name = "unknown"
		}
	}
	o.counters.add(toolCalls, 1, name, result)
}

func senderOf(call *tool.Call) string {
	return cmp.Or(call.Caller.Sender, "["+string(call.Caller.Door)+"]")
}

// runOf returns the run that a call belongs to. One from outside starts a run of its own.
func (o *Operator) runOf(t *turn, call *tool.Call) (*run, error) {
	if t != nil {
		return t.run, nil
	}
	global, err := o.chats.Find(chats.Global)
	if err != nil {
		return nil, err
	}
	return o.newRun(chats.Global, senderOf(call), global.Overrides())
}
