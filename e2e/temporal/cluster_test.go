//go:build temporal && unix

package temporal

import (
	"fmt"
	"io"
	"net"
	"sync"
	"testing"

	"github.com/snakeq/snakeq/e2e/harness"
	"github.com/snakeq/snakeq/engine/remote"
	"github.com/snakeq/snakeq/engine/runs"
)

const token = "a-token-that-no-history-holds"

// These runs go on until a test has interrupted them. The second has a curriculum of boards, and learns on a second thread.
const (
	endless        = `"seed": 7, "eval_games": 30, "test_games": 30, "max_steps": 1e12, "width": 8, "height": 8, `
	endlessRays    = endless + `"preset": "rays", "checkpoint_every_games": 50`
	endlessSpatial = endless + `"preset": "spatial", "replay_size": 20000, "checkpoint_every_steps": 40000, "decay_steps": 2000000`
)

// cluster is a server that uses Temporal.
type cluster struct {
	*harness.Server
	t        *testing.T
	temporal string
}

func startCluster(t *testing.T) cluster {
	t.Parallel()
	return startClusterOn(t, sharedTemporal())
}

func startClusterOn(t *testing.T, temporal string) cluster {
	s := harness.Start(t, "--temporal", temporal, "--worker-timeout", "6s", "--token", token, "--cores", "1", "--max-memory", "1")
	s.Token = token
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the server's log:\n%s", s.Log())
		}
	})
	return cluster{s, t, temporal}
}

// startWorker starts one with one core. Flags replace the usual ones.
func (c cluster) startWorker(name string, flags ...string) *process {
	usual := []string{"worker", "--name", name, "--temporal", c.temporal, "--server", c.URL, "--token", token, "--cores", "1"}
	p := startProcess(harness.Command(c.t, append(usual, flags...)...))
	c.t.Cleanup(func() {
		if p.kill(); c.t.Failed() {
			c.t.Logf("the log of %s:\n%s", name, p.log())
		}
	})
	return p
}

func (c cluster) roster() remote.Roster {
	return harness.Call[remote.Roster](c.Server, "GET", "/workers", "")
}

// awaitTrainingOn returns once that worker has the run and has added games to it.
func (c cluster) awaitTrainingOn(id, worker string) {
	c.t.Helper()
	games := c.Run(id).Games
	eventually(c.t, worker+" trains the run", func() bool {
		run := c.Run(id)
		if run.Worker == nil || *run.Worker != worker {
			games = run.Games
		}
		return run.Games > games
	})
}

func (c cluster) awaitWaiting(id string) {
	c.t.Helper()
	eventually(c.t, "the run waits for a worker", func() bool {
		run := c.Run(id)
		return run.Status == runs.Queued && *run.WaitingFor == runs.ForWorker && run.Worker == nil
	})
}

func (c cluster) stop(id string) {
	c.t.Helper()
	if run := harness.Call[runs.Run](c.Server, "POST", "/runs/"+id+"/stop", ""); run.Status != runs.Stopped {
		c.t.Fatalf("the run is %s after a stop", run.Status)
	}
}

// finishAndCompare gives a run a budget that it has not reached, and compares it with a local run that nothing disturbed.
func (c cluster) finishAndCompare(id, fields string) {
	c.t.Helper()
	c.stop(id)
	games := c.Run(id).Games + 50
	budget := fmt.Sprintf(`"max_games": %d`, games)
	c.Must("POST", "/runs/"+id+"/resume", "{"+budget+"}")
	local := harness.Start(c.t)
	undisturbed := local.AwaitRun(local.CreateRun(fields+", "+budget), runs.Completed)
	eventually(c.t, "the run has ended", func() bool { return c.Run(id).Status.Ended() })
	if run := c.AwaitRun(id, runs.Completed); run.Games != games || run.Test == nil {
		c.t.Errorf("the run has %d games of %d, and the test %v", run.Games, games, run.Test)
	}
	c.WantResults(id, local.Results(undisturbed.ID))
	c.t.Logf("compared %d games and %d steps", undisturbed.Games, undisturbed.Steps)
}

// network carries a worker's connections. While it is cut it holds their bytes back, as a dead link does.
type network struct{ cut sync.RWMutex }

// forward returns an address that leads to target.
func (n *network) forward(t *testing.T, target string) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { listener.Close() })
	carry := func(to, from net.Conn) {
		defer to.Close()
		_, _ = io.Copy(link{n, to}, from) // either end may hang up
	}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			if far, err := net.Dial("tcp", target); err != nil {
				near.Close()
			} else {
				go carry(near, far)
				go carry(far, near)
			}
		}
	}()
	return listener.Addr().String()
}

type link struct {
	*network
	to io.Writer
}

func (l link) Write(data []byte) (int, error) {
	l.cut.RLock()
	defer l.cut.RUnlock()
	return l.to.Write(data)
}
