package api

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

var crossOrigin = http.NewCrossOriginProtection()

// guardOrigin keeps other sites' pages out. They could post to this server
// from the user's browser, or point a name of their own at loopback and read
// from it too. A token defeats the latter, and a proxy then may set any Host.
func (s *server) guardOrigin(_ http.ResponseWriter, r *http.Request) error {
	if s.token == "" && !isLoopbackHost(r.Host) {
		return problemf(http.StatusForbidden,
			"the Host %.100q is foreign; without a token this server answers only to localhost, 127.0.0.1 and [::1]", r.Host)
	}
	if crossOrigin.Check(r) != nil {
		return problemf(http.StatusForbidden,
			"the request came from a page of another origin (%.100q); only this server's own pages and programs outside a browser may send it",
			r.Header.Get("Origin"))
	}
	return nil
}

func isLoopbackHost(hostPort string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	if strings.EqualFold(host, "localhost") {
		return true
	}
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback()
}

func (s *server) guardToken(w http.ResponseWriter, r *http.Request) error {
	if s.token == "" {
		return nil
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	detail := `this server needs its token in the header "Authorization: Bearer <token>"`
	if strings.EqualFold(scheme, "Bearer") {
		// Comparing hashes hides the token's length too.
		got, want := sha256.Sum256([]byte(strings.TrimSpace(token))), sha256.Sum256([]byte(s.token))
		if subtle.ConstantTimeCompare(got[:], want[:]) == 1 {
			return nil
		}
		detail = "the bearer token is wrong; send the one that the server was started with"
	}
	w.Header().Set("WWW-Authenticate", `Bearer realm="snakeq"`)
	return problemf(http.StatusUnauthorized, "%s", detail)
}
