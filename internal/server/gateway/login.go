package gateway

import (
	"fmt"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/proto"
)

// clientLoggingIn lets through only answers, so that a client cannot give the server a second name.
func (v *visit) clientLoggingIn(name string, f proto.Frame) error {
	switch {
	case name == "login_plugin_response", name == "cookie_response":
		return v.pass(proto.Serverbound)
	case name == "login_acknowledged" && v.id != uuid.Nil:
		return v.follow(proto.Serverbound, f)
	}
	return fmt.Errorf("the client sent packet %#02x during its login", f.ID)
}

// serverLoggingIn passes on all but the request for forwarding. A mod loader's handshake is among the rest.
func (v *visit) serverLoggingIn(name string, f proto.Frame) error {
	if name == "disconnect" {
		return v.pass(proto.Clientbound)
	}
	packet, err := v.codec.Decode(proto.Clientbound, f)
	if err != nil {
		return misconfigured(err)
	}
	switch p := packet.(type) {
	case *proto.EncryptionRequest:
		return misconfigured(errChecksAccounts)
	case *proto.LoginPluginRequest:
		if p.Channel == proto.ForwardingChannel {
			return v.forward(p)
		}
	case *proto.SetCompression:
		err := v.pass(proto.Clientbound)
		v.client.SetCompression(p.Threshold)
		v.server.SetCompression(p.Threshold)
		return err
	case *proto.LoginSuccess:
		if err := v.checkWelcome(p); err != nil {
			v.codec.SetState(proto.Login) // where the client still is
			return misconfigured(err)
		}
		v.id = p.UUID
		v.leaveLobby()
		v.config.Log.Info("a player joins through the gateway", "player", p.Name, "address", v.player.Address)
	}
	return v.pass(proto.Clientbound)
}

func (v *visit) forward(request *proto.LoginPluginRequest) error {
	if !v.config.forwards() {
		return misconfigured(fault.New(fault.BadArgument, "the game server asks for Velocity's forwarding").WithHint("put its secret in gateway.forwardingSecret"))
	}
	response, err := v.player.Answer(v.codec.Game(), request, v.config.ForwardingSecret.Reveal())
	if err != nil {
		return misconfigured(err)
	}
	v.forwarded = true
	return v.send(proto.Serverbound, response)
}

func (v *visit) checkWelcome(p *proto.LoginSuccess) error {
	if v.config.forwards() && !v.forwarded {
		return fault.New(Unsafe, "the game server let %s in without asking for forwarding, so anyone who reaches it can join as an op", v.player.Name).
			WithHint("turn on Velocity's modern forwarding there, or leave gateway.forwardingSecret out and set server-ip=127.0.0.1")
	}
	if p.UUID != v.player.UUID || p.Name != v.player.Name {
		return fault.New(Unsafe, "the game server takes %s (%s) for %q (%s)", v.player.Name, v.player.UUID, p.Name, p.UUID).
			WithHint("turn off whatever changes names or UUIDs there")
	}
	return nil
}
