//go:build unix

package api

import (
	"net"
	"syscall"

	"golang.org/x/sys/unix"
)

// readable reports, without waiting, whether a read might return at once.
func readable(conn net.Conn) bool {
	if patient, ok := conn.(patientConn); ok {
		conn = patient.Conn
	}
	ready := true
	if socket, ok := conn.(syscall.Conn); ok {
		if raw, err := socket.SyscallConn(); err == nil {
			_ = raw.Control(func(fd uintptr) {
				events, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
				ready = events != 0
			})
		}
	}
	return ready
}
