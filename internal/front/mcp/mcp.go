// Package mcp offers a gate's tools to clients of the Model Context Protocol. It only translates: what
// is listed, allowed and answered is the gate's decision.
package mcp

import (
	"context"
	"errors"
	"io"
	"math"
	"net/http"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/golem/golem/internal/mind/tool"
)

const (
	// idleClient is when a client over HTTP is forgotten. Its bots stay.
	idleClient = 24 * time.Hour
	maxBody    = 8 << 20
)

// Config describes a server.
type Config struct {
	Gate *tool.Gate
	// Caller is on whose authority clients call. Its door is always [tool.MCP].
	Caller tool.Caller
	// Version is that of Golem.
	Version string
	// Instructions tell a client's model how to use the tools. The rule on untrusted text is added.
	Instructions string
}

// Serve talks to one client over a pair of streams, usually standard input and output, until the client
// leaves or the context ends. Neither is an error. Nothing else may write to out.
func Serve(ctx context.Context, config Config, in io.Reader, out io.Writer) error {
	err := serverUntil(ctx, config).Run(ctx, &sdk.IOTransport{Reader: io.NopCloser(in), Writer: keepOpen{out}})
	if ctx.Err() != nil || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// Handler talks to any number of clients over streamable HTTP, until the context ends. It asks for the
// configuration as each client arrives. It checks neither tokens nor origins: that is for whoever mounts it.
func Handler(ctx context.Context, config func() Config) http.Handler {
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return serverUntil(ctx, config()) },
		&sdk.StreamableHTTPOptions{SessionTimeout: idleClient, MaxRequestBodyBytes: maxBody, DisableLocalhostProtection: true})
}

// serverUntil cancels running calls when the context ends, since the SDK would wait for them.
func serverUntil(ctx context.Context, config Config) *sdk.Server {
	server := NewServer(config)
	server.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(request context.Context, method string, req sdk.Request) (sdk.Result, error) {
			request, cancel := context.WithCancel(request)
			defer cancel()
			defer context.AfterFunc(ctx, cancel)()
			return next(request, method, req)
		}
	})
	return server
}

type keepOpen struct{ io.Writer }

func (keepOpen) Close() error { return nil }

// NewServer returns a server for any of the SDK's transports, and any number of clients.
func NewServer(config Config) *sdk.Server {
	config.Caller.Door = tool.MCP
	server := sdk.NewServer(&sdk.Implementation{Name: "golem", Title: "Golem", Version: config.Version}, &sdk.ServerOptions{
		Instructions: strings.TrimSpace(config.Instructions + "\n\n" + tool.UntrustedRule),
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
	})
	listed := map[string]bool{}
	for _, t := range config.Gate.List(config.Caller) {
		listed[t.Name] = true
		server.AddTool(&sdk.Tool{
			Name:        t.Name,
			Description: t.Description,
			InputSchema: t.Schema,
			Annotations: &sdk.ToolAnnotations{ReadOnlyHint: t.ReadOnly, DestructiveHint: &t.Destructive},
		}, config.call)
	}
	// A call to a tool that is not listed goes to the gate too, to be audited and answered with the
	// nearest names, in a result that the model gets to read.
	server.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
			if call, ok := req.(*sdk.CallToolRequest); ok && call.Params != nil && !listed[call.Params.Name] {
				return config.call(ctx, call)
			}
			return next(ctx, method, req)
		}
	})
	return server
}

func (c Config) call(ctx context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	c.Caller.Client = req.Session.ID()
	outcome := c.Gate.Call(ctx, tool.Request{
		Caller:    c.Caller,
		Name:      req.Params.Name,
		Arguments: req.Params.Arguments,
		Progress:  progressTo(ctx, req),
	})
	// Most clients show the model only the content, so the data is there as well.
	result := &sdk.CallToolResult{
		Content:           []sdk.Content{&sdk.TextContent{Text: outcome.ForModel()}},
		StructuredContent: outcome.Data,
		IsError:           outcome.Failure != nil,
	}
	for _, image := range outcome.Images {
		result.Content = append(result.Content, &sdk.ImageContent{MIMEType: image.MIME, Data: image.Data})
	}
	return result, nil
}

// progressTo returns nil if the client did not ask for progress.
func progressTo(ctx context.Context, req *sdk.CallToolRequest) func(tool.Progress) {
	token := req.Params.GetProgressToken()
	if token == nil {
		return nil
	}
	last := math.Inf(-1)
	return func(p tool.Progress) {
		// The protocol wants progress to grow, which a walk around an obstacle does not.
		if p.Done <= last {
			return
		}
		last = p.Done
		// A client that has gone is noticed through the context.
		_ = req.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: p.Done, Total: p.Total, Message: p.Message})
	}
}
