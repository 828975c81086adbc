//go:build !unix

package api

import "net"

// readable cannot tell here, so it never keeps its caller from reading.
func readable(net.Conn) bool { return true }
