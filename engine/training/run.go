// Package training is one run as a state machine: a config and perhaps a snapshot go in, and scores,
// checkpoints and snapshots come out. It knows no clock, SQL or HTTP, so it does the same wherever it runs.
package training

import (
	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/nn"
)

// Report is what one call of Advance produced. The caller owns it.
type Report struct {
	Steps      int64 // of the run so far
	Scores     []curriculum.Score
	Checkpoint *Checkpoint
	// Evaluated reports that the call played evaluation games.
	Evaluated bool
}

// Run is a run in progress. It is not safe for concurrent use.
type Run struct {
	config     config.Config
	trainer    *dqn.Trainer
	unreported []curriculum.Score // a round can end more games than the budget has room for
	selection  selection
	match      eval.Match // of the checkpoint that is being evaluated
}

// New begins a run with the weights of start, or with random ones if it is nil.
func New(c config.Config, start *nn.Network) (_ *Run, err error) {
	r := &Run{config: c}
	if err = c.Validate(); err == nil {
		r.trainer, err = dqn.New(&r.config, start)
	}
	return r, err
}

// One call of Advance takes about this many rows through the network, or this
// many rows times parameters if that is fewer.
const sliceRows, sliceWork = 8192, 1 << 25

// Advance spends a few milliseconds on training, or on the checkpoint that is due. Neither the number of
// cores nor how the work is cut into calls has any effect on the run. An error is final.
func (r *Run) Advance(threads int) (report Report, err error) {
	if r.checkpointDue() {
		err = r.checkpoint(threads, &report)
	} else {
		err = r.train(threads, &report)
	}
	report.Steps = r.Steps()
	return report, err
}

func (r *Run) train(threads int, report *Report) error {
	r.match = nil // a larger budget can call off the last checkpoint midway
	t := r.trainer
	pause := t.Steps() + t.LearnedRows + min(sliceRows, sliceWork/r.config.Shape().Parameters())
	r.reportScores(report) // those that an earlier, smaller budget held back
	for !r.budgetSpent() && !r.checkpointDue() && t.Steps()+t.LearnedRows < pause {
		ended, err := t.Round(threads)
		if err != nil {
			return err
		}
		r.unreported = append(r.unreported, ended...)
		r.reportScores(report)
	}
	if !t.Finite() {
		return t.Diverged("a weight")
	}
	return nil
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

// Done reports that the budget is spent and the last checkpoint taken.
func (r *Run) Done() bool { return r.budgetSpent() && !r.checkpointDue() }

// Games is the number of games reported so far.
func (r *Run) Games() int64 { return r.trainer.Games - int64(len(r.unreported)) }

// Steps is the number of training moves played so far.
func (r *Run) Steps() int64 { return r.trainer.Steps() }
