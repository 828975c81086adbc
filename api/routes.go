package api

import (
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"github.com/snakeq/snakeq/engine/valid"
)

func (s *server) routes() chi.Router {
	r := chi.NewRouter()
	r.Use(s.observe, s.check(s.guardOrigin), routeByPlainPath, middleware.GetHead)
	r.NotFound(s.serve(noSuchPath))
	r.MethodNotAllowed(s.serve(wrongMethod(r)))

	// These hold nothing private, and a page must load before it can ask for the token.
	r.Get("/", s.serve(serveDashboard))
	r.Get("/assets/*", s.serve(serveDashboard))
	docs := s.serve(serveDocs())
	r.Get("/docs", docs)
	r.Get("/docs/*", docs)
	r.Get("/openapi.yaml", s.serve(s.getSpec))
	r.Get("/healthz", s.serve(s.getHealth))

	r.Group(func(r chi.Router) {
		r.Use(s.check(s.guardToken))
		r.Get("/metrics", s.metrics.handler.ServeHTTP)
		r.Get("/presets", s.call(listPresets))

		r.Post("/runs", s.call(s.createRun))
		r.Get("/runs", s.call(s.listRuns, "status", "sweep", "q", "after", "limit"))
		r.Get("/runs/{id}", s.call(s.getRun, "wait"))
		r.Delete("/runs/{id}", s.call(s.deleteRun))
		r.Post("/runs/{id}/stop", s.call(s.stopRun))
		r.Post("/runs/{id}/resume", s.call(s.resumeRun))
		r.Get("/runs/{id}/scores", s.call(s.listScores, "after", "limit", "format"))
		r.Get("/runs/{id}/curve", s.call(s.getCurve, "points"))
		r.Get("/runs/{id}/checkpoints", s.call(s.listCheckpoints))
		r.Get("/runs/{id}/events", s.call(s.streamEvents))

		r.Post("/policy/act", s.call(s.act))
		r.Post("/policy/evaluate", s.call(s.evaluate))
		r.Get("/policies", s.call(s.listPolicies))
		r.Get("/policies/{name}", s.call(s.getPolicy))
		r.Put("/policies/{name}", s.call(s.savePolicy))
		r.Delete("/policies/{name}", s.call(s.deletePolicy))
		r.Put("/policies/{name}/weights", s.call(s.importWeights, "inputs", "actions"))
		r.Get("/policies/{name}/weights", s.call(s.exportWeights, "format"))

		r.Post("/games", s.call(s.createGame))
		r.Get("/games/{id}", s.call(s.getGame, "explain"))
		r.Patch("/games/{id}", s.call(s.switchGamePolicy))
		r.Delete("/games/{id}", s.call(s.deleteGame))
		r.Post("/games/{id}/step", s.call(s.stepGame))

		r.Post("/envs", s.call(s.createEnvs))
		r.Get("/envs/{id}", s.call(s.getEnvs))
		r.Delete("/envs/{id}", s.call(s.deleteEnvs))
		r.Post("/envs/{id}/step", s.call(s.stepEnvs, "moves"))
		r.Post("/envs/{id}/reset", s.call(s.resetEnvs))
		r.Get("/envs/{id}/boards", s.call(s.getEnvsBoards))

		r.Post("/sweeps", s.call(s.createSweep))
		r.Get("/sweeps", s.call(s.listSweeps, "after", "limit"))
		r.Get("/sweeps/{id}", s.call(s.getSweep, "format"))
		r.Delete("/sweeps/{id}", s.call(s.deleteSweep))
		r.Post("/sweeps/{id}/stop", s.call(s.stopSweep))
		r.Post("/sweeps/{id}/resume", s.call(s.resumeSweep))
	})
	return r
}

// handler answers a request, or returns the error to answer it with.
type handler func(http.ResponseWriter, *http.Request) error

func (s *server) serve(h handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := h(w, r); err != nil {
			s.fail(w, r, err)
		}
	}
}

// call serves an API call that takes just the given query parameters.
func (s *server) call(h handler, parameters ...string) http.HandlerFunc {
	return s.serve(func(w http.ResponseWriter, r *http.Request) error {
		if err := checkQueryNames(r, parameters); err != nil {
			return err
		}
		return h(w, r)
	})
}

// check is middleware that lets a request through if guard finds no fault.
func (s *server) check(guard handler) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return s.serve(func(w http.ResponseWriter, r *http.Request) error {
			err := guard(w, r)
			if err == nil {
				next.ServeHTTP(w, r)
			}
			return err
		})
	}
}

// routeByPlainPath makes /runs/ the same as /runs, and run%40best as run@best.
func routeByPlainPath(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		chi.RouteContext(r.Context()).RoutePath = plainPath(r)
		next.ServeHTTP(w, r)
	})
}

func plainPath(r *http.Request) string {
	if r.URL.Path == "/" {
		return "/"
	}
	return strings.TrimSuffix(r.URL.Path, "/")
}

func pathID(r *http.Request) string   { return chi.URLParam(r, "id") }
func pathName(r *http.Request) string { return chi.URLParam(r, "name") }

func noSuchPath(_ http.ResponseWriter, r *http.Request) error {
	return problemf(http.StatusNotFound, "nothing is at the path %.100q; /docs lists every call", r.URL.Path)
}

func wrongMethod(router chi.Routes) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		var allowed []string
		for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
			if router.Match(chi.NewRouteContext(), method, plainPath(r)) {
				allowed = append(allowed, method)
			}
		}
		if allowed == nil {
			return noSuchPath(w, r)
		}
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		return problemf(http.StatusMethodNotAllowed, "%.100q does not take the method %.20s; use %s", r.URL.Path, r.Method, valid.OrList(allowed))
	}
}
