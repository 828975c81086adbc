package picture

import (
	"bytes"
	"image"
	"image/gif"
	"testing"

	"github.com/snakeq/snakeq/engine/bots"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/play"
	"github.com/snakeq/snakeq/engine/snake"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func draw(t *testing.T, bot string, width, height, moves int) (*play.Recording, []byte) {
	t.Helper()
	budget, setup := cores.NewBudget(1), play.Setup{Width: width, Height: height, Seed: 1, Player: play.Player{Bot: must(bots.Find(bot))}}
	recording := must(play.Record(t.Context(), budget, setup, moves))
	file := must(GIF(t.Context(), budget, recording, bot))
	if int64(len(file)) > MaxBytes(recording) {
		t.Errorf("%s on %dx%d takes %d bytes, but MaxBytes is %d", bot, width, height, len(file), MaxBytes(recording))
	}
	return recording, file
}

// The centre of each cell, in each frame as a viewer composes it, tells what is on that cell.
func TestEachFrameShowsItsPosition(t *testing.T) {
	for _, c := range []struct {
		bot                  string
		width, height, moves int
		outcome              snake.Outcome
	}{
		{"bot:cycle", 6, 4, MaxMoves, snake.Won}, {"bot:greedy", 9, 7, MaxMoves, snake.Wall}, {"bot:cycle", 4, 64, 100, snake.Playing},
	} {
		recording, file := draw(t, c.bot, c.width, c.height, c.moves)
		animation, game := must(gif.DecodeAll(bytes.NewReader(file))), recording.Start()
		if len(animation.Image) != recording.Moves()+1 || animation.LoopCount != 0 {
			t.Fatalf("%d moves gave %d frames, with the loop count %d", recording.Moves(), len(animation.Image), animation.LoopCount)
		}
		layout := newCanvas(game.Grid(), "")
		screen := image.NewPaletted(layout.bounds, palette)
		for move, frame := range animation.Image {
			if move > 0 {
				game.Step(recording.Action(move - 1))
			}
			for i, colour := range frame.Pix {
				if _, _, _, alpha := frame.Palette[colour].RGBA(); alpha > 0 {
					screen.SetColorIndex(frame.Rect.Min.X+i%frame.Stride, frame.Rect.Min.Y+i/frame.Stride, colour)
				}
			}
			for i := range game.Grid().Area() {
				cell := snake.Cell{i % c.width, i / c.width}
				centre := layout.board.Min.Add(image.Pt(2*cell[0]+1, 2*cell[1]+1).Mul(layout.cell).Div(2))
				if got, want := min(screen.ColorIndexAt(centre.X, centre.Y), firstShade), colourOf(game, cell); got != want {
					t.Fatalf("%s, move %d: cell %v has the colour %d, want %d", c.bot, move, cell, got, want)
				}
			}
		}
		if game.Outcome() != c.outcome {
			t.Errorf("%s ends as %v, want %v", c.bot, game.Outcome(), c.outcome)
		}
	}
}

func colourOf(game *snake.Game, cell snake.Cell) uint8 {
	switch spot := game.Grid().Spot(cell); {
	case spot == game.Head() && game.Outcome() == snake.Wall:
		return crashed
	case spot == game.Head():
		return head
	case spot == game.Food():
		return food
	case game.IsFree(spot):
		return board
	}
	return firstShade
}

func TestAWholeWinIsSmall(t *testing.T) {
	if recording, file := draw(t, "bot:shortcut", 20, 20, MaxMoves); len(file) > 5_000_000 || recording.Moves() < 10_000 {
		t.Errorf("%d moves take %d bytes", recording.Moves(), len(file))
	}
}

func TestAnyGameFitsInFewFramesAndEndsMoveByMove(t *testing.T) {
	for _, area := range []int{16, 400, 4096} {
		for _, moves := range []int{1, 2, 79, 80, 81, 1999, 2000, 2001, 12_345, 150_000, 150_001, MaxMoves} {
			frames, changed := planFrames(moves, area), 0
			for i := 1; i < len(frames); i++ {
				stride := frames[i].moves - frames[i-1].moves
				changed += min(2*stride, area)
				if stride < 1 || stride > 1 && (moves < maxFrames || frames[i].moves > moves-slowMoves) {
					t.Fatalf("%d moves: frame %d covers %d of them", moves, i, stride)
				}
			}
			if last := frames[len(frames)-1]; len(frames) > maxFrames || last.moves != moves || changed > maxChangedCells+4*slowMoves {
				t.Errorf("%d moves on %d cells: %d frames, up to move %d, change %d cells", moves, area, len(frames), last.moves, changed)
			}
		}
	}
}
