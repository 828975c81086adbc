package temporal

import (
	"testing"
	"testing/synctest"
	"time"

	"go.temporal.io/sdk/worker"
)

type slowPoller struct {
	worker.Worker
	stopTakes time.Duration
}

func (p slowPoller) Stop() { time.Sleep(p.stopTakes) }

func TestLeavingWaitsForTheWorkButOnlyBrieflyForTemporal(t *testing.T) {
	const workTakes = 20 * time.Second
	for stopTakes, want := range map[time.Duration]time.Duration{workTakes: workTakes, time.Hour: workTakes + farewellLimit} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now() // on synctest's simulated clock
			stopPolling(slowPoller{stopTakes: stopTakes}, func() { time.Sleep(workTakes) })
			if took := time.Since(began); took != want {
				t.Errorf("leaving took %v, want %v", took, want)
			}
			time.Sleep(stopTakes)
		})
	}
}
