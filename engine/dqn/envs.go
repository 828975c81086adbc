package dqn

import (
	"cmp"
	"slices"

	"github.com/snakeq/snakeq/engine/curriculum"
	"github.com/snakeq/snakeq/engine/exact"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/kernel"
	"github.com/snakeq/snakeq/engine/sense"
)

// blockEnvs is part of the algorithm: blocks of this many envs take turns to play the actor and the EMA
// weights. The actor wavers, which explores, and the average shows the faults of the policy that is kept.
const blockEnvs = 8

// groupSize is for speed alone: enough envs to a pass through the network to use the kernels well, and
// few enough to divide the work evenly between cores.
var groupSize = 8

// envGroup is a few envs that play the same network. Groups share nothing that changes, so any core may play any.
type envGroup struct {
	network     *nn.Network
	observation *sense.Observation
	blind       []int // the inputs that are held at 0
	envs        []env
	states      []float32 // what each env sees now
	ended       []endedGame
	sensor      sense.Sensor
	scratch     nn.Scratch
}

type env struct {
	*curriculum.Env
	number       int
	epsilonScale float64
}

type endedGame struct {
	position
	curriculum.Score
}

// formGroups also stores what each env sees now.
func (t *Trainer) formGroups() {
	c, players := t.config, map[*nn.Network][]env{}
	for number, e := range t.envs {
		network := t.actor
		if number/blockEnvs%2 == 1 && t.average != t.online {
			network = t.average
		}
		players[network] = append(players[network], env{e, number, exact.Pow(c.EpsilonSpread, float64(number)/float64(c.ParallelGames))})
	}
	t.groups = nil
	blind := c.BlindInputs()
	for network, all := range players {
		for envs := range slices.Chunk(all, groupSize) {
			group := &envGroup{network: network, observation: c.Sensing(), blind: blind, envs: envs, states: make([]float32, len(envs)*network.Inputs())}
			for i, e := range envs {
				group.observe(i, t.replay.state(position{e.number, t.VectorSteps}))
			}
			t.groups = append(t.groups, group)
		}
	}
}

// observe looks at the game of the group's env i, and stores what it sees in record as well.
func (g *envGroup) observe(i int, record []byte) {
	width := g.observation.Width()
	state := g.states[i*width:][:width]
	g.sensor.Observe(g.observation, g.envs[i].Game, state)
	for _, input := range g.blind {
		state[input] = 0
	}
	kernel.Pack(record, state)
}

func (g *envGroup) reset(i int, step int64) {
	if score, scored := g.envs[i].Reset(); scored {
		g.ended = append(g.ended, endedGame{position{g.envs[i].number, step}, score})
	}
}

// countRound counts the moves just played, and numbers the games that ended in an order that owes nothing to the groups.
func (t *Trainer) countRound() {
	t.VectorSteps += int64(t.config.RoundSteps())
	ended := t.groups[0].ended
	for _, group := range t.groups[1:] {
		ended, group.ended = append(ended, group.ended...), group.ended[:0]
	}
	slices.SortFunc(ended, func(a, b endedGame) int {
		return cmp.Or(a.env/blockEnvs-b.env/blockEnvs, int(a.step-b.step), a.env-b.env)
	})
	t.ended, t.groups[0].ended = t.ended[:0], ended[:0]
	for _, game := range ended {
		t.Games++
		game.Game, game.RunSteps = t.Games, t.Steps()
		t.ended = append(t.ended, game.Score)
	}
}
