package sense

import (
	"slices"

	"github.com/snakeq/snakeq/engine/snake"
)

// Spatial is engineered by hand, and does much of the player's work: for each
// candidate move it floods the board and says whether the move is the shortest
// to the food, keeps a path to the tail and stays in lane (spatial_move.go). A
// few fixed weights on those values win most games; learning makes them quicker.
// Values of the whole board follow (spatial_board.go). docs/sensors.md defines them all.
var Spatial = &Observation{
	Name: "spatial",
	Description: "Engineered sensors that do much of the work: for each move, the room beyond it, the ways to the food and the tail, " +
		"and whether it keeps in lane. Four fixed weights on them already win most games.",
	Values:  spatialNames(),
	observe: observeSpatial,
	overlay: overlayRegions,
}

func spatialNames() (names []string) {
	for a := range snake.Action(snake.Actions) {
		for _, name := range moveNames {
			names = append(names, a.String()+"."+name)
		}
	}
	return append(names, boardNames[:]...)
}

// moveContext is what the measurements of the three moves share.
type moveContext struct {
	tailReach                     reach
	shortestToFood, longestToTail int
	lanes                         lanes
	window                        uint64 // its free cells
	windowShape                   shape
}

func observeSpatial(s *Sensor, g *snake.Game, dst []float32) {
	candidates := s.survey(g)
	shared := moveContext{tailReach: s.tailReach(g, g.Free(), candidates[:]), shortestToFood: g.Grid().Area(), lanes: countLanes(g)}
	shared.window, _ = windowOf(g)
	shared.windowShape = shapeInWindow(shared.window)
	for a := range candidates {
		if candidates[a].toFood != unreachable {
			shared.shortestToFood = min(shared.shortestToFood, candidates[a].toFood)
		}
		shared.longestToTail = max(shared.longestToTail, candidates[a].toTail)
	}
	for a := range snake.Action(snake.Actions) {
		*(*moveValues)(dst[int(a)*len(moveNames):]) = s.measureMove(g, a, &shared)
	}
	*(*boardValues)(dst[snake.Actions*len(moveNames):]) = s.measureBoard(g, shared.lanes)
}

func overlayRegions(s *Sensor, g *snake.Game, overlay *Overlay) {
	candidates := s.survey(g)
	for a, c := range candidates {
		sameRegion := func(earlier candidate) bool { return slices.Equal(earlier.cells, c.cells) }
		if c.open && !slices.ContainsFunc(candidates[:a], sameRegion) {
			overlay.Regions = append(overlay.Regions, g.Grid().Cells(c.cells))
		}
	}
}
