package api

import (
	"io/fs"
	"net/http"
	"strings"

	"github.com/swaggest/swgui/v5/static"
	"github.com/swaggest/swgui/v5emb"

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

// serveDocs serves Swagger UI from the binary.
func serveDocs() handler {
	ui := v5emb.New("snakeq API", "/openapi.yaml", "/docs")
	return func(w http.ResponseWriter, r *http.Request) error {
		if file, ok := strings.CutPrefix(plainPath(r), "/docs/"); ok && !isDocsFile(file) {
			return noSuchPath(w, r)
		}
		// The page can send requests, so another site must not overlay it.
		w.Header().Set("X-Frame-Options", "DENY")
		ui.ServeHTTP(w, r)
		return nil
	}
}

func isDocsFile(name string) bool {
	_, plain := fs.Stat(static.FS, name)
	_, zipped := fs.Stat(static.FS, name+".gz")
	return plain == nil || zipped == nil
}
