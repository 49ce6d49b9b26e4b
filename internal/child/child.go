// Package child holds what differs between systems in running another program beside Golem.
//
// A terminal sends Ctrl-C to every process that it runs. A game server or an encoder that heard it would end
// while Golem still needs it, so such a program gets a process group of its own, and Golem ends it in turn.
package child
