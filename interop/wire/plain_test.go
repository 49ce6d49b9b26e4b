//go:build interop

package wire_test

import (
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

type object = map[string]any

// plain turns a packet or a part of one into what JSON decodes to, as values.mjs does at the other
// end: bytes are hex, longs are decimal text, and a text component is what a player would read.
func plain(game *data.Game, value any) any {
	switch v := value.(type) {
	case nil:
		return nil
	case uuid.UUID:
		return v.String()
	case text.Component:
		return v.Plain(func(key string) string { format, _ := game.Translate(key); return format })
	case data.Entity:
		return v.Name
	case nbt.Compound:
		return plainNBT(game, v)
	case item.Stack:
		return plainStack(game, v)
	case *proto.Chat:
		// 1.19 sends the server's own lines, and the echo of a whisper, as the versions before it do.
		if !game.Features.SignedChat || game.Name == "1.19" && (v.Kind < proto.ChatPlayer || v.Type == proto.TypeWhisperEcho) {
			return object{"Line": plain(game, v.Line()), "AboveHotbar": v.Kind == proto.ChatActionBar, "Sender": v.Sender.String()}
		}
	}
	return plainByKind(game, reflect.ValueOf(value))
}

func plainByKind(game *data.Game, v reflect.Value) any {
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return nil
		}
		return plain(game, v.Elem().Interface())
	case reflect.Struct:
		fields := object{}
		for _, field := range reflect.VisibleFields(v.Type()) {
			if field.IsExported() && !field.Anonymous {
				fields[field.Name] = plain(game, v.FieldByIndex(field.Index).Interface())
			}
		}
		return fields
	case reflect.Slice, reflect.Array:
		if v.Type().Elem().Kind() == reflect.Uint8 {
			bytes := make([]byte, v.Len())
			reflect.Copy(reflect.ValueOf(bytes), v)
			return hex.EncodeToString(bytes)
		}
		list := make([]any, v.Len())
		for i := range list {
			list[i] = plain(game, v.Index(i).Interface())
		}
		return list
	case reflect.Int64, reflect.Uint64:
		return fmt.Sprint(v.Convert(reflect.TypeFor[int64]()))
	case reflect.String:
		return v.String()
	case reflect.Bool:
		return v.Bool()
	}
	return v.Convert(reflect.TypeFor[float64]()).Float()
}

func plainNBT(game *data.Game, value nbt.Value) any {
	switch v := value.(type) {
	case nbt.Compound:
		fields := object{}
		for key, field := range v {
			fields[key] = plainNBT(game, field)
		}
		return fields
	case nbt.List:
		list := make([]any, len(v))
		for i, element := range v {
			list[i] = plainNBT(game, element)
		}
		return list
	case nbt.String:
		return string(v)
	}
	name := reflect.TypeOf(value).Name()
	return object{strings.ToLower(name[:1]) + name[1:]: plain(game, value)}
}

func plainStack(game *data.Game, s item.Stack) any {
	if s.Empty() {
		return nil
	}
	name, _ := s.CustomName()
	return object{
		"Name": s.Name(), "Count": float64(s.Count), "Damage": float64(s.Damage()),
		"Enchantments": plain(game, s.Enchantments()), "CustomName": plain(game, name),
	}
}

// stage says which of our packets is compared with the peer's reading of the bytes.
type stage bool

const (
	// asSent may hold more than the version carries.
	asSent stage = false
	// asReceived holds nothing that the peer did not find.
	asReceived stage = true
)

// The coarsest number on the wire is a packed velocity, with steps of 2/32766 of its scale.
const tolerance = 1e-4

// differences lists where our value is not the peer's.
func (s stage) differences(path string, ours, theirs any) (found []string) {
	switch want := theirs.(type) {
	case nil:
		if s == asSent || blank(ours) {
			return nil
		}
	case object:
		if value, derived := want["$received"]; derived {
			if s == asSent {
				return nil
			}
			return s.differences(path, ours, value)
		}
		got, _ := ours.(object)
		all := maps.Clone(want)
		maps.Copy(all, got)
		for _, key := range slices.Sorted(maps.Keys(all)) {
			found = append(found, s.differences(path+"."+key, got[key], want[key])...)
		}
		return found
	case []any:
		if got, _ := ours.([]any); len(got) == len(want) {
			for i := range want {
				found = append(found, s.differences(fmt.Sprintf("%s[%d]", path, i), got[i], want[i])...)
			}
			return found
		}
	case float64:
		if got, ok := ours.(float64); ok && math.Abs(got-want) < tolerance {
			return nil
		}
	default:
		if want == "*" || want == ours {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s is %.200s here and %.200s there", path, fmt.Sprint(ours), fmt.Sprint(theirs))}
}

func blank(value any) bool {
	switch v := value.(type) {
	case object:
		return !slices.ContainsFunc(slices.Collect(maps.Values(v)), func(field any) bool { return !blank(field) })
	case []any:
		return len(v) == 0
	case string:
		return strings.Trim(v, "0-") == "" // also a long, a UUID or an array of bytes
	}
	return value == nil || reflect.ValueOf(value).IsZero()
}
