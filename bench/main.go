// Bench times snakeq and its peers in turn on the same core, and prints Markdown.
// Run it inside the repository, on an idle Linux machine with two cores or more:
//
//	go run ./bench -python ENV/bin/python
//
// It needs taskset, wrk, and a Python with torch, stable-baselines3, gymnasium and onnxruntime.
// The parts about workers need Temporal's command line.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

type part struct {
	group, name string
	run         func(*bench)
}

var parts = []part{
	{"speed", "classic", (*bench).classic},
	{"speed", "rays", (*bench).rays},
	{"speed", "syllabus", (*bench).syllabus},
	{"speed", "wide-network", (*bench).wideNetwork},
	{"speed", "network", (*bench).network},
	{"speed", "spatial", (*bench).spatial},
	{"speed", "goal", (*bench).goal},
	{"speed", "serving", (*bench).serving},
	{"baseline", "baseline-recipes", (*bench).baselineRecipes},
	{"baseline", "baseline-default", (*bench).baselineDefault},
	{"wide", "wide-training", (*bench).wideTraining},
	{"wide", "wide-evaluation", (*bench).wideEvaluation},
	{"wide", "wide-serving", (*bench).wideServing},
	{"wide", "start-up", (*bench).startUp},
	{"workers", "worker-speed", (*bench).workerSpeed},
	{"workers", "worker-crowd", (*bench).workerCrowd},
	{"load", "crowd", (*bench).crowd},
	{"load", "history", (*bench).history},
	{"load", "short-runs", (*bench).shortRuns},
	{"load", "abandoned-games", (*bench).abandonedGames},
	{"learning", "learning-classic", (*bench).learningClassic},
	{"learning", "learning-rays", (*bench).learningRays},
	{"learning", "learning-spatial", (*bench).learningSpatial},
	{"learning", "learning-grid", (*bench).learningGrid},
	{"learning", "learning-grid-10x10", (*bench).learningSmallGrid},
	{"learning", "learning-controls", (*bench).learningControls},
	{"learning", "built-in", (*bench).builtIn},
	{"learning", "built-in-boards", (*bench).builtInOnEveryBoard},
}

type options struct {
	parts                   []part
	python, baseline, level string
	seeds                   []int
	core, secondCore        string
	duration, goalLimit     time.Duration
	classicGames, raysGames int
	crowdTime, crowdPause   time.Duration
	scores, runs, games     int
	listedRuns              int
	spatialSteps            int
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, parseFlags())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func parseFlags() options {
	o := options{seeds: []int{1, 2, 3, 4, 5}}
	o.parts, _ = chooseParts("speed")
	flag.Func("parts", "a `list` of groups or parts (default speed):"+describeParts(), func(list string) (err error) {
		o.parts, err = chooseParts(list)
		return err
	})
	flag.Func("seeds", "a `list` of seeds; rates use only the first (default 1,2,3,4,5)", func(list string) error {
		o.seeds = nil
		for text := range strings.SplitSeq(list, ",") {
			seed, err := strconv.Atoi(strings.TrimSpace(text))
			if err != nil {
				return err
			}
			o.seeds = append(o.seeds, seed)
		}
		return nil
	})
	flag.StringVar(&o.python, "python", "python3", "the Python that runs the peers")
	flag.StringVar(&o.baseline, "baseline", "", "another build of snakeq, for the parts that compare with one")
	flag.StringVar(&o.level, "level", "", "avx2 or avx512, to compare at that level alone")
	flag.StringVar(&o.core, "core", "1", "the `core` that snakeq and the peers take in turn")
	flag.StringVar(&o.secondCore, "second-core", "0", "the `core` for wrk, and for the other half of a two-core run")
	flag.DurationVar(&o.duration, "duration", 2*time.Second, "the time for each measurement of a steady rate")
	flag.DurationVar(&o.goalLimit, "goal-limit", 20*time.Second, "the time that Stable-Baselines3 gets for each seed")
	flag.IntVar(&o.classicGames, "classic-games", 300, "games in the classic comparison")
	flag.IntVar(&o.raysGames, "rays-games", 5000, "games in the rays comparison")
	flag.IntVar(&o.spatialSteps, "spatial-steps", 8_000_000, "moves in each timed spatial run")
	flag.DurationVar(&o.crowdTime, "crowd-time", time.Minute, "how long the crowd of clients keeps on")
	flag.DurationVar(&o.crowdPause, "crowd-pause", 10*time.Millisecond, "how long each of its clients pauses between calls")
	flag.IntVar(&o.scores, "scores", 1_000_000, "scores in the smaller history; the larger has ten times as many")
	flag.IntVar(&o.runs, "short-runs", 500, "short runs, one after another")
	flag.IntVar(&o.games, "abandoned-games", 100_000, "games to start and abandon")
	flag.IntVar(&o.listedRuns, "listed-runs", 5000, "runs stored for the list")
	flag.Parse()
	if flag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "bench: unexpected argument %q; choose parts with -parts\n", flag.Arg(0))
		os.Exit(2)
	}
	return o
}

// chooseParts keeps the order of parts, so that each table is printed in one piece.
func chooseParts(list string) ([]part, error) {
	chosen := map[string]bool{}
	for name := range strings.SplitSeq(list, ",") {
		name, known := strings.TrimSpace(name), false
		for _, p := range parts {
			if name == p.name || name == p.group {
				chosen[p.name], known = true, true
			}
		}
		if !known {
			return nil, fmt.Errorf("there is no part or group named %q", name)
		}
	}
	return slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return !chosen[p.name] }), nil
}

func describeParts() string {
	var text, group string
	for _, p := range parts {
		if p.group != group {
			group = p.group
			text += "\n  " + group + ":"
		}
		text += " " + p.name
	}
	return text
}
