package player_test

import (
	"context"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mind/tool"
)

func TestLongWalkBecomesAJobThatCanBeAwaited(t *testing.T) {
	r := newRig(t, arena.Config{})
	r.patience = 100
	r.must("mc_move", `{"x":45,"z":0}`, `"job":1,"state":"running"`)
	r.must("mc_status", `{}`, `"job":{"id":1,"name":"mc_move"`)
	r.must("mc_say", `{"message":"on my way"}`, `"echoed":true`)
	r.fails(fault.NotFound, "mc_dig", `{"name":"stoen"}`, "stone")
	r.must("mc_job", `{"action":"status"}`, `"state":"running"`)
	r.must("mc_job", `{"id":1}`, `"state":"done"`, "Arrived at 45 5 0")
	if at := r.Player.Pos().Block(); at != geom.P(45, 5, 0) {
		t.Errorf("the server has the player at %v", at)
	}
	r.fails(fault.NotFound, "mc_job", `{"id":99}`, "the latest is job 1")
}

func TestNewJobCancelsTheOldAndSaysSo(t *testing.T) {
	r := newRig(t, arena.Config{})
	r.patience = 20
	r.must("mc_move", `{"x":100,"z":0}`)
	r.patience = 200
	r.must("mc_move", `{"x":0,"z":3}`, "This cancelled job 1 (mc_move)", `"state":"done"`)
	r.fails(fault.Cancelled, "mc_job", `{"id":1}`, `"state":"cancelled"`, "job 2")
}

func TestEveryWayToStopHaltsTheBody(t *testing.T) {
	for name, stop := range map[string]func(*rig){
		"mc_stop": func(r *rig) {
			r.must("mc_move", `{"x":100,"z":0}`)
			r.must("mc_stop", `{}`, "Stopped job 1", `"state":"cancelled"`)
		},
		"mc_job": func(r *rig) {
			r.must("mc_move", `{"x":100,"z":0}`)
			r.must("mc_job", `{"action":"cancel"}`, `"state":"cancelled"`)
		},
		"the caller gives up": func(r *rig) {
			ctx, cancel := context.WithCancel(r.t.Context())
			defer r.Bot.Watch(func() {
				if r.Bot.Body.Pos.X > 3 {
					cancel()
				}
			})()
			request := tool.Request{Caller: tool.Caller{Mode: tool.Player, Door: tool.MCP}, Name: "mc_move", Arguments: []byte(`{"x":100,"z":0}`)}
			if outcome := r.host.Gate.Call(ctx, request); outcome.Failure == nil || outcome.Failure.Code != fault.Cancelled {
				r.t.Error(outcome.ForModel())
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, arena.Config{})
			r.patience = 20
			stop(r)
			at := r.Player.Pos()
			for tick := range 100 {
				if r.Bot.Keys != (bot.Keys{}) {
					t.Fatalf("%d ticks after the answer, the keys are %+v", tick, r.Bot.Keys)
				}
				r.Step(1)
			}
			const sprintJump = 3.5 // blocks, which a body in the air still has to fly
			if slid := r.Player.Pos().Dist(at); at.X < 2 || slid > sprintJump || r.Bot.Err() != nil {
				t.Errorf("stopped at %v, went on for %.2f blocks, connection %v", at, slid, r.Bot.Err())
			}
		})
	}
}

func TestFollowingAnswersAtOnce(t *testing.T) {
	r := newRig(t, arena.Config{})
	_, alex := r.Join(bot.Config{Name: "Alex"})
	began := r.Server.Tick()
	r.must("mc_move", `{"mode":"follow","who":"alex"}`, `"state":"running"`, "following Alex. Do not wait")
	if took := r.Server.Tick() - began; took > 20 {
		t.Errorf("the answer took %d ticks", took)
	}
	alex.Teleport(geom.V(15.5, 5, 8.5))
	r.Until(200, func() bool { return r.Player.Pos().Dist(alex.Pos()) < 4 })
}

func TestSequenceRunsInOrderAndStopsAtAFailure(t *testing.T) {
	r := newRig(t, arena.Config{})
	r.Give("dirt", 1)
	const steps = `[{"tool":"mc_act","args":{"mode":"place","name":"dirt","x":2,"y":5,"z":0}},
		{"tool":"mc_act","args":{"mode":"equip","name":"diamond_sword"}}, {"tool":"mc_move","args":{"x":-3,"z":0}}]`
	r.fails("missing_item", "mc_sequence", `{"steps":`+steps+`}`, "step 2 of 3", `"to":"dirt"`, `"spent":{"dirt":1}`)
	if r.World.BlockName(geom.P(2, 5, 0)) != "dirt" || r.Player.Pos().X < 0 {
		t.Error("the first step was not done, or the third was")
	}
	r.fails("missing_item", "mc_sequence", `{"stopOnError":false,"steps":`+steps+`}`, "step 1 of 3")
	if at := r.Player.Pos().Block(); at != geom.P(-3, 5, 0) {
		t.Errorf("the third step left the player at %v", at)
	}
}

func TestSequenceNamesItsStepBeforeThatStepsProgress(t *testing.T) {
	r := besideATree(t)
	r.patience = 40
	const steps = `[{"tool":"mc_act","args":{"mode":"look","x":2,"y":5,"z":0}}, {"tool":"mc_obtain","args":{"name":"stick"}}]`
	r.must("mc_sequence", `{"steps":`+steps+`}`, `"progress":"step 2 of 2 (mc_obtain): mine 1 birch_log`)
}

func TestSequenceIsCheckedBeforeAnyStepRuns(t *testing.T) {
	r := newRig(t, arena.Config{})
	r.host.Gate.Checks = []tool.Check{func(_ context.Context, call *tool.Call) error {
		if call.Tool.Name == "mc_dig" {
			return fault.New(fault.Denied, "no digging")
		}
		return nil
	}}
	const first = `{"steps":[{"tool":"mc_move","args":{"x":5,"z":0}},`
	r.fails(fault.Denied, "mc_sequence", first+`{"tool":"mc_dig"}]}`, "step 2")
	r.fails(fault.BadArgument, "mc_sequence", first+`{"tool":"mc_say"}]}`, "message")
	r.fails(fault.BadArgument, "mc_sequence", first+`{"tool":"mc_disconnect"}]}`, "cannot be a step")
	r.fails(tool.UnknownTool, "mc_sequence", first+`{"tool":"mc_mvoe"}]}`, "mc_move")
	r.fails(fault.BadArgument, "mc_sequence", first+strings.Repeat(`{"tool":"mc_scan"},`, 63)+`{"tool":"mc_scan"}]}`, "64")
	if r.Player.Pos().X > 1 {
		t.Error("the first step ran")
	}
}
