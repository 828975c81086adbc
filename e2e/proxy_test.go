package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/e2e/harness"
)

func proxyURL(t *testing.T, handler http.HandlerFunc) string {
	proxy := httptest.NewServer(handler)
	t.Cleanup(proxy.Close)
	return proxy.URL
}

func TestNoCommandSucceedsBecauseAProxyDid(t *testing.T) {
	t.Parallel()
	server := harness.Start(t)
	id := server.CreateRun(`"preset": "classic", "max_games": 1`)
	server.Must(http.MethodGet, "/runs/"+id+"?wait=1m", "")
	server.Must(http.MethodPut, "/policies/kept", `{"from": "classic"}`)
	redirect := func(status int) string {
		return proxyURL(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, server.URL+r.RequestURI, status) })
	}
	answer := func(contentType, body string) string {
		return proxyURL(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", contentType)
			_, _ = io.WriteString(w, body)
		})
	}
	s := newShell(t)
	s.output("export", "classic", "net.safetensors")
	changes := []string{"delete " + id, "stop " + id, "policies save kept rays", "policies delete kept", "train --detach", "import new net.safetensors"}
	reads := []string{"runs", "scores " + id, "export kept page.onnx"}

	for _, c := range []struct {
		proxy, want string
		commands    []string
	}{
		{redirect(http.StatusMovedPermanently), "--server " + server.URL, changes},
		{answer("text/html", "<h1>Sign in</h1>"), "did not answer as snakeq", append(reads, changes...)},
		{answer("application/json", `{"ok": true}`), "did not answer as snakeq", changes},
	} {
		for _, command := range c.commands {
			wantText(t, s.exits(1, append(strings.Fields(command), "--server", c.proxy)...).stderr, c.want)
		}
	}
	if _, err := os.Stat(filepath.Join(s.dir, "page.onnx")); err == nil {
		t.Error("a web page was exported as weights")
	}

	wantText(t, s.output("runs", "--server", redirect(http.StatusMovedPermanently)), id)
	s.output("delete", id, "--server", redirect(http.StatusPermanentRedirect))
	s.exits(1, "runs", id, "--server", server.URL)
}
