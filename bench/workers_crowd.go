package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"math"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/snakeq/snakeq/api"
	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/remote"
	"github.com/snakeq/snakeq/engine/remote/temporal"
	"github.com/snakeq/snakeq/engine/runs"
)

var crowdSizes = []int{100, 200, 400, 800}

const (
	crowdWindow = 15 * time.Second
	// crowdRowLimit is for adding a row's workers and measuring them.
	crowdRowLimit = 100 * time.Second
)

// workerCrowd adds simulated workers to one server until it falls behind. They are real but for their training: they
// poll Temporal, send heartbeats, and deliver the reports of a real run at its pace. A second crowd sends no snapshots,
// to show how much of the load is theirs. It has a new server, which has no backlog from the first.
func (b *bench) workerCrowd() {
	settings := object{"seed": 1, "checkpoint_every_steps": recordedUntil}
	tape := record(b.ctx, must(config.Parse(must(json.Marshal(settings)), nil)))
	fmt.Fprintf(b.out, "\nEach simulated worker reports %s, and a snapshot of %s MB every %v.\n",
		stepRate(tape.stepRate()), significant(float64(tape.snapshotBytes)/1e6), tape.snapshotEvery)

	for _, snapshots := range []bool{true, false} {
		b.withCluster(b.bothCores(), func(c cluster) {
			crowd := &simulatedWorkers{cluster: c, tape: tape, settings: settings, snapshots: snapshots}
			ctx, cancel := context.WithCancel(b.ctx)
			defer crowd.running.Wait()
			defer cancel()
			defer crowd.killServer()
			for _, size := range crowdSizes {
				if !crowd.keepsUpWith(ctx, size) {
					break
				}
			}
		})
	}
}

type simulatedWorkers struct {
	cluster
	tape      *tape
	settings  object
	snapshots bool

	size              int
	running           sync.WaitGroup
	snapshotsUnderWay atomic.Int64
	lost              atomic.Int64 // attempts

	mu    sync.Mutex
	waits []float64 // seconds until each delivery was stored
	bytes int
}

// killServer fails every call at once. A server that is behind would take minutes to store what is on its way.
func (s *simulatedWorkers) killServer() {
	_ = s.process.Process.Kill() // it may be dead already
}

// keepsUpWith prints a row, or says that there is none, within crowdRowLimit.
func (s *simulatedWorkers) keepsUpWith(ctx context.Context, size int) bool {
	limit := time.AfterFunc(crowdRowLimit, s.killServer)
	defer func() {
		if !limit.Stop() {
			_ = recover() // the failure of whichever call was under way
			s.header = ""
			fmt.Fprintf(s.out, "\nThe row of %s did not end within %v.\n", s.label(size), crowdRowLimit)
		}
	}()
	s.tape.snapshots.Store(false)
	for s.size < size {
		s.send("/runs", s.settings)
		s.add(ctx)
	}
	s.await("every worker has a run", func() bool { return call[runs.Page](s.server, "/runs?status=running&limit=1", nil).Total == size })
	s.tape.snapshots.Store(s.snapshots)
	time.Sleep(2 * time.Second)
	return s.measure()
}

func (s *simulatedWorkers) label(size int) string {
	if s.snapshots {
		return whole(size)
	}
	return whole(size) + ", no snapshots"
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

// measure prints a row, and reports whether the server kept up with both the moves and the snapshots.
func (s *simulatedWorkers) measure() bool {
	const steps, commitSeconds, serverCores, temporalCores, ownCores = 0, 1, 2, 3, 4
	counters := func() []float64 {
		metrics := s.send("/metrics", nil)
		metric := func(name string) float64 { return numberAfter(metrics, "\nsnakeq_"+name) }
		return []float64{
			steps: metric("training_steps_total"), commitSeconds: metric("store_write_seconds_sum"),
			serverCores: cpuSeconds(s.process.Process.Pid), temporalCores: cpuSeconds(s.temporal.Process.Pid), ownCores: cpuSeconds(os.Getpid()),
		}
	}
	before, began := counters(), time.Now()
	s.takeDeliveries()
	time.Sleep(crowdWindow)
	rates, seconds := counters(), time.Since(began).Seconds()
	waits, bytes := s.takeDeliveries()
	for i := range rates {
		rates[i] = (rates[i] - before[i]) / seconds
	}
	if slices.Sort(waits); len(waits) == 0 {
		waits = []float64{seconds} // every delivery has waited at least that long
	}

	stored, backlog := rates[steps]/(float64(s.size)*s.tape.stepRate()), s.snapshotsUnderWay.Load()
	cores := func(of int) string { return fmt.Sprintf("%.2f", rates[of]) }
	s.row("Workers | Moves stored, of those played | Snapshots still waiting | Deliveries a second | MB a second | Wait, median | Wait, 99th percentile | "+
		"Share of the wait in commits | Attempts lost | Cores: server | Temporal | Simulation | Server's peak MB",
		s.label(s.size), percent(stored), whole(backlog), whole(float64(len(waits))/seconds), significant(float64(bytes)/seconds/1e6),
		duration(median(waits)), duration(waits[len(waits)*99/100]), percent(rates[commitSeconds]*seconds/floats.Sum(waits)), whole(s.lost.Swap(0)),
		cores(serverCores), cores(temporalCores), cores(ownCores), whole(s.peakMegabytes()))

	snapshotsSent := float64(s.size) * seconds / s.tape.snapshotEvery.Seconds()
	return stored >= 0.9 && float64(backlog) <= 1+snapshotsSent/5
}

func (s *simulatedWorkers) takeDeliveries() (waits []float64, bytes int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	waits, bytes, s.waits, s.bytes = s.waits, s.bytes, nil, 0
	return waits, bytes
}
