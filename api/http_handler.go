package api

import (
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/snakeq/snakeq/engine/valid"
)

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

var methods = []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}

func wrongMethod(router chi.Routes) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		var allowed []string
		for _, method := range methods {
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
