package dqn

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/snakeq/snakeq/engine/frame"
	"github.com/snakeq/snakeq/engine/nn"
)

var snapshotFormat = frame.Format{What: "snapshot", Magic: "SNQS", Version: 1}

// snapshot is the gob at the start of a snapshot; the replay's raw bytes
// follow it. Gob goes by field names, so renaming one changes the format.
type snapshot struct {
	Counts                  counts
	Unreported              []Score
	Slots                   []*slot
	Learner                 []byte
	Target, Latest, Average *nn.Network
	Source                  *rand.PCG
	Trial                   trial
}

// Snapshot returns everything that Restore needs to go on exactly from here.
func (t *Trainer) Snapshot() []byte {
	var head bytes.Buffer
	learner, err := t.learner.MarshalBinary()
	if err == nil {
		err = gob.NewEncoder(&head).Encode(snapshot{t.counts, t.unreported, t.slots, learner, t.target, t.latest, t.average, t.source, t.trial})
	}
	if err != nil {
		panic(err) // these types always encode
	}
	return snapshotFormat.Seal(append([][]byte{head.Bytes()}, t.replay.written(t.Ticks)...)...)
}

// Restore goes on from a snapshot. The config must be the one that it was
// taken with, except that the budget may be larger.
func Restore(config Config, data []byte) (*Trainer, error) {
	body, _, err := snapshotFormat.Open(data)
	if err != nil {
		return nil, err
	}
	t, err := newTrainer(config, nil)
	if err != nil {
		return nil, err
	}
	if err := t.load(bytes.NewBuffer(body)); err != nil {
		t.Close()
		return nil, fmt.Errorf("the snapshot does not fit the run's settings: %w", err)
	}
	return t, nil
}

func (t *Trainer) load(body *bytes.Buffer) error {
	saved := snapshot{Source: t.source}
	if err := gob.NewDecoder(body).Decode(&saved); err != nil {
		return err
	}
	if err := saved.check(t); err != nil {
		return err
	}
	if err := t.learner.UnmarshalBinary(saved.Learner); err != nil {
		return err
	}
	t.counts, t.unreported, t.slots, t.trial = saved.Counts, saved.Unreported, saved.Slots, saved.Trial
	t.target, t.latest, t.average = saved.Target, saved.Latest, saved.Average
	for _, s := range t.slots {
		s.random = rand.New(s.Source)
	}
	for _, part := range t.replay.written(t.Ticks) {
		if copy(part, body.Next(len(part))) < len(part) {
			return errors.New("its replay is too short")
		}
	}
	if body.Len() > 0 {
		return errors.New("its replay is too long")
	}
	t.formCrews()
	return nil
}

// check makes sure that the snapshot has the parts of the fresh trainer t.
func (s *snapshot) check(t *Trainer) error {
	if len(s.Slots) != t.config.ParallelGames {
		return errors.New("it has another number of games")
	}
	if s.Counts.Ticks < 0 {
		return errors.New("its count of moves is negative")
	}
	if len(s.Trial) > t.config.EvalGames {
		return errors.New("its evaluation has too many games")
	}
	for _, slot := range s.Slots {
		if slot.Game == nil || slot.Source == nil {
			return errors.New("a game is missing")
		}
	}
	wanted := []*nn.Network{t.target, t.latest, t.average}
	for i, network := range []*nn.Network{s.Target, s.Latest, s.Average} {
		if (network == nil) != (wanted[i] == nil) {
			return errors.New("it has other networks")
		}
		if network != nil {
			if err := t.config.fits(network); err != nil {
				return err
			}
		}
	}
	return nil
}
