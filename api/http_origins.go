package api

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/rs/cors"
)

// ParseOrigin reads a site's address as a user types it, and returns the origin that a browser sends for its pages.
func ParseOrigin(text string) (string, error) {
	u, err := url.Parse(strings.ToLower(strings.TrimSpace(text)))
	switch {
	case strings.Contains(text, "*"):
		return "", fmt.Errorf("the origin %q has a wildcard, which would let sites that you do not know use this server; name each origin", text)
	case err != nil || u.Scheme == "" || u.Hostname() == "" || u.User != nil:
		return "", fmt.Errorf("%q is not an origin, such as http://localhost:5173; a page that is opened as a file has none, so serve it over HTTP", text)
	case strings.ContainsFunc(u.Host, func(c rune) bool { return c > '~' }):
		return "", fmt.Errorf("the origin %q must be written as browsers send it, in ASCII (xn--...)", text)
	}
	defaultPorts := map[string]string{"http": ":80", "https": ":443"}
	origin := u.Scheme + "://" + strings.TrimSuffix(u.Host, defaultPorts[u.Scheme])
	if strings.Trim(u.Path, "/") != "" || u.RawQuery != "" || u.Fragment != "" {
		return "", fmt.Errorf("%q has a path, but an origin covers every page of a site; give %s if that is what you want", text, origin)
	}
	return origin, nil
}

// allowOrigins is the middleware that lets the allowed origins' pages read replies. It answers their
// preflights, which a browser sends without the token.
func (s *server) allowOrigins(next http.Handler) http.Handler {
	if len(s.origins) == 0 {
		return next
	}
	return cors.New(cors.Options{
		AllowOriginFunc:     s.allowsOrigin,
		AllowedMethods:      append([]string{http.MethodHead}, methods...),
		AllowedHeaders:      []string{"*"},
		ExposedHeaders:      []string{"*"},
		AllowPrivateNetwork: true,
		MaxAge:              600,
	}).Handler(next)
}

func (s *server) allowsOrigin(origin string) bool { return slices.Contains(s.origins, origin) }

var crossOrigin = http.NewCrossOriginProtection()

// guardOrigin keeps other sites' pages from posting to this server through the user's browser.
func (s *server) guardOrigin(_ http.ResponseWriter, r *http.Request) error {
	if origin := r.Header.Get("Origin"); crossOrigin.Check(r) != nil && !s.allowsOrigin(origin) {
		return problemf(http.StatusForbidden,
			"the request came from a page of another origin (%.100q); to let that site in, start the server with --allow-origin", origin)
	}
	return nil
}
