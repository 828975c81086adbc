//go:build temporal && unix

package temporal

import (
	"net/http"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/snakeq/snakeq/e2e/harness"
	"github.com/snakeq/snakeq/engine/runs"
)

const refused = "this attempt is over"

func TestWorkersThatAreKilledOrLeave(t *testing.T) {
	c := startCluster(t)
	id := c.CreateRun(endlessSpatial)
	c.awaitWaiting(id)
	killed := c.startWorker("killed", "--snapshot-interval", "300ms")
	c.awaitTrainingOn(id, "killed")
	killed.kill()
	c.awaitWaiting(id)

	leaving := c.startWorker("leaving")
	c.awaitTrainingOn(id, "leaving")
	leaving.signal(syscall.SIGTERM)
	<-leaving.exited
	if !leaving.command.ProcessState.Success() || !strings.Contains(leaving.log(), "run handed back") || c.Run(id).Status != runs.Queued {
		t.Errorf("the worker ended with %v, and its run is %s", leaving.command.ProcessState, c.Run(id).Status)
	}
	c.startWorker("last")
	c.awaitTrainingOn(id, "last")
	c.finishAndCompare(id, endlessSpatial)
}

func TestAFrozenWorkerComesBackTooLate(t *testing.T) {
	c := startCluster(t)
	id, frozen := c.CreateRun(endlessRays), c.startWorker("frozen")
	c.awaitTrainingOn(id, "frozen")
	frozen.signal(syscall.SIGSTOP)
	c.startWorker("next")
	c.awaitTrainingOn(id, "next")
	frozen.signal(syscall.SIGCONT)
	frozen.awaitLog(t, refused)
	c.finishAndCompare(id, endlessRays)
}

func TestAWorkerThatWasCutOffComesBackTooLate(t *testing.T) {
	c, n := startCluster(t), new(network)
	id := c.CreateRun(endlessRays)
	cutOff := c.startWorker("cut-off", "--temporal", n.forward(t, c.temporal), "--server", n.forward(t, strings.TrimPrefix(c.URL, "http://")))
	c.awaitTrainingOn(id, "cut-off")
	n.cut.Lock()
	next := c.startWorker("next")
	c.awaitTrainingOn(id, "next")
	n.cut.Unlock()
	cutOff.awaitLog(t, refused)

	// It is as good as new.
	next.signal(syscall.SIGTERM)
	c.finishAndCompare(id, endlessRays)
}

func TestTheServerIsKilled(t *testing.T) {
	c := startCluster(t)
	id, worker := c.CreateRun(endlessRays), c.startWorker("a")
	c.awaitTrainingOn(id, "a")

	// This worker does not notice, and goes on under an attempt that the new server never gave out.
	worker.signal(syscall.SIGSTOP)
	c.Kill()
	c.Restart()
	worker.signal(syscall.SIGCONT)
	worker.awaitLog(t, "run given up")
	c.awaitTrainingOn(id, "a")

	absences := strings.Count(worker.log(), "no answer from")
	c.Kill()
	eventually(t, "the worker misses the server", func() bool { return strings.Count(worker.log(), "no answer from") > absences })
	c.Restart()
	c.awaitTrainingOn(id, "a")
	c.finishAndCompare(id, endlessRays)
}

func TestTemporalIsKilled(t *testing.T) {
	t.Parallel()
	for name, persistent := range map[string]bool{"and keeps its workflows": true, "and loses them": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var flags []string
			if persistent {
				flags = []string{"--db-filename", filepath.Join(t.TempDir(), "temporal.db")}
			}
			address := must(harness.FreeAddress())
			temporal := startTemporal(address, flags...)
			t.Cleanup(func() { temporal.kill() })
			c := startClusterOn(t, address.String())
			id := c.CreateRun(endlessRays)
			c.startWorker("a")
			c.awaitTrainingOn(id, "a")
			stopped := c.CreateRun(endlessRays)

			temporal.kill()
			c.stop(stopped)
			created := c.CreateRun(shortRun)
			eventually(t, "the list of workers shows the outage", func() bool { return c.roster().Temporal.Error != nil })
			temporal = startTemporal(address, flags...)
			c.awaitTrainingOn(id, "a")
			c.finishAndCompare(id, endlessRays)
			c.AwaitRun(created, runs.Completed)
			c.awaitNoWorkflows()
			if run := c.Run(stopped); run.Status != runs.Stopped || run.Games != 0 {
				t.Errorf("the stopped run is %s with %d games", run.Status, run.Games)
			}
		})
	}
}

func TestAWorkerLeavesWhileTemporalIsDown(t *testing.T) {
	t.Parallel()
	address := must(harness.FreeAddress())
	temporal := startTemporal(address)
	t.Cleanup(temporal.kill)
	c := startClusterOn(t, address.String())
	id, worker := c.CreateRun(endlessRays), c.startWorker("a")
	c.awaitTrainingOn(id, "a")
	temporal.kill()
	worker.signal(syscall.SIGTERM)
	<-worker.exited
	if !worker.command.ProcessState.Success() || !strings.Contains(worker.log(), "run handed back") || c.Run(id).Status != runs.Queued {
		t.Errorf("the worker ended with %v, and its run is %s", worker.command.ProcessState, c.Run(id).Status)
	}
}

func TestAStopOrADeleteDuringAHandover(t *testing.T) {
	c := startCluster(t)
	stopped, deleted, frozen := c.CreateRun(endlessRays), c.CreateRun(endlessRays), c.startWorker("frozen", "--cores", "2")
	c.awaitTrainingOn(stopped, "frozen")
	c.awaitTrainingOn(deleted, "frozen")
	frozen.signal(syscall.SIGSTOP)
	c.stop(stopped)
	games := c.Run(stopped).Games
	c.awaitWaiting(deleted)
	c.Must("DELETE", "/runs/"+deleted, "")

	frozen.signal(syscall.SIGCONT)
	eventually(t, "both attempts are refused", func() bool { return strings.Count(frozen.log(), refused) >= 2 })
	c.awaitNoWorkflows()
	if run := c.Run(stopped); run.Status != runs.Stopped || run.Games != games {
		t.Errorf("the run that was stopped at %d games is %s with %d", games, run.Status, run.Games)
	}
	if status, _ := c.Do("GET", "/runs/"+deleted, ""); status != http.StatusNotFound {
		t.Errorf("the deleted run gives %d", status)
	}
	c.finishAndCompare(stopped, endlessRays)
}
