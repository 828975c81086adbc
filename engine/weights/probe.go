package weights

import (
	"slices"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

// A probe's games are cut short, unlike an evaluation's, so that even the largest network is judged in a moment.
const (
	probeGames  = 24
	probeSide   = 12
	probeMoves  = 250
	probeHunger = 50
	// bestProbeScore is about what the shortest way to each food earns in that many moves.
	bestProbeScore = 30
)

// probe plays a network under one reading after another, always on the same games.
type probe struct {
	policy.Policy
	table flagsTable // nil for any other observation

	sensor    sense.Sensor
	scratch   nn.Scratch
	games     []*snake.Game
	states, q []float32
}

func newProbe(p policy.Policy) *probe {
	width := p.Observation.Width()
	pr := &probe{Policy: p, states: make([]float32, probeGames*width), q: make([]float32, probeGames*snake.Actions)}
	for range probeGames {
		pr.games = append(pr.games, snake.New(probeSide, probeSide, 0))
	}
	if p.Observation == sense.Flags {
		pr.table = newFlagsTable(p.Network)
	}
	return pr
}

func (p *probe) meanScore(r reading) float64 {
	live := slices.Clone(p.games)
	for seed, game := range live {
		game.Reset(uint64(seed))
	}
	for move := 0; move < probeMoves && len(live) > 0; move++ {
		q := p.qValues(r, live)
		for i, game := range live {
			game.Step(snake.Action(r.actions[policy.Argmax(q[i*snake.Actions:])]))
		}
		live = slices.DeleteFunc(live, func(g *snake.Game) bool { return g.Outcome() != snake.Playing || g.Hunger() > probeHunger })
	}
	total := 0
	for _, game := range p.games {
		total += game.Score()
	}
	return float64(total) / probeGames
}

// qValues are in the file's order of outputs.
func (p *probe) qValues(r reading, games []*snake.Game) []float32 {
	width := p.Observation.Width()
	for i, game := range games {
		p.sensor.Observe(p.Observation, game, p.states[i*width:])
	}
	if p.table == nil {
		return p.Network.Forward(&p.scratch, p.states[:len(games)*width])
	}
	for i := range games {
		copy(p.q[i*snake.Actions:], p.table.lookUp(r.inputs, p.states[i*width:][:width]))
	}
	return p.q
}
