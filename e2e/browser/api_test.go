//go:build browser

package browser

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/e2e/harness"
)

// otherSite serves an empty page on an origin of its own.
func otherSite(t *testing.T) string {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<!doctype html><title>A game</title>")
	}))
	t.Cleanup(site.Close)
	return site.URL
}

// fetchFrom sends a request from a page of the site, and returns the status and Location that the page may see.
func fetchFrom(t *testing.T, site, address string, options map[string]any) string {
	t.Helper()
	p := newPage(t, site)
	p.tolerate("CORS", "Failed to load resource")
	p.open("/")
	p.await(script(`!!fetch(%s, %s).then((r) => r.status + " " + r.headers.get("Location"), () => "blocked").then((seen) => (window.seen = seen))`,
		address, options))
	p.await(`window.seen !== undefined`)
	return evaluate[string](p, `window.seen`)
}

func TestOnlyPagesOfAllowedOriginsCanCall(t *testing.T) {
	allowed, other := otherSite(t), otherSite(t)
	closed := harness.Start(t)
	open := harness.Start(t, "--allow-origin", allowed+"/")
	guarded := harness.Start(t, "--allow-origin", allowed, "--token", "secret")

	plain := map[string]any{"method": "POST", "body": "{}"} // needs no preflight, so it reaches the server
	withToken := map[string]any{"method": "POST", "body": "{}", "headers": map[string]string{"Content-Type": "application/json", "Authorization": "Bearer secret"}}
	for i, c := range []struct {
		site, address string
		options       map[string]any
		want          string
	}{
		{allowed, closed.URL + "/games", plain, "blocked"},
		{allowed, closed.URL + "/policies", nil, "blocked"},
		{other, open.URL + "/games", plain, "blocked"},
		{other, open.URL + "/policies", nil, "blocked"},
		{other, guarded.URL + "/games", withToken, "blocked"},
		{allowed, open.URL + "/games", plain, "201 /games/"},
		{allowed, open.URL + "/games/gone", map[string]any{"method": "DELETE"}, "404"},
		{allowed, guarded.URL + "/games", plain, "401"},
		{allowed, guarded.URL + "/games", withToken, "201 /games/"},
	} {
		if got := fetchFrom(t, c.site, c.address, c.options); !strings.HasPrefix(got, c.want) {
			t.Errorf("case %d: the page saw %q, want %q", i, got, c.want)
		}
	}
	for server, games := range map[*harness.Server]string{closed: "0", open: "1"} {
		if !strings.Contains(string(server.Must(http.MethodGet, "/metrics", "")), "snakeq_live_games "+games+"\n") {
			t.Errorf("a blocked request started a game, or an allowed one did not: want %s", games)
		}
	}
}

func TestAnEventSourceStopsAtTheEndOfARun(t *testing.T) {
	server, p := start(t)
	id := train(server, `{"preset":"classic","max_games":1,"eval_games":0}`)
	p.open("/")
	p.await(script(`(window.seen = [], window.source = new EventSource(%s),
		source.addEventListener("status", (event) => seen.push(JSON.parse(event.data).status)), true)`, "/runs/"+id+"/events"))
	p.await(`source.readyState === EventSource.CLOSED`)
	if seen := evaluate[string](p, `seen.join()`); seen != "completed" {
		t.Errorf("the page saw the statuses %q, want the last one once", seen)
	}
}

func TestDocsWorkBehindAProxyAtASubPath(t *testing.T) {
	target, err := url.Parse(harness.Start(t).URL)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httptest.NewServer(http.StripPrefix("/snake", httputil.NewSingleHostReverseProxy(target)))
	t.Cleanup(proxy.Close)
	// open adds a slash, which the first of these puts in the query.
	for _, path := range []string{"/snake/docs?", "/snake/docs"} {
		p := newPage(t, proxy.URL+path)
		p.open("/")
		for _, button := range []string{".opblock-summary-control", ".try-out__btn", ".execute"} {
			p.await(script(`[document.querySelector(%s)].some((button) => button && (button.click(), true))`, "#operations-service-getHealth "+button))
		}
		p.see(".request-url", proxy.URL+"/snake/healthz")
		p.see(".live-responses-table", `"ok"`)
	}
}
