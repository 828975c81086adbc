package api

import (
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/snakeq/snakeq/engine/runs"
)

// heartbeat keeps proxies from closing the stream of a queued run.
const heartbeat = 15 * time.Second

func (s *server) streamEvents(w http.ResponseWriter, r *http.Request) error {
	ctx, cancel := untilShutdown(r)
	defer cancel()
	events, err := s.engine.Runs.Subscribe(ctx, pathID(r))
	if err != nil {
		return err
	}
	first := <-events
	// An EventSource reconnects whenever a stream ends, until it gets a 204.
	if id := endingID(first); id != "" && id == r.Header.Get("Last-Event-ID") {
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no")
	if r.Method == http.MethodHead {
		return nil
	}

	pulse := time.NewTicker(heartbeat)
	defer pulse.Stop()
	for err = sendEvent(w, first); err == nil; {
		select {
		case <-pulse.C:
			err = sendNow(w, ":\n\n")
		case event, open := <-events:
			if !open {
				return nil
			}
			err = sendEvent(w, event)
		}
	}
	return err
}

// endingID identifies the status that ends a run, and is empty for other events.
// A run that is resumed ends again with another id.
func endingID(event runs.Event) string {
	if run, ok := event.Data.(runs.Run); ok && run.Status.Ended() && run.EndedAt != nil {
		return fmt.Sprintf("ended-%d", run.EndedAt.UnixMilli())
	}
	return ""
}

func sendEvent(w http.ResponseWriter, event runs.Event) error {
	data, err := json.Marshal(event.Data, encoding)
	if err != nil {
		return err
	}
	message := fmt.Sprintf("event: %s\ndata: %s\n", event.Type, data)
	if id := endingID(event); id != "" {
		message += "id: " + id + "\n"
	}
	return sendNow(w, message+"\n")
}

func sendNow(w http.ResponseWriter, message string) error {
	if _, err := io.WriteString(w, message); err != nil {
		return err
	}
	return http.NewResponseController(w).Flush()
}
