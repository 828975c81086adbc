// Package remote lets workers on other machines train runs. Pool is the server's end of that, and Trainer a
// worker's. Which worker gets which run is up to a runs.Queue.
package remote

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync"
	"time"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/training"
)

// Server is what a worker asks of snakeq. A Pool answers it, through the API.
type Server interface {
	// Join puts a worker on the list for a while, so the worker repeats it every JoinInterval.
	// The error is Conflict if the worker can take none of this server's runs.
	Join(ctx context.Context, worker Worker) (runs.QueueInfo, error)
	Leave(ctx context.Context, name string) error
	// Claim gives a run to an attempt, and takes it from any earlier one. It returns an encoded grant.
	// The error is NotFound if the run needs no more training.
	Claim(ctx context.Context, claim Claim) ([]byte, error)
	// Deliver returns once an encoded delivery is stored. The error is Conflict if the attempt has lost its run.
	Deliver(ctx context.Context, attemptID string, delivery []byte) (Receipt, error)
}

const (
	// DefaultSnapshotInterval is long because a snapshot is large, and a lost worker costs only time: its run
	// is played again from the last one, to the same result.
	DefaultSnapshotInterval = 2 * time.Minute
	// JoinInterval is how often a worker says that it is still there.
	JoinInterval = 5 * time.Second
	// deliveryInterval is how often a worker reports on a run, even if it has nothing to say.
	deliveryInterval = time.Second
)

// Worker is how a worker introduces itself.
type Worker struct {
	Name     string `json:"name"`
	Version  string `json:"version" validate:"max=200"`
	Numerics string `json:"numerics" validate:"max=200"`
	Formats  string `json:"formats" validate:"max=200"`
	Cores    int    `json:"cores" validate:"min=1,max=100000"`
}

// ThisBuild describes a worker that is this program.
func ThisBuild(name string, cores int) Worker {
	return Worker{Name: name, Version: runs.Version(), Numerics: training.Numerics, Formats: formats(), Cores: cores}
}

// formats is a digest of all that a worker must be able to read and write.
var formats = sync.OnceValue(func() string {
	settings, err := config.Config{}.Stored()
	if err != nil {
		panic(err) // a config always encodes
	}
	digest := sha256.New()
	fmt.Fprintln(digest, message.Version, training.SnapshotVersion, policy.FileVersion, string(settings), config.PresetNames())
	for _, observation := range sense.All {
		fmt.Fprintln(digest, observation.Name, observation.Values)
	}
	return fmt.Sprintf("%.4x", digest.Sum(nil))
})

// Compatibility is the same for two builds if either can go on with the other's runs, bit for bit.
func Compatibility() string { return training.Numerics + "-" + formats() }

// Claim asks for the run of a ticket that the queue gave to a worker.
type Claim struct {
	Worker  Worker       `json:"worker"`
	Attempt runs.Attempt `json:"attempt"`
}

// Receipt answers a delivery.
type Receipt struct {
	// Stop asks for the run's last snapshot. The queue says so too, but only at the next heartbeat.
	Stop bool `json:"stop"`
}
