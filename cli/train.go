package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/runs"
)

// training is what `train` and `resume` share.
type training struct {
	*launcher
	finalGames *int // nil leaves it to the size of the run
}

func (a *app) newTraining(command *cobra.Command) *training {
	t := &training{launcher: a.newLauncher(command.Flags())}
	command.Flags().Func("final-games", "The `number` of fresh games in the closing evaluation; 0 for none. "+
		"If not given it is 200, or fewer where they would take long beside the run.", func(text string) error {
		number, err := readInteger(text)
		games, wholeErr := strconv.Atoi(number.String())
		if err != nil || wholeErr != nil || games < 0 || games > eval.MaxGames {
			return fmt.Errorf("give a whole number from 0 to %d", eval.MaxGames)
		}
		t.finalGames = &games
		return nil
	})
	return t
}

func (a *app) trainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "train",
		Short: "Train an agent, then evaluate it",
		Long: `Train an agent, then evaluate its best checkpoint on fresh games. Ctrl-C stops the run and loses nothing.

Settings that are not given come from the preset: see 'snakeq presets'.`,
		Example: `  snakeq train
  snakeq train --preset classic --max-games 300 --seed 1
  snakeq train --width 10 --height 10 --max-steps 2M
  snakeq runs RUN --json | snakeq train --config - --seed 2`,
		Args: arguments(0, 0),
	}
	t := a.newTraining(command)
	settings := newRecipe(command.Flags(), config.Settings())
	addFields(command.Flags(), settings.flags, config.Setting{Name: "name", Type: "string", Doc: "A label for the run."})
	command.RunE = a.withClient(mayCreate, func(ctx context.Context, c *client, _ []string) error {
		body, err := settings.request(ctx, c)
		if err != nil {
			return err
		}
		return t.train(ctx, c, "/runs", body)
	})
	return command
}

func (a *app) resumeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "resume RUN|SWEEP",
		Short:   "Continue a run or a sweep exactly where it ended",
		Long:    "Continue a run or a sweep exactly where it ended. A completed run needs a larger budget, counted from its start.",
		Example: "  snakeq resume RUN --max-games 600",
		Args:    arguments(1, 1),
	}
	t, budget := a.newTraining(command), object{}
	addFields(command.Flags(), budget, configSettings("max_games", "max_steps")...)
	command.RunE = a.withClient(existingOnly, func(ctx context.Context, c *client, args []string) error {
		path := jobPath(args[0]) + "/resume"
		if isSweep(args[0]) {
			return t.sweep(ctx, c, path, budget)
		}
		return t.train(ctx, c, path, budget)
	})
	return command
}

func (t *training) train(ctx context.Context, c *client, path string, body object) error {
	return launch(ctx, t.launcher, c, path, body, func(ended reply[runJob]) (err error) {
		run := ended.value.Run
		result, text := object{"run": ended, "evaluation": nil}, ended.value.String()
		if run.Error != nil {
			err = errors.New(*run.Error)
		}
		if run.Status == runs.Completed && (t.finalGames == nil || *t.finalGames > 0) {
			var closing evaluation
			if closing, err = closingEvaluation(ctx, c, run, *cmp.Or(t.finalGames, new(0))); err == nil {
				result["evaluation"] = closing
				text += "\n" + closing.String()
			}
		}
		return errors.Join(t.show(result, text), err)
	})
}

type runJob struct{ runs.Run }

func (r runJob) id() string          { return r.ID }
func (r runJob) status() runs.Status { return r.Status }

func (r runJob) announcement() string {
	return fmt.Sprintf("Training run %s: %s on %s, seed %d.", r.ID, r.Config.Preset, boardSize(r.Config.Width, r.Config.Height), r.Config.Seed)
}

func (r runJob) draw(bar *progressBar) {
	scores := fmt.Sprintf("%s games, training mean %s, ", count(r.Games), meanScore(r.MeanScore))
	if latest := evaluationOf(r.LatestEvaluation); latest != nil {
		scores += "evaluation " + meanAndWins(latest)
	} else {
		scores += "no evaluation yet"
	}
	bar.draw(r.Progress, r.activity(), scores)
}

func (r runJob) activity() string {
	switch {
	case waitsForWorker(r.Run):
		return "waiting for a worker"
	case r.Status == runs.Queued:
		return "waiting for a free core"
	case r.Worker != nil:
		return "on " + *r.Worker + ", " + r.pace()
	}
	return r.pace()
}

func (r runJob) pace() string {
	switch {
	case r.EvaluationProgress != nil:
		return "evaluating a checkpoint (" + percentDone(*r.EvaluationProgress) + ")"
	case r.SecondsLeft == nil:
		return count(int64(r.StepsPerSecond)) + " steps/s"
	}
	return count(int64(r.StepsPerSecond)) + " steps/s, " + duration(*r.SecondsLeft) + " left"
}

func (r runJob) String() string {
	return printable(fmt.Sprintf("Run %s %s after %s games, %s steps and %s.",
		r.ID, r.Status, count(r.Games), count(r.Steps), duration(r.Seconds))) + "\n"
}
