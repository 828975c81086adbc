package weights

import (
	"fmt"
	"slices"
	"strings"

	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
)

const (
	// A network is misread if another order scores at least competentScore, and farBetter times its own score.
	competentScore = 8.0
	farBetter      = 3.0
	// The order that is named is the likeliest of those that reach this share of the best score.
	asGood = 0.75
)

// reading is one way to take a network's inputs and outputs.
type reading struct {
	inputs, actions []int // for each of the file's, its place in snakeq's order; nil inputs are in that order
	changes         int   // how many of its parts differ from snakeq's
	fit             float64
}

var asItStands = reading{actions: ordersOfThree[0]}

// checkOrder refuses a network that plays far better under another common order than as it stands.
func checkOrder(p policy.Policy) error {
	probe := newProbe(p)
	own := probe.meanScore(asItStands)
	if own*farBetter > bestProbeScore {
		return nil
	}
	others, best := probe.candidates(), 0.0
	scores := make([]float64, len(others))
	for i, other := range others {
		scores[i] = probe.meanScore(other)
		best = max(best, scores[i])
	}
	i := slices.IndexFunc(scores, func(score float64) bool { return score >= max(competentScore, own*farBetter, best*asGood) })
	if i < 0 {
		return nil
	}
	return fmt.Errorf("the network seems to have its inputs or outputs in another order than snakeq's: in short games it scores "+
		"%.1f as it stands, and %.1f in the order that follows. Import it with ?%s if that is its order, "+
		"or with ?actions=%s to keep it as it stands", own, scores[i], others[i].query(p.Observation), strings.Join(actionNames, ","))
}

// query words a reading as the parameters of an import.
func (r reading) query(observation *sense.Observation) string {
	var parameters []string
	add := func(key string, places []int, known []string) {
		if slices.IsSorted(places) {
			return
		}
		names := make([]string, len(places))
		for i, place := range places {
			names[i] = known[place]
		}
		parameters = append(parameters, key+"="+strings.Join(names, ","))
	}
	add(inputsKey, r.inputs, observation.Values)
	add(actionsKey, r.actions, actionNames)
	return strings.Join(parameters, "&")
}

// ordersOfThree begins with snakeq's own.
var ordersOfThree = [][]int{{0, 1, 2}, {2, 0, 1}, {0, 2, 1}, {1, 0, 2}, {2, 1, 0}, {1, 2, 0}}

// candidates lists the other orders that are worth playing, the likeliest first. Only flags is an observation that other people
// compute themselves, so the inputs of the others are taken as they stand.
func (p *probe) candidates() (readings []reading) {
	if p.table != nil {
		return p.table.likelyReadings()
	}
	for _, actions := range ordersOfThree[1:] {
		readings = append(readings, reading{actions: actions, changes: 1})
	}
	return readings
}
