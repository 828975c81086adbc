package runs

import (
	"slices"

	"github.com/snakeq/snakeq/engine/training"
)

const (
	// recentGames is how many games a run's mean score covers.
	recentGames = 100
	// keptLatest is how many of the newest checkpoints are always kept.
	keptLatest = 5
	// keptSpread is the most checkpoints kept at even spacing, of the evaluated ones and of the others each.
	keptSpread = 48
)

// Retention is the bookkeeping that a run's summary and thinning need to go on after a restart.
// It is stored as JSON.
type Retention struct {
	Recent    []int  `json:"recent"` // scores of the latest games that count, oldest first
	Best      int    `json:"best"`   // the best checkpoint's number, once one is evaluated
	Evaluated series `json:"evaluated"`
	Plain     series `json:"plain"`
	Latest    []int  `json:"latest"` // numbers of the newest checkpoints, oldest first
	// Games and Steps are where the run stood at its newest checkpoint.
	Games int64 `json:"games"`
	Steps int64 `json:"steps"`
}

// series keeps an even spread of a growing sequence of checkpoints: every 2^Halvings-th, from the first.
type series struct {
	Count    int   `json:"count"`
	Halvings int   `json:"halvings"`
	Spread   []int `json:"spread"`
	Last     int   `json:"last"`
}

func (l Retention) clone() Retention {
	l.Recent, l.Latest = slices.Clone(l.Recent), slices.Clone(l.Latest)
	l.Evaluated.Spread, l.Plain.Spread = slices.Clone(l.Evaluated.Spread), slices.Clone(l.Plain.Spread)
	return l
}

func (l *Retention) addScore(score int) {
	l.Recent = append(l.Recent[max(0, len(l.Recent)+1-recentGames):], score)
}

func (l *Retention) meanScore() float64 {
	sum := 0
	for _, score := range l.Recent {
		sum += score
	}
	return float64(sum) / float64(max(1, len(l.Recent)))
}

// isNew goes by position rather than by the trainer's numbers, which shift if a replay has a larger
// budget and so passes an earlier end without a checkpoint.
func (l *Retention) isNew(checkpoint *training.Checkpoint) bool {
	return checkpoint.Games > l.Games || checkpoint.Steps > l.Steps
}

func (l *Retention) nextNumber() int { return l.Evaluated.Count + l.Plain.Count + 1 }

// addCheckpoint returns the numbers of the checkpoints that are no longer kept. The result depends only on
// the sequence of checkpoints, and so not on batches, stops or crashes.
func (l *Retention) addCheckpoint(checkpoint Checkpoint) (thinned []int) {
	l.Games, l.Steps = checkpoint.Games, checkpoint.Steps
	if checkpoint.Evaluation == nil {
		thinned = l.Plain.add(checkpoint.Number)
	} else {
		if l.Evaluated.Count > 0 {
			thinned = []int{l.Best, l.Evaluated.Last}
		}
		if checkpoint.Best {
			l.Best = checkpoint.Number
		}
		thinned = append(thinned, l.Evaluated.add(checkpoint.Number)...)
	}
	if l.Latest = append(l.Latest, checkpoint.Number); len(l.Latest) > keptLatest {
		thinned, l.Latest = append(thinned, l.Latest[0]), l.Latest[1:]
	}
	slices.Sort(thinned)
	return slices.DeleteFunc(slices.Compact(thinned), l.keeps)
}

func (l *Retention) keeps(number int) bool {
	return l.Evaluated.Count > 0 && (number == l.Best || number == l.Evaluated.Last) ||
		slices.Contains(l.Latest, number) || slices.Contains(l.Evaluated.Spread, number) || slices.Contains(l.Plain.Spread, number)
}

// add returns the numbers that leave the spread.
func (s *series) add(number int) (dropped []int) {
	if s.Count%(1<<s.Halvings) == 0 {
		s.Spread = append(s.Spread, number)
	}
	s.Count++
	s.Last = number
	if len(s.Spread) <= keptSpread {
		return nil
	}
	var kept []int
	for i, number := range s.Spread {
		if i%2 == 0 {
			kept = append(kept, number)
		} else {
			dropped = append(dropped, number)
		}
	}
	s.Spread = kept
	s.Halvings++
	return dropped
}
