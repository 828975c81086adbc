package api

import (
	"errors"
	"fmt"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/semaphore"
)

// untilFull waits until requests queue for a part of a pool.
func untilFull(t *testing.T, part *semaphore.Weighted) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); part.TryAcquire(1); time.Sleep(time.Millisecond) {
		if part.Release(1); time.Now().After(deadline) {
			t.Fatal("the pool never filled")
		}
	}
}

func paddedAct(size int) string {
	return `{"board":` + openBoard + `}` + strings.Repeat(" ", size)
}

func TestStalledUploadsHoldUpOnlyLargeOnes(t *testing.T) {
	s := startService(t)
	var stalled []net.Conn
	for range 8 {
		conn, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
		must(t, err)
		defer conn.Close()
		_, err = fmt.Fprintf(conn, "POST /policy/act HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%*s", maxActBody, smallBytes+1, "")
		must(t, err)
		stalled = append(stalled, conn)
	}
	untilFull(t, s.memory.receiving.large)

	large := s.inBackground(t.Context(), "POST /policy/act", paddedAct(2*mediumBytes))
	s.send("POST /policy/act", paddedAct(0)).is(200)
	s.send("POST /policy/act", paddedAct(2*smallBytes)).is(200)
	select {
	case status := <-large:
		t.Fatalf("a large body got %d while there was no room", status)
	default:
	}
	for _, conn := range stalled {
		conn.Close()
	}
	if status := <-large; status != 200 {
		t.Errorf("once there was room, the large body got %d", status)
	}

	s.untilMetric("snakeq_http_requests_in_flight 1\n")
	for _, p := range []*pool{s.memory.receiving, s.memory.decoding, s.memory.sending} {
		if _, err := p.tryTake(p.largeBytes); err != nil {
			t.Error("some room was never given back")
		}
	}
}

func TestUnreadRepliesHoldUpOnlyLargeOnes(t *testing.T) {
	s := startService(t)
	scores := "GET /runs/" + s.finishedRun(`"max_games":3000,"epsilon":1,"epsilon_games":0,"eval_ratio":0`) + "/scores"
	step := "POST /games/" + s.ok("POST /games", "").text("id") + "/step"
	var unread []room
	for taken, err := s.memory.sending.tryTake(mediumBytes); err == nil; taken, err = s.memory.sending.tryTake(mediumBytes) {
		unread = append(unread, taken)
	}

	traced := s.inBackground(t.Context(), step, `{"steps":100000,"trace":true}`)
	s.ok(scores+"?limit=100", "")
	s.send(scores+"?limit=3000", "").refuses(429, "", "memory")
	s.ok(step, `{"trace":true}`).has("steps", "1")

	unread[0].shrink(0)
	if status := <-traced; status != 200 {
		t.Errorf("once there was room, the long trace got %d", status)
	}
	unread[1].shrink(0)
	s.ok(scores+"?limit=3000", "")
}

func TestAWaitForRoomEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(mediumBytes, 2*mediumBytes)
		_, err := p.take(t.Context(), 10*mediumBytes)
		must(t, err)
		began := time.Now()
		if _, err := p.take(t.Context(), mediumBytes+1); !errors.Is(err, errNoRoom) || time.Since(began) != roomTimeout {
			t.Errorf("got %v after %v, want a refusal after %v", err, time.Since(began), roomTimeout)
		}
	})
}
