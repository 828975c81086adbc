package api

import (
	"net/http"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine"
)

func TestOnlyAllowedOriginsGetIn(t *testing.T) {
	const allowed = "http://localhost:5173"
	send := func(s *service, method, origin string, headers ...string) (status int, sharedWith string) {
		r := s.request(method+" /games", "")
		r.Header.Set("Origin", origin)
		r.Header.Set("Sec-Fetch-Site", "cross-site")
		for i := 0; i < len(headers); i += 2 {
			r.Header.Set(headers[i], headers[i+1])
		}
		r.Host = r.Header.Get("Host")
		response, err := http.DefaultClient.Do(r)
		must(t, err)
		response.Body.Close()
		return response.StatusCode, response.Header.Get("Access-Control-Allow-Origin")
	}
	closed := startService(t)
	open := startServiceWith(t, Options{AllowOrigins: []string{allowed}}, engine.Options{})
	guarded := startServiceWith(t, Options{AllowOrigins: []string{allowed}, Token: "secret"}, engine.Options{})
	preflight := []string{"Authorization", "", "Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "authorization,content-type"}
	for i, c := range []struct {
		s              *service
		method, origin string
		headers        []string
		status         int
		sharedWith     string
	}{
		{closed, "POST", allowed, nil, 403, ""},
		{closed, "OPTIONS", allowed, preflight, 405, ""},
		{open, "POST", allowed, nil, 201, allowed},
		{open, "POST", "http://localhost:5174", nil, 403, ""},
		{open, "POST", "null", nil, 403, ""},
		{open, "POST", allowed, []string{"Host", "other.example"}, 403, ""},
		{guarded, "OPTIONS", allowed, preflight, 204, allowed},
		{guarded, "OPTIONS", "https://other.example", preflight, 204, ""},
		{guarded, "POST", allowed, nil, 201, allowed},
		{guarded, "POST", allowed, []string{"Authorization", ""}, 401, allowed},
		{guarded, "POST", "https://other.example", nil, 403, ""},
	} {
		if status, sharedWith := send(c.s, c.method, c.origin, c.headers...); status != c.status || sharedWith != c.sharedWith {
			t.Errorf("case %d: got %d, shared with %q; want %d and %q", i, status, sharedWith, c.status, c.sharedWith)
		}
	}
}

func TestOriginsAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		" HTTP://Localhost:5173/": "http://localhost:5173", "https://a.example:443": "https://a.example", "http://[::1]:80": "http://[::1]",
		"http://a.example:8080": "http://a.example:8080",
	} {
		if got, err := ParseOrigin(text); got != want {
			t.Errorf("%q gave %q and %v, want %q", text, got, err, want)
		}
	}
	for text, words := range map[string]string{
		"*": "wildcard", "https://*.example": "wildcard", "localhost:5173": "such as http://", "null": "file", "file:///game.html": "file",
		"": "not an origin", "https://a.example/game.html": "give https://a.example ", "https://übung.example": "ASCII",
	} {
		if _, err := ParseOrigin(text); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%q gave %v, want a refusal with %q", text, err, words)
		}
	}
}
