// Package dqn trains a deep Q-network to play Snake. One trainer serves every
// preset: a Config and perhaps a snapshot go in; scores, checkpoints and
// snapshots come out. It knows neither SQL nor HTTP, and never reads the clock.
//
// Read trainer.go for the loop, learn.go for the update, and slot.go for how a
// training game is played.
package dqn

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/snake"
)

// ErrDiverged marks training that produced a NaN or an infinity.
var ErrDiverged = errors.New("training diverged")

// Score is the result of one training game.
type Score struct {
	Game          int64
	Score, Steps  int
	Outcome       snake.Outcome
	Width, Height int
	// StartScore is above 0 if the game began midway.
	StartScore int
	// RunSteps is the run's count of moves when the game ended.
	RunSteps int64
}

// Report is what one call of Advance produced. The caller owns it.
type Report struct {
	Scores     []Score
	Checkpoint *Checkpoint
	// Evaluated reports that the call played evaluation games.
	Evaluated bool
}

// Trainer is a run in progress. It is not safe for concurrent use.
type Trainer struct {
	config Config
	counts
	unreported []Score // a round can end more games than the budget has room for

	slots  []*slot
	crews  []*crew
	replay *replay
	trial  trial

	learner *nn.Learner
	// Where the config has no use for one of these copies, it is nil and the
	// learner's own network stands in.
	target  *nn.Network // values next states
	latest  *nn.Network // holds still for the games while the learner moves on
	average *nn.Network // smooths out the noise of single updates: this is the policy

	source *rand.PCG
	random *rand.Rand // draws batches, from source
	batch  batch
}

// counts is where a run stands. Every schedule is a function of it.
type counts struct {
	Ticks, EndedGames                int64 // played, in lockstep moves and in games
	LearnedTicks, LearnedGames       int64 // how much of that the learner has caught up on
	Updates, LearnedRows             int64
	Checkpoints                      int
	CheckpointGames, CheckpointSteps int64 // at the latest checkpoint
	EvaluationSteps                  int64
	BestMerit                        float64 // of the evaluations so far
}

// New begins a run with the weights of start, or with random ones if it is nil.
func New(config Config, start *nn.Network) (*Trainer, error) {
	t, err := newTrainer(config, start)
	if err != nil {
		return nil, err
	}
	for number := range config.ParallelGames {
		t.slots = append(t.slots, newSlot(&config, number))
	}
	t.formCrews()
	return t, nil
}

// newTrainer sets up everything but the games.
func newTrainer(config Config, start *nn.Network) (*Trainer, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	if start == nil {
		start = nn.New(config.layerSizes(), rand.New(newRandom(config.Seed, weightStream)))
	}
	if err := config.fits(start); err != nil {
		return nil, err
	}
	maxRows := max(config.BatchSize, config.ParallelGames)
	learner, err := nn.NewLearner(start, maxRows)
	if err != nil {
		return nil, err
	}
	t := &Trainer{
		config: config, replay: newReplay(config), learner: learner,
		source: newRandom(config.Seed, batchStream), batch: newBatch(maxRows, config.observation().Width()),
	}
	t.random = rand.New(t.source)
	if config.TargetEveryGames > 0 || config.TargetEveryUpdates > 0 {
		t.target = start.Clone()
	}
	if config.Lag > 0 {
		t.latest = start.Clone()
	}
	if config.AverageRate < 1 {
		t.average = start.Clone()
	}
	return t, nil
}

func (t *Trainer) formCrews() {
	for first := 0; first < len(t.slots); first += crewSize {
		slots := t.slots[first:min(first+crewSize, len(t.slots))]
		t.crews = append(t.crews, newCrew(&t.config, t.replay, slots, first, t.Ticks))
	}
}

// One call of Advance takes about this many rows through the network, or this
// many rows times parameters if that is fewer.
const sliceRows, sliceWork = 8192, 1 << 25

// Advance spends a few milliseconds on training, or on the checkpoint that is due.
// How the work is cut into calls has no effect on the run. An error is final.
func (t *Trainer) Advance() (Report, error) {
	if t.checkpointDue() {
		return t.checkpoint()
	}
	t.trial = nil // a larger budget can call off the last checkpoint midway

	pause := t.Steps() + t.LearnedRows + min(sliceRows, sliceWork/t.config.parameters())
	var report Report
	t.reportScores(&report) // those that an earlier, smaller budget held back
	for !t.budgetSpent() && !t.checkpointDue() && t.Steps()+t.LearnedRows < pause {
		if err := t.round(); err != nil {
			return report, err
		}
		t.reportScores(&report)
	}
	if !t.learner.Network().Finite() {
		return report, t.diverged("a weight")
	}
	return report, nil
}

