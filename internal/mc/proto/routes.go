package proto

import (
	"math"
	"reflect"
	"sync"

	"github.com/golem/golem/internal/mc/data"
)

// kind says where a struct may travel, and under which of minecraft-data's names.
type kind struct {
	make       func() Packet
	where      places
	names      []string
	from, upTo int // protocols; upTo is excluded
}

// places is a set of directions and states.
type places uint8

const (
	toClient places = 1 << iota
	toServer
	inHandshake
	inStatus
	inLogin
	inConfiguration
	inPlay

	bothWays = toClient | toServer
)

func (p places) has(d Direction, s State) bool {
	return p&(toClient<<d) != 0 && p&(inHandshake<<s) != 0
}

func kindOf[T any, P interface {
	*T
	Packet
}](where places, names ...string) kind {
	return kind{make: func() Packet { return P(new(T)) }, where: where, names: names, upTo: math.MaxInt}
}

func (k kind) since(protocol int) kind  { k.from = protocol; return k }
func (k kind) before(protocol int) kind { k.upTo = protocol; return k }

// route is one packet of one version. It has no make if no struct stands for it.
type route struct {
	id   int32
	name string
	make func() Packet
}

type table struct {
	ids   []route
	types map[reflect.Type][]route
}

func (t *table) byID(id int32) route {
	if id < 0 || int(id) >= len(t.ids) {
		return route{}
	}
	return t.ids[id]
}

func (t *table) of(p Packet) []route { return t.types[reflect.TypeOf(p)] }

// routes are a version's tables, by direction and state.
type routes [2][len(stateNames)]table

var routesByProtocol sync.Map

func routesOf(game *data.Game) *routes {
	if known, ok := routesByProtocol.Load(game.Protocol); ok {
		return known.(*routes)
	}
	all := new(routes)
	for d := range all {
		for s := range all[d] {
			all[d][s] = newTable(game, Direction(d), State(s))
		}
	}
	routesByProtocol.Store(game.Protocol, all)
	return all
}

func newTable(game *data.Game, d Direction, s State) table {
	numbers := game.Packets(s.String(), d == Clientbound)
	t := table{types: map[reflect.Type][]route{}}
	for id, name := range numbers.Names() {
		t.ids = append(t.ids, route{id: int32(id), name: name})
	}
	for _, k := range kinds {
		if protocol := int(game.Protocol); !k.where.has(d, s) || protocol < k.from || protocol >= k.upTo {
			continue
		}
		structType := reflect.TypeOf(k.make())
		for _, name := range k.names {
			id, ok := numbers.ID(name)
			if !ok {
				continue
			}
			t.types[structType] = append(t.types[structType], route{id, name, k.make})
			if t.ids[id].make == nil {
				t.ids[id].make = k.make
			}
		}
	}
	return t
}

// Kinds returns an empty packet of each struct that the version has in a direction and state.
func Kinds(game *data.Game, d Direction, s State) []Packet {
	var all []Packet
	for _, k := range kinds {
		if p := k.make(); k.where.has(d, s) && len(routesOf(game)[d][s].of(p)) > 0 {
			all = append(all, p)
		}
	}
	return all
}
