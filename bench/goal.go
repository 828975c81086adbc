package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/dqn"
)

// Both sides are timed alike: training time, without evaluation, until the first
// checkpoint whose greedy mean over goalGames reaches goalMean.
const (
	goalMean  = 30
	goalGames = 200
	goalSide  = 20
)

// goal gives every preset a row, and holds the best of them to the target.
func (b *bench) goal() {
	var theirs []float64
	for _, seed := range b.seeds {
		result := peer[struct {
			Seconds float64
			Reached bool
		}](b, "sb3_dqn.py", "--seed", seed, "--goal", goalMean, "--eval-games", goalGames, "--max-seconds", b.goalLimit.Seconds())
		if !result.Reached {
			result.Seconds = math.Inf(1)
		}
		theirs = append(theirs, result.Seconds)
	}

	ours, best := map[string][]float64{}, dqn.PresetNames[0]
	for _, preset := range dqn.PresetNames {
		for _, seed := range b.seeds {
			ours[preset] = append(ours[preset], b.timeToGoal(preset, seed))
		}
		if median(ours[preset]) < median(ours[best]) {
			best = preset
		}
	}
	for _, preset := range dqn.PresetNames {
		var t target
		if preset == best {
			t = atLeast(2, "2x")
		}
		// Where the peer ran out of time, the ratio is at least this.
		ratio := min(median(theirs), b.goalLimit.Seconds()) / median(ours[preset])
		b.compare(fmt.Sprintf("Time to a greedy mean of %d on %dx%[2]d, `%s`, one core: median (each seed)", goalMean, goalSide, preset),
			medianAndEach(ours[preset]), "Stable-Baselines3: "+medianAndEach(theirs), ratio, t)
	}
}

// timeToGoal is infinite if the start of the preset's run does not get there.
func (b *bench) timeToGoal(preset string, seed int) float64 {
	const steps, checkpoints = 480_000, 48 // few enough that none is thinned away
	config, _ := dqn.Preset(preset)
	s := b.serve(b.core)
	defer s.stop()
	run := s.train(object{
		"preset": preset, "seed": seed, "width": goalSide, "height": goalSide, "eval_games": 0,
		"max_steps": steps, "decay_steps": config.DecaySteps, "checkpoint_every_steps": steps / checkpoints,
	})
	list := call[struct{ Checkpoints []engine.Checkpoint }](s, "/runs/"+run.ID+"/checkpoints", nil)
	for _, checkpoint := range list.Checkpoints {
		if s.evaluate(fmt.Sprint(run.ID, "@", checkpoint.Number), goalGames, goalSide).MeanScore >= goalMean {
			return checkpoint.Seconds
		}
	}
	return math.Inf(1)
}

func medianAndEach(times []float64) string {
	show := func(seconds float64) string {
		if math.IsInf(seconds, 1) {
			return "not reached"
		}
		return duration(seconds)
	}
	var each []string
	for _, seconds := range times {
		each = append(each, show(seconds))
	}
	return fmt.Sprintf("%s (%s)", show(median(times)), strings.Join(each, ", "))
}
