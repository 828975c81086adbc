package runs

import "testing"

func TestAListenerThatFallsBehindLosesItsOldestEvents(t *testing.T) {
	listener := make(chan Event, 2)
	j := job{listeners: map[chan Event]struct{}{listener: {}}}
	for n := range 5 {
		j.send(Event{Data: n})
	}
	if first, second := <-listener, <-listener; first.Data != 3 || second.Data != 4 {
		t.Errorf("got %v and %v, want 3 and 4", first.Data, second.Data)
	}
}
