//go:build browser

package browser

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/snakeq/snakeq/e2e/harness"
)

// proxy serves snakeq at a sub-path, and can go wrong as networks and servers do.
type proxy struct {
	URL string
	// down refuses everything, as when the server behind it is away.
	down atomic.Bool
	// failSteps is how many of the next steps of a game get a 500 without reaching the server.
	failSteps atomic.Int32
	// dropReplies is how many of the next steps are made, but have their reply cut off.
	dropReplies atomic.Int32
	// steps counts the steps that have reached the server.
	steps atomic.Int32
	// workers, once it holds a string, is the reply to GET /workers.
	workers atomic.Value
}

func startProxy(t testing.TB, server *harness.Server) *proxy {
	t.Helper()
	const prefix = "/lab/snakeq"
	target, err := url.Parse(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	forward := httputil.NewSingleHostReverseProxy(target)
	forward.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	x := &proxy{}
	front := httptest.NewServer(http.StripPrefix(prefix, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		x.serve(w, r, forward)
	})))
	t.Cleanup(front.Close)
	x.URL = front.URL + prefix
	return x
}

func (x *proxy) serve(w http.ResponseWriter, r *http.Request, forward http.Handler) {
	switch {
	case x.down.Load():
		w.WriteHeader(http.StatusBadGateway)
	case r.URL.Path == "/workers" && x.workers.Load() != nil:
		_, _ = w.Write([]byte(x.workers.Load().(string)))
	case !strings.HasSuffix(r.URL.Path, "/step"):
		forward.ServeHTTP(w, r)
	case x.failSteps.Add(-1) >= 0:
		w.WriteHeader(http.StatusInternalServerError)
	case x.dropReplies.Add(-1) >= 0:
		forward.ServeHTTP(httptest.NewRecorder(), r)
		x.steps.Add(1)
		// A browser that gets no byte at all may send the request again by itself.
		w.Header().Set("Content-Length", "1000")
		_, _ = w.Write([]byte("{"))
	default:
		forward.ServeHTTP(w, r)
		x.steps.Add(1)
	}
}

func startBehindProxy(t *testing.T) (*proxy, *page) {
	t.Helper()
	x := startProxy(t, harness.Start(t))
	p := newPage(t, x.URL)
	p.tolerate("net::ERR_", "status of 50")
	return x, p
}
