package sense

import "github.com/snakeq/snakeq/engine/snake"

// Spatial sees the shape of the free space, relative to the heading: the same
// measurements for the cell that each move would enter (spatial_way.go), then
// some of the whole board (spatial_board.go). docs/learning.md defines them all.
var Spatial = &Observation{
	Name:    "spatial",
	Values:  spatialNames(),
	observe: observeSpatial,
	overlay: overlayRegions,
}

func spatialNames() (names []string) {
	for a := range snake.Action(snake.Actions) {
		for _, name := range wayNames {
			names = append(names, a.String()+"."+name)
		}
	}
	return append(names, boardNames[:]...)
}

// scene is what the measurements of the three ways share.
type scene struct {
	tailReach                     reach
	shortestToFood, longestToTail int
}

func observeSpatial(s *Sensor, g *snake.Game, dst []float32) {
	ways := s.survey(g)
	sc := scene{tailReach: s.tailReach(g, g.Free(), ways[:]), shortestToFood: g.Grid().Area()}
	for a := range ways {
		if ways[a].toFood != unreachable {
			sc.shortestToFood = min(sc.shortestToFood, ways[a].toFood)
		}
		sc.longestToTail = max(sc.longestToTail, ways[a].toTail)
	}
	for a := range snake.Action(snake.Actions) {
		*(*wayValues)(dst[int(a)*len(wayNames):]) = s.measureWay(g, a, &sc)
	}
	*(*boardValues)(dst[snake.Actions*len(wayNames):]) = s.measureBoard(g)
}

// squash maps all whole numbers into (-1, 1), reaching one half at half.
func squash(n, half int) float32 { return ratio(n, abs(n)+half) }
