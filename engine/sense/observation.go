// Package sense turns a board into the numbers that a network reads. Sensors
// measure the board; none of them holds a route or judges a move.
package sense

import (
	"strings"

	"github.com/snakeq/snakeq/engine/snake"
)

// Observation is one way of seeing a board of any size. Every value that it
// gives is within [-1, 1].
type Observation struct {
	Name string
	// Values names the values in order.
	Values []string

	observe func(*Sensor, *snake.Game, []float32)
	overlay func(*Sensor, *snake.Game, *Overlay)
}

// All lists the observations. Their widths differ, so a width identifies one.
var All = []*Observation{Spatial, Flags, Rays}

// Width is the number of values.
func (o *Observation) Width() int { return len(o.Values) }

// ByName finds an observation by its name in any letter case.
func ByName(name string) (*Observation, bool) {
	for _, o := range All {
		if strings.EqualFold(o.Name, name) {
			return o, true
		}
	}
	return nil, false
}

// ByWidth finds the observation that has that many values.
func ByWidth(width int) (*Observation, bool) {
	for _, o := range All {
		if o.Width() == width {
			return o, true
		}
	}
	return nil, false
}

// Sensor is the working memory for observing, reused so that nothing is
// allocated. The zero value is ready. Each goroutine needs its own.
type Sensor struct {
	shape   snake.Shape // of the free cells
	ways    [snake.Actions]way
	regions [snake.Actions]room
	// Sets that are needed only in passing.
	flood, rest room
}

// room is memory for a snake.Set of any board.
type room [snake.MaxSide]uint64

// Observe writes o's view of g to the first o.Width() values of dst.
func (s *Sensor) Observe(o *Observation, g *snake.Game, dst []float32) {
	o.observe(s, g, dst[:o.Width()])
}

func bit(set bool) (b uint8) {
	if set {
		b = 1
	}
	return b
}

func flag(set bool) float32 { return float32(bit(set)) }

func ratio(a, b int) float32 { return float32(a) / float32(b) }

func abs(n int) int { return max(n, -n) }
