package main

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/snakeq/snakeq/api"
	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/remote"
	"github.com/snakeq/snakeq/engine/remote/temporal"
	"github.com/snakeq/snakeq/engine/runs"
)

const crowdWindow = 15 * time.Second

// workerCrowd adds simulated workers to one server in stages. They are real but for their training: they poll
// Temporal, send heartbeats, and deliver the reports of a real run at its pace. It stops adding once the server
// falls behind. The last stage has no snapshots, to show how much of the load is theirs.
func (b *bench) workerCrowd() {
	b.withCluster(b.bothCores(), func(c cluster) {
		settings := object{"seed": 1, "checkpoint_every_steps": recordedUntil}
		tape := record(b.ctx, call[struct{ Config config.Config }](c.server, "/runs/resolve", settings).Config)
		fmt.Fprintf(b.out, "\nEach simulated worker reports %s, and a snapshot of %s MB every %v.\n",
			stepRate(float64(tape.steps)/tape.length.Seconds()), significant(float64(tape.snapshotBytes)/1e6), replayedSnapshotInterval)

		crowd := &simulatedWorkers{cluster: c, tape: tape}
		ctx, cancel := context.WithCancel(b.ctx)
		defer crowd.running.Wait()
		defer cancel()
		for _, size := range []int{100, 200, 400, 800} {
			if crowd.grow(ctx, size, settings); crowd.measure(true) < 0.9 {
				break
			}
		}
		crowd.settle()
		crowd.measure(false)
	})
}

type simulatedWorkers struct {
	cluster
	tape              *tape
	size              int
	running           sync.WaitGroup
	snapshotsUnderWay atomic.Int64
	lost              atomic.Int64 // attempts

	mu    sync.Mutex
	waits []float64 // seconds until each delivery was stored
	bytes int
}

// grow adds workers, each with a run.
func (s *simulatedWorkers) grow(ctx context.Context, size int, settings object) {
	s.settle()
	for s.size < size {
		s.send("/runs", settings)
		s.add(ctx)
	}
	s.await("every worker has a run", func() bool { return call[runs.Page](s.server, "/runs?status=running&limit=1", nil).Total == size })
}

// settle keeps one stage's snapshots out of the next.
func (s *simulatedWorkers) settle() {
	s.tape.snapshots.Store(false)
	busyAt := time.Now()
	s.await("the server has caught up", func() bool {
		if s.snapshotsUnderWay.Load() > 0 {
			busyAt = time.Now()
		}
		return time.Since(busyAt) > 2*time.Second // a worker may have one still to send
	})
}

func (s *simulatedWorkers) add(ctx context.Context) {
	s.size++
	// Multiples of the golden ratio spread the snapshots evenly, at any number of workers.
	_, phase := math.Modf(float64(s.size) * math.Phi)
	server := timedServer{api.NewWorkerClient(s.url, ""), s}
	trainer := remote.NewTrainer(server, remote.ThisBuild(fmt.Sprint("simulated-", s.size), 1), replayer{s.tape, phase}, runs.DefaultMaxMemory, slog.New(slog.DiscardHandler))
	s.running.Go(func() {
		if err := temporal.Work(ctx, temporal.Connection{Address: s.temporalAddress}, trainer); err != nil && ctx.Err() == nil {
			fmt.Fprintln(os.Stderr, "bench:", err)
		}
	})
}

// timedServer times a worker's deliveries.
type timedServer struct {
	remote.Server
	crowd *simulatedWorkers
}

func (t timedServer) Deliver(ctx context.Context, attemptID string, delivery []byte) (remote.Receipt, error) {
	s, began := t.crowd, time.Now()
	if len(delivery) >= s.tape.snapshotBytes {
		s.snapshotsUnderWay.Add(1)
		defer s.snapshotsUnderWay.Add(-1)
	}
	receipt, err := t.Server.Deliver(ctx, attemptID, delivery)
	if err != nil {
		s.lost.Add(1)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waits, s.bytes = append(s.waits, time.Since(began).Seconds()), s.bytes+len(delivery)
	return receipt, err
}

// measure returns the share of the moves played that were stored.
func (s *simulatedWorkers) measure(snapshots bool) (stored float64) {
	s.tape.snapshots.Store(snapshots)
	time.Sleep(2 * time.Second)
	counters := func() []float64 {
		return []float64{
			numberAfter(s.send("/metrics", nil), "\nsnakeq_training_steps_total"),
			cpuSeconds(s.process.Process.Pid), cpuSeconds(s.temporal.Process.Pid), cpuSeconds(os.Getpid()),
		}
	}
	s.mu.Lock()
	s.waits, s.bytes = nil, 0
	s.mu.Unlock()
	before, began := counters(), time.Now()
	time.Sleep(crowdWindow)
	rates, seconds := counters(), time.Since(began).Seconds()
	for i := range rates {
		rates[i] = (rates[i] - before[i]) / seconds
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if slices.Sort(s.waits); len(s.waits) == 0 {
		failf("no delivery was stored in %v", crowdWindow)
	}
	stored = rates[0] / (float64(s.size) * float64(s.tape.steps) / s.tape.length.Seconds())
	workers := whole(s.size)
	if !snapshots {
		workers += ", no snapshots"
	}
	s.row("Workers | Moves stored, of those played | Deliveries a second | MB a second | Wait, median | Wait, 99th percentile | Attempts lost | "+
		"Cores: server | Temporal | Simulation | Server's peak MB",
		workers, percent(stored),
		whole(float64(len(s.waits))/seconds), significant(float64(s.bytes)/seconds/1e6),
		duration(median(s.waits)), duration(s.waits[len(s.waits)*99/100]), whole(s.lost.Swap(0)),
		fmt.Sprintf("%.2f", rates[1]), fmt.Sprintf("%.2f", rates[2]), fmt.Sprintf("%.2f", rates[3]), whole(s.peakMegabytes()))
	return stored
}
