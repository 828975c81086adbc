package api

import (
	"net/http"

	"github.com/snakeq/snakeq/api/web"
)

type health struct {
	Status  string `json:"status"`
	Version string `json:"version"`
}

func (s *server) getHealth(w http.ResponseWriter, _ *http.Request) error {
	return reply(w, &health{Status: "ok", Version: s.version}, s.engine.Health())
}

func (s *server) getSpec(w http.ResponseWriter, _ *http.Request) error {
	return replyBytes(w, "application/yaml", s.spec)
}

func serveDashboard(w http.ResponseWriter, r *http.Request) error {
	if !web.Has(r.URL.Path) {
		return noSuchPath(w, r)
	}
	web.Handler().ServeHTTP(w, r)
	return nil
}
