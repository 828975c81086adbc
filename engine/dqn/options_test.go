package dqn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/snake"
)

// firstUpdate learns from one transition, going straight, with online Q-values of 0.5, 2 and -1 and
// target Q-values of 4, 1 and 4.25.
func firstUpdate(t *testing.T, change func(*config.Config), events curriculum.Events, weights ...float32) (*Trainer, Diagnostics) {
	t.Helper()
	c := classic()
	c.Hidden, c.Gamma, c.TargetEveryUpdates = nil, 0.5, 1000
	change(&c)
	trainer := begin(t, c, constant(11, 0.5, 2, -1))
	trainer.target.CopyFrom(constant(11, 4, 1, 4.25))
	trainer.replay.store(position{0, 0}, snake.Straight, false, events)
	trainer.VectorSteps = 1
	if _, err := trainer.update([]position{{0, 0}}, weights); err != nil {
		t.Fatal(err)
	}
	point, _ := trainer.TakeDiagnostics()
	return trainer, point
}

func TestOptionsAgainstValuesWorkedByHand(t *testing.T) {
	shaped := func(c *config.Config) {
		c.Rewards = config.Rewards{RewardFood: 3, RewardDeath: -7, RewardMove: -1, RewardCloser: 0.25, RewardScale: 1}
	}
	for name, test := range map[string]struct {
		change        func(*config.Config)
		events        curriculum.Events
		weights       []float32
		tdError, loss float64
	}{
		"plain":                 {func(*config.Config) {}, 0, nil, 2.125 - 0.5, 1.625 * 1.625},
		"double":                {func(c *config.Config) { c.DoubleDQN = true }, ate, nil, 10 + 0.5 - 0.5, 100},
		"advantage":             {func(c *config.Config) { c.AdvantageLearning = 0.5 }, 0, nil, 1.625 - 0.125, 2.25},
		"Huber, beyond delta":   {func(c *config.Config) { c.HuberDelta = 1 }, 0, nil, 1.625, 1.125},
		"Huber, within delta":   {func(c *config.Config) { c.HuberDelta = 2 }, 0, nil, 1.625, 1.625 * 1.625 / 2},
		"an importance weight":  {func(*config.Config) {}, terminated, []float32{0.5}, 0.5, 0.125},
		"shaped, towards food":  {shaped, curriculum.Closer | terminated, nil, 0.5 + 0.75, 1.25 * 1.25},
		"shaped, away from it":  {shaped, terminated, nil, 0.5 + 1.25, 1.75 * 1.75},
		"shaped, eating it":     {shaped, ate | curriculum.Closer | terminated, nil, 2.25 - 0.5, 1.75 * 1.75},
		"shaped, into the wall": {shaped, died | curriculum.Closer | terminated, nil, 0.5 + 8, 8.5 * 8.5},
	} {
		if _, got := firstUpdate(t, test.change, test.events, test.weights...); got.TDError != test.tdError || got.Loss != test.loss || got.MeanQ != 0.5 {
			t.Errorf("%s: got %+v, want a TD error of %v and a loss of %v", name, got, test.tdError, test.loss)
		}
	}
}

// Adam's first step moves each bias by the learning rate: V and A(straight) up, and the other advantages down.
func TestADuelingHeadMovesAllThreeQValues(t *testing.T) {
	trainer, _ := firstUpdate(t, func(c *config.Config) { c.Dueling, c.LearningRate = true, 0.3 }, ate)
	biases := trainer.online.Layers()[0].Bias
	for action, want := range []float32{0.5 + 0.3 + 0.4, 2 + 0.3 - 0.2, -1 + 0.3 - 0.2} {
		if math.Abs(float64(biases[action]-want)) > 1e-6 {
			t.Errorf("the bias of action %d is %v, want %v", action, biases[action], want)
		}
	}
}

