package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
)

// network compares engine/nn's own Go benchmarks with PyTorch and onnxruntime.
func (b *bench) network() {
	output(exec.CommandContext(b.ctx, "go", "test", "-c", "-o", b.path("nn.test"), module+"/engine/nn/learner"))
	theirs := peer[map[string]float64](b, nil, "torch_micro.py", b.exportClassic(), "--seconds", b.duration.Seconds())

	update := func(sizes string, batch int) float64 {
		shape := fmt.Sprint(sizes, "x", batch)
		ours, _ := b.goBenchmark("Update", shape)
		b.compare(fmt.Sprintf("One whole update, %s at batch %d", sizes, batch),
			duration(ours), "PyTorch: "+duration(theirs[shape]), theirs[shape]/ours)
		return ours
	}
	update("11-256-3", 1000)
	update("32-128-128-3", 256)
	single := update("11-256-3", 1)
	tape, _ := b.goBenchmark("Tape", "11-256-3x1")
	b.state("Gorgonia's tape, as a share of that update", fmt.Sprintf("%s (%s)", percent(tape/single), duration(tape)))

	ours, allocations := b.goBenchmark("Forward", "11-256-3x1")
	b.compare("One inference in process, 11-256-3", fmt.Sprintf("%s, %d allocations", duration(ours), allocations),
		"onnxruntime from Python: "+duration(theirs["inference"]), theirs["inference"]/ours)
}

// exportClassic saves the built-in 11-256-3 policy for onnxruntime.
func (b *bench) exportClassic() string {
	s := b.serve(b.core)
	defer s.stop()
	path := b.path("classic.onnx")
	check(os.WriteFile(path, s.send("/policies/classic/weights?format=onnx", nil), 0o600))
	return path
}

var benchmarkLine = regexp.MustCompile(`([\d.]+) ns/op.*\s(\d+) allocs/op`)

// goBenchmark gives the median of five rounds, as the peer does.
func (b *bench) goBenchmark(name, shape string) (seconds float64, allocations int) {
	const rounds = 5
	text := output(b.pinned(b.core, b.path("nn.test"), "-test.run=^$", fmt.Sprintf("-test.bench=^Benchmark%s$/^%s$", name, shape),
		fmt.Sprint("-test.count=", rounds), fmt.Sprint("-test.benchtime=", b.duration/rounds)))
	var times []float64
	for _, match := range benchmarkLine.FindAllStringSubmatch(string(text), -1) {
		times = append(times, must(strconv.ParseFloat(match[1], 64))/1e9)
		allocations = max(allocations, must(strconv.Atoi(match[2])))
	}
	if len(times) != rounds {
		failf("engine/nn/learner has no Benchmark%s/%s:\n%s", name, shape, text)
	}
	return median(times), allocations
}
