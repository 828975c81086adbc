package engine

import "context"

// The types of event, and what Data holds for each.
const (
	EventStatus     = "status"     // a Run
	EventProgress   = "progress"   // a Run
	EventCheckpoint = "checkpoint" // a Checkpoint
)

// Event is news of a run.
type Event struct {
	Type string
	Data any
}

// eventBacklog is how far a listener may fall behind before it loses its oldest events.
const eventBacklog = 256

// Subscribe follows a run, beginning with its status. The channel is closed after the status that ends
// the run, when the engine closes, or when ctx ends.
func (e *Engine) Subscribe(ctx context.Context, id string) (<-chan Event, error) {
	events := make(chan Event, eventBacklog)
	e.mu.Lock()
	j := e.jobs[id]
	if j != nil {
		events <- Event{EventStatus, j.run}
		j.listeners[events] = struct{}{}
	}
	e.mu.Unlock()

	if j == nil {
		run, err := e.Run(ctx, id)
		if err != nil {
			return nil, err
		}
		events <- Event{EventStatus, run}
		close(events)
		return events, nil
	}
	context.AfterFunc(ctx, func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		if _, listening := j.listeners[events]; listening {
			delete(j.listeners, events)
			close(events)
		}
	})
	return events, nil
}

// publish tells the listeners how the run now stands. The caller holds Engine.mu.
func (j *job) publish(run Run) {
	event := Event{EventProgress, run}
	if run.Status != j.run.Status {
		event.Type = EventStatus
	}
	j.run = run
	j.send(event)
}

// send never blocks. The caller holds Engine.mu, so no one else can take the room that it makes.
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
