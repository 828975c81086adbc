//go:build qemu

// These tests build for arm64 and need qemu-aarch64-static: go test -tags qemu -run Arm ./engine/training

package training

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine/config"
)

func goForArm(t *testing.T, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}

// unportable matches a fused multiply-add, or a call of a function whose last bits depend on the CPU.
var unportable = regexp.MustCompile(`\((\S+:\d+)\)\t(FN?M(?:ADD|SUB)[SD]|CALL\tmath\.(?:arch)?(?i:exp|log|pow|hypot|cbrt|erf|l?gamma|a?sin|a?cos|a?tan)\w*)`)

// findUnportable reads the compiler's listing, because a test run meets only the differences that its inputs bring out.
func findUnportable(t *testing.T, packages ...string) (found []string) {
	for _, match := range unportable.FindAllStringSubmatch(goForArm(t, append([]string{"build", "-gcflags=-S"}, packages...)...), -1) {
		found = append(found, match[1]+": "+match[2])
	}
	return slices.Compact(found)
}

func TestArmCodeRoundsAsX86Does(t *testing.T) {
	if found := findUnportable(t, "./testdata/unportable"); len(found) != 2 {
		t.Fatalf("the two known faults were found as %q", found)
	}
	ours := goForArm(t, "list", "-deps", "-f", "{{if and .Module .Module.Main}}{{.ImportPath}}{{end}}", ".")
	for _, fault := range findUnportable(t, strings.Fields(ours)...) {
		t.Errorf("%s; convert the product, as in float32(a*b) + c, or call package exact", fault)
	}
}

// stoppedRun passes from the test on x86 to the one under qemu.
type stoppedRun struct {
	Config   config.Config
	Snapshot []byte
	Rest     history // what x86 went on to report
	End      []byte  // its last snapshot
}

const stoppedRunsVariable = "SNAKEQ_TEST_STOPPED_RUNS"

func TestRunsStoppedHereEndTheSameOnArm(t *testing.T) {
	configs := map[string]config.Config{}
	for _, preset := range config.PresetNames() {
		configs[preset] = small(preset)
	}
	c := small("rays")
	c.Hidden, c.NStep, c.RewardMove, c.RewardCloser, c.TargetTau, c.AdvantageLearning = []int{20, 20}, 3, -0.01, 0.1, 0.3, 0.5
	c.Dueling, c.DoubleDQN, c.PriorityAlpha, c.PriorityBeta, c.HuberDelta, c.MaxGradNorm = true, true, 0.6, 0.4, 1, 0.5
	configs["options"] = c

	stopped := map[string]stoppedRun{}
	for name, c := range configs {
		run, before := begin(t, c), new(history)
		for len(before.Checkpoints) < 2 {
			before.advance(t, run)
		}
		s := stoppedRun{Config: c, Snapshot: run.Snapshot()}
		if s.Rest.finish(t, run); len(s.Rest.Scores) == 0 {
			t.Fatalf("%s has no games left to play on Arm", name)
		}
		s.End = run.Snapshot()
		stopped[name] = s
	}
	path := filepath.Join(t.TempDir(), "stopped.json")
	data, err := json.Marshal(stopped)
	if err := errors.Join(err, os.WriteFile(path, data, 0o600)); err != nil {
		t.Fatal(err)
	}
	t.Setenv(stoppedRunsVariable, path)
	output := goForArm(t, "test", "-tags=qemu", "-exec=qemu-aarch64-static", "-count=1", "-v", "-run=^TestFinishStoppedRuns$", ".")
	for name := range stopped {
		if !strings.Contains(output, fmt.Sprintf("--- PASS: TestFinishStoppedRuns/%s ", name)) {
			t.Errorf("%s did not finish on Arm:\n%s", name, output)
		}
	}
}

func TestFinishStoppedRuns(t *testing.T) {
	path := os.Getenv(stoppedRunsVariable)
	if path == "" {
		t.Skip("this is the half of TestRunsStoppedHereEndTheSameOnArm that runs under qemu")
	}
	var stopped map[string]stoppedRun
	data, err := os.ReadFile(path)
	if err := errors.Join(err, json.Unmarshal(data, &stopped)); err != nil {
		t.Fatal(err)
	}
	for name, s := range stopped {
		t.Run(name, func(t *testing.T) {
			run := restore(t, s.Config, s.Snapshot)
			rest := new(history).finish(t, run)
			for what, pair := range map[string][2]any{
				"scores": {rest.Scores, s.Rest.Scores}, "checkpoints": {rest.Checkpoints, s.Rest.Checkpoints},
				"weights": {rest.Weights, s.Rest.Weights}, "last snapshots": {run.Snapshot(), s.End},
			} {
				if !reflect.DeepEqual(pair[0], pair[1]) {
					t.Errorf("the %s differ", what)
				}
			}
		})
	}
}
