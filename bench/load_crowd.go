package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/snakeq/snakeq/engine/runs"
)

const crowdSize = 32

// crowdRuns end one after another, but for the last two, which keep both cores busy to the end.
var crowdRuns = []object{
	{"preset": "spatial", "max_steps": 2e6}, {"preset": "classic"}, {"preset": "rays", "max_games": 3000},
	{"preset": "classic", "max_games": 1000}, {"preset": "spatial", "max_steps": 1e6}, {"preset": "rays", "max_games": 1000},
	{"preset": "spatial", "max_steps": 1e9}, {"preset": "rays", "max_games": 1e9},
}

// request is what a client of the crowd sends. {run} stands for a run's id.
type request struct{ method, path, body string }

var crowdRequests = []request{
	{"POST", "/policy/act", `{"board":{"width":20,"height":20,"snake":[[10,10],[9,10],[8,10]],"food":[3,4]}}`},
	{"GET", "/runs/{run}", ""},
	{"POST", "/policy/act", `{"policy":"{run}@latest","board":{"width":20,"height":20,"snake":[[5,5],[5,6]],"food":[3,4]}}`},
	{"GET", "/runs/{run}/scores?limit=100", ""},
	{"POST", "/policy/act", `{"policy":"classic","state":[0,1,0,0,1,0,0,0,1,1,0]}`},
	{"GET", "/runs", ""},
	{"GET", "/runs/{run}/curve", ""},
}

// tally is what the crowd saw.
type tally struct {
	sync.Mutex
	seconds map[string][]float64 // by call
	faults  int                  // a 5xx, or no reply at all
}

// crowd polls and acts from many clients while runs train, queue and end.
func (b *bench) crowd() {
	s := b.serve(b.bothCores())
	defer s.stop()
	var ids []string
	for _, settings := range crowdRuns {
		settings["seed"] = b.seeds[0]
		id := call[runs.Run](s, "/runs", settings).ID
		ids = append(ids, id)
		defer s.open("/runs/" + id + "/events").Close() // a listener that never reads
	}

	seen := tally{seconds: map[string][]float64{}}
	var clients sync.WaitGroup
	end := time.Now().Add(b.crowdTime)
	for client := range crowdSize {
		clients.Go(func() {
			own := &http.Client{Transport: new(http.Transport)}
			defer own.CloseIdleConnections()
			for i := client; time.Now().Before(end) && b.ctx.Err() == nil; i++ {
				seen.time(own, s.url, crowdRequests[i%len(crowdRequests)], ids[i%len(ids)])
				time.Sleep(b.crowdPause)
			}
		})
	}
	clients.Wait()

	header := fmt.Sprintf("%d runs, and %d clients that pause %v between calls, for %v on two shared cores | Result",
		len(ids), crowdSize, b.crowdPause, b.crowdTime)
	for _, name := range slices.Sorted(maps.Keys(seen.seconds)) {
		times := slices.Sorted(slices.Values(seen.seconds[name]))
		p99 := times[len(times)*99/100]
		b.row(header, "`"+name+"`", fmt.Sprintf("%s calls, median %s, p99 %s", whole(len(times)), duration(median(times)), duration(p99)))
	}
	var games, steps, lost, failed int64
	for _, id := range slices.Backward(ids) {
		run := call[runs.Run](s, "/runs/"+id+"/stop", object{})
		games, steps, lost = games+run.Games, steps+run.Steps, lost+s.misplacedRows(run)
		if run.Error != nil {
			failed++
		}
	}
	b.row(header, "Replies with a 5xx, or none", whole(seen.faults))
	b.row(header, "Runs with an error", whole(failed))
	b.row(header, "Scores lost or doubled", whole(lost)+" of "+whole(games))
	b.row(header, "Training meanwhile", whole(float64(steps)/b.crowdTime.Seconds())+" steps/s")
}

// time sends one request. It runs beside the main goroutine, so it must not call check.
func (t *tally) time(client *http.Client, url string, r request, run string) {
	fill := strings.NewReplacer("{run}", run).Replace
	began, status := time.Now(), http.StatusInternalServerError
	message, _ := http.NewRequest(r.method, url+fill(r.path), strings.NewReader(fill(r.body)))
	if response, err := client.Do(message); err == nil {
		if _, err := io.Copy(io.Discard, response.Body); err == nil {
			status = response.StatusCode
		}
		response.Body.Close()
	}
	took := time.Since(began).Seconds()

	t.Lock()
	defer t.Unlock()
	if status >= http.StatusInternalServerError {
		t.faults++
	}
	// A queued run has no checkpoint to act with, and its quick refusal must not flatter the times.
	if name := r.method + " " + r.path; status == http.StatusOK {
		t.seconds[name] = append(t.seconds[name], took)
	}
}

// open returns the body of a GET request, unread.
func (s *server) open(path string) io.ReadCloser {
	response, err := http.DefaultClient.Do(must(http.NewRequestWithContext(s.ctx, http.MethodGet, s.url+path, nil)))
	check(err)
	return response.Body
}

// misplacedRows streams a run's CSV, and counts the games that are not on their own row.
func (s *server) misplacedRows(run runs.Run) (misplaced int64) {
	body := s.open("/runs/" + run.ID + "/scores?format=csv")
	defer body.Close()
	lines := bufio.NewScanner(body)
	lines.Scan() // the header
	var rows int64
	var want []byte
	for lines.Scan() {
		rows++
		if want = append(strconv.AppendInt(want[:0], rows, 10), ','); !bytes.HasPrefix(lines.Bytes(), want) {
			misplaced++
		}
	}
	check(lines.Err())
	return misplaced + max(rows-run.Games, run.Games-rows)
}
