package temporal

import (
	"context"
	"time"

	"go.temporal.io/sdk/worker"
)

// farewellLimit is how long Temporal gets to hear that a poller has gone. The SDK would try for ten seconds
// a call, though Temporal also finds out by itself.
const farewellLimit = time.Second

// stopPolling returns once the poller has stopped, or farewellLimit after finishWork has returned.
func stopPolling(poller worker.Worker, finishWork func()) {
	waiting, stopWaiting := context.WithCancel(context.Background())
	go func() {
		poller.Stop()
		stopWaiting()
	}()
	go func() {
		finishWork()
		time.AfterFunc(farewellLimit, stopWaiting)
	}()
	<-waiting.Done()
}
