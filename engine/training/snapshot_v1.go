package training

import (
	"bytes"
	"encoding/gob"

	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/dqn"
	"github.com/snakeq/snakeq/engine/snake"
)

// snapshotV1 is the gob with which a snapshot of format 1 begins, before its replay. Gob goes by
// these names, so they never change.
type snapshotV1 struct {
	Counts struct {
		Ticks, EndedGames, LearnedTicks, LearnedGames, Updates, LearnedRows int64
		CheckpointGames, CheckpointSteps, EvaluationSteps                   int64
		BestMerit                                                           float64
	}
	Unreported []scoreV1
	Slots      []struct {
		Game, Saved, Ending, Source         encoded
		StartScore, StartSteps, ReplaysLeft int
		Replaying                           bool
	}
	Learner                         []byte
	Target, Latest, Average, Source encoded
	Trial                           []struct {
		Game   encoded
		Result scoreV1
	}
}

type scoreV1 struct {
	Game          int64
	Score, Steps  int
	Outcome       snake.Outcome
	Width, Height int
	StartScore    int
	RunSteps      int64
}

// encoded stands in for anything that has a binary form of its own.
type encoded []byte

func (e *encoded) UnmarshalBinary(data []byte) error {
	*e = bytes.Clone(data)
	return nil
}

func (s *snapshot) readFormat1(body []byte) error {
	var old snapshotV1
	rest := bytes.NewBuffer(body)
	if err := gob.NewDecoder(rest).Decode(&old); err != nil {
		return err
	}
	n := old.Counts
	s.Selection = selection{Games: n.CheckpointGames, Steps: n.CheckpointSteps, EvaluationSteps: n.EvaluationSteps, BestScore: n.BestMerit}
	s.Trainer = dqn.State{
		Counters: dqn.Counters{
			VectorSteps: n.Ticks, Games: n.EndedGames, LearnedVectorSteps: n.LearnedTicks, LearnedGames: n.LearnedGames,
			Updates: n.Updates, LearnedRows: n.LearnedRows,
		},
		Random: old.Source, Learner: old.Learner, Copies: [3][]byte{old.Target, old.Latest, old.Average}, Replay: [][]byte{rest.Bytes()},
	}
	for _, e := range old.Slots {
		s.Trainer.Envs = append(s.Trainer.Envs, curriculum.State{
			Game: e.Game, Saved: e.Saved, Ending: e.Ending, Random: e.Source,
			StartScore: e.StartScore, StartSteps: e.StartSteps, ReplaysLeft: e.ReplaysLeft, Replaying: e.Replaying,
		})
	}
	for _, score := range old.Unreported {
		s.Unreported = append(s.Unreported, curriculum.Score(score))
	}
	for _, e := range old.Trial {
		s.Match = append(s.Match, savedEpisode{Game: e.Game, Score: e.Result.Score, Steps: e.Result.Steps, Outcome: e.Result.Outcome})
	}
	return nil
}
