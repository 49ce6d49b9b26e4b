package models

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
)

// Entry is a model with its provider, as a form shows and takes it.
type Entry struct {
	Key         string `json:"key"`
	Upstream    string `json:"upstreamModel"`
	Provider    string `json:"provider"`
	Type        Type   `json:"type"`
	BaseURL     string `json:"baseUrl"`
	Description string `json:"description,omitempty"`
	Vision      bool   `json:"vision"`
	Price       *Price `json:"price,omitempty"`
	// ReasoningLevel, if empty, stays as it is.
	ReasoningLevel string `json:"reasoningLevel,omitempty"`
	// APIKey only ever comes in. Empty keeps the provider's.
	APIKey string `json:"apiKey,omitempty"`
}

// Entries lists the models, without their secrets.
func (c *Catalog) Entries() []Entry {
	entries := make([]Entry, len(c.Models))
	for i, m := range c.Models {
		entries[i] = Entry{
			Key: m.Key, Upstream: m.Upstream, Provider: m.Provider.Alias, Type: m.Provider.Type, BaseURL: m.Provider.BaseURL,
			Description: m.Description, Vision: m.Vision, Price: m.Price,
		}
	}
	return entries
}

// Put adds a model to the home's file, or changes the one with its key, and so too its provider. The fields
// that an entry does not have stay as they are.
func Put(home string, e Entry) error {
	alias, _, _ := strings.Cut(e.Key, ".")
	provider := configfile.Patch{"alias": alias, "type": e.Type, "baseUrl": e.BaseURL, "apiKey": e.APIKey}
	model := configfile.Patch{"key": e.Key, "upstreamModel": e.Upstream, "enableVision": e.Vision, "price": nil}
	if e.Price != nil {
		model["price"] = e.Price
	}
	if e.Description != "" {
		model["description"] = e.Description
	}
	if e.ReasoningLevel != "" {
		model["reasoningLevel"] = e.ReasoningLevel
	}
	return amend(home, func(root configfile.Node) (configfile.Patch, error) {
		providers := root.Field("providers").Items()
		if i := indexOf(providers, "alias", alias); i >= 0 && e.APIKey == "" {
			if old := providers[i]; old.Field("apiKey").Text("") != "" && old.Field("baseUrl").Text("") != e.BaseURL {
				return nil, fault.New(fault.BadArgument, "the key of %s was given for another address", alias).
					WithHint("enter the key again, or give this provider another name")
			}
			delete(provider, "apiKey")
		}
		withProvider, err := upsert(providers, "alias", provider)
		withModel, failed := upsert(root.Field("models").Items(), "key", model)
		return configfile.Patch{
			"providers": withProvider, "models": withModel, "defaultModelKey": root.Field("defaultModelKey").Text(e.Key),
		}, cmp.Or(err, failed)
	})
}

// SetDefault chooses the model that answers when no other is asked for.
func SetDefault(home, key string) error {
	return amend(home, func(configfile.Node) (configfile.Patch, error) { return configfile.Patch{"defaultModelKey": key}, nil })
}

// Remove takes a model out of the home's file. If it was the default, the first that is left becomes that.
func Remove(home, key string) error {
	return amend(home, func(root configfile.Node) (configfile.Patch, error) {
		all := root.Field("models").Items()
		i := indexOf(all, "key", key)
		if i < 0 {
			return nil, fault.New(fault.NotFound, "there is no model %.100q", key)
		} else if len(all) == 1 {
			return nil, fault.New(fault.BadArgument, "%s is the only model", key).WithHint("add another first")
		}
		left := slices.Delete(all, i, i+1)
		list, err := asWritten(left)
		patch := configfile.Patch{"models": list}
		if strings.EqualFold(root.Field("defaultModelKey").Text(""), key) {
			patch["defaultModelKey"] = left[0].Field("key").Text("")
		}
		if strings.EqualFold(root.Field("compactModelKey").Text(""), key) {
			patch["compactModelKey"] = nil
		}
		return patch, err
	})
}

// amend stores a change if the file is valid with it. The starter counts as empty.
func amend(home string, change func(root configfile.Node) (configfile.Patch, error)) error {
	return configfile.Update(filepath.Join(home, FileName), func(file *configfile.File) (configfile.Patch, error) {
		if file.Is(Starter) {
			file, _ = configfile.Parse(FileName, []byte("{}")) // which is valid
		}
		return change(file.Root())
	}, func(file *configfile.File) error {
		if _, err := Read(file, home); err != nil {
			return fault.New(fault.BadArgument, "%w", err).WithHint("%s", fault.From(err).Hint)
		}
		return nil
	})
}

func indexOf(items []configfile.Node, field, value string) int {
	return slices.IndexFunc(items, func(item configfile.Node) bool { return strings.EqualFold(item.Field(field).Text(""), value) })
}

func asWritten(items []configfile.Node) (list []json.RawMessage, err error) {
	list = make([]json.RawMessage, len(items))
	for i, item := range items {
		err = cmp.Or(err, item.Decode(&list[i]))
	}
	return list, err
}

// upsert patches the item that agrees with the patch in the given field, or else a new one.
func upsert(items []configfile.Node, field string, patch configfile.Patch) ([]json.RawMessage, error) {
	list, err := asWritten(items)
	if err != nil {
		return nil, err
	}
	i := indexOf(items, field, patch[field].(string))
	if i < 0 {
		i, list = len(list), append(list, json.RawMessage("{}"))
	}
	item, err := configfile.Parse(FileName, list[i])
	if err == nil {
		item, err = item.Patched(patch)
	}
	if err != nil {
		return nil, err
	}
	return list, item.Root().Decode(&list[i])
}
