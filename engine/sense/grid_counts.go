package sense

import (
	"fmt"
	"math/bits"

	"github.com/snakeq/snakeq/engine/snake"
)

// Two families of patterns are counted over the whole board: the body's links,
// by direction, and the 2x2 blocks, by which of their cells are blocked. Each is
// counted apart for the four parities of its offset from the head, as a
// convolution with a stride of 2 and sum pooling would.
const (
	linkPatterns, blockPatterns = 4, 16
	patterns                    = linkPatterns + blockPatterns
)

type countValues [patterns * 4]float32

func countNames() (names []string) {
	add := func(pattern string) {
		for _, class := range []string{"even_even", "odd_even", "even_odd", "odd_odd"} {
			names = append(names, pattern+"_"+class)
		}
	}
	for _, direction := range []string{"ahead", "right", "back", "left"} {
		add("links." + direction)
	}
	for blocked := range blockPatterns {
		add(fmt.Sprintf("blocks.%04b", blocked))
	}
	return names
}

// The cells of a block on the screen, in the order of a pattern's bits.
var corners = [4]snake.Cell{{0, 0}, {1, 0}, {0, 1}, {1, 1}}

// countIndex says where a count goes among the values, by the heading, its
// pattern on the screen, and the parity of its cell's offset from the head. A
// block's cell is its first free one, or its first if none is free.
var countIndex = func() (index [4][patterns][4]uint8) {
	for heading := range snake.Direction(4) {
		for class, c := range corners {
			for d := range snake.Direction(linkPatterns) {
				index[heading][d][class] = uint8(int((d-heading)&3)*4 + parity(relative(heading, c[0], c[1])))
			}
			for blocked := range blockPatterns {
				first := corners[bits.TrailingZeros(^uint(blocked))%4]
				turned, turnedClass := turnBlock(heading, blocked, c[0]-first[0], c[1]-first[1])
				index[heading][linkPatterns+blocked][class] = uint8((linkPatterns+turned)*4 + turnedClass)
			}
		}
	}
	return index
}()

// turnBlock turns the block whose top left cell is dx, dy from the head. From the highest,
// the pattern's bits are then front left, front right, back left and back right, and
// the parity is that of the back left cell.
func turnBlock(heading snake.Direction, blocked, dx, dy int) (turned, class int) {
	for i, c := range corners {
		front, right := relative(heading, 2*c[0]-1, 2*c[1]-1)
		turned |= blocked >> i & 1 << (2*bit(front > 0) + bit(right < 0))
		if front < 0 && right < 0 {
			class = parity(relative(heading, dx+c[0], dy+c[1]))
		}
	}
	return turned, class
}

func observeCounts(g *snake.Game, dst *countValues) {
	grid, free, byParity := g.Grid(), g.Free(), &layoutOf(g).byParity
	var counts [patterns][4]int
	for i, here := range free {
		// Each of these has a free cell's bit set if that neighbour of it is free.
		above, below := grid.Beside(free, i)
		left, right, belowLeft, belowRight := here<<1, here>>1, below<<1, below>>1
		topRight, bottomLeft := here&^left, here&^above&^(above>>1)
		found := [patterns - 1]uint64{
			g.Links(snake.Up)[i], g.Links(snake.Right)[i], g.Links(snake.Down)[i], g.Links(snake.Left)[i],
			here & right & below & belowRight, topRight & belowLeft & below,
			here &^ right & below & belowRight, bottomLeft & right,
			here & right &^ below & belowRight, topRight &^ belowLeft & below,
			here &^ right &^ below & belowRight, topRight &^ above &^ (above << 1),
			here & right & below &^ belowRight, topRight & belowLeft &^ below,
			here &^ right & below &^ belowRight, bottomLeft &^ right,
			here & right &^ below &^ belowRight, topRight &^ belowLeft &^ below,
			here &^ right &^ below &^ belowRight,
		}
		m0, m1, m2, m3 := byParity[0][i], byParity[1][i], byParity[2][i], byParity[3][i]
		for pattern, cells := range &found {
			c := &counts[pattern]
			c[0] += bits.OnesCount64(cells & m0)
			c[1] += bits.OnesCount64(cells & m1)
			c[2] += bits.OnesCount64(cells & m2)
			c[3] += bits.OnesCount64(cells & m3)
		}
	}
	// The blocks that remain, of all that overlap the board, have no free cell.
	for class, c := range corners {
		n := (grid.Width + 1 + c[0]) / 2 * ((grid.Height + 1 + c[1]) / 2)
		for blocked := range blockPatterns - 1 {
			n -= counts[linkPatterns+blocked][class^bits.TrailingZeros(^uint(blocked))&3]
		}
		counts[patterns-1][class] = n
	}

	head := grid.Cell(g.Head())
	headClass, index := parity(head[0], head[1]), &countIndex[g.Heading()&3]
	for pattern := range counts {
		half := 2 + 2*int(bit(pattern >= linkPatterns))
		for class, n := range &counts[pattern] {
			dst[index[pattern][(class^headClass)&3]] = soft(n, half)
		}
	}
}
