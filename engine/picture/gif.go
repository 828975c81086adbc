// Package picture draws a game as an animated GIF.
package picture

import (
	"bytes"
	"context"
	"image"
	"image/gif"

	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/play"
	"github.com/snakeq/snakeq/engine/snake"
)

// MaxMoves is where a picture's game is cut short. Following a Hamiltonian cycle fills the largest board in fewer.
const MaxMoves = 5_000_000

// MaxBytes is more than the GIF of a recording will take.
func MaxBytes(recording *play.Recording) int64 {
	const first, perFrame, perCell = 4096, 1000, 10
	return int64(first + perFrame*min(recording.Moves()+1, maxFrames) + perCell*min(2*recording.Moves(), maxChangedCells))
}

// framesPerTurn take a few milliseconds.
const framesPerTurn = 6

// GIF draws a recorded game, in turns on the budget. The caption must be ASCII.
func GIF(ctx context.Context, budget *cores.Budget, recording *play.Recording, caption string) ([]byte, error) {
	game := recording.Start()
	canvas := newCanvas(game.Grid(), caption)
	shown, next := image.NewPaletted(canvas.bounds, palette), image.NewPaletted(canvas.bounds, palette)
	frames := planFrames(recording.Moves(), game.Grid().Area())
	var file []byte
	err := budget.Run(ctx, 1, func(int) (done bool, err error) {
		for i := 0; i < framesPerTurn && !done && err == nil; i++ {
			for game.Steps() < frames[0].moves {
				game.Step(recording.Action(game.Steps()))
			}
			var ending string
			if done = len(frames) == 1; done {
				ending = endings[game.Outcome()]
			}
			canvas.paint(next, game, ending)
			file, err = appendFrame(file, canvas.bounds, changes(shown, next), frames[0].delay)
			shown, next, frames = next, shown, frames[1:]
		}
		return done, err
	})
	return append(file, trailer), err
}

var endings = map[snake.Outcome]string{
	snake.Playing: "cut short", snake.Wall: "hit the wall", snake.Body: "hit itself", snake.Won: "won", snake.Stalled: "stalled",
}

// changes turns old into the smallest image that, laid over it, shows next.
func changes(old, next *image.Paletted) *image.Paletted {
	var changed image.Rectangle
	for y := range next.Rect.Dy() {
		row, nextRow := old.Pix[y*old.Stride:][:old.Stride], next.Pix[y*next.Stride:][:next.Stride]
		if bytes.Equal(row, nextRow) {
			clear(row)
			continue
		}
		left, right := len(row), 0
		for x, colour := range nextRow {
			if row[x] == colour {
				row[x] = unchanged
			} else {
				row[x], left, right = colour, min(left, x), x
			}
		}
		changed = changed.Union(image.Rect(left, y, right+1, y+1))
	}
	return old.SubImage(changed).(*image.Paletted)
}

const (
	// headerBytes covers the signature, the screen's size and a table of 16 colours.
	headerBytes = 13 + 3*16
	loopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	trailer     = 0x3b
)

// appendFrame encodes a frame as a GIF of its own, and splices it in. Package gif would need
// every frame of an animation in memory at once, which is hundreds of megabytes.
func appendFrame(file []byte, screen image.Rectangle, frame *image.Paletted, delay int) ([]byte, error) {
	var single bytes.Buffer
	err := gif.EncodeAll(&single, &gif.GIF{
		Image: []*image.Paletted{frame}, Delay: []int{delay}, Disposal: []byte{gif.DisposalNone},
		Config: image.Config{ColorModel: palette, Width: screen.Dx(), Height: screen.Dy()},
	})
	if err != nil {
		return nil, err
	}
	if header := single.Next(headerBytes); len(file) == 0 {
		file = append(append(file, header...), loopForever...)
	}
	return append(file, single.Next(single.Len()-1)...), nil
}
