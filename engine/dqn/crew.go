package dqn

import (
	"math"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/nn/kernel"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

// crewSize is how many games share a pass through the network: enough to use
// the kernels well, and few enough to divide the work evenly between cores.
const crewSize = 8

// crew plays a few slots in lockstep and writes their lanes of the replay.
// Crews share nothing that changes, so any core may run any of them.
type crew struct {
	config      *Config
	replay      *replay
	observation *sense.Observation
	firstLane   int
	slots       []*slot
	boldness    []float64 // each slot's share of epsilon
	states      []float32 // what each slot sees now
	ended       []Score
	sensor      sense.Sensor
	scratch     nn.Scratch
}

func newCrew(c *Config, r *replay, slots []*slot, firstLane int, now int64) *crew {
	cr := &crew{config: c, replay: r, observation: c.observation(), firstLane: firstLane, slots: slots}
	cr.states = make([]float32, len(slots)*cr.observation.Width())
	for i := range slots {
		cr.boldness = append(cr.boldness, math.Pow(c.EpsilonSpread, float64(firstLane+i)/float64(c.ParallelGames)))
		cr.observe(i, r.state(position{firstLane + i, now}))
	}
	return cr
}

// play makes one round of moves, starting at tick now.
func (cr *crew) play(player *nn.Network, epsilon float64, now int64) {
	for tick := now; tick < now+int64(cr.config.roundMoves()); tick++ {
		q := player.Forward(&cr.scratch, cr.states)
		for i, s := range cr.slots {
			here := position{cr.firstLane + i, tick}
			m, over := s.play(cr.config, policy.Argmax(q[i*snake.Actions:]), epsilon*cr.boldness[i])
			cr.replay.setMove(here, m)
			if m&truncated != 0 {
				cr.observe(i, cr.replay.stall(here))
			}
			if over {
				if score, scored := s.finish(cr.config); scored {
					cr.ended = append(cr.ended, score)
				}
			}
			cr.observe(i, cr.replay.state(position{here.lane, tick + 1}))
		}
	}
}

// observe looks at slot i's game, and stores what it sees in record as well.
func (cr *crew) observe(i int, record []byte) {
	width := cr.observation.Width()
	state := cr.states[i*width:][:width]
	cr.sensor.Observe(cr.observation, cr.slots[i].Game, state)
	kernel.Pack(record, state)
}
