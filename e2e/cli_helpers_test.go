package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/e2e/harness"
)

// shell runs commands in a folder of its own.
type shell struct {
	t       *testing.T
	dir     string
	env     []string
	stdin   string
	wrapper string // a program, such as nohup, that runs the command
}

type commandResult struct {
	stdout, stderr string
	code           int
}

func newShell(t *testing.T, env ...string) shell {
	// Nothing can listen on port 0, so commands never find a developer's own server.
	return shell{t: t, dir: t.TempDir(), env: append([]string{"SNAKEQ_ADDR=127.0.0.1:0"}, env...)}
}

func (s shell) command(args ...string) *exec.Cmd {
	command := harness.Command(s.t, args...)
	command.Dir, command.Env = s.dir, append(command.Env, s.env...)
	command.Stdin = strings.NewReader(s.stdin)
	if s.wrapper != "" {
		command.Path, command.Args = s.wrapper, append([]string{s.wrapper}, command.Args...)
	}
	return command
}

// exits runs a command that must end with that code.
func (s shell) exits(code int, args ...string) commandResult {
	s.t.Helper()
	var stdout, stderr bytes.Buffer
	command := s.command(args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	err := command.Run()
	if got := command.ProcessState.ExitCode(); got != code {
		s.t.Fatalf("snakeq %q: exit code %d, want %d (%v)\n%s%s", args, got, code, err, &stdout, &stderr)
	}
	if strings.Contains(stdout.String()+stderr.String(), "\x1b") {
		s.t.Errorf("snakeq %q wrote an escape sequence to a pipe: %q %q", args, &stdout, &stderr)
	}
	return commandResult{stdout.String(), stderr.String(), code}
}

func (s shell) output(args ...string) string {
	s.t.Helper()
	return s.exits(0, args...).stdout
}

func outputAs[T any](s shell, args ...string) (value T) {
	s.t.Helper()
	if err := json.Unmarshal([]byte(s.output(append(args, "--json")...)), &value); err != nil {
		s.t.Fatal(err)
	}
	return value
}

var trainEndlessly = []string{"train", "--preset", "classic", "--max-games", "1e8"}

func interrupt(_ string, process *os.Process) { _ = process.Signal(os.Interrupt) }

var announcement = regexp.MustCompile(`^Training (?:run|sweep) (\w+):`)

// during starts `train`, `sweep` or `resume`, calls meanwhile once the work is going, and waits for the command to end.
func (s shell) during(meanwhile func(id string, process *os.Process), args ...string) (id string, result commandResult) {
	s.t.Helper()
	if runtime.GOOS == "windows" {
		s.t.Skip("Windows cannot send an interrupt")
	}
	var stdout bytes.Buffer
	command := s.command(args...)
	command.Stdout = &stdout
	pipe, err := command.StderrPipe()
	if err != nil {
		s.t.Fatal(err)
	}
	if err := command.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = command.Process.Kill() })
	stderr := bufio.NewReader(pipe)
	line, _ := stderr.ReadString('\n')
	announced := announcement.FindStringSubmatch(line)
	if announced == nil {
		s.t.Fatalf("the command began with %q", line)
	}
	id = announced[1]
	meanwhile(id, command.Process)
	rest, _ := io.ReadAll(stderr)
	_ = command.Wait() // the exit code is the caller's to judge
	return id, commandResult{stdout.String(), string(rest), command.ProcessState.ExitCode()}
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in:\n%s", part, got)
		}
	}
}
