package main

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/snakeq/snakeq/engine/nn/kernel"
)

const module = "github.com/snakeq/snakeq"

//go:embed peers/*.py
var peers embed.FS

type bench struct {
	options
	report
	ctx    context.Context
	binary string // the snakeq that is timed
	dir    string // holds the binaries, the peers and the databases
}

// failure carries an error up to run. No measurement can go on after one, and
// the deferred calls on the way stop the servers.
type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func failf(format string, args ...any) { check(fmt.Errorf(format, args...)) }

func run(ctx context.Context, o options) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cmp.Or(context.Cause(ctx), cause.error)
		default:
			panic(cause)
		}
	}()
	b := &bench{options: o, report: report{out: os.Stdout}, ctx: ctx, dir: must(os.MkdirTemp("", "snakeq-bench"))}
	defer os.RemoveAll(b.dir)
	check(os.CopyFS(b.dir, peers))
	b.binary = b.path("snakeq")
	output(exec.CommandContext(ctx, "go", "build", "-o", b.binary, module))

	fmt.Fprintf(b.out, "%s, %s kernels, %s. Times are wall-clock.\n", cpuName(), kernel.Level(), runtime.Version())
	for _, p := range o.parts {
		p.run(b)
	}
	return nil
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b *bench) bothCores() string { return b.core + "," + b.secondCore }

// pinned prepares a command that runs only on the listed cores.
func (b *bench) pinned(cores string, command ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, "taskset", append([]string{"-c", cores}, command...)...)
	// A SNAKEQ_TOKEN or the like, meant for the user's own server, must not reach ours.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SNAKEQ_") })
	return cmd
}

func output(cmd *exec.Cmd) []byte {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		failf("%s: %w\n%s%s", cmd, err, stdout, &stderr)
	}
	return stdout
}

// peer runs a script of peers/ on the benchmark's core, and decodes the line that it prints.
func peer[Result any](b *bench, env []string, script string, args ...any) (result Result) {
	cmd := b.pinned(b.core, b.python, b.path("peers/"+script))
	for _, arg := range args {
		cmd.Args = append(cmd.Args, fmt.Sprint(arg))
	}
	cmd.Env = slices.Concat(cmd.Env, env, []string{"OMP_NUM_THREADS=1", "MKL_NUM_THREADS=1"})
	check(json.Unmarshal(output(cmd), &result))
	return result
}

func cpuName() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); match != nil {
		return string(match[1])
	}
	return runtime.GOARCH
}
