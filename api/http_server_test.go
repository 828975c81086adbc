package api

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// onePipe is a listener with a single connection in memory, which works under
// a fake clock.
type onePipe struct {
	net.Listener
	pending chan net.Conn
	close   func()
}

func (l onePipe) Accept() (net.Conn, error) {
	if conn, ok := <-l.pending; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l onePipe) Close() error {
	l.close()
	return nil
}

// sendOverPipe serves handler, and returns a connection that has sent text.
func sendOverPipe(t *testing.T, text string, handler http.HandlerFunc) net.Conn {
	client, server := net.Pipe()
	pending := make(chan net.Conn, 1)
	pending <- server
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() {
		served <- Serve(ctx, onePipe{pending: pending, close: sync.OnceFunc(func() { close(pending) })},
			http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				handler(&exchange{ResponseWriter: w, request: r, memory: newMemory()}, r)
			}), slog.New(slog.DiscardHandler))
	}()
	t.Cleanup(func() {
		client.Close()
		cancel()
		must(t, <-served)
	})
	_, err := io.WriteString(client, text)
	must(t, err)
	return client
}

const (
	plainGet = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
	postHead = "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n"
)

var largeStart = fmt.Sprintf("POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%*s", maxBody, smallBytes+1, "")

func TestTimeoutsSpareLongReplies(t *testing.T) {
	for _, request := range []string{plainGet, postHead + "{}", largeStart + strings.Repeat(" ", maxBody-smallBytes-1)} {
		synctest.Test(t, func(t *testing.T) {
			conn := sendOverPipe(t, request, func(w http.ResponseWriter, r *http.Request) {
				_ = readNoFields(w, r)
				for range 3 {
					if time.Sleep(time.Hour); r.Context().Err() == nil {
						_, _ = io.WriteString(w, "x")
						_ = http.NewResponseController(w).Flush()
					}
				}
			})
			response, err := http.ReadResponse(bufio.NewReader(conn), nil)
			must(t, err)
			defer response.Body.Close()
			if body, err := io.ReadAll(response.Body); string(body) != "xxx" || err != nil {
				t.Errorf("%.40q: got %q and %v, want all three hours of the reply", request, body, err)
			}
		})
	}
}

func TestTimeoutsDropSilentCallers(t *testing.T) {
	for sent, want := range map[string]time.Duration{plainGet[:20]: headerTimeout, postHead + "{": readTimeout, plainGet: idleTimeout, largeStart: silenceTimeout} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			_, err := io.ReadAll(sendOverPipe(t, sent, func(w http.ResponseWriter, r *http.Request) { _ = readNoFields(w, r) }))
			if took := time.Since(began); err != nil || took < want || took > want+time.Second {
				t.Errorf("after %.40q the connection lasted %v and gave %v, want %v", sent, took, err, want)
			}
		})
	}
}

func TestACallerThatStopsReadingIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began, failed := time.Now(), make(chan error)
		sendOverPipe(t, plainGet, func(w http.ResponseWriter, _ *http.Request) {
			_, err := w.Write(make([]byte, 1<<16))
			failed <- err
		})
		if err := <-failed; !errors.Is(err, os.ErrDeadlineExceeded) || time.Since(began) != writeTimeout {
			t.Errorf("the write gave %v after %v, want a timeout after %v", err, time.Since(began), writeTimeout)
		}
	})
}

func TestASteadyReaderIsNeverDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const size = 1 << 20
		conn := sendOverPipe(t, plainGet, func(w http.ResponseWriter, _ *http.Request) { _ = replyBytes(w, "text/plain", make([]byte, size)) })
		for read, chunk := 0, make([]byte, 1024); read < size; time.Sleep(writeTimeout - time.Second) {
			n, err := conn.Read(chunk)
			must(t, err)
			read += n
		}
	})
}
