package api

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/http"
	"testing"
	"time"

	"github.com/snakeq/snakeq/engine"
)

func (s *service) upgradeRequest(path string) *http.Request {
	r := s.request("POST "+path, "")
	r.Header.Set("Connection", "Upgrade")
	r.Header.Set("Upgrade", stepProtocol)
	return r
}

func (s *service) openStream(path string) io.ReadWriter {
	s.t.Helper()
	response, err := http.DefaultClient.Do(s.upgradeRequest(path))
	must(s.t, err)
	s.t.Cleanup(func() { _ = response.Body.Close() })
	if response.StatusCode != http.StatusSwitchingProtocols {
		s.t.Fatalf("got %s", response.Status)
	}
	return response.Body.(io.ReadWriter)
}

func stepFrame(moves string) string {
	return string(binary.LittleEndian.AppendUint32(nil, uint32(len(moves)))) + moves
}

// exchangeFrames sends the pieces one by one, and reads one reply.
func exchangeFrames(t *testing.T, stream io.ReadWriter, pieces ...string) answer {
	t.Helper()
	for _, piece := range pieces {
		_, err := io.WriteString(stream, piece)
		must(t, err)
	}
	var head struct{ Status, Length uint32 }
	must(t, binary.Read(stream, binary.LittleEndian, &head))
	body := make([]byte, head.Length)
	_, err := io.ReadFull(stream, body)
	must(t, err)
	return answer{t: t, call: "a streamed step", status: int(head.Status), header: http.Header{"Content-Type": {"application/problem+json"}}, body: body}
}

func wantClosed(t *testing.T, stream io.Reader) {
	t.Helper()
	if n, err := stream.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("read %d bytes and %v from a stream that should have ended", n, err)
	}
}

func TestAStreamGivesWhatRequestsDo(t *testing.T) {
	s := startService(t)
	// The second reply is larger than the stream's buffer.
	for _, batch := range []string{`{"count":3,"width":5,"height":4,"seed":1,"reversal":"crash"}`, `{"count":3,"width":64,"height":64,"seed":1,"reversal":"crash","observation":"planes"}`} {
		streamed, requested := s.ok("POST /envs", batch).text("id"), s.ok("POST /envs", batch).text("id")
		stream := s.openStream("/envs/" + streamed + "/stream?moves=directions")
		for step := range 12 {
			moves := string([]byte{1, byte(step % 4), 2})
			r := s.request("POST /envs/"+requested+"/step?moves=directions", moves)
			r.Header.Set("Content-Type", binaryType)
			r.Header.Set("Accept", binaryType)
			frame := stepFrame(moves)
			got := exchangeFrames(t, stream, frame[:step%len(frame)], frame[step%len(frame):]).is(200)
			if !bytes.Equal(got.body, s.do(r).is(200).body) {
				t.Fatalf("%s: step %d differs", batch, step)
			}
		}
	}
}

func TestAStreamHearsAStepThatComesEarlyOrLate(t *testing.T) {
	s := startService(t)
	id := s.ok("POST /envs", `{"count":2}`).text("id")
	request, frame := s.upgradeRequest("/envs/"+id+"/stream"), stepFrame("\x00\x01")
	var opening bytes.Buffer
	must(t, request.Write(&opening))
	conn, err := net.Dial("tcp", request.Host)
	must(t, err)
	defer conn.Close()
	must(t, conn.SetDeadline(time.Now().Add(20*time.Second)))
	_, err = io.WriteString(conn, opening.String()+frame[:5])
	must(t, err)
	replies := bufio.NewReader(conn)
	response, err := http.ReadResponse(replies, request)
	must(t, err)
	must(t, response.Body.Close())
	stream := struct {
		io.Reader
		io.Writer
	}{replies, conn}

	exchangeFrames(t, stream, frame[5:]).is(200)
	for _, pause := range []time.Duration{0, 20 * time.Millisecond, 0, 20 * time.Millisecond} {
		time.Sleep(pause) // after which the server has stopped polling
		exchangeFrames(t, stream, frame).is(200)
	}
}

func TestAStreamRefusesAStepAndGoesOn(t *testing.T) {
	s := startService(t)
	path := "/envs/" + s.ok("POST /envs", `{"count":2}`).text("id")
	stream := s.openStream(path + "/stream")
	exchangeFrames(t, stream, stepFrame("\x00")).refuses(422, "actions", "must have 2")
	exchangeFrames(t, stream, stepFrame("\x00\x03")).refuses(422, "actions[1]", "0, 1 or 2")
	exchangeFrames(t, stream, stepFrame("\x00\x00")+stepFrame("\x00\x00")).is(200)
	exchangeFrames(t, stream).is(200)
	s.ok("GET "+path, "").has("steps", "[2,2]")

	s.ok("DELETE "+path, "")
	exchangeFrames(t, stream, stepFrame("\x00\x00")).refuses(404, "", "expires")
	exchangeFrames(t, stream, "\x00\x00\x00\x02").refuses(422, "count", "lowest first")
	wantClosed(t, stream)
}

func TestAStreamIsGuardedAndEndsWithTheServer(t *testing.T) {
	s := startServiceWith(t, Options{Token: "secret"}, engine.Options{})
	path := "/envs/" + s.ok("POST /envs", "").text("id") + "/stream"
	s.send("POST "+path, "").refuses(426, "", "Upgrade: "+stepProtocol)
	s.do(s.upgradeRequest("/envs/gone/stream")).refuses(404, "", "expires")
	s.do(s.upgradeRequest(path+"?moves=turns")).refuses(422, "moves", "directions")
	stranger := s.upgradeRequest(path)
	stranger.Header.Del("Authorization")
	s.do(stranger).is(401)

	stream := s.openStream(path)
	s.shutDown()
	wantClosed(t, stream)
}