// round is the heart of DQN: play a little, then learn from what was played.
func (t *Trainer) round() error {
	updatesBefore, playAndLearn := t.Updates, (*Trainer).playThenLearn
	if t.config.Lag > 0 {
		playAndLearn = (*Trainer).playWhileLearning
	}
	err := playAndLearn(t, t.epsilon())
	if t.average != nil && t.Updates > updatesBefore {
		// A young average spans only the last tenth of the updates, to forget the random start.
		rate := min(1, max(t.config.AverageRate, 10/float64(t.Updates)))
		t.average.Blend(t.learner.Network(), float32(1-math.Pow(1-rate, float64(t.Updates-updatesBefore))))
	}
	return err
}

func (t *Trainer) playThenLearn(epsilon float64) error {
	for i, crew := range t.crews {
		crew.play(t.player(i), epsilon, t.Ticks)
	}
	t.closeRound()
	return t.learn()
}

// playWhileLearning has the learner work on the round before while the crews play this one.
func (t *Trainer) playWhileLearning(epsilon float64) (err error) {
	share(t.config.Cores(), 1+len(t.crews), func(task int) {
		if task == 0 {
			err = t.learn()
		} else {
			t.crews[task-1].play(t.player(task-1), epsilon, t.Ticks)
		}
	})
	t.closeRound()
	t.latest.CopyFrom(t.learner.Network())
	return err
}

// player is the network that moves a crew's snakes. The latest weights waver,
// which explores; the average shows the faults of the policy that is kept.
func (t *Trainer) player(crew int) *nn.Network {
	if crew%2 == 1 && t.average != nil {
		return t.average
	}
	return t.orLearner(t.latest)
}

// closeRound counts the moves just played and numbers the games that ended.
func (t *Trainer) closeRound() {
	t.Ticks += int64(t.config.roundMoves())
	for _, crew := range t.crews {
		for _, score := range crew.ended {
			t.EndedGames++
			score.Game, score.RunSteps = t.EndedGames, t.Steps()
			t.unreported = append(t.unreported, score)
		}
		crew.ended = crew.ended[:0]
	}
}

// reportScores hands over the ended games that the budget has room for.
func (t *Trainer) reportScores(report *Report) {
	n := int64(len(t.unreported))
	if t.config.MaxGames > 0 {
		n = min(n, t.config.MaxGames-t.Games())
	}
	if n > 0 {
		report.Scores = append(report.Scores, t.unreported[:n]...)
		t.unreported = append(t.unreported[:0], t.unreported[n:]...)
	}
}

// epsilon is the chance of a random move.
func (t *Trainer) epsilon() float64 {
	c := &t.config
	if t.Steps() < c.WarmupSteps {
		return math.Inf(1) // certain, even for the most cautious slot
	}
	return c.Epsilon * (1 - spent(t.EndedGames, c.EpsilonGames)) * (1 - spent(t.Steps(), c.DecaySteps))
}

// learningRate falls in a straight line, but not to 0: a run that is extended
// past its decay still learns.
func (t *Trainer) learningRate() float32 {
	const floor = 0.02
	return float32(t.config.LearningRate * (1 - (1-floor)*spent(t.Steps(), t.config.DecaySteps)))
}

func (t *Trainer) orLearner(network *nn.Network) *nn.Network {
	if network == nil {
		return t.learner.Network()
	}
	return network
}

func (t *Trainer) diverged(what string) error {
	return fmt.Errorf("%w: %s was NaN or infinite after %d updates; try a lower learning_rate", ErrDiverged, what, t.Updates)
}

func (t *Trainer) budgetSpent() bool {
	c := &t.config
	return c.MaxGames > 0 && t.Games() >= c.MaxGames || c.MaxSteps > 0 && t.Steps() >= c.MaxSteps
}

// Done reports that the budget is spent and the last checkpoint taken.
func (t *Trainer) Done() bool { return t.budgetSpent() && !t.checkpointDue() }

// Games is the number of games reported so far.
func (t *Trainer) Games() int64 { return t.EndedGames - int64(len(t.unreported)) }

// Steps is the number of training moves played so far.
func (t *Trainer) Steps() int64 { return t.Ticks * int64(t.config.ParallelGames) }

// Close frees the computation graph.
func (t *Trainer) Close() { t.learner.Close() }
