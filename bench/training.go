package main

import (
	"fmt"

	"github.com/snakeq/snakeq/engine/nn/kernel"
)

// The peers do not evaluate, so neither do the runs that are held to a target.

func (b *bench) classic() {
	c := b.versusPyTorch("classic", b.classicGames)
	b.reportStoring(c.show("one core", atLeast(20, "20x (goal 50x)"), false))
	c.show("with its evaluations", target{}, true)
	if kernel.Level() == "avx512" {
		c.show("on AVX2 only", atLeast(20, "20x"), false, "GODEBUG=cpu.avx512f=off")
	}
	if kernel.Level() != "go" {
		c.show("on the portable kernels", atLeast(1, "1x"), false, "GODEBUG=cpu.avx2=off")
	}
}

func (b *bench) rays() {
	c := b.versusPyTorch("rays", b.raysGames)
	b.reportStoring(c.show("one core", atLeast(10, "10x (goal 20x)"), false))
	c.show("with its evaluations", target{}, true)
}

// comparison holds PyTorch's rate over the first games of a preset.
type comparison struct {
	*bench
	preset  string
	games   int
	pyTorch float64
}

func (b *bench) versusPyTorch(preset string, games int) comparison {
	result := peer[struct{ Steps, Seconds float64 }](b, "torch_dqn.py", "--recipe", preset, "--games", games, "--seed", b.seeds[0])
	return comparison{b, preset, games, result.Steps / result.Seconds}
}

// show reports the median of three runs of the same games.
func (c comparison) show(how string, t target, evaluate bool, env ...string) timedRun {
	settings := object{"preset": c.preset, "max_games": c.games, "seed": c.seeds[0]}
	if !evaluate {
		settings["eval_games"] = 0
	}
	run := medianBy(repeated(3, func() timedRun { return c.trainAlone(settings, c.core, env...) }), timedRun.rate)
	c.compare(fmt.Sprintf("`%s` through the API, %s games, %s", c.preset, whole(c.games), how),
		stepRate(run.rate()), "PyTorch: "+stepRate(c.pyTorch), run.rate()/c.pyTorch, t)
	return run
}

func (b *bench) spatial() {
	settings := object{"preset": "spatial", "max_steps": b.spatialSteps, "seed": b.seeds[0], "eval_games": 0}
	one, two := b.trainAlone(settings, b.core), b.trainAlone(settings, b.bothCores())
	b.state(fmt.Sprintf("`spatial` through the API, %s steps, two cores", whole(b.spatialSteps)),
		stepRate(two.rate()), two.rate(), atLeast(400_000, "400,000"))
	b.compare("`spatial`, two cores against one",
		stepRate(two.rate()), "one core: "+stepRate(one.rate()), two.rate()/one.rate(), atLeast(1.7, "1.7x"))
	b.reportStoring(two)
}

func (b *bench) reportStoring(run timedRun) {
	b.state(fmt.Sprintf("Storing, disk waits included, as a share of that `%s` run", run.Preset),
		percent(run.storing)+" of "+duration(run.wall), run.storing, under(0.05, "under 5%"))
}

func stepRate(perSecond float64) string { return whole(perSecond) + " steps/s" }
