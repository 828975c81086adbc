//go:build temporal && unix

package temporal

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/snakeq/snakeq/e2e/harness"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// patience is for a machine that is busy with much else. No test waits this long unless it fails.
const patience = 3 * time.Minute

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}

// process is a worker or Temporal.
type process struct {
	command *exec.Cmd
	exited  chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
}

func startProcess(command *exec.Cmd) *process {
	p := &process{command: command, exited: make(chan struct{})}
	command.Stderr = p
	check(command.Start())
	go func() {
		_ = command.Wait() // ProcessState has the result
		close(p.exited)
	}()
	return p
}

func (p *process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(data)
}

func (p *process) log() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

func (p *process) awaitLog(t *testing.T, text string) {
	t.Helper()
	eventually(t, "the log has "+text, func() bool { return strings.Contains(p.log(), text) })
}

func (p *process) signal(signal os.Signal) { check(p.command.Process.Signal(signal)) }

func (p *process) kill() {
	_ = p.command.Process.Kill() // it may have exited
	<-p.exited
}

// startTemporal returns once the server's namespace can be used.
func startTemporal(address *net.TCPAddr, flags ...string) *process {
	p := startProcess(harness.TemporalCommand(address, flags...))
	check(harness.AwaitTemporal(address, p.exited))
	return p
}

var sharedProcess *process

// sharedTemporal serves all the tests that leave it alive. Their servers share its namespace.
var sharedTemporal = sync.OnceValue(func() string {
	address := must(harness.FreeAddress())
	sharedProcess = startTemporal(address)
	return address.String()
})

func stopSharedTemporal() {
	if sharedProcess != nil {
		sharedProcess.kill()
	}
}
