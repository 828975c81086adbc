package runs

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"

	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/fault"
)

// Spec describes a run to create.
type Spec struct {
	Name   string
	Config config.Config
	Start  *catalog.Policy // whose weights the run starts from, or nil
}

// Resolve works out the run that a request asks for, and refuses one that could not be created.
func (s *Scheduler) Resolve(ctx context.Context, request config.Request) (spec Spec, err error) {
	if request.StartFrom == "" {
		spec.Config, err = config.Resolve(request, nil)
	} else if start, missing := s.policies.Resolve(ctx, request.StartFrom); missing != nil {
		err = fault.Blame("start_from", missing)
	} else {
		spec.Start, request.StartFrom = &start, start.Name
		spec.Config, err = config.Resolve(request, &start.Policy)
	}
	if err != nil {
		return Spec{}, err
	}
	return spec, s.check(spec)
}

func (s *Scheduler) check(spec Spec) error {
	c := &spec.Config
	if err := c.Validate(); err != nil {
		return err
	}
	if start := spec.Start; start != nil && !slices.Equal(start.Network.Shape(), c.Shape()) {
		return fault.Refuse("start_from", "%s has observation %s and hidden %v, but the run has observation %s and hidden %v",
			start.Name, start.Observation.Name, start.Network.Shape().Hidden(), c.Observation, c.Hidden)
	}
	if need := c.MemoryBytes(); need > s.options.MaxMemory && s.options.Queue == nil {
		return fault.Errorf(fault.Invalid, "the run needs %d MiB of memory, and the limit for all runs together is %d MiB: use a smaller replay or network",
			need>>20, s.options.MaxMemory>>20)
	}
	return nil
}

// Create stores a run, which trains at once if there is room and otherwise waits its turn.
func (s *Scheduler) Create(ctx context.Context, spec Spec) (Run, error) {
	var id string
	err := s.CreateAll([]Spec{spec}, func(created []NewRun) error {
		id = created[0].ID
		return s.store.CreateRuns(ctx, created)
	})
	if err != nil {
		return Run{}, err
	}
	return s.Run(ctx, id)
}

// CreateAll queues all of the runs, or none. insert must store them in one transaction, and may amend them first.
func (s *Scheduler) CreateAll(specs []Spec, insert func([]NewRun) error) error {
	s.control.Lock()
	defer s.control.Unlock()
	created, now := make([]NewRun, len(specs)), Now()
	for i, spec := range specs {
		if err := s.check(spec); err != nil {
			return err
		}
		created[i].Run = Run{ID: NewID(catalog.RunPrefix), Name: spec.Name, Config: spec.Config, Status: Queued, CreatedAt: now, QueuedAt: now}
		if spec.Start != nil {
			created[i].Config.StartFrom, created[i].Start = spec.Start.Name, &spec.Start.Policy
		}
	}
	if err := s.checkRoom(len(created)); err != nil {
		return err
	}
	if err := insert(created); err != nil {
		return err
	}
	runs := make([]Run, len(created))
	for i := range created {
		runs[i] = created[i].Run
	}
	s.enqueue(runs...)
	return nil
}

// NewID makes up an id for a run or a sweep.
func NewID(prefix string) string { return prefix + strings.ToLower(rand.Text()[:10]) }
