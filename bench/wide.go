package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"time"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/runs"
)

// wideTraining changes one setting of each preset at a time, and trains for a fixed time.
func (b *bench) wideTraining() {
	for _, change := range []object{
		{},
		{"width": 4, "height": 4}, {"width": 64, "height": 64},
		{"hidden": []int{50}}, {"hidden": []int{1000}}, {"hidden": []int{1000, 1000}},
		{"batch_size": 7}, {"batch_size": 4096},
	} {
		cells := []string{fmt.Sprintf("`%s`", must(json.Marshal(change)))}
		header := "Steps per second at the start of a run, two cores"
		for _, preset := range config.PresetNames() {
			header += " | `" + preset + "`"
			cells = append(cells, whole(b.earlyRate(preset, change)))
		}
		b.row(header, cells...)
	}
}

func (b *bench) earlyRate(preset string, change object) float64 {
	s := b.serve(b.bothCores())
	defer s.stop()
	settings := object{"preset": preset, "seed": b.seeds[0], "eval_games": 0, "max_games": 1e9}
	maps.Copy(settings, change)
	path := "/runs/" + call[runs.Run](s, "/runs", settings).ID
	s.send(fmt.Sprint(path, "?wait=", b.duration), nil)
	return call[runs.Run](s, path+"/stop", object{}).StepsPerSecond
}

func (b *bench) wideEvaluation() {
	s := b.serve(b.bothCores())
	defer s.stop()
	for _, c := range []struct {
		policy      string
		side, games int
	}{
		{"classic", 4, 10_000}, {"classic", 20, 100}, {"classic", 20, 1000}, {"classic", 20, 10_000}, {"classic", 64, 1000},
		{"rays", 4, 10_000}, {"rays", 20, 1000}, {"rays", 64, 1000},
		{"spatial", 4, 10_000}, {"spatial", 20, 2}, {"spatial", 20, 20}, {"spatial", 20, 200}, {"spatial", 64, 2},
	} {
		began := time.Now()
		moves := s.evaluate(c.policy, c.games, c.side).Steps
		took := time.Since(began).Seconds()
		b.row("Evaluation, two cores | Board | Games | Moves | Time | Per move",
			"`"+c.policy+"`", fmt.Sprint(c.side, "x", c.side), whole(c.games), whole(moves), duration(took), duration(took/float64(moves)))
	}
}

func (b *bench) startUp() {
	measure := func(what string, once func() time.Duration) {
		b.row("Start-up | Median of 9", what, duration(median(repeated(9, func() float64 { return once().Seconds() }))))
	}
	firstMove := func(database string) time.Duration {
		began := time.Now()
		s := b.serveDatabase(database, b.bothCores())
		defer s.stop()
		s.send("/policy/act", object{"board": object{"width": 20, "height": 20, "snake": [][]int{{2, 1}, {1, 1}}, "food": []int{5, 5}}})
		return time.Since(began)
	}
	var database string
	measure("To the first answer of `/policy/act`, creating the database", func() time.Duration {
		database = b.newDatabase()
		return firstMove(database)
	})
	measure("The same, when the database exists", func() time.Duration { return firstMove(database) })
	measure("`snakeq --version`", func() time.Duration {
		began := time.Now()
		output(b.pinned(b.bothCores(), b.binary, "--version"))
		return time.Since(began)
	})
}
