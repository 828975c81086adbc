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
func (s *Sensor) measureBoard(g *snake.Game, lanes lanes) boardValues {
	grid, shape := g.Grid(), s.shape
	area, length, longerSide := grid.Area(), g.Length(), max(grid.Width, grid.Height)
	free := max(1, area-length) // a won game is observed too, and has none

	front, right := inBlock(grid.Cell(g.Head()), g.Heading())
	foodAhead, foodRight := fromHead(g, g.Food())
	tailAhead, tailRight := fromHead(g, g.Tail())
	pocket, exits := s.foodRegion(g), 0
	for d := snake.Up; d <= snake.Left; d++ {
		exits += int(bit(g.IsFree(g.Food() + grid.Step(d))))
	}

	return boardValues{
		ratio(length, area), ratio(8, 8+free), ratio(2*snake.MinSide, grid.Width+grid.Height), soft(g.Hunger(), area),
		flag(front < 0 && right < 0), flag(front < 0 && right > 0), flag(front > 0 && right < 0), flag(front > 0 && right > 0),
		lanes.balance(g), ratio(abs(lanes.right-lanes.left), length), soft(lanes.left, 4), soft(lanes.right, 4),
		soft(foodAhead, 2), soft(foodRight, 2), ratio(foodAhead, longerSide), ratio(foodRight, longerSide), float32(foodAhead & 1), float32(foodRight & 1),
		ratio(pocket.size, free), ratio(2, 1+pocket.size), ratio(pocket.opensIn, length), soft(pocket.opensIn+g.Growth()-1, 8), ratio(exits, 4), flag(exits == 1),
		soft(tailAhead, 4), soft(tailRight, 4),
		soft(shape.euler, 4), min(1, ratio(shape.euler, 16)), flag(shape.euler <= 1),
		soft(shape.deadEnds, 4), soft(shape.lone, 2), soft(shape.thin, 8), ratio(shape.runs, 2*free), soft(shape.runs, grid.Width+grid.Height),
	}
}
