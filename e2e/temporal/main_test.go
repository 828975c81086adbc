//go:build temporal && unix

// Package temporal tests workers with real processes and a real Temporal server, which must be on the PATH.
package temporal

import (
	"testing"

	"github.com/snakeq/snakeq/e2e/harness"
)

func TestMain(m *testing.M) {
	defer stopSharedTemporal()
	harness.Main(m)
}
