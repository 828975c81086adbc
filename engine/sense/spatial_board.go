package sense

import "github.com/snakeq/snakeq/engine/snake"

var boardNames = [...]string{
	"length", "fullness", "smallness", "hunger",
	"corner_back_left", "corner_back_right", "corner_front_left", "corner_front_right",
	"lane_balance", "lane_order", "links_on_left", "links_on_right",
	"food_ahead", "food_right", "food_far_ahead", "food_far_right", "food_odd_ahead", "food_odd_right",
	"food_region_share", "food_region_smallness", "food_opens_late", "food_opens_in", "food_exits", "food_in_dead_end",
	"tail_ahead", "tail_right",
	"euler", "euler_linear", "euler_at_most_one",
	"dead_ends", "lone_cells", "thin_cells", "raggedness", "perimeter",
}

type boardValues [len(boardNames)]float32

// measureBoard describes the whole board, in the order of boardNames.
func (s *Sensor) measureBoard(g *snake.Game) boardValues {
	grid, shape := g.Grid(), s.shape
	area, length, longerSide := grid.Area(), g.Length(), max(grid.Width, grid.Height)
	free := max(1, area-length) // a won game is observed too, and has none

	// The head's offset from the centre of its 2x2 block, doubled.
	head := grid.Cell(g.Head())
	front, right := relative(g.Heading(), head[0]%2*2-1, head[1]%2*2-1)
	onRight := g.LinksOnRight()
	onLeft := length - 1 - onRight

	foodAhead, foodRight := fromHead(g, g.Food())
	tailAhead, tailRight := fromHead(g, g.Tail())
	pocket, exits := s.foodRegion(g), 0
	for d := snake.Up; d <= snake.Left; d++ {
		exits += int(bit(g.IsFree(g.Food() + grid.Step(d))))
	}

	return boardValues{
		ratio(length, area), ratio(8, 8+free), ratio(2*snake.MinSide, grid.Width+grid.Height), squash(g.Hunger(), area),
		flag(front < 0 && right < 0), flag(front < 0 && right > 0), flag(front > 0 && right < 0), flag(front > 0 && right > 0),
		laneBalance(g), ratio(abs(onRight-onLeft), length), squash(onLeft, 4), squash(onRight, 4),
		squash(foodAhead, 2), squash(foodRight, 2), ratio(foodAhead, longerSide), ratio(foodRight, longerSide), float32(foodAhead & 1), float32(foodRight & 1),
		ratio(pocket.size, free), ratio(2, 1+pocket.size), ratio(pocket.opensIn, length), squash(pocket.opensIn-1, 8), ratio(exits, 4), flag(exits == 1),
		squash(tailAhead, 4), squash(tailRight, 4),
		squash(shape.Euler, 4), min(1, ratio(shape.Euler, 16)), flag(shape.Euler <= 1),
		squash(shape.DeadEnds, 4), squash(shape.Lone, 2), squash(shape.Thin, 8), ratio(shape.Runs, 2*free), squash(shape.Runs, grid.Width+grid.Height),
	}
}

// laneBalance runs from near -1, when the whole body keeps left, to near 1.
func laneBalance(g *snake.Game) float32 {
	return ratio(2*g.LinksOnRight()-(g.Length()-1), g.Length())
}

// fromHead is how far spot lies ahead of the head and to its right.
func fromHead(g *snake.Game, spot snake.Spot) (ahead, right int) {
	dx, dy := g.Grid().Offset(g.Head(), spot)
	return relative(g.Heading(), dx, dy)
}

// relative turns an offset on the screen into one ahead and to the right.
func relative(heading snake.Direction, dx, dy int) (ahead, right int) {
	turned := [4]int{snake.Up: -dy, snake.Right: dx, snake.Down: dy, snake.Left: -dx}
	return turned[heading&3], turned[heading.After(snake.TurnRight)]
}
