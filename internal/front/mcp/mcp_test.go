package mcp_test

import (
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/golem/golem/internal/front/mcp"
	"github.com/golem/golem/internal/mind/tool"
)

// link is the SDK's client, joined to a server by the pipes that a parent process would give it.
type link struct {
	*sdk.ClientSession
	progress  []float64
	cancelled bool
	stdin     io.Closer
	served    chan error
}

func connect(ctx context.Context, t *testing.T) *link {
	t.Helper()
	l := &link{served: make(chan error, 1)}
	player := []tool.Mode{tool.Player}
	type mapArgs struct {
		Radius int `json:"radius" max:"64"`
	}
	gate := tool.NewGate(
		tool.New(tool.Spec{Name: "mc_map", Description: "Draw.", Modes: player, ReadOnly: true}, func(_ context.Context, call *tool.Call, args mapArgs) (tool.Result, error) {
			return tool.Result{Text: "Map of " + call.Caller.Session, Data: args, Images: []tool.Image{{MIME: "image/png", Data: []byte("png")}}}, nil
		}),
		tool.New(tool.Spec{Name: "mc_move", Modes: player, Destructive: true}, func(ctx context.Context, call *tool.Call, _ struct{}) (tool.Result, error) {
			for _, done := range []float64{1, 3, 2, 4} {
				call.Report(tool.Progress{Done: done, Total: 9})
			}
			select {
			case <-call.Due():
				return tool.Result{Text: "running"}, nil
			case <-ctx.Done():
				l.cancelled = true
				return tool.Result{}, ctx.Err()
			}
		}),
		tool.New(tool.Spec{Name: "ban_player", Modes: []tool.Mode{tool.Operator}}, func(context.Context, *tool.Call, struct{}) (tool.Result, error) {
			return tool.Result{}, nil
		}),
	)
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	l.stdin = clientOut
	go func() {
		l.served <- mcp.Serve(ctx, mcp.Config{Gate: gate, Caller: tool.Caller{Mode: tool.Player}, Version: "1"}, serverIn, serverOut)
		serverOut.Close()
		serverIn.Close()
	}()
	client := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, &sdk.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, req *sdk.ProgressNotificationClientRequest) {
			l.progress = append(l.progress, req.Params.Progress)
		},
	})
	var err error
	if l.ClientSession, err = client.Connect(t.Context(), &sdk.IOTransport{Reader: clientIn, Writer: clientOut}, nil); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { l.Close() })
	return l
}

func asJSON(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

func TestListHasSchemasAndAnnotations(t *testing.T) {
	list, err := connect(t.Context(), t).ListTools(t.Context(), nil)
	if err != nil || len(list.Tools) != 2 {
		t.Fatalf("got %s, %v", asJSON(list), err)
	}
	view, move := list.Tools[0], list.Tools[1]
	if !view.Annotations.ReadOnlyHint || *view.Annotations.DestructiveHint || move.Annotations.ReadOnlyHint || !*move.Annotations.DestructiveHint ||
		view.Description != "Draw." || !strings.Contains(asJSON(view.InputSchema), `"radius":{"maximum":64,"type":"integer"},"session"`) {
		t.Errorf("got %s", asJSON(list))
	}
}

func TestResultHasTextDataAndImages(t *testing.T) {
	got, err := connect(t.Context(), t).CallTool(t.Context(), &sdk.CallToolParams{Name: "mc_map", Arguments: map[string]any{"radius": "8", "session": "b"}})
	const content = `[{"type":"text","text":"Map of b\n{\"radius\":8}"},{"type":"image","mimeType":"image/png","data":"cG5n"}]`
	if err != nil || got.IsError || asJSON(got.StructuredContent) != `{"radius":8}` || asJSON(got.Content) != content {
		t.Errorf("got %s, %v", asJSON(got), err)
	}
}

func TestFailuresAreResultsThatAModelCanRead(t *testing.T) {
	l := connect(t.Context(), t)
	for name, code := range map[string]string{"mc_map": "bad_argument", "mc_mop": "unknown_tool", "ban_player": "denied"} {
		got, err := l.CallTool(t.Context(), &sdk.CallToolParams{Name: name})
		if err != nil || !got.IsError || !strings.HasPrefix(asJSON(got.StructuredContent), `{"code":"`+code+`","hint":`) || !strings.Contains(asJSON(got.Content), code) {
			t.Errorf("%s gave %s, %v", name, asJSON(got), err)
		}
	}
}

func TestLongWorkReportsProgressAndAnswersInTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, start := connect(t.Context(), t), time.Now()
		got, err := l.CallTool(t.Context(), &sdk.CallToolParams{Name: "mc_move", Meta: sdk.Meta{"progressToken": "p"}})
		synctest.Wait()
		if err != nil || got.IsError || time.Since(start) >= 30*time.Second || asJSON(l.progress) != "[1,3,4]" {
			t.Errorf("got %s, %v after %v, with progress %v", asJSON(got), err, time.Since(start), l.progress)
		}
	})
}

func TestRunningCallEndsAtOnce(t *testing.T) {
	for _, cause := range []string{"the client cancels", "the client leaves", "the server stops"} {
		t.Run(cause, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				serving, stop := context.WithCancel(t.Context())
				defer stop()
				calling, cancel := context.WithCancel(t.Context())
				defer cancel()
				l := connect(serving, t)
				go func() { _, _ = l.CallTool(calling, &sdk.CallToolParams{Name: "mc_move"}) }()
				synctest.Wait()
				switch cause {
				case "the client cancels":
					cancel()
				case "the client leaves":
					l.stdin.Close()
				default:
					stop()
				}
				synctest.Wait()
				if !l.cancelled {
					t.Error("the tool is still running")
				}
				l.stdin.Close()
				if err := <-l.served; err != nil {
					t.Error(err)
				}
			})
		})
	}
}
