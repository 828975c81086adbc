package training

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/frame"
	"github.com/snakeq/snakeq/engine/snake"
)

// SnapshotVersion is the format that Snapshot writes.
const SnapshotVersion = 2

// The body of format 2 is a snapshot as JSON and then its large parts, each after its length as a
// little-endian uint64, and last the replay.
var format = frame.Format{What: "snapshot", Magic: "SNQS", Version: SnapshotVersion}

type snapshot struct {
	Trainer     dqn.State          `json:"trainer"`
	Unreported  []curriculum.Score `json:"unreported"`
	Selection   selection          `json:"selection"`
	Match       []savedEpisode     `json:"match"`
	Stage       int                `json:"stage"`
	DiagnosedAt int64              `json:"diagnosed_at"`
	Test        Test               `json:"test"`
	Best        []byte             `json:"-"`
}

type savedEpisode struct {
	Game    []byte        `json:"game"`
	Score   int           `json:"score"`
	Steps   int           `json:"steps"`
	Outcome snake.Outcome `json:"outcome"`
	Values  eval.Values   `json:"values"`
}

func (s *snapshot) largeParts() []*[]byte {
	t := &s.Trainer
	return []*[]byte{&t.Learner, &t.Copies[0], &t.Copies[1], &t.Copies[2], &t.Priorities, &s.Best}
}

// Snapshot returns everything that Restore needs to go on exactly from here.
func (r *Run) Snapshot() []byte {
	s := snapshot{
		Trainer: r.trainer.State(), Unreported: r.unreported, Selection: r.selection,
		Stage: r.stage, DiagnosedAt: r.diagnosedAt, Test: r.test, Best: frame.Pack(r.best),
	}
	for _, e := range r.match {
		s.Match = append(s.Match, savedEpisode{frame.Pack(e.Game), e.Score, e.Steps, e.Outcome, e.Values})
	}
	header, err := json.Marshal(s)
	if err != nil {
		panic(err) // these types always encode
	}
	var body [][]byte
	for _, part := range slices.Insert(s.largeParts(), 0, &header) {
		body = append(body, binary.LittleEndian.AppendUint64(nil, uint64(len(*part))), *part)
	}
	return format.Seal(append(body, s.Trainer.Replay...)...)
}

func (s *snapshot) read(body []byte) error {
	var header []byte
	for _, part := range slices.Insert(s.largeParts(), 0, &header) {
		if len(body) < 8 || binary.LittleEndian.Uint64(body) > uint64(len(body)-8) {
			return errors.New("it is cut short")
		}
		end := 8 + binary.LittleEndian.Uint64(body)
		*part, body = body[8:end], body[end:]
	}
	s.Trainer.Replay = [][]byte{body}
	decoder := json.NewDecoder(bytes.NewReader(header))
	decoder.DisallowUnknownFields() // so that a renamed field fails, rather than reads as zero
	return decoder.Decode(s)
}

// Restore goes on from a snapshot of any format so far. The config must be the one that it was
// taken with, except for a larger budget.
func Restore(c config.Config, data []byte) (*Run, error) {
	body, version, err := format.Open(data)
	if err != nil {
		return nil, err
	}
	var s snapshot
	read := s.read
	if version == 1 {
		read = s.readFormat1
	}
	if err := read(body); err != nil {
		return nil, fmt.Errorf("the snapshot cannot be read: %w", err)
	}
	r, err := inStage(c, s.Stage, nil)
	if err != nil {
		return nil, err
	}
	if err := r.load(&s); err != nil {
		return nil, fmt.Errorf("the snapshot does not fit the run's settings: %w", err)
	}
	return r, nil
}

func (r *Run) load(s *snapshot) error {
	r.unreported, r.selection, r.match = s.Unreported, s.Selection, make(eval.Match, len(s.Match))
	for i, saved := range s.Match {
		r.match[i].Result = eval.Result{Score: saved.Score, Steps: saved.Steps, Outcome: saved.Outcome}
		r.match[i].Values = saved.Values
		if err := frame.Unpack(saved.Game, &r.match[i].Game); err != nil {
			return err
		}
	}
	r.diagnosedAt, r.test = s.DiagnosedAt, s.Test
	return errors.Join(frame.Unpack(s.Best, &r.best), r.trainer.Restore(s.Trainer))
}
