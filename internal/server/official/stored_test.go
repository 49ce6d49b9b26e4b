package official_test

import (
	"testing"

	"github.com/golem/golem/internal/server/official"
)

// The folder's jar is a stand-in of a few bytes.
func TestAStoredInstallationOpens(t *testing.T) {
	in, err := official.Open("testdata/stored-1")
	if err != nil || in.Version != "1.16.5" || in.Java != 8 || len(in.SHA1) != 2 {
		t.Errorf("%+v, %v", in, err)
	}
}
