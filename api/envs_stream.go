package api

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/snakeq/snakeq/engine/envs"
	"github.com/snakeq/snakeq/engine/fault"
)

// stepProtocol is what a connection is upgraded to. A request takes longer than a step of a thousand games.
const stepProtocol = "snakeq-steps"

// streamEnvs turns the connection over to steps of one batch, until the caller leaves or falls silent.
func (s *server) streamEnvs(w http.ResponseWriter, r *http.Request) error {
	if !strings.EqualFold(r.Header.Get("Upgrade"), stepProtocol) {
		w.Header().Set("Upgrade", stepProtocol)
		return problemf(http.StatusUpgradeRequired,
			`this call needs the headers "Connection: Upgrade" and "Upgrade: %s", which a proxy may have dropped`, stepProtocol)
	}
	directions, err := takesDirections(r)
	if err != nil {
		return err
	}
	if err := readNoFields(w, r); err != nil {
		return err
	}
	if err := s.envs.Use(pathID(r), func(*envs.Batch) error { return nil }); err != nil {
		return err
	}
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return err
	}
	exchangeOf(w).status = http.StatusSwitchingProtocols
	ctx, hangUp := untilShutdown(r)
	defer hangUp()
	context.AfterFunc(ctx, func() { _ = conn.Close() })

	sentEarly := io.LimitReader(buffered, int64(buffered.Reader.Buffered()))
	stream := stepStream{
		request: r, batches: s.envs, id: pathID(r), directions: directions,
		in:  bufio.NewReaderSize(io.MultiReader(sentEarly, spinning(conn, untilIdle{conn})), 4+envs.MaxCount),
		out: bufio.NewWriterSize(conn, smallBytes),
	}
	_, _ = stream.out.WriteString("HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: " + stepProtocol + "\r\n\r\n")
	for more := true; stream.out.Flush() == nil && more; {
		more = stream.step()
	}
	return nil
}

// untilIdle reads a connection that may be silent only for idleTimeout.
type untilIdle struct{ net.Conn }

func (c untilIdle) Read(data []byte) (int, error) {
	_ = c.SetReadDeadline(time.Now().Add(idleTimeout)) // the read meets the same fault
	return c.Conn.Read(data)
}

// stepStream reads a count and that many moves, and answers with a status, a length and that many bytes.
// Errors of writing show when out is flushed.
type stepStream struct {
	request    *http.Request
	batches    *envs.Batches
	id         string
	directions bool
	in         *bufio.Reader
	out        *bufio.Writer
	received   [envs.MaxCount]byte
}

// step reports whether another may follow.
func (s *stepStream) step() bool {
	if _, err := io.ReadFull(s.in, s.received[:4]); err != nil {
		return false
	}
	count := binary.LittleEndian.Uint32(s.received[:])
	if count > envs.MaxCount {
		s.refuse(fault.Refuse("count", "is %d, but a batch has at most %d games; it must be four bytes, the lowest first", count, envs.MaxCount))
		return false
	}
	moves := envs.Moves{Values: s.received[:count], Directions: s.directions}
	if _, err := io.ReadFull(s.in, moves.Values); err != nil {
		return false
	}
	err := s.batches.Use(s.id, func(b *envs.Batch) error {
		err := b.Step(moves)
		if err == nil {
			s.reply(http.StatusOK, b.Last.Bytes())
		}
		return err
	})
	if err != nil {
		s.refuse(err)
	}
	return true
}

func (s *stepStream) refuse(err error) {
	problem := problemOf(s.request, err)
	content, _ := json.Marshal(problem) // it holds only text and numbers
	s.reply(problem.Status, content)
}

func (s *stepStream) reply(status int, content []byte) {
	head := binary.LittleEndian.AppendUint32(s.out.AvailableBuffer(), uint32(status))
	_, _ = s.out.Write(binary.LittleEndian.AppendUint32(head, uint32(len(content))))
	_, _ = s.out.Write(content)
}
