package cli

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A server keeps its URL in a file beside its database, so that a command which finds the database
// in use can reach that very server.

func urlFile(database string) string {
	if target, err := filepath.EvalSymlinks(database); err == nil {
		database = target
	}
	return database + "-url"
}

func publishURL(database, url string) error {
	return os.WriteFile(urlFile(database), []byte(url+"\n"), 0o644)
}

func withdrawURL(database string) { _ = os.Remove(urlFile(database)) }

// publishedURL is "" if no server has published one.
func publishedURL(database string) string {
	url, _ := os.ReadFile(urlFile(database))
	return strings.TrimSpace(string(url))
}

// localURL is how this machine reaches a server that listens on address.
func localURL(address string) string {
	if host, port, err := net.SplitHostPort(address); err == nil && (host == "" || net.ParseIP(host).IsUnspecified()) {
		address = net.JoinHostPort("127.0.0.1", port)
	}
	return "http://" + address
}

// runningServer returns the URL of a snakeq that answers where a bare `snakeq` would listen, or "".
func runningServer(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	url := localURL(cmp.Or(os.Getenv(variableFor("addr")), defaultAddress))
	// No token is sent: whatever listens there has yet to show that it is snakeq.
	spec, err := remoteClient(url, "").send(ctx, http.MethodGet, "/openapi.yaml", nil)
	if err != nil || !strings.Contains(string(spec), "title: snakeq") {
		return ""
	}
	return url
}
