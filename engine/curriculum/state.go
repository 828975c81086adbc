package curriculum

import (
	"errors"

	"github.com/snakeq/snakeq/engine/frame"
)

// State is an Env as snapshots store it.
type State struct {
	Game        []byte `json:"game"`
	Saved       []byte `json:"saved"`
	Ending      []byte `json:"ending"`
	Random      []byte `json:"random"`
	StartScore  int    `json:"start_score"`
	StartSteps  int    `json:"start_steps"`
	ReplaysLeft int    `json:"replays_left"`
	Replaying   bool   `json:"replaying"`
}

// State is all that Restore needs.
func (e *Env) State() State {
	return State{
		Game: frame.Pack(e.Game), Saved: frame.Pack(e.saved), Ending: frame.Pack(e.ending), Random: frame.Pack(e.source),
		StartScore: e.startScore, StartSteps: e.startSteps, ReplaysLeft: e.replaysLeft, Replaying: e.replaying,
	}
}

// Restore goes on from a state.
func (e *Env) Restore(s State) error {
	e.startScore, e.startSteps, e.replaysLeft, e.replaying = s.StartScore, s.StartSteps, s.ReplaysLeft, s.Replaying
	return errors.Join(
		e.Game.UnmarshalBinary(s.Game), e.source.UnmarshalBinary(s.Random), frame.Unpack(s.Saved, &e.saved), frame.Unpack(s.Ending, &e.ending))
}
