package sense

import (
	"fmt"
	"slices"
	"strings"

	"github.com/snakeq/snakeq/engine/snake"
)

// Move says what one action would do on a board. It is for people: no policy
// reads it, and it tells nothing of why a policy chose.
type Move struct {
	Action    snake.Action    `json:"action"`
	Direction snake.Direction `json:"direction"`
	// Cell is where the head would go: off the board if that is a wall.
	Cell       snake.Cell `json:"cell"`
	Fatal      bool       `json:"fatal"`
	Eats       bool       `json:"eats"`
	NearerFood bool       `json:"nearer_food"`
	// RegionSize counts the free cells that can be reached from Cell, itself included.
	RegionSize int `json:"region_size"`
	// TailReachable reports that after the move, free cells still join the head to the tail.
	TailReachable bool `json:"tail_reachable"`
	// FoodDistance counts the moves to the food through the cells that are free now,
	// this one included. It is nil if there is no such way.
	FoodDistance *int   `json:"food_distance"`
	Description  string `json:"description"`
}

// Describe says what each action would do, in the order of the actions.
func (s *Sensor) Describe(g *snake.Game) (moves [snake.Actions]Move) {
	var safe []*account
	for a, c := range s.survey(g) {
		action := snake.Action(a)
		moves[a] = Move{Action: action, Direction: g.Heading().After(action), Cell: g.Grid().Cell(c.spot), Fatal: !c.open}
		switch move := &moves[a]; {
		case g.Grid().IsWall(c.spot):
			move.Description = "would crash into the wall"
		case move.Fatal:
			move.Description = "would crash into the body"
		default:
			move.Eats, move.NearerFood = c.spot == g.Food(), c.nearerFood(g)
			move.RegionSize, move.TailReachable = c.size, c.tailStaysJoined(g)
			if c.toFood != unreachable {
				move.FoodDistance = new(c.toFood + 1)
			}
			rest := s.freeWithout(g, c.spot)
			safe = append(safe, &account{
				Move: move, splits: shapeOf(g.Grid(), rest).regions(g, rest) > s.regionCount,
				clearAhead: rayLength(g, c.spot-g.Head()) - 1,
			})
		}
	}
	for _, move := range safe {
		move.clauses = move.differences(g, safe)
	}
	for _, move := range safe {
		move.Description = move.inWords(safe)
	}
	return moves
}

// account is what can be said of a move that is not fatal.
type account struct {
	*Move
	splits     bool // it cuts a region in two
	clearAhead int  // free cells in a straight line, from its own on
	clauses    []string
}

// differences says how the move stands to the food, and then only what sets it
// apart from the other safe moves or puts the snake at risk.
func (m *account) differences(g *snake.Game, safe []*account) []string {
	free := g.Grid().Area() - g.Length()
	if free == 1 {
		return []string{"eats the last food and wins"}
	}
	var shorter, longer, otherRoom, otherTail, otherSplit bool
	for _, other := range safe {
		if m.FoodDistance != nil {
			shorter = shorter || other.FoodDistance != nil && *other.FoodDistance < *m.FoodDistance
			longer = longer || other.FoodDistance == nil || *other.FoodDistance > *m.FoodDistance
		}
		otherRoom = otherRoom || other.RegionSize != m.RegionSize
		otherTail = otherTail || other.TailReachable != m.TailReachable
		otherSplit = otherSplit || other.splits != m.splits
	}

	var clauses []string
	say := func(when bool, format string, args ...any) {
		if when {
			clauses = append(clauses, fmt.Sprintf(format, args...))
		}
	}
	say(len(safe) == 1, "is the only safe move")
	switch {
	case m.Eats:
		say(true, "eats the food")
	case m.FoodDistance == nil:
		say(true, "has no open way to the food")
	case shorter:
		say(true, "takes a longer way to the food (%d moves)", *m.FoodDistance)
	case longer:
		say(true, "takes the shortest way to the food (%d moves)", *m.FoodDistance)
	default:
		say(true, "can reach the food in %d moves", *m.FoodDistance)
	}
	say(otherRoom, "has %s of room", cellCount(m.RegionSize))
	say(otherSplit && m.splits, "splits the free space")
	say(otherSplit && !m.splits && !otherRoom, "does not split the free space")
	say(otherTail && m.TailReachable, "keeps a path to the tail")
	say(!m.TailReachable, "has no path to the tail")
	return clauses
}

// inWords joins the clauses, with one more where two moves would otherwise read alike.
func (m *account) inWords(safe []*account) string {
	clauses := m.clauses
	for _, other := range safe {
		if other.clearAhead != m.clearAhead && slices.Equal(other.clauses, m.clauses) {
			clauses = append(slices.Clip(clauses), "has "+cellCount(m.clearAhead)+" clear ahead")
			break
		}
	}
	last := len(clauses) - 1
	if last == 0 {
		return clauses[0]
	}
	return strings.Join(clauses[:last], ", ") + " and " + clauses[last]
}

func cellCount(n int) string {
	if n == 1 {
		return "1 cell"
	}
	return fmt.Sprint(n, " cells")
}
