// Package e2e tests the real binary from the outside.
package e2e

import (
	"testing"

	"github.com/snakeq/snakeq/e2e/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
