// Package sense turns a board into the numbers that a network reads. An
// observation is one file with an Observation in it, and one entry in All.
package sense

import (
	"strings"

	"github.com/snakeq/snakeq/engine/snake"
)

// Observation is one way of seeing a board of any size. Every value that it
// gives is within [-1, 1].
type Observation struct {
	Name string
	// Description tells a user what the network is given.
	Description string
	// Values names the values in order. What comes before a dot names a group of them.
	Values []string

	// observe fills its slice with the values. overlay, which may be nil, adds what there is to draw.
	observe func(*Sensor, *snake.Game, []float32)
	overlay func(*Sensor, *snake.Game, *Overlay)
}

// All lists the observations. Their widths differ, so a width identifies one.
var All = []*Observation{Spatial, Grid, Flags, Rays}

// Names lists the names of All.
func Names() (names []string) {
	for _, o := range All {
		names = append(names, o.Name)
	}
	return names
}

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
	shape       shape // of the free cells
	regionCount int
	candidates  [snake.Actions]candidate
	regions     [snake.Actions]setBuffer
	// Sets that are needed only in passing.
	flood, rest setBuffer
}

// setBuffer is memory for a snake.Set of any board.
type setBuffer [snake.MaxSide]uint64

// Observe writes o's view of g to the first o.Width() values of dst.
func (s *Sensor) Observe(o *Observation, g *snake.Game, dst []float32) {
	o.observe(s, g, dst[:o.Width()])
}
