package dqn

import "github.com/snakeq/snakeq/engine/nn/learner"

// Diagnostics is a look inside training. The loss, TD error and Q-value are means over the Rows transitions
// that were learned from since the point before, and the rest is as it stood at Steps.
type Diagnostics struct {
	Steps        int64   `json:"steps"`
	Games        int64   `json:"games"`
	Rows         int64   `json:"transitions"`
	Loss         float64 `json:"loss"`
	TDError      float64 `json:"td_error"` // absolute
	MeanQ        float64 `json:"mean_q"`   // of the moves that were made
	Epsilon      float64 `json:"epsilon"`
	LearningRate float64 `json:"learning_rate"`
}

// Merge makes d cover a later point as well.
func (d *Diagnostics) Merge(later Diagnostics) {
	share := float64(d.Rows) / float64(d.Rows+later.Rows)
	mean := func(earlier, later float64) float64 { return later + float64(share*(earlier-later)) }
	later.Loss, later.TDError, later.MeanQ = mean(d.Loss, later.Loss), mean(d.TDError, later.TDError), mean(d.MeanQ, later.MeanQ)
	later.Rows += d.Rows
	*d = later
}

// Sums is what the updates have added up to since diagnostics were last taken. Snapshots store it.
type Sums struct {
	Rows    int64   `json:"rows"`
	Loss    float64 `json:"loss"`
	TDError float64 `json:"td_error"`
	Q       float64 `json:"q"`
}

func (s *Sums) add(result *learner.Result) {
	s.Rows += int64(len(result.Errors))
	s.Loss, s.TDError, s.Q = s.Loss+float64(result.Loss), s.TDError+float64(result.AbsError), s.Q+float64(result.Q)
}

// TakeDiagnostics sums up the updates since it last did so, unless there were none.
func (t *Trainer) TakeDiagnostics() (d Diagnostics, any bool) {
	s := t.sums
	if s.Rows == 0 {
		return d, false
	}
	t.sums = Sums{}
	rows := float64(s.Rows)
	return Diagnostics{
		Steps: t.Steps(), Games: t.Games, Rows: s.Rows, Loss: s.Loss / rows, TDError: s.TDError / rows, MeanQ: s.Q / rows,
		Epsilon: min(1, t.config.EpsilonMin+t.epsilon()), LearningRate: t.learningRate(),
	}, true
}
