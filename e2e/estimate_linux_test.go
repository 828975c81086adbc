package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/e2e/harness"
	"github.com/snakeq/snakeq/engine/runs"
)

func TestARunStaysWithinItsMemoryEstimate(t *testing.T) {
	const random = `"width":4,"height":4,"epsilon":1,"epsilon_games":0,"eval_games":0,"max_games":1e9,"batch_size":1,"update_each_move":false,`
	for name, test := range map[string]struct {
		fields string
		steps  int64
	}{
		"a large replay":  {`"observation":"spatial","hidden":[],"parallel_games":64,"replay_size":400000,"checkpoint_every_games":0`, 400_000},
		"a large network": {`"hidden":[1000,1000],"lag":1,"average_rate":0.1,"replay_size":100,"checkpoint_every_games":1`, 100},
		"very many games": {`"hidden":[],"parallel_games":1024,"batch_every":"move","replay_size":2000,"checkpoint_every_games":0`, 4_000_000},
	} {
		s := harness.Start(t)
		peak := func() (bytes int64) {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.PID()))
			_, line, _ := strings.Cut(string(status), "VmHWM:")
			if _, err := fmt.Sscan(line, &bytes); err != nil {
				t.Fatal(err)
			}
			return bytes << 10
		}
		idle := peak()
		run := harness.Call[runs.Run](s, "POST", "/runs", `{"preset":"rays","seed":1,`+random+test.fields+`}`)
		for turn := range 3 {
			if turn > 0 {
				s.Must("POST", "/runs/"+run.ID+"/resume", "")
			}
			for until := max(test.steps, run.Steps+1); run.Steps < until && run.Error == nil; {
				run = harness.Call[runs.Run](s, "GET", "/runs/"+run.ID+"?wait=50ms", "")
			}
			run = harness.Call[runs.Run](s, "POST", "/runs/"+run.ID+"/stop", "")
		}
		if used, estimate := peak()-idle, run.Config.MemoryBytes(); used > estimate {
			t.Errorf("%s took %d MiB, but was estimated at %d", name, used>>20, estimate>>20)
		}
		s.Stop()
	}
}
