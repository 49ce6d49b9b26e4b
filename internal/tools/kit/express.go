package kit

import (
	"context"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/memory"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/settings"
)

func (k Kit) expressTool() *tool.Tool {
	return newTool(k, tool.Spec{Name: "mc_kit_express", ReadOnly: true, Description: "Get the link that shows the user a file in .express/."}, k.express)
}

func (k Kit) express(_ context.Context, tree memory.Tree, args pathArgs) (tool.Result, error) {
	name := filepath.ToSlash(args.Path)
	if _, inside, found := strings.Cut(name, memory.ExpressDir+"/"); found {
		name = inside
	}
	file, _, err := tree.OpenShared(name)
	if fault.Is(err, fault.Denied) { // most often a picture that is still in .out/
		err = memory.NotShared(args.Path)
	}
	if err != nil {
		return tool.Result{}, err
	}
	file.Close()
	config, absolute := k.Settings(), tree.Path(memory.ExpressDir+"/"+name)
	if config.ExpressMode != settings.ExpressOnline {
		return tool.Result{Text: "File sharing is off. Tell the user the file's absolute path, so that they can open it.", Data: map[string]string{"file": absolute}}, nil
	}
	if config.ExpressBase == "" {
		return tool.Result{}, fault.New(fault.Failed, "sharing is online, but expressBase is empty").WithHint("tell the user to set it, and that the file is %s", absolute)
	}
	id, err := tree.Register()
	link := config.ExpressBase + (&url.URL{Path: memory.ExpressRoute + id.String() + "/" + name}).EscapedPath()
	return tool.Result{Text: "Give the user this link. A picture shows inline as ![](link).", Data: map[string]string{"url": link}}, err
}
