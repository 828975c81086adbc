package remote

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"encoding/json"
	"errors"
	"time"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/frame"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/training"
)

// The body of a message is a grant or a delivery as gob, the sizes of a snapshot's parts as gob, and then those
// parts, which gob would copy several times. Gob reads a pointer to zero back as nil, so whatever holds a pointer
// or has a stored form travels as bytes.
var message = frame.Format{What: "worker's message", Magic: "SNQW", Version: 2}

func seal(body any, snapshot *runs.Snapshot) ([]byte, error) {
	var sizes []uint32
	for _, part := range snapshot.Parts() {
		sizes = append(sizes, uint32(len(part)))
	}
	var head bytes.Buffer
	encoder := gob.NewEncoder(&head)
	err := errors.Join(encoder.Encode(body), encoder.Encode(sizes))
	return message.Seal(append([][]byte{head.Bytes()}, snapshot.Parts()...)...), err
}

// unseal returns a snapshot that shares data's memory, or nil if there is none.
func unseal(data []byte, body any) (*runs.Snapshot, error) {
	encoded, _, err := message.Open(data)
	if err != nil {
		return nil, err
	}
	rest := bytes.NewBuffer(encoded)
	var sizes []uint32
	decoder := gob.NewDecoder(rest)
	if err := cmp.Or(decoder.Decode(body), decoder.Decode(&sizes)); err != nil {
		return nil, err
	}
	var parts [][]byte
	for _, size := range sizes {
		if size == 0 || int64(size) > int64(rest.Len()) {
			return nil, errors.New("its snapshot is incomplete")
		}
		parts = append(parts, rest.Next(int(size)))
	}
	return runs.SnapshotOf(parts), nil
}

// grant is a runs.Assignment, and the id under which to deliver.
type grant struct {
	AttemptID string
	RunID     string
	Configs   [][]byte // the first, and then each change
	ChangeAt  []int64
	Start     []byte
}

func encodeGrant(attemptID string, a runs.Assignment) (_ []byte, err error) {
	g := grant{AttemptID: attemptID, RunID: a.RunID}
	for _, change := range append([]training.Change{{Config: a.Config}}, a.Changes...) {
		stored, err := change.Config.Stored()
		if err != nil {
			return nil, err
		}
		g.Configs, g.ChangeAt = append(g.Configs, stored), append(g.ChangeAt, change.Steps)
	}
	if a.Start != nil {
		if g.Start, err = a.Start.MarshalBinary(); err != nil {
			return nil, err
		}
	}
	return seal(g, a.Snapshot)
}

func decodeGrant(data []byte) (attemptID string, a runs.Assignment, err error) {
	var g grant
	if a.Snapshot, err = unseal(data, &g); err != nil {
		return "", a, err
	}
	if len(g.Configs) == 0 || len(g.Configs) != len(g.ChangeAt) {
		return "", a, errors.New("the assignment has no settings")
	}
	for i, stored := range g.Configs {
		c, err := config.FromStored(stored)
		if err != nil {
			return "", a, err
		}
		a.Changes = append(a.Changes, training.Change{Steps: g.ChangeAt[i], Config: c})
	}
	a.RunID, a.Config, a.Changes = g.RunID, a.Changes[0].Config, a.Changes[1:]
	if g.Start != nil {
		a.Start = new(policy.Policy)
		*a.Start, err = policy.Unmarshal(g.Start)
	}
	return g.AttemptID, a, err
}

// delivery is what an attempt has produced since the one before. Its snapshot is of no later than its last report.
type delivery struct {
	Reports      []report
	SnapshotTook time.Duration
	// Last ends the attempt, with the run done, failed or still to be finished.
	Last    bool
	Done    bool
	Failure string
}

// report is a training.Report and the time that it took.
type report struct {
	Took        time.Duration
	Steps       int64
	Scores      []curriculum.Score
	Diagnostics []dqn.Diagnostics
	Evaluating  bool
	Progress    float64
	Policy      []byte
	Results     []byte // results as JSON
}

// results is the rest of a report that has a checkpoint or a test.
type results struct {
	Games, Steps int64
	Evaluation   *eval.Evaluation
	Best         bool
	Test         *training.Test
}

func packReport(from training.Report, took time.Duration) (r report, err error) {
	r = report{Took: took, Steps: from.Steps, Scores: from.Scores, Diagnostics: from.Diagnostics}
	if from.Evaluating != nil {
		r.Evaluating, r.Progress = true, *from.Evaluating
	}
	rest := results{Test: from.Test}
	if c := from.Checkpoint; c != nil {
		rest.Games, rest.Steps, rest.Evaluation, rest.Best = c.Games, c.Steps, c.Evaluation, c.Best
		if r.Policy, err = c.Policy.MarshalBinary(); err != nil {
			return r, err
		}
	}
	if from.Checkpoint != nil || from.Test != nil {
		r.Results, err = json.Marshal(rest)
	}
	return r, err
}

func (r *report) unpack() (to training.Report, err error) {
	to = training.Report{Steps: r.Steps, Scores: r.Scores, Diagnostics: r.Diagnostics}
	if r.Evaluating {
		to.Evaluating = new(r.Progress)
	}
	if r.Results == nil {
		return to, nil
	}
	var rest results
	if err := json.Unmarshal(r.Results, &rest); err != nil {
		return to, err
	}
	if to.Test = rest.Test; r.Policy != nil {
		to.Checkpoint = &training.Checkpoint{Games: rest.Games, Steps: rest.Steps, Evaluation: rest.Evaluation, Best: rest.Best}
		to.Checkpoint.Policy, err = policy.Unmarshal(r.Policy)
	}
	return to, err
}

// size is at least the bytes that the report takes in a message.
func (r *report) size() int {
	const each = 100
	return each*(1+len(r.Scores)+len(r.Diagnostics)) + len(r.Policy) + len(r.Results)
}
