package harness

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// Server is `snakeq serve` on a free loopback port, with a database of its own. It ends with the test.
type Server struct {
	URL   string
	DB    string
	Token string // sent with each request, if it is set

	t       testing.TB
	flags   []string
	logPath string
	process *exec.Cmd
	exited  chan struct{}
}

// Start starts a server on a new database, with any further flags.
func Start(t testing.TB, flags ...string) *Server {
	t.Helper()
	return StartOn(t, filepath.Join(t.TempDir(), "snakeq.db"), flags...)
}

// StartOn starts a server on the given database.
func StartOn(t testing.TB, db string, flags ...string) *Server {
	t.Helper()
	s := &Server{DB: db, t: t, flags: flags, logPath: filepath.Join(t.TempDir(), "log")}
	t.Cleanup(s.Kill)
	s.start("127.0.0.1:0")
	return s
}

// Restart starts the server again after Stop or Kill, on the same address.
func (s *Server) Restart() {
	s.t.Helper()
	s.start(strings.TrimPrefix(s.URL, "http://"))
}

// RestartOnNewPort is Restart for parallel tests, where another may have taken the port meanwhile.
func (s *Server) RestartOnNewPort() {
	s.t.Helper()
	s.start("127.0.0.1:0")
}

var listening = regexp.MustCompile(`listening.*(http://[0-9.]+:[0-9]+)[ "]`)

func (s *Server) start(address string) {
	s.t.Helper()
	log, err := os.Create(s.logPath)
	if err != nil {
		s.t.Fatal(err)
	}
	defer log.Close()
	process, exited := Command(s.t, append([]string{"serve", "--addr", address, "--db", s.DB}, s.flags...)...), make(chan struct{})
	process.Stderr = log
	if err := process.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.process, s.exited = process, exited
	go func() {
		_ = process.Wait() // ProcessState has the result
		close(exited)
	}()
	for deadline := time.After(time.Minute); ; {
		if match := listening.FindStringSubmatch(s.Log()); match != nil {
			s.URL = match[1]
			return
		}
		select {
		case <-exited:
			s.t.Fatalf("the server exited:\n%s", s.Log())
		case <-deadline:
			s.t.Fatalf("the server is not listening:\n%s", s.Log())
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// Log is what the server has logged since it last started.
func (s *Server) Log() string {
	log, _ := os.ReadFile(s.logPath)
	return string(log)
}

// AwaitLog returns once the server has logged that text.
func (s *Server) AwaitLog(text string) {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(s.Log(), text); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("the server did not log %q:\n%s", text, s.Log())
		}
	}
}

// PID is the server's process id.
func (s *Server) PID() int { return s.process.Process.Pid }

// Stop sends SIGTERM and expects a clean exit. Windows has no such signal, so there it kills.
func (s *Server) Stop() {
	s.t.Helper()
	s.StopWith(syscall.SIGTERM)
}

// StopWith is Stop with another signal.
func (s *Server) StopWith(signal os.Signal) {
	s.t.Helper()
	if runtime.GOOS == "windows" {
		s.Kill()
		return
	}
	if err := s.process.Process.Signal(signal); err != nil {
		s.t.Fatal(err)
	}
	select {
	case <-s.exited:
	case <-time.After(time.Minute):
		s.t.Fatalf("the server ignored %v:\n%s", signal, s.Log())
	}
	if !s.process.ProcessState.Success() {
		s.t.Fatalf("the server ended with %v:\n%s", s.process.ProcessState, s.Log())
	}
}

// Kill is kill -9. It is harmless once the server has exited.
func (s *Server) Kill() {
	if s.process != nil {
		_ = s.process.Process.Kill()
		<-s.exited
	}
}

// Do sends a request and returns the reply's status and body.
func (s *Server) Do(method, path, body string) (int, []byte) {
	s.t.Helper()
	request, err := http.NewRequest(method, s.URL+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	request.Close = true // a kept connection would not survive a restart
	if s.Token != "" {
		request.Header.Set("Authorization", "Bearer "+s.Token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatalf("%v\n%s", err, s.Log())
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return response.StatusCode, reply
}

// Must sends a request that has to succeed, and returns the reply's body.
func (s *Server) Must(method, path, body string) []byte {
	s.t.Helper()
	status, reply := s.Do(method, path, body)
	if status/100 != 2 {
		s.t.Fatalf("%s %s: %d %s", method, path, status, reply)
	}
	return reply
}

// Call sends a request that has to succeed, and decodes the reply.
func Call[Reply any](s *Server, method, path, body string) (reply Reply) {
	s.t.Helper()
	if err := json.Unmarshal(s.Must(method, path, body), &reply); err != nil {
		s.t.Fatalf("%s %s: %v", method, path, err)
	}
	return reply
}
