// Package training is one run as a state machine: a config and perhaps a snapshot go in, and scores,
// checkpoints and snapshots come out. It knows no clock, SQL or HTTP, so it does the same wherever it runs.
package training

import (
	"cmp"
	"math"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/kernel"
)

// Numerics names the arithmetic of training. Builds with the same one give the same run, bit for bit, on any
// CPU. It must change whenever the golden hashes do.
var Numerics = kernel.Numerics()

// Report is what one call of Advance produced. The caller owns it.
type Report struct {
	Steps       int64 // of the run so far
	Scores      []curriculum.Score
	Diagnostics []dqn.Diagnostics
	Checkpoint  *Checkpoint
	Test        *Test
	// Evaluating, if the call played evaluation games, is how far that evaluation has got, from 0 to 1.
	Evaluating *float64
}

// Run is a run in progress. It is not safe for concurrent use.
type Run struct {
	config  config.Config
	changes []Change // of the config, still to come
	stage   int
	// stageConfig is the config as the trainer sees it, with the board of the curriculum's stage.
	stageConfig config.Config
	trainer     *dqn.Trainer
	unreported  []curriculum.Score // a round can end more games than the budget has room for
	diagnosedAt int64

	selection selection
	match     eval.Match  // of the weights that are being evaluated
	best      *nn.Network // kept only for the test
	test      Test
}

// New begins a run with the weights of start, or with random ones if it is nil.
func New(c config.Config, start *nn.Network) (*Run, error) {
	r, err := inStage(c, 0, start)
	r.selection.StartPending = start != nil
	return r, err
}

func inStage(c config.Config, stage int, start *nn.Network) (r *Run, err error) {
	r = &Run{config: c, stage: stage}
	if err = c.Validate(); err == nil {
		r.stageConfig = c.InStage(stage)
		r.trainer, err = dqn.New(&r.stageConfig, start)
	}
	return r, err
}

// One call of Advance takes about this many rows through the network, or this
// many rows times parameters if that is fewer.
const sliceRows, sliceWork = 8192, 1 << 25

// Advance spends a few milliseconds on training, or on the checkpoint or test that is due. Neither the number
// of cores nor how the work is cut into calls has any effect on the run. An error is final.
func (r *Run) Advance(threads int) (report Report, err error) {
	r.applyChanges()
	switch {
	case r.checkpointDue():
		err = r.checkpoint(threads, &report)
	case r.testDue():
		err = r.playTest(threads, &report)
	default:
		err = r.train(threads, &report)
	}
	report.Steps = r.Steps()
	return report, err
}

// Interrupter returns a function that any goroutine may call to make Advance give up a long round, with
// learner.ErrInterrupted. The run can then go on only from an earlier snapshot.
func (r *Run) Interrupter() func() { return r.trainer.Interrupter() }

func (r *Run) train(threads int, report *Report) error {
	r.match, r.test = nil, Test{} // a larger budget can call off the last evaluation or the test
	t := r.trainer
	stage, stageEnd := r.config.StageAt(r.Steps())
	if stage != r.stage {
		r.stage, r.stageConfig = stage, r.config.InStage(stage)
		if err := t.NextStage(&r.stageConfig); err != nil {
			return err
		}
	}
	until := min(cmp.Or(stageEnd, math.MaxInt64), r.nextChange())
	pause := t.Steps() + t.LearnedRows + min(sliceRows, sliceWork/r.config.Shape().Parameters())
	r.reportScores(report) // those that an earlier, smaller budget held back
	for !r.budgetSpent() && !r.checkpointDue() && t.Steps() < until && t.Steps()+t.LearnedRows < pause {
		ended, err := t.Round(threads)
		if err != nil {
			r.diagnose(report) // which shows how it went wrong
			return err
		}
		r.unreported = append(r.unreported, ended...)
		if r.reportScores(report); r.diagnosisDue() {
			r.diagnose(report)
		}
	}
	if !t.Finite() {
		return t.Diverged("a weight")
	}
	return nil
}

// diagnosisDue spaces the points by half a percent of the run so far, so that a run of any length has
// a few thousand at most, and no budget moves them.
func (r *Run) diagnosisDue() bool {
	return r.Steps() >= r.diagnosedAt+max(256, r.diagnosedAt/200) || r.budgetSpent()
}

func (r *Run) diagnose(report *Report) {
	if point, ok := r.trainer.TakeDiagnostics(); ok {
		point.Games, r.diagnosedAt = r.Games(), point.Steps
		report.Diagnostics = append(report.Diagnostics, point)
	}
}

// reportScores hands over the ended games that the budget has room for.
func (r *Run) reportScores(report *Report) {
	n := int64(len(r.unreported))
	if r.config.MaxGames > 0 {
		n = min(n, r.config.MaxGames-r.Games())
	}
	if n > 0 {
		report.Scores = append(report.Scores, r.unreported[:n]...)
		r.unreported = append(r.unreported[:0], r.unreported[n:]...)
	}
}

func (r *Run) budgetSpent() bool {
	c := &r.config
	return c.MaxGames > 0 && r.Games() >= c.MaxGames || c.MaxSteps > 0 && r.Steps() >= c.MaxSteps
}

// Done reports that the budget is spent and all that follows from that is done.
func (r *Run) Done() bool {
	return r.budgetSpent() && !r.checkpointDue() && !r.testDue() && len(r.changes) == 0
}

// Games is the number of games reported so far.
func (r *Run) Games() int64 { return r.trainer.Games - int64(len(r.unreported)) }

// Steps is the number of training moves played so far.
func (r *Run) Steps() int64 { return r.trainer.Steps() }
