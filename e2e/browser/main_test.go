//go:build browser

// Package browser tests the dashboard against the real binary, in headless Chromium and, for the main flows, in Firefox:
//
//	go test -tags browser ./e2e/browser
//
// The browsers must be on PATH, or named by the variables CHROME and FIREFOX.
package browser

import (
	"log"
	"net/http"
	"testing"

	"github.com/snakeq/snakeq/e2e/harness"
)

func TestMain(m *testing.M) {
	quitChromium, err := startChromium()
	defer quitChromium()
	if err != nil {
		log.Panicf("starting Chromium: %v", err)
	}
	defer theFirefox.quit()
	harness.Main(m)
}

// inBothBrowsers runs a flow in each browser, on a server of its own.
func inBothBrowsers(t *testing.T, flow func(*testing.T, *harness.Server, *page)) {
	t.Run("Chromium", func(t *testing.T) {
		server, p := start(t)
		flow(t, server, p)
	})
	t.Run("Firefox", func(t *testing.T) {
		server := harness.Start(t)
		flow(t, server, newFirefoxPage(t, server.URL))
	})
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

// brief is the settings of a run that ends at once.
const brief = `"preset":"classic","width":6,"height":6,"hidden":[8],"max_games":5`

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

func createSweep(server *harness.Server, body string) string {
	return harness.Call[struct{ ID string }](server, http.MethodPost, "/sweeps", body).ID
}

// trainSweep returns the id of a sweep that has ended.
func trainSweep(server *harness.Server, body string) string {
	id := createSweep(server, body)
	server.Must(http.MethodGet, "/sweeps/"+id+"?wait=120s", "")
	return id
}
