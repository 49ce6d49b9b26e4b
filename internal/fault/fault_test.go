package fault

import (
	"context"
	"errors"
	"fmt"
	"io"
	"testing"
)

func TestWrappingKeepsCodeHintAndCause(t *testing.T) {
	err := fmt.Errorf("dig: %w", New(NotFound, "no stone: %w", io.EOF).WithHint("walk %d blocks", 5))
	if got := From(err); got.Code != NotFound || got.Line() != "dig: no stone: EOF; walk 5 blocks" {
		t.Errorf("got %s: %s", got.Code, got.Line())
	}
	if !errors.Is(err, io.EOF) {
		t.Error("the cause is lost")
	}
}

func TestPlainErrorsGetACode(t *testing.T) {
	for err, code := range map[error]Code{context.Canceled: Cancelled, context.DeadlineExceeded: Timeout, io.EOF: Failed} {
		if !Is(fmt.Errorf("walk: %w", err), code) {
			t.Errorf("%v is not %s", err, code)
		}
	}
	if Is(nil, Failed) {
		t.Error("success counts as a failure")
	}
}
