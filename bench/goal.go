package main

import (
	"fmt"
	"maps"
	"math"
	"strings"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/runs"
)

// Both sides are timed alike: training time, without evaluation, until the first
// checkpoint whose greedy mean over goalGames reaches goalMean.
const (
	goalMean  = 30
	goalGames = 200
	goalSide  = 20
)

// peerSettings turn classic into what sb3_dqn.py trains.
var peerSettings = object{
	"parallel_games": 16, "update_each_move": false, "batch_every": "move", "batch_size": 128, "target_every_updates": 62,
}

// goal races Stable-Baselines3 to a modest score.
func (b *bench) goal() {
	var theirs []float64
	for _, seed := range b.seeds {
		result := peer[struct {
			Seconds float64
			Reached bool
		}](b, nil, "sb3_dqn.py", "--seed", seed, "--goal", goalMean, "--eval-games", goalGames, "--max-seconds", b.goalLimit.Seconds())
		if !result.Reached {
			result.Seconds = math.Inf(1)
		}
		theirs = append(theirs, result.Seconds)
	}

	show := func(what string, ours []float64) {
		// Where the peer ran out of time, the ratio is at least this.
		ratio := min(median(theirs), b.goalLimit.Seconds()) / median(ours)
		b.compare(fmt.Sprintf("Time to a greedy mean of %d on %dx%[2]d, %s: median (each seed)", goalMean, goalSide, what),
			medianAndEach(ours), "Stable-Baselines3: "+medianAndEach(theirs), ratio)
	}
	show("`spatial`", b.timesToGoal("spatial", nil))
	show("`classic`", b.timesToGoal("classic", nil))
	show("`classic` with the peer's batches and target network", b.timesToGoal("classic", peerSettings))
}

// timesToGoal gives a time for each seed, infinite if the goal was not reached.
func (b *bench) timesToGoal(preset string, changes object) (times []float64) {
	s := b.serve(b.core)
	defer s.stop()
	c, _ := config.OfPreset(preset)
	for _, seed := range b.seeds {
		settings := object{
			"preset": preset, "seed": seed, "width": goalSide, "height": goalSide, "eval_games": 0,
			"decay_steps": c.DecaySteps, // a short budget must not change what the preset does
		}
		maps.Copy(settings, changes)
		// The peer is scored about every 4,000 steps at first, and then less often.
		seconds := s.timeToGoal(settings, 4000)
		if math.IsInf(seconds, 1) {
			seconds = s.timeToGoal(settings, 40_000)
		}
		times = append(times, seconds)
	}
	return times
}

func (s *server) timeToGoal(settings object, stepsApart int) float64 {
	const checkpoints = 48 // few enough that none is thinned away
	settings["max_steps"], settings["checkpoint_every_steps"] = checkpoints*stepsApart, stepsApart
	run := s.train(settings)
	list := call[struct{ Checkpoints []runs.Checkpoint }](s, "/runs/"+run.ID+"/checkpoints", nil)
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
