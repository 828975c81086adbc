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

func (r Retention) clone() Retention {
	r.Recent, r.Latest = slices.Clone(r.Recent), slices.Clone(r.Latest)
	r.Evaluated.Spread, r.Plain.Spread = slices.Clone(r.Evaluated.Spread), slices.Clone(r.Plain.Spread)
	return r
}

func (r *Retention) addScore(score int) {
	r.Recent = append(r.Recent[max(0, len(r.Recent)+1-recentGames):], score)
}

func (r *Retention) meanScore() float64 {
	sum := 0
	for _, score := range r.Recent {
		sum += score
	}
	return float64(sum) / float64(max(1, len(r.Recent)))
}

// isNew goes by position rather than by the trainer's numbers, which shift if a replay has a larger
// budget and so passes an earlier end without a checkpoint.
func (r *Retention) isNew(checkpoint *training.Checkpoint) bool {
	return checkpoint.Games > r.Games || checkpoint.Steps > r.Steps || r.Evaluated.Count+r.Plain.Count == 0
}

// nextNumber is 0 for the starting weights, and counts the other checkpoints from 1.
func (r *Retention) nextNumber(checkpoint *training.Checkpoint) int {
	if len(r.Latest) > 0 {
		return r.Latest[len(r.Latest)-1] + 1
	}
	return int(min(1, checkpoint.Steps))
}

// addCheckpoint returns the numbers of the checkpoints that are no longer kept. The result depends only on
// the sequence of checkpoints, and so not on batches, stops or crashes.
func (r *Retention) addCheckpoint(checkpoint Checkpoint) (thinned []int) {
	r.Games, r.Steps = checkpoint.Games, checkpoint.Steps
	if checkpoint.Evaluation == nil {
		thinned = r.Plain.add(checkpoint.Number)
	} else {
		if r.Evaluated.Count > 0 {
			thinned = []int{r.Best, r.Evaluated.Last}
		}
		if checkpoint.Best {
			r.Best = checkpoint.Number
		}
		thinned = append(thinned, r.Evaluated.add(checkpoint.Number)...)
	}
	if r.Latest = append(r.Latest, checkpoint.Number); len(r.Latest) > keptLatest {
		thinned, r.Latest = append(thinned, r.Latest[0]), r.Latest[1:]
	}
	slices.Sort(thinned)
	return slices.DeleteFunc(slices.Compact(thinned), r.keeps)
}

func (r *Retention) keeps(number int) bool {
	return r.Evaluated.Count > 0 && (number == r.Best || number == r.Evaluated.Last) ||
		slices.Contains(r.Latest, number) || slices.Contains(r.Evaluated.Spread, number) || slices.Contains(r.Plain.Spread, number)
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
