package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/runs"
)

// object is a request body.
type object = map[string]any

// server is the real binary, serving a database of its own.
type server struct {
	*bench
	url, database string
	process       *exec.Cmd
	exited        chan struct{}
}

// serve starts a server on a new database. env adds to its environment.
func (b *bench) serve(cores string, env ...string) *server {
	return b.serveDatabase(b.newDatabase(), cores, env...)
}

func (b *bench) newDatabase() string { return must(os.MkdirTemp(b.dir, "db")) + "/snakeq.db" }

func (b *bench) serveDatabase(database, cores string, env ...string) *server {
	s := &server{bench: b, database: database, exited: make(chan struct{})}
	s.process = b.pinned(cores, b.binary, "serve", "--addr", "127.0.0.1:0", "--db", database, "--log-level", "warn")
	s.process.Env, s.process.Stderr = append(s.process.Env, env...), os.Stderr
	check(s.process.Start())
	go func() {
		_ = s.process.Wait() // it has printed its own error
		close(s.exited)
	}()
	for s.url == "" {
		select {
		case <-s.exited:
			failf("snakeq did not start: %v", s.process.ProcessState)
		case <-time.After(time.Millisecond):
			url, _ := os.ReadFile(database + "-url")
			s.url = strings.TrimSpace(string(url))
		}
	}
	return s
}

func (s *server) stop() {
	_ = s.process.Process.Signal(os.Interrupt)
	<-s.exited
}

// databaseMegabytes stops the server, which folds the write-ahead log into the file.
func (s *server) databaseMegabytes() float64 {
	s.stop()
	return float64(must(os.Stat(s.database)).Size()) / 1e6
}

// send makes a GET request, or a POST if there is a body.
func (s *server) send(path string, body object) []byte {
	method, content := http.MethodGet, []byte(nil)
	if body != nil {
		method, content = http.MethodPost, must(json.Marshal(body))
	}
	return s.sendBytes(method, path, content)
}

func (s *server) sendBytes(method, path string, content []byte) []byte {
	response, err := http.DefaultClient.Do(must(http.NewRequestWithContext(s.ctx, method, s.url+path, bytes.NewReader(content))))
	check(err)
	defer response.Body.Close()
	reply := must(io.ReadAll(response.Body))
	if response.StatusCode >= http.StatusMultipleChoices {
		failf("%s %s %.200q: %s", method, path, content, reply)
	}
	return reply
}

func call[Reply any](s *server, path string, body object) (reply Reply) {
	check(json.Unmarshal(s.send(path, body), &reply))
	return reply
}

// timedRun is a completed run, timed from the request until all of it was on disk.
type timedRun struct {
	runs.Run
	wall float64
	// The shares of wall during which something was being stored, and a checkpoint evaluated.
	storing, evaluating float64
}

func (r timedRun) rate() float64 { return float64(r.Steps) / r.wall }

func (s *server) train(settings object) timedRun {
	spent := func(on string) float64 { return numberAfter(s.send("/metrics", nil), "\nsnakeq_"+on+"_seconds_total") }
	stored, evaluated, began := spent("storing"), spent("evaluating"), time.Now()
	run := call[runs.Run](s, "/runs", settings)
	for !run.Status.Ended() {
		run = call[runs.Run](s, "/runs/"+run.ID+"?wait=60s", nil)
	}
	wall := time.Since(began).Seconds()
	if run.Error != nil {
		failf("the run %v %s: %s", settings, run.Status, *run.Error)
	}
	return timedRun{run, wall, (spent("storing") - stored) / wall, (spent("evaluating") - evaluated) / wall}
}

// trainAlone gives the run a server of its own.
func (b *bench) trainAlone(settings object, cores string, env ...string) timedRun {
	s := b.serve(cores, env...)
	defer s.stop()
	return s.train(settings)
}

func (s *server) evaluate(policy string, games, side int) eval.Evaluation {
	return call[eval.Evaluation](s, "/policy/evaluate", object{"policy": policy, "games": games, "width": side, "height": side, "seed": 1})
}

// peakMegabytes is the most memory that the server has held so far.
func (s *server) peakMegabytes() float64 {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid)))
	return numberAfter(status, "VmHWM:") * 1024 / 1e6
}

func numberAfter(text []byte, label string) (number float64) {
	_, rest, _ := bytes.Cut(text, []byte(label))
	if _, err := fmt.Sscan(string(rest), &number); err != nil {
		failf("no number follows %q in:\n%s", label, text)
	}
	return number
}
