package dqn

import (
	"bytes"
	"errors"
	"slices"

	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/frame"
	"github.com/snakeq/snakeq/engine/nn"
)

// Counters is where training stands. Every schedule is a function of it.
type Counters struct {
	StepsBefore int64 `json:"steps_before"` // this stage of the curriculum
	VectorSteps int64 `json:"vector_steps"`
	Games       int64 `json:"games"`
	// How much of that the learner has caught up on.
	LearnedVectorSteps int64 `json:"learned_vector_steps"`
	LearnedGames       int64 `json:"learned_games"`
	Updates            int64 `json:"updates"`
	LearnedRows        int64 `json:"learned_rows"`
}

// State is a Trainer as snapshots store it. The large parts are kept beside the JSON.
type State struct {
	Counters
	Envs   []curriculum.State `json:"envs"`
	Random []byte             `json:"random"`
	Sums   Sums               `json:"sums"`

	Learner    []byte    `json:"-"`
	Copies     [3][]byte `json:"-"` // the target, actor and EMA weights, where there are any
	Priorities []byte    `json:"-"`
	Replay     [][]byte  `json:"-"` // to be joined
}

func (t *Trainer) copies() [3]*nn.Network { return [3]*nn.Network{t.target, t.actor, t.average} }

// State is all that Restore needs. Its replay is the trainer's own memory, valid until the next round.
func (t *Trainer) State() State {
	s := State{Counters: t.Counters, Random: frame.Pack(t.source), Learner: frame.Pack(t.learner), Replay: t.replay.written(t.VectorSteps)}
	s.Sums, s.Priorities = t.sums, frame.Pack(t.priorities)
	for _, env := range t.envs {
		s.Envs = append(s.Envs, env.State())
	}
	for i, network := range t.copies() {
		if network != t.online {
			s.Copies[i] = frame.Pack(network)
		}
	}
	return s
}

// Restore takes a new trainer with the same settings to a state, whose replay must be in one part.
func (t *Trainer) Restore(s State) error {
	if len(s.Envs) != len(t.envs) || s.VectorSteps < 0 {
		return errors.New("it has other games")
	}
	t.Counters, t.sums = s.Counters, s.Sums
	failures := []error{t.source.UnmarshalBinary(s.Random), t.learner.UnmarshalBinary(s.Learner)}
	if t.priorities != nil {
		failures = append(failures, t.priorities.UnmarshalBinary(s.Priorities))
	}
	for i, env := range t.envs {
		failures = append(failures, env.Restore(s.Envs[i]))
	}
	for i, network := range t.copies() {
		var saved *nn.Network
		if err := frame.Unpack(s.Copies[i], &saved); err != nil {
			return err
		}
		if (saved == nil) != (network == t.online) || saved != nil && !slices.Equal(saved.Shape(), network.Shape()) {
			return errors.New("it has other networks")
		} else if saved != nil {
			network.CopyFrom(saved)
		}
	}
	replay := bytes.NewBuffer(s.Replay[0])
	for _, part := range t.replay.written(t.VectorSteps) {
		if copy(part, replay.Next(len(part))) < len(part) {
			return errors.New("its replay is too short")
		}
	}
	if replay.Len() > 0 {
		return errors.New("its replay is too long")
	}
	t.formGroups()
	return errors.Join(failures...)
}
