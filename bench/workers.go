package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/snakeq/snakeq/e2e/harness"
	"github.com/snakeq/snakeq/engine/remote"
	"github.com/snakeq/snakeq/engine/runs"
)

// cluster is a server with a Temporal of its own.
type cluster struct {
	*server
	temporal        *exec.Cmd
	temporalAddress string
}

// background starts a command, and returns a function that kills it.
func background(command *exec.Cmd) (exited <-chan struct{}, kill func()) {
	check(command.Start())
	done := make(chan struct{})
	go func() {
		_ = command.Wait() // it is killed in the end
		close(done)
	}()
	return done, func() {
		_ = command.Process.Kill()
		<-done
	}
}

// withCluster needs Temporal's command line on the PATH.
func (b *bench) withCluster(serverCores string, measure func(cluster)) {
	address := must(harness.FreeAddress())
	temporal := harness.TemporalCommand(address)
	exited, kill := background(temporal)
	defer kill()
	check(harness.AwaitTemporal(address, exited))
	s := b.serve(serverCores, "SNAKEQ_TEMPORAL="+address.String())
	defer s.stop()
	measure(cluster{server: s, temporal: temporal, temporalAddress: address.String()})
}

func (c cluster) startWorker(core string) (kill func()) {
	before := len(call[remote.Roster](c.server, "/workers", nil).Workers)
	worker := c.pinned(core, c.binary, "worker", "--temporal", c.temporalAddress, "--server", c.url, "--cores", "1", "--log-level", "warn")
	worker.Stderr = os.Stderr
	_, kill = background(worker)
	c.await("a worker joins", func() bool { return len(call[remote.Roster](c.server, "/workers", nil).Workers) > before })
	time.Sleep(time.Second) // until it polls
	return kill
}

func (c cluster) await(what string, holds func() bool) {
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(250 * time.Millisecond) {
		if time.Now().After(deadline) {
			failf("timed out waiting until %s", what)
		}
	}
}

// timedSweep is a completed sweep, timed from its request until all of it was on disk.
type timedSweep struct {
	wall     float64
	training float64 // the seconds of all its runs
	each     string  // the same, run by run
}

func (s *server) timeSweep(request object) timedSweep {
	began := time.Now()
	sweep := call[struct {
		ID     string
		Status runs.Status
	}](s, "/sweeps", request)
	for !sweep.Status.Ended() {
		sweep.Status = call[struct{ Status runs.Status }](s, "/sweeps/"+sweep.ID+"?wait=60s", nil).Status
	}
	if sweep.Status != runs.Completed {
		failf("the sweep is %s", sweep.Status)
	}
	timed := timedSweep{wall: time.Since(began).Seconds()}
	var each []string
	for _, run := range slices.Backward(call[runs.Page](s, "/runs?sweep="+sweep.ID, nil).Runs) {
		timed.training, each = timed.training+run.Seconds, append(each, duration(run.Seconds))
	}
	timed.each = strings.Join(each, ", ")
	return timed
}

// workerSpeed trains one sweep in the server, on one worker and on two. On a machine with two cores, the two
// workers share them with the server and Temporal.
func (b *bench) workerSpeed() {
	steps := b.spatialSteps / 4
	// Few games are evaluated, since their lengths differ by seed and would leave one worker idle at the end.
	sweep := object{"base": object{"max_steps": steps, "eval_games": 32, "test_games": 32}, "grid": object{}, "seeds": []int{1, 2, 3, 4, 5, 6, 7, 8}}
	work := fmt.Sprintf("A sweep of 8 default runs of %s moves", whole(steps))
	s := b.serve(b.core)
	defer s.stop()
	local := s.timeSweep(sweep).wall
	b.withCluster(b.bothCores(), func(c cluster) {
		defer c.startWorker(b.core)()
		one := c.timeSweep(sweep)
		b.compare(work+", on a one-core worker", duration(one.wall), duration(local)+" in a one-core server", local/one.wall)
		defer c.startWorker(b.secondCore)()
		two := c.timeSweep(sweep)
		b.compare("The same on two such workers", duration(two.wall), duration(one.wall)+" on one", one.wall/two.wall)
		// This tells runs that differ in length, and runs that slow each other, from time that is lost between runs.
		b.compare("The training time of each run, on two workers", two.each, one.each+" on one", one.training/two.training)
	})
}

// cpuSeconds is the processor time that a process has used.
func cpuSeconds(pid int) float64 {
	stat := string(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))))
	fields := strings.Fields(stat[strings.LastIndexByte(stat, ')'):])
	const user, system, ticksPerSecond = 12, 13, 100
	return float64(must(strconv.Atoi(fields[user]))+must(strconv.Atoi(fields[system]))) / ticksPerSecond
}
