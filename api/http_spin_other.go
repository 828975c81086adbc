//go:build !unix

package api

import (
	"io"
	"net"
)

// spinning cannot poll a socket here, so it leaves all reading to sleeper.
func spinning(_ net.Conn, sleeper io.Reader) io.Reader { return sleeper }
