package runs

import "context"

// The types of event, and what Data holds for each.
const (
	EventStatus      = "status"      // a Run
	EventProgress    = "progress"    // a Run
	EventCheckpoint  = "checkpoint"  // a Checkpoint
	EventDiagnostics = "diagnostics" // a dqn.Diagnostics, of all since the one before
)

// Event is news of a run.
type Event struct {
	Type string
	Data any
}

// eventBacklog is how far a listener may fall behind before it loses its oldest events.
const eventBacklog = 256

// Subscribe follows a run, beginning with its status. The channel is closed after the status that ends
// the run, when the scheduler closes, or when ctx ends.
func (s *Scheduler) Subscribe(ctx context.Context, id string) (<-chan Event, error) {
	events := make(chan Event, eventBacklog)
	s.mu.Lock()
	j := s.jobs[id]
	unfinished := j != nil && j.phase != unsaved
	if unfinished {
		events <- Event{EventStatus, j.run}
		j.listeners[events] = struct{}{}
	}
	s.mu.Unlock()

	if !unfinished {
		run, err := s.Run(ctx, id)
		if err != nil {
			return nil, err
		}
		events <- Event{EventStatus, run}
		close(events)
		return events, nil
	}
	context.AfterFunc(ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if _, listening := j.listeners[events]; listening {
			delete(j.listeners, events)
			close(events)
		}
	})
	return events, nil
}

func (s *Scheduler) publish(j *job, run Run) {
	s.mu.Lock()
	defer s.mu.Unlock()
	j.publish(run)
}

// publish tells the listeners how the run now stands. The caller holds Scheduler.mu.
func (j *job) publish(run Run) {
	run = run.derived()
	event := Event{EventProgress, run}
	if run.Status != j.run.Status {
		event.Type = EventStatus
	}
	j.run = run
	j.send(event)
}

// send never blocks. The caller holds Scheduler.mu, so no one else can take the room that it makes.
func (j *job) send(event Event) {
	for listener := range j.listeners {
		if len(listener) == cap(listener) {
			select {
			case <-listener:
			default:
			}
		}
		listener <- event
	}
}
