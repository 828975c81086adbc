// Package harness builds the real snakeq binary and runs it for tests.
package harness

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	// Linking the program in makes `go test` forget cached results when it changes.
	_ "github.com/snakeq/snakeq/cli"
)

var buildDir string

// Main runs a package's tests and then removes the binary. Call it from TestMain.
func Main(m *testing.M) {
	var err error
	if buildDir, err = os.MkdirTemp("", "snakeq-e2e-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(buildDir)
	m.Run()
}

// Root is the directory that holds go.mod.
func Root() string {
	_, source, _, _ := runtime.Caller(0)
	return filepath.Join(source, "..", "..", "..")
}

var build = sync.OnceValues(func() (string, error) {
	// `go test` also watches the files that a test looks at.
	for _, name := range []string{"main.go", "openapi.yaml"} {
		if _, err := os.Stat(filepath.Join(Root(), name)); err != nil {
			return "", err
		}
	}
	binary := filepath.Join(buildDir, "snakeq")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	command := exec.Command("go", "build", "-buildvcs=false", "-o", binary, ".")
	command.Dir = Root()
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return binary, nil
})

// Binary returns the path of snakeq, which it builds on the first call.
func Binary(t testing.TB) string {
	t.Helper()
	if buildDir == "" {
		t.Fatal("call harness.Main from TestMain")
	}
	binary, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// Command prepares to run snakeq, without the developer's own SNAKEQ_ variables.
func Command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.Command(Binary(t), args...)
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "SNAKEQ_") })
	return command
}
