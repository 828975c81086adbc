package api

import (
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"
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
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no")
	if r.Method == http.MethodHead {
		return nil
	}

	pulse := time.NewTicker(heartbeat)
	defer pulse.Stop()
	for {
		message := ":\n\n"
		select {
		case <-pulse.C:
		case event, open := <-events:
			if !open {
				return nil
			}
			data, err := json.Marshal(event.Data, encoding)
			if err != nil {
				return err
			}
			message = fmt.Sprintf("event: %s\ndata: %s\n\n", event.Type, data)
		}
		if _, err := io.WriteString(w, message); err != nil {
			return err
		}
		if err := http.NewResponseController(w).Flush(); err != nil {
			return err
		}
	}
}
