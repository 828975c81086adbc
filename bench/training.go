package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/snakeq/snakeq/engine/nn/kernel"
)

// kernelLevel is an instruction set, and the variables that hold snakeq and PyTorch to it.
type kernelLevel struct {
	name, env string
	torchEnv  []string
}

// kernelLevels lists this CPU's vector instruction sets, best first, or just the one that was asked for.
func (b *bench) kernelLevels() []kernelLevel {
	levels := []kernelLevel{{kernel.Level(), "GODEBUG=", nil}}
	if kernel.Level() == "avx512" {
		levels = append(levels, kernelLevel{"avx2", "GODEBUG=cpu.avx512f=off", []string{"ATEN_CPU_CAPABILITY=avx2", "MKL_ENABLE_INSTRUCTIONS=AVX2"}})
	}
	levels = slices.DeleteFunc(levels, func(l kernelLevel) bool { return b.level != "" && l.name != b.level })
	if len(levels) == 0 {
		failf("this CPU has no level named %q", b.level)
	}
	return levels
}

func (b *bench) classic() {
	b.versusPyTorch(fmt.Sprintf("`classic`, %d games", b.classicGames), object{"preset": "classic", "max_games": b.classicGames},
		"torch_dqn.py", "--recipe", "classic", "--games", b.classicGames)
}

func (b *bench) rays() {
	b.versusPyTorch(fmt.Sprintf("`rays`, %s games", whole(b.raysGames)), object{"preset": "rays", "max_games": b.raysGames},
		"torch_dqn.py", "--recipe", "rays", "--games", b.raysGames)
}

func (b *bench) wideNetwork() {
	b.versusPyTorch("`classic` with `hidden` [1000,1000], 20 games", object{"preset": "classic", "max_games": 20, "hidden": []int{1000, 1000}},
		"torch_dqn.py", "--recipe", "classic", "--games", 20, "--hidden", 1000, 1000)
}

func (b *bench) syllabus() {
	const steps = 100_000
	b.versusPyTorch("CleanRL's settings with Double DQN, dueling, priorities and Huber, 100,000 steps", object{
		"preset": "classic", "width": 20, "height": 20, "max_steps": steps, "hidden": []int{120, 84}, "gamma": 0.99, "learning_rate": 2.5e-4,
		"update_each_move": false, "batch_every": "move", "batch_size": 128, "replay_size": 1 << 14, "learning_starts": 1000, "train_every": 10,
		"target_every_updates": 50, "epsilon": 1, "epsilon_min": 0.05, "epsilon_steps": 10_000,
		"double_dqn": true, "dueling": true, "priority_alpha": 0.6, "priority_beta": 0.4, "huber_delta": 1,
	}, "torch_syllabus.py", "--steps", steps)
}

// versusPyTorch reports the median of three runs of the same games. The peers do not evaluate, so neither do these.
func (b *bench) versusPyTorch(work string, settings object, script string, args ...any) {
	maps.Copy(settings, object{"seed": b.seeds[0], "eval_games": 0})
	for _, level := range b.kernelLevels() {
		result := peer[struct{ Steps, Seconds float64 }](b, level.torchEnv, script, append(args, "--seed", b.seeds[0])...)
		pyTorch := result.Steps / result.Seconds
		ours := medianBy(repeated(3, func() timedRun { return b.trainAlone(settings, b.core, level.env) }), timedRun.rate).rate()
		b.compare(work+", "+level.name, stepRate(ours), "PyTorch: "+stepRate(pyTorch), ours/pyTorch)
	}
}

func (b *bench) spatial() {
	settings := object{"preset": "spatial", "max_steps": b.spatialSteps, "seed": b.seeds[0], "eval_games": 0}
	one, two := b.trainAlone(settings, b.core), b.trainAlone(settings, b.bothCores())
	b.compare(fmt.Sprintf("`spatial`, %s steps, two cores", whole(b.spatialSteps)),
		stepRate(two.rate()), "one core: "+stepRate(one.rate()), two.rate()/one.rate())
	b.state("Storing, disk waits included, as a share of that run", percent(two.storing)+" of "+duration(two.wall))
}

// versusBaseline has this build and another take turns at the same requests.
func (b *bench) versusBaseline(work string, settings object, cores string, rounds int) {
	if b.baseline == "" {
		failf("this part needs -baseline")
	}
	other := *b
	other.binary, settings["seed"] = b.baseline, b.seeds[0]
	for _, level := range b.kernelLevels() {
		var ours, theirs []timedRun
		for range rounds {
			ours, theirs = append(ours, b.trainAlone(settings, cores, level.env)), append(theirs, other.trainAlone(settings, cores, level.env))
		}
		our, their := medianBy(ours, timedRun.rate), medianBy(theirs, timedRun.rate)
		show := func(r timedRun) string { return duration(r.wall) + ", " + stepRate(r.rate()) }
		b.compare(work+", "+level.name, show(our), "baseline: "+show(their), their.wall/our.wall)
	}
}

func (b *bench) baselineRecipes() {
	b.versusBaseline("`classic`, one core", object{"preset": "classic", "max_games": b.classicGames}, b.core, 31)
	b.versusBaseline("`rays`, one core", object{"preset": "rays", "max_games": b.raysGames}, b.core, 3)
}

func (b *bench) baselineDefault() {
	b.versusBaseline("The default run, two cores", object{}, b.bothCores(), 1)
}

func stepRate(perSecond float64) string { return whole(perSecond) + " steps/s" }
