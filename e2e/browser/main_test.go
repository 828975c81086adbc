//go:build browser

// Package browser tests the dashboard in headless Chromium, against the real binary:
//
//	go test -tags browser ./e2e/browser
//
// Chromium or Chrome must be on PATH, or named by the variable CHROME.
package browser

import (
	"context"
	"log"
	"net/http"
	"os"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/snakeq/snakeq/e2e/harness"
)

// chromium is the one browser in which every test opens a private tab.
var chromium context.Context

func TestMain(m *testing.M) {
	options := []chromedp.ExecAllocatorOption{
		chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun, chromedp.NoDefaultBrowserCheck,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root it will not start otherwise
		chromedp.WSURLReadTimeout(patience),
	}
	for _, feature := range []string{"quic", "background-networking", "component-update", "sync", "dev-shm-usage"} {
		options = append(options, chromedp.Flag("disable-"+feature, true))
	}
	if path := os.Getenv("CHROME"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	defer release()
	var quit context.CancelFunc
	chromium, quit = chromedp.NewContext(allocator)
	defer quit()
	if err := chromedp.Do(chromium); err != nil {
		log.Panicf("starting Chromium: %v", err)
	}
	harness.Main(m)
}

func start(t testing.TB, flags ...string) (*harness.Server, *page) {
	t.Helper()
	server := harness.Start(t, flags...)
	return server, newPage(t, server.URL)
}

type run struct {
	ID, Name, Status string
	Games            int
	Config           map[string]any
}

// endless trains until it is stopped, with a checkpoint every so often.
const endless = `{"preset":"classic","name":"endless","width":8,"height":8,"max_games":1e8,"checkpoint_every_games":200,"eval_games":30}`

func createRun(server *harness.Server, body string) run {
	return harness.Call[run](server, http.MethodPost, "/runs", body)
}

func getRun(server *harness.Server, id string) run {
	return harness.Call[run](server, http.MethodGet, "/runs/"+id, "")
}

func listRuns(server *harness.Server) []run {
	return harness.Call[struct{ Runs []run }](server, http.MethodGet, "/runs", "").Runs
}

// train returns the id of a run that has ended.
func train(server *harness.Server, body string) string {
	return getRun(server, createRun(server, body).ID+"?wait=120s").ID
}
