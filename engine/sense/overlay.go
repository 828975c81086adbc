package sense

import (
	"slices"

	"github.com/snakeq/snakeq/engine/snake"
)

// Overlay is what an observation senses, as cells to draw. A wall is a cell
// one step off the board.
type Overlay struct {
	// Danger holds the blocked cells among the three that the head could enter.
	Danger []snake.Cell `json:"danger"`
	// Rays holds each ray's cells, from the head's neighbour to the obstacle.
	Rays [][]snake.Cell `json:"rays,omitempty"`
	// Regions holds each area of free cells that the head could enter.
	Regions [][]snake.Cell `json:"regions,omitempty"`
}

// Overlay shows what o senses on g's board.
func (s *Sensor) Overlay(o *Observation, g *snake.Game) Overlay {
	overlay := Overlay{Danger: []snake.Cell{}}
	for a := range snake.Action(snake.Actions) {
		if spot := g.Next(a); !g.IsFree(spot) {
			overlay.Danger = append(overlay.Danger, g.Grid().Cell(spot))
		}
	}
	if o.overlay != nil {
		o.overlay(s, g, &overlay)
	}
	return overlay
}

func overlayRays(_ *Sensor, g *snake.Game, overlay *Overlay) {
	for _, step := range compass(g.Grid(), snake.Up) {
		ray := make([]snake.Cell, rayLength(g, step))
		for i := range ray {
			ray[i] = g.Grid().Cell(g.Head() + snake.Spot(i+1)*step)
		}
		overlay.Rays = append(overlay.Rays, ray)
	}
}

func overlayRegions(s *Sensor, g *snake.Game, overlay *Overlay) {
	ways := s.survey(g)
	for a, w := range ways {
		sameRegion := func(earlier way) bool { return slices.Equal(earlier.cells, w.cells) }
		if w.open && !slices.ContainsFunc(ways[:a], sameRegion) {
			overlay.Regions = append(overlay.Regions, g.Grid().Cells(w.cells))
		}
	}
}
