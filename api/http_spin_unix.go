//go:build unix

package api

import (
	"io"
	"net"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/snakeq/snakeq/engine/cores"
)

// spinningReader polls a socket for a moment before it sleeps on it.
type spinningReader struct {
	sleeper io.Reader
	socket  syscall.RawConn
	spinner cores.Spinner
	muted   bool
}

// spinning reads conn, and turns to sleeper, which reads it too, once polling has found nothing.
func spinning(conn net.Conn, sleeper io.Reader) io.Reader {
	if patient, ok := conn.(patientConn); ok {
		conn = patient.Conn
	}
	if tcp, ok := conn.(*net.TCPConn); ok {
		if socket, err := tcp.SyscallConn(); err == nil {
			return &spinningReader{sleeper: sleeper, socket: socket}
		}
	}
	return sleeper
}

func (r *spinningReader) Read(data []byte) (n int, err error) {
	r.spinner.Spin(func() bool {
		r.mute(true)
		n, err = 0, nil
		_ = r.socket.Control(func(fd uintptr) { n, err = unix.Read(int(fd), data) })
		return err != unix.EAGAIN
	})
	if n > 0 {
		return n, nil
	}
	r.mute(false)
	return r.sleeper.Read(data) // which also reports the end, or a fault
}

// mute keeps a message from waking Go's network poller, whose thread would take a core from one of the two ends.
// Only on Linux does a read return bytes that are below the low-water mark.
func (r *spinningReader) mute(muted bool) {
	if muted == r.muted || runtime.GOOS != "linux" {
		return
	}
	lowWater := 1
	if r.muted = muted; muted {
		lowWater = 8 << 10
	}
	_ = r.socket.Control(func(fd uintptr) { _ = unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_RCVLOWAT, lowWater) })
}
