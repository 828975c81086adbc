package e2e

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/snakeq/snakeq/e2e/harness"
	"github.com/snakeq/snakeq/engine/runs"
)

const (
	memoryCap = 1 << 30
	oneState  = `{"policy": "classic", "state": [0,1,0,0,1,0,0,0,1,1,0]}`
)

// startCapped starts a server that dies if it ever needs more than memoryCap.
func startCapped(t *testing.T, flags ...string) *harness.Server {
	t.Setenv("GOMAXPROCS", "2") // each thread's stack counts towards the cap
	s := harness.Start(t, flags...)
	noError(t, unix.Prlimit(s.PID(), unix.RLIMIT_DATA, &unix.Rlimit{Cur: memoryCap, Max: memoryCap}, nil))
	return s
}

// statusOf is 0 for a request that got no reply.
func statusOf(ctx context.Context, method, url string, body []byte) int {
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return 0
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body)
	return response.StatusCode
}

func TestLargeBodiesAtOnceFitUnderAMemoryCap(t *testing.T) {
	for _, c := range []struct {
		method, path  string
		body          []byte
		callers, want int
	}{
		{http.MethodPost, "/policy/act", append(bytes.Repeat([]byte(" "), 30<<20), oneState...), 32, http.StatusOK},
		{http.MethodPut, "/policies/junk/weights", make([]byte, 60<<20), 16, http.StatusUnprocessableEntity},
	} {
		s, statuses := startCapped(t), make([]int, c.callers)
		var callers sync.WaitGroup
		for i := range statuses {
			callers.Go(func() { statuses[i] = statusOf(t.Context(), c.method, s.URL+c.path, c.body) })
		}
		s.Must(http.MethodPost, "/policy/act", oneState)
		callers.Wait()
		s.Must(http.MethodPost, "/policy/act", oneState)
		// A slow machine may turn the last callers away.
		if !slices.Contains(statuses, c.want) {
			t.Errorf("%s: got %v", c.path, statuses)
		}
		s.Stop()
	}
}

const largePolicyBytes = 16 << 20

// saveLargePolicies saves a network of four million parameters as large0, large1 and so on.
func saveLargePolicies(s *harness.Server, count int) {
	id := s.CreateRun(`"preset": "classic", "hidden": [2000, 2000], "batch_size": 1, "max_steps": 1, "eval_games": 0`)
	s.AwaitRun(id, runs.Completed)
	for i := range count {
		s.Must(http.MethodPut, fmt.Sprint("/policies/large", i), `{"from": "`+id+`@latest"}`)
	}
}

func TestGamesOfLargePoliciesFitUnderAMemoryCap(t *testing.T) {
	s := startCapped(t)
	saveLargePolicies(s, 5)
	for i := range 2 * memoryCap / largePolicyBytes {
		s.Must(http.MethodPost, "/games", fmt.Sprintf(`{"policy": "large%d"}`, i%5))
	}
}

func TestASweepStoresItsStartingWeightsOnce(t *testing.T) {
	s := startCapped(t, "--cores", "1")
	saveLargePolicies(s, 1)
	blocker := s.CreateRun(`"preset": "classic"` + endlessRun)
	size := func() int64 {
		info, err := os.Stat(s.DB)
		noError(t, err)
		return info.Size()
	}
	before := size()
	s.Must(http.MethodPost, "/sweeps", `{"base": {"start_from": "large0", "preset": "classic", "batch_size": 1},
		"grid": {"gamma": [0.5, 0.6, 0.7, 0.8]}, "seeds": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}`)
	if grown := size() - before; grown > 2*largePolicyBytes || s.Run(blocker).Status != runs.Running {
		t.Errorf("40 queued runs took %d MiB", grown>>20)
	}
}

func TestAHugeEvaluationLetsASmallOneThrough(t *testing.T) {
	s := startCapped(t, "--cores", "1")
	huge := make(chan int, 1)
	go func() {
		huge <- statusOf(t.Context(), http.MethodPost, s.URL+"/policy/evaluate", []byte(`{"games": 10000, "width": 64, "height": 64}`))
	}()
	for !strings.Contains(string(s.Must(http.MethodGet, "/metrics", "")), "\nsnakeq_http_requests_in_flight 2") {
		time.Sleep(10 * time.Millisecond)
	}
	// The huge one takes hours.
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	for range 3 {
		if status := statusOf(ctx, http.MethodPost, s.URL+"/policy/evaluate", []byte(`{"policy": "classic", "games": 1}`)); status != http.StatusOK {
			t.Fatalf("the small evaluation got %d", status)
		}
	}
	if len(huge) > 0 {
		t.Errorf("the huge evaluation ended with %d", <-huge)
	}
}
