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
// pattern on the screen, and the parity of its cell's offset from the head.
var countIndex = func() (index [4][patterns][4]uint8) {
	for heading := range snake.Direction(4) {
		for class, c := range corners {
			for d := range snake.Direction(linkPatterns) {
				index[heading][d][class] = uint8(int((d-heading)&3)*4 + parity(relative(heading, c[0], c[1])))
			}
			for blocked := range blockPatterns {
				first := corners[firstFree(blocked)]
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
	var counts [patterns]tally
	countPatterns(g, &counts)
	head := g.Grid().Cell(g.Head())
	flip, index := parity(head[0], head[1]), &countIndex[g.Heading()&3]
	for pattern, count := range &counts {
		half, at := 2+2*int(bit(pattern >= linkPatterns)), &index[pattern]
		n0, n1, n2, n3 := count.of(0), count.of(1), count.of(2), count.of(3)
		dst[at[flip&3]], dst[at[flip&3^1]] = ratio(n0, n0+half), ratio(n1, n1+half)
		dst[at[flip&3^2]], dst[at[flip&3^3]] = ratio(n2, n2+half), ratio(n3, n3+half)
	}
}

// countPatterns counts by the parity of each pattern's cell on the screen.
func countPatterns(g *snake.Game, counts *[patterns]tally) {
	grid, free, byParity := g.Grid(), g.Free(), layoutOf(g).byParity
	blocks := counts[linkPatterns:]
	var found [patterns - 1]uint64
	for i, here := range free {
		for d := range snake.Direction(linkPatterns) {
			found[d] = g.Links(d)[i]
		}
		// Each of these has a cell's bit set if that neighbour of it is free.
		above, below := grid.Beside(free, i)
		left, right, belowLeft, belowRight := here<<1, here>>1, below<<1, below>>1
		// The cells that are the first free one of a block, by what they and the cells before them show.
		topBoth, topLeft, topRight, bottomLeft := here&right, here&^right, here&^left, here&^above&^(above>>1)
		block := found[linkPatterns:]
		block[0b0000], block[0b0100] = topBoth&below&belowRight, topBoth&^below&belowRight
		block[0b1000], block[0b1100] = topBoth&below&^belowRight, topBoth&^below&^belowRight
		block[0b0010], block[0b0110] = topLeft&below&belowRight, topLeft&^below&belowRight
		block[0b1010], block[0b1110] = topLeft&below&^belowRight, topLeft&^below&^belowRight
		block[0b0001], block[0b0101] = topRight&belowLeft&below, topRight&^belowLeft&below
		block[0b1001], block[0b1101] = topRight&belowLeft&^below, topRight&^belowLeft&^below
		block[0b0011], block[0b1011] = bottomLeft&right, bottomLeft&^right
		block[0b0111] = topRight &^ above &^ (above << 1)
		addByParity(counts, &found, &byParity[i])
	}
	// The blocks that remain, of all that overlap the board, have no free cell.
	var byFirstFree [4]tally
	for blocked, count := range blocks[:blockPatterns-1] {
		byFirstFree[firstFree(blocked)] += count
	}
	for class, c := range corners {
		n := (grid.Width + 1 + c[0]) / 2 * ((grid.Height + 1 + c[1]) / 2)
		for corner, count := range byFirstFree {
			n -= count.of(class ^ corner)
		}
		blocks[blockPatterns-1] += tally(n) << (class * tallyBits)
	}
}

// firstFree is the corner that stands for a block: its first free one, or its first if none is free.
func firstFree(blocked int) int { return bits.TrailingZeros(^uint(blocked)) & 3 }

// tally holds a count for each of the four parities.
type tally uint64

const tallyBits = 16

func (t tally) of(class int) int { return int(uint16(t >> (class & 3 * tallyBits))) }

func addByParity(counts *[patterns]tally, found *[patterns - 1]uint64, classes *[4]uint64) {
	for pattern, cells := range found {
		if cells != 0 {
			counts[pattern] += tally(bits.OnesCount64(cells&classes[0])|bits.OnesCount64(cells&classes[1])<<tallyBits) |
				tally(bits.OnesCount64(cells&classes[2])|bits.OnesCount64(cells&classes[3])<<tallyBits)<<(2*tallyBits)
		}
	}
}
