package eval

import "github.com/snakeq/snakeq/engine/policy"

// Values sums, over the states of one game, the Q-value of the move made and the discounted return that
// really followed. Q-learning tends to overestimate, and the gap between the two shows by how much.
// Snapshots store it.
type Values struct {
	States    int     `json:"states"`
	Predicted float64 `json:"predicted"`
	Earned    float64 `json:"earned"`
	// Trace is what a reward now adds to the returns of all the states so far, which spares keeping them.
	Trace float64 `json:"trace"`
}

func (v *Values) add(objective *policy.Objective, q float32, reward float64) {
	v.States++
	v.Trace = 1 + float64(objective.Gamma*v.Trace)
	v.Predicted += float64(q)
	v.Earned += float64(objective.RewardScale * reward * v.Trace)
}

// meanValues gives each game the same weight, so that one long loop does not drown the rest.
// Both are nil if the policy does not say what its Q-values mean.
func (m Match) meanValues() (predicted, earned *float64) {
	predicted, earned = new(0.0), new(0.0)
	for _, episode := range m {
		v := episode.Values
		if v.States == 0 {
			return nil, nil
		}
		*predicted += v.Predicted / float64(v.States*len(m))
		*earned += v.Earned / float64(v.States*len(m))
	}
	return predicted, earned
}