func TestPrioritiesDecideTheDrawsAndTheWeights(t *testing.T) {
	p, random := newPriorities(0.5, 0.5, 3, 2), rand.New(rand.NewPCG(1, 1))
	if batch, _ := p.sample(nil, nil, 30, 1, random); len(batch) != 3 {
		t.Errorf("a batch from 3 transitions has %d", len(batch))
	}
	p.sample(nil, nil, 1, 2, random)
	p.update([]position{{0, 0}, {0, 1}, {1, 1}, {2, 1}}, []float32{9, 1, -4, 16})
	// Step 2 pushes step 0 out, and enters with the highest priority so far.
	want := map[position]float64{{0, 1}: 1, {1, 1}: 2, {2, 1}: 4, {0, 2}: 4, {1, 2}: 4, {2, 2}: 4}
	counts := map[position]float64{}
	for range 3800 {
		batch, weights := p.sample(nil, nil, 5, 3, random)
		lowest := math.Inf(1)
		for _, at := range batch {
			counts[at], lowest = counts[at]+1, min(lowest, want[at])
		}
		for i, at := range batch {
			if math.Abs(float64(weights[i])-math.Sqrt(lowest/want[at])) > 1e-5 {
				t.Fatalf("%v has weight %v in %v", at, weights[i], batch)
			}
		}
	}
	for at, count := range counts {
		if math.Abs(count-1000*want[at]) > 120 {
			t.Errorf("%v was drawn %v times, want about %v", at, count, 1000*want[at])
		}
	}
}

func TestRandomMovesThatWereNotFatalArePreferred(t *testing.T) {
	r := newReplay(new(classic()))
	for step, events := range []curriculum.Events{0, 0, explored | died, explored, 0, 0} {
		r.store(position{0, int64(step)}, 0, false, events)
	}
	batch := []position{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}}
	if r.preferExploration(batch, 3, 6); !slices.Equal(batch, []position{{0, 0}, {0, 3}, {0, 3}, {0, 3}, {0, 4}}) {
		t.Errorf("got %v", batch)
	}
}

// These are Stable-Baselines3's defaults for 10,000 moves.
func TestALinearScheduleWithAFloorAndATrainingFrequency(t *testing.T) {
	c, err := config.Parse([]byte(`{"preset":"classic","hidden":[],"update_each_move":false,"batch_every":"move","batch_size":32,
		"train_every":4,"learning_starts":100,"epsilon":1,"epsilon_min":0.05,"epsilon_steps":1000}`), nil)
	if err != nil {
		t.Fatal(err)
	}
	trainer := begin(t, c, nil)
	for _, want := range []struct {
		steps, updates int64
		epsilon        float64
	}{{100, 1, 0.905}, {500, 101, 0.525}, {2000, 476, 0.05}} {
		play(t, trainer, int(want.steps-trainer.Steps()))
		if got, _ := trainer.TakeDiagnostics(); trainer.Updates != want.updates || math.Abs(got.Epsilon-want.epsilon) > 1e-12 {
			t.Errorf("after %d moves: %d updates and epsilon %v, want %+v", want.steps, trainer.Updates, got.Epsilon, want)
		}
	}
}

func TestAPolicyStaysBlindToWhatWasHidden(t *testing.T) {
	for _, hidden := range [][]int{{}, {8}} {
		c := classic()
		c.Observation, c.Hidden, c.Dueling, c.BlindTo = "spatial", hidden, true, []string{"same_lane", "Hunger"}
		trainer := begin(t, c, nil)
		play(t, trainer, 300)
		state := make([]float32, c.Sensing().Width())
		q := slices.Clone(trainer.Policy().Forward(new(nn.Scratch), state))
		var blind []string
		for i, name := range c.Sensing().Values {
			clear(state)
			if state[i] = 1; slices.Equal(trainer.Policy().Forward(new(nn.Scratch), state), q) {
				blind = append(blind, name)
			}
		}
		if want := []string{"straight.same_lane", "right.same_lane", "left.same_lane", "hunger"}; !slices.Equal(blind, want) || !slices.Equal(c.Origin().BlindTo, want) {
			t.Errorf("with hidden %v it is blind to %v, and says %v", hidden, blind, c.Origin().BlindTo)
		}
	}
}

func TestTheMovesBeforeAPolicysOwnDeathArePreferred(t *testing.T) {
	c := classic()
	c.NStep, c.ReplaySize = 4, 40
	r := newReplay(&c) // its ring wraps at step 42
	r.store(position{0, 30}, 0, true, died)
	r.store(position{0, 45}, 0, false, died)
	batch := []position{{0, 25}, {0, 26}, {0, 46}, {0, 39}, {0, 45}}
	rest := r.preferDeaths(batch, 5, 50)
	if !slices.Equal(batch[:3], []position{{0, 42}, {0, 43}, {0, 45}}) || len(rest) != 2 || rest[0].step+rest[1].step != 25+46 {
		t.Errorf("got %v, and left %v", batch, rest)
	}
}
