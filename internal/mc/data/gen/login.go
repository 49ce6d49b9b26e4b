package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"log"
	"maps"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/data"
)

type rawRegistry struct {
	name    string
	entries []rawRegistryEntry
}

type rawRegistryEntry struct {
	Key   string
	Value rawNBT
	id    int32
}

// rawNBT is a tag as prismarine-nbt writes it in JSON.
type rawNBT struct {
	Type  string
	Value json.RawMessage
}

func decode[T any](raw json.RawMessage) (value T) {
	check(json.Unmarshal(raw, &value))
	return value
}

// readLogin returns the registries that a version's server sends, ordered by name.
func (s *source) readLogin(version string) (all []rawRegistry) {
	var packet struct{ DimensionCodec json.RawMessage }
	s.set.read(version, "loginPacket", &packet)
	if codec := decode[rawNBT](packet.DimensionCodec); codec.Type == "compound" {
		return splitCodec(codec)
	}
	registries := decode[map[string]struct{ Entries []rawRegistryEntry }](packet.DimensionCodec)
	for _, name := range slices.Sorted(maps.Keys(registries)) {
		entries := registries[name].Entries
		for i := range entries {
			entries[i].id = int32(i)
		}
		all = append(all, rawRegistry{bare(name), entries})
	}
	return all
}

// splitCodec takes apart the single compound in which registries were sent before 1.20.5.
func splitCodec(codec rawNBT) (all []rawRegistry) {
	registries := decode[map[string]rawNBT](codec.Value)
	for _, name := range slices.Sorted(maps.Keys(registries)) {
		registry := rawRegistry{name: bare(name)}
		list := decode[rawNBT](decode[map[string]rawNBT](registries[name].Value)["value"].Value)
		for _, entry := range decode[[]map[string]rawNBT](list.Value) {
			registry.entries = append(registry.entries,
				rawRegistryEntry{decode[string](entry["name"].Value), entry["element"], decode[int32](entry["id"].Value)})
		}
		all = append(all, registry)
	}
	return all
}

func (s *source) loginTable() (table []data.LoginRegistry) {
	for _, raw := range s.login {
		registry := data.LoginRegistry{Name: raw.name}
		for _, entry := range raw.entries {
			encoded := bytes.NewBuffer([]byte{entry.Value.typeID()})
			entry.Value.encode(encoded)
			registry.Entries = append(registry.Entries, data.LoginEntry{Name: bare(entry.Key), ID: entry.id, NBT: encoded.Bytes()})
		}
		table = append(table, registry)
	}
	return table
}

var nbtTypes = []string{"end", "byte", "short", "int", "long", "float", "double", "byteArray", "string", "list", "compound", "intArray"}

func (n rawNBT) typeID() byte { return byte(slices.Index(nbtTypes, n.Type)) }

// encode writes the tag's payload.
func (n rawNBT) encode(out *bytes.Buffer) {
	put := func(value any) { check(binary.Write(out, binary.BigEndian, value)) }
	putString := func(text string) {
		put(uint16(len(text)))
		out.WriteString(text)
	}
	switch n.Type {
	case "byte":
		put(decode[int8](n.Value))
	case "short":
		put(decode[int16](n.Value))
	case "int":
		put(decode[int32](n.Value))
	case "long":
		put(decode[[2]int32](n.Value))
	case "float":
		put(decode[float32](n.Value))
	case "double":
		put(decode[float64](n.Value))
	case "string":
		putString(decode[string](n.Value))
	case "intArray":
		values := decode[[]int32](n.Value)
		put(int32(len(values)))
		put(values)
	case "list":
		list := decode[rawNBT](n.Value)
		elements := decode[[]json.RawMessage](list.Value)
		put(list.typeID())
		put(int32(len(elements)))
		for _, element := range elements {
			rawNBT{list.Type, element}.encode(out)
		}
	case "compound":
		fields := decode[map[string]rawNBT](n.Value)
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			put(fields[name].typeID())
			putString(name)
			fields[name].encode(out)
		}
		put(byte(0))
	default:
		log.Fatalf("cannot encode NBT of type %q", n.Type)
	}
}

// loginRegistry returns the named registry, which it adds if there is none.
func (s *source) loginRegistry(name string) *rawRegistry {
	i, found := slices.BinarySearchFunc(s.login, name, func(r rawRegistry, name string) int { return strings.Compare(r.name, name) })
	if !found {
		s.login = slices.Insert(s.login, i, rawRegistry{name: name})
	}
	return &s.login[i]
}

// putLogin adds or replaces an entry. Entries are numbered in the order of their names.
func (s *source) putLogin(name string, entry rawRegistryEntry) {
	registry := s.loginRegistry(name)
	registry.entries = append(slices.DeleteFunc(registry.entries, func(e rawRegistryEntry) bool { return e.Key == entry.Key }), entry)
	slices.SortFunc(registry.entries, func(a, b rawRegistryEntry) int { return strings.Compare(a.Key, b.Key) })
	for i := range registry.entries {
		registry.entries[i].id = int32(i)
	}
}
