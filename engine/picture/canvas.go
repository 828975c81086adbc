package picture

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/snakeq/snakeq/engine/snake"
)

// The palette's entries. The body's shades follow them.
const (
	unchanged = iota // transparent
	page
	board
	text
	food
	head
	crashed
	firstShade

	shades = 8
)

var palette = func() color.Palette {
	rgb := func(r, g, b uint8) color.Color { return color.RGBA{r, g, b, 255} }
	p := color.Palette{
		unchanged: color.Transparent, page: rgb(0x1d, 0x26, 0x2a), board: rgb(0x0e, 0x15, 0x17), text: rgb(0xe8, 0xee, 0xec),
		food: rgb(0xff, 0x7d, 0x5c), head: rgb(0xd4, 0xff, 0x8a), crashed: rgb(0xff, 0x3b, 0x4e),
	}
	for shade := range shades {
		mix := func(from, to float64) uint8 { return uint8(from + (to-from)*float64(shade)/(shades-1)) }
		p = append(p, rgb(mix(0x2f, 0x55), mix(0xc9, 0x7a), mix(0xb0, 0xe8)))
	}
	return p
}()

const (
	boardPixels      = 360 // along the longer side, as far as the size of a cell allows
	minCell, maxCell = 7, 48
	margin           = 6
	lineHeight       = 15
	minWidth         = 294 // for the longest status
)

// canvas paints the positions of one game.
type canvas struct {
	bounds  image.Rectangle
	board   image.Rectangle
	cell    int
	caption string
}

func newCanvas(grid *snake.Grid, caption string) canvas {
	cell := min(max(boardPixels/max(grid.Width, grid.Height), minCell), maxCell)
	size := image.Pt(grid.Width, grid.Height).Mul(cell)
	width := max(size.X+2*margin, minWidth)
	corner := image.Pt((width-size.X)/2, margin+2*lineHeight+margin)
	if most := (width - 2*margin) / basicfont.Face7x13.Advance; len(caption) > most {
		caption = caption[:most-3] + "..."
	}
	return canvas{image.Rect(0, 0, width, corner.Y+size.Y+margin), image.Rectangle{corner, corner.Add(size)}, cell, caption}
}

// paint draws a position. ending, if the animation stops there, says why.
func (c canvas) paint(frame *image.Paletted, game *snake.Game, ending string) {
	fill(frame, c.bounds, page)
	fill(frame, c.board, board)
	write(frame, 0, c.caption)
	write(frame, 1, fmt.Sprintf("score %-4d move %-7d %s", game.Score(), game.Steps(), ending))

	square := func(spot snake.Spot) image.Rectangle {
		at := game.Grid().Cell(spot)
		corner := c.board.Min.Add(image.Pt(at[0], at[1]).Mul(c.cell))
		return image.Rectangle{corner, corner.Add(image.Pt(c.cell, c.cell))}.Inset(max(1, c.cell/8))
	}
	if game.Outcome() != snake.Won {
		fillDisc(frame, square(game.Food()), food)
	}
	moved, headColour := game.Steps(), uint8(head)
	if game.Outcome() == snake.Wall || game.Outcome() == snake.Body {
		moved, headColour = moved-1, crashed
	}
	// A segment keeps the shade that it was laid with, so a move changes only the snake's ends.
	for i := game.Length() - 1; i > 0; i-- {
		fill(frame, square(game.Segment(i)).Union(square(game.Segment(i-1))), shadeAt(moved-i+snake.StartLength, game.Grid()))
	}
	fill(frame, square(game.Head()), headColour)
}

// shadeAt goes up and down the shades as the moves go by.
func shadeAt(move int, grid *snake.Grid) uint8 {
	wave := move / max(1, grid.Area()/50) % (2 * (shades - 1))
	return uint8(firstShade + min(wave, 2*(shades-1)-wave))
}

func fill(frame *image.Paletted, r image.Rectangle, colour uint8) {
	first := frame.Pix[frame.PixOffset(r.Min.X, r.Min.Y):][:r.Dx()]
	for x := range first {
		first[x] = colour
	}
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(frame.Pix[frame.PixOffset(r.Min.X, y):], first)
	}
}

func fillDisc(frame *image.Paletted, r image.Rectangle, colour uint8) {
	radius := float64(r.Dy()) / 2
	for y := range r.Dy() {
		height := float64(y) + 0.5 - radius
		inset := int(math.Round(radius - math.Sqrt(radius*radius-height*height)))
		fill(frame, image.Rect(r.Min.X+inset, r.Min.Y+y, r.Max.X-inset, r.Min.Y+y+1), colour)
	}
}

func write(frame *image.Paletted, line int, words string) {
	face := basicfont.Face7x13
	pen := font.Drawer{Dst: frame, Src: image.NewUniform(palette[text]), Face: face, Dot: fixed.P(margin, margin+line*lineHeight+face.Ascent)}
	pen.DrawString(words)
}
