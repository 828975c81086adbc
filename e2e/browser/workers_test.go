//go:build browser

package browser

import "testing"

// The replies stand in for a server with remote workers, which would need Temporal.
func TestWorkersPage(t *testing.T) {
	proxy, p := startBehindProxy(t)
	p.open("/workers")
	p.see("main", "This server trains by itself")
	p.seeCount("nav [data-section=workers]", 0)

	proxy.workers.Store(`{"temporal":{"address":"temporal:7233","error":"Temporal cannot be reached"},"workers":[]}`)
	p.reload()
	p.seeCount("nav [data-section=workers]", 1)
	p.see(".callout.bad", "Temporal cannot be reached")
	p.see("code", "snakeq worker --temporal temporal:7233 --server "+proxy.URL)

	proxy.workers.Store(`{"temporal":{"address":"temporal:7233","error":null},
		"workers":[{"name":"<b>attic</b>","version":"1","cores":8,"runs":["run_a"],"joined_at":"2026-01-02T03:04:05Z"}]}`)
	p.see("tbody .name", "<b>attic</b>")
	p.see(`tbody [href="#/runs/run_a"]`, "run_a")
	p.seeCount(".callout.bad", 0)
}
