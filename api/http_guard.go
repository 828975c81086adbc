package api

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// guardHost keeps out a site that has pointed a name of its own at loopback, which would let its
// pages read from this server. A token defeats that too, and a proxy may then set any Host.
func (s *server) guardHost(_ http.ResponseWriter, r *http.Request) error {
	if s.token == "" && !isLoopbackHost(r.Host) {
		return problemf(http.StatusForbidden,
			"the Host %.100q is foreign; without a token this server answers only to localhost, 127.0.0.1 and [::1]", r.Host)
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
