package main

import (
	"math"
	"strings"
	"testing"
)

func TestReportPrintsTables(t *testing.T) {
	var out strings.Builder
	r := report{out: &out}
	r.compare("a", duration(83e-9), duration(0.00117), 19.94)
	r.compare("b", stepRate(340_813.4), duration(12.34), 123.4)
	r.state("c", percent(0.05))
	r.row("One | Two", medianAndEach([]float64{math.Inf(1), 0.5, 0.25}), "")
	const want = `
| Work | snakeq | Compared with | Ratio |
| --- | --- | --- | --- |
| a | 83.0 ns | 1.17 ms | 19.9x |
| b | 340,813 steps/s | 12.3 s | 123x |
| c | 5.0% |  |  |

| One | Two |
| --- | --- |
| 500 ms (not reached, 500 ms, 250 ms) |  |
`
	if out.String() != want {
		t.Errorf("got%swant%s", &out, want)
	}
}

func TestChooseParts(t *testing.T) {
	chosen, err := chooseParts("wide, rays,start-up")
	var names []string
	for _, p := range chosen {
		names = append(names, p.name)
	}
	if got := strings.Join(names, " "); err != nil || got != "rays wide-training wide-evaluation wide-serving start-up" {
		t.Errorf("chose %q, %v", got, err)
	}
	if _, err := chooseParts("rays,raze"); err == nil {
		t.Error("a misspelt part was accepted")
	}
}
