package operator

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/server/gateway"
	"github.com/golem/golem/internal/settings"
)

// openGateway is the door of the true /agent, if the home has one.
func (o *Operator) openGateway(ctx context.Context) (err error) {
	s := o.settings.Gateway
	if s.Listen == "" {
		return nil
	}
	config := gateway.Config{
		Listen: s.Listen, Backend: s.Backend, Dir: o.settings.Dir, Offline: !s.OnlineMode, SessionServer: s.SessionServer,
		Agent: o.agentFor, Log: o.config.Log,
	}
	if s.ForwardingSecret != nil {
		shared, err := s.ForwardingSecret.Resolve(ctx)
		if err != nil {
			return fmt.Errorf("%s: gateway.forwardingSecret: %w", settings.ServerFile, err)
		}
		o.Hide(shared)
		config.ForwardingSecret = shared
	}
	if o.gateway, err = gateway.Open(config); err != nil {
		return fmt.Errorf("the gateway cannot start: %w", err)
	}
	o.Gateway = o.gateway.Addr()
	o.background.Go(func() { o.gateway.Serve(o.life) })
	return nil
}

func (o *Operator) agentFor(id uuid.UUID, name string) gateway.Agent {
	who, err := o.Identify(id, name)
	if err != nil {
		o.config.Log.Warn("nobody has /agent", "error", fault.From(err).Line())
	}
	if err != nil || !o.Allows(who.Level) {
		return nil
	}
	return agentOf{o, who}
}

// agentOf is /agent for one speaker.
type agentOf struct {
	operator *Operator
	who      Speaker
}

func (a agentOf) Run(line string) { a.operator.Command(a.who, line) }

func (a agentOf) Complete(line string) []string { return a.operator.Complete(a.who, line) }
