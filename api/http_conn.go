package api

import (
	"errors"
	"net"
	"os"
	"time"
)

const (
	// writeTimeout is how long a caller may take nothing of its reply.
	writeTimeout = time.Minute
	// writeRetry is how often a blocked write is tried again. The kernel wakes a writer only once much of
	// its buffer is free, which a slow reader may take longer than writeTimeout to achieve.
	writeRetry = 5 * time.Second
)

// patientListener's connections serve a reader however slow, and drop one that has stopped.
type patientListener struct{ net.Listener }

func (l patientListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return patientConn{conn}, nil
}

type patientConn struct{ net.Conn }

func (c patientConn) Write(data []byte) (written int, err error) {
	for stalled := time.Duration(0); stalled < writeTimeout; {
		if err := c.SetWriteDeadline(time.Now().Add(writeRetry)); err != nil {
			return written, err
		}
		var n int
		n, err = c.Conn.Write(data[written:])
		if written += n; !errors.Is(err, os.ErrDeadlineExceeded) {
			break
		}
		if stalled += writeRetry; n > 0 {
			stalled = 0
		}
	}
	return written, err
}

// CloseWrite lets net/http deliver a refusal to a caller that is still sending.
func (c patientConn) CloseWrite() error {
	if conn, ok := c.Conn.(*net.TCPConn); ok {
		return conn.CloseWrite()
	}
	return nil
}
