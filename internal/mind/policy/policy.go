// Package policy decides what the operator's tools may do in each chat, by permissions.json.
//
// It knows nothing of the game. Whoever owns the tools describes a call as an [Action]: the nodes that
// it needs. A [Store] holds the file and gives the check for a gate, and [Approvals] holds the calls
// that wait for a person.
package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Global is the chat whose policy serves every chat without one, and callers that have no chat.
const Global = "global"

// Action is a call as the policy sees it.
type Action struct {
	// Summary is what a person who is asked to approve it reads. It leaves out nothing that matters.
	Summary string
	Needs   []Need
}

// Need is one thing that a call does.
type Need struct {
	// Subject says what, such as the text of a command that is nested in another.
	Subject string
	// Nodes are its names, of which there is at least one. A rule for any of them applies.
	Nodes []Node
	// Grant, if set, is a further node whose allow is enough.
	Grant Node
	// Vague means that the rest of the node is unknown, so a deny or a confirm anywhere below it applies.
	Vague bool
	// Implied means that it needs no allow of its own. A deny or a confirm still applies.
	Implied bool
}

// Verdict is what becomes of a call.
type Verdict string

// The verdicts, each named after the list that gives it.
const (
	Allow   Verdict = "allow"
	Confirm Verdict = "confirm"
	Deny    Verdict = "deny"
)

// defaultRule is the [Finding.Rule] where no list applies.
const defaultRule = "defaultPolicy"

// Finding is the verdict on one need, with the rule that gave it.
type Finding struct {
	Verdict Verdict `json:"verdict"`
	Subject string  `json:"subject"`
	Node    Node    `json:"node"`
	// Rule is as the file has it, or "defaultPolicy".
	Rule string `json:"rule"`
	// Place is the rule's file, line and field.
	Place string `json:"place"`
	// Vague is set where the rule lies below a node whose rest is unknown.
	Vague bool `json:"vague,omitempty"`
}

// ByDefault reports whether no rule gave the verdict.
func (f Finding) ByDefault() bool { return f.Rule == defaultRule }

// Reason says in a clause why the verdict was given.
func (f Finding) Reason() string {
	switch {
	case f.ByDefault():
		return fmt.Sprintf("no rule allows or denies %s, and defaultPolicy is %s", f.Node, f.Verdict)
	case f.Vague:
		return fmt.Sprintf("it cannot be read beyond %s, and the %s rule %s lies below that", f.Node, f.Verdict, f.Rule)
	}
	return fmt.Sprintf("the %s rule %s covers %s", f.Verdict, f.Rule, f.Node)
}

// Decision is the verdict on a whole call: the first of its strictest findings.
type Decision struct {
	Finding
	// Policy is the entry of the file that was used: the chat's own, or global.
	Policy   string    `json:"policy"`
	Findings []Finding `json:"findings"`
}

// chatPolicy is one entry of the file. The zero value denies everything.
type chatPolicy struct {
	allowByDefault       bool
	defaultPlace         string
	allow, deny, confirm []rule
}

// Decide judges an action by the policy that is in force. It asks nobody.
func (s *Store) Decide(chat string, action Action) Decision {
	name, policy := s.policyOf(chat)
	decision := Decision{Finding: Finding{Verdict: Deny}, Policy: name}
	for _, need := range action.Needs {
		if finding, found := policy.judge(need); found {
			decision.Findings = append(decision.Findings, finding)
		}
	}
	if len(decision.Findings) > 0 {
		decision.Finding = slices.MaxFunc(decision.Findings, func(a, b Finding) int { return cmp.Compare(a.weight(), b.weight()) })
	}
	return decision
}

// AllowsBelow reports whether an allow of the chat's policy applies to a node, or to anything below it.
func (s *Store) AllowsBelow(chat string, node Node) bool {
	_, policy := s.policyOf(chat)
	return slices.ContainsFunc(policy.allow, func(r rule) bool { return r.reachesBelow(node) })
}

func (s *Store) policyOf(chat string) (name string, policy chatPolicy) {
	chats := s.current.Load().chats
	if own, found := chats[strings.ToLower(chat)]; found {
		return strings.ToLower(chat), own
	}
	return Global, chats[Global]
}

// weight orders findings by strictness, and puts a rule before a default of the same verdict.
func (f Finding) weight() int {
	weight := 2 * slices.Index([]Verdict{Allow, Confirm, Deny}, f.Verdict)
	if !f.ByDefault() {
		weight++
	}
	return weight
}

// judge finds nothing only for an implied need that no rule restricts.
func (p chatPolicy) judge(need Need) (Finding, bool) {
	if denied, found := search(Deny, p.deny, need); found {
		return denied, true
	}
	allowed, found := search(Allow, p.allow, need)
	if !found && need.Grant != nil {
		allowed, found = search(Allow, p.allow, Need{Subject: need.Subject, Nodes: []Node{need.Grant}})
	}
	if !found {
		allowed = Finding{Verdict: Allow, Subject: need.Subject, Node: need.Nodes[0], Rule: defaultRule, Place: p.defaultPlace}
		if !p.allowByDefault && !need.Implied {
			allowed.Verdict = Deny
			return allowed, true
		}
	}
	if held, found := search(Confirm, p.confirm, need); found {
		return held, true
	}
	return allowed, !need.Implied
}

func search(verdict Verdict, rules []rule, need Need) (Finding, bool) {
	for _, r := range rules {
		for _, node := range need.Nodes {
			if exact := r.matches(node); exact || need.Vague && verdict != Allow && r.reachesBelow(node) {
				return Finding{Verdict: verdict, Subject: need.Subject, Node: node, Rule: r.written, Place: r.place, Vague: !exact}, true
			}
		}
	}
	return Finding{}, false
}
