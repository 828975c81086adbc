package main

import (
	"bytes"
	"fmt"
	"os"
)

const actScript = `wrk.method = "POST"
wrk.body = '{"policy":"classic","state":[0,1,0,0,1,0,0,0,1,1,0]}'
`

// serving gives the server one core and wrk the other.
func (b *bench) serving() {
	s := b.serve(b.core)
	defer s.stop()
	script := b.path("act.lua")
	check(os.WriteFile(script, []byte(actScript), 0o600))

	var acts, healths []float64
	for range 3 {
		acts, healths = append(acts, s.wrk("/policy/act", "--script", script)), append(healths, s.wrk("/healthz"))
	}
	act, health := median(acts), median(healths)
	b.compare("`/policy/act` with a state, under wrk, one core", whole(act)+" requests/s",
		"`/healthz`: "+whole(health)+" requests/s", act/health)
}

// wrk returns requests per second.
func (s *server) wrk(path string, flags ...string) float64 {
	command := []string{"wrk", "--threads", "1", "--connections", "32", "--duration", fmt.Sprint(max(1, int(s.duration.Seconds())))}
	text := output(s.pinned(s.secondCore, append(append(command, flags...), s.url+path)...))
	if bytes.Contains(text, []byte("Non-2xx")) || bytes.Contains(text, []byte("Socket errors")) {
		failf("requests failed:\n%s", text)
	}
	return numberAfter(text, "Requests/sec:")
}
