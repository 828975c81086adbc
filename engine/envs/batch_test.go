package envs

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

func setupOf(count int, observation string, autoreset Autoreset) Setup {
	return Setup{Count: count, Width: 6, Height: 5, Observation: observation, Seed: 7, Autoreset: autoreset, Reversal: Refuse}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Each place is followed by a plain game of its own, which is reset by hand.
func TestABatchPlaysAsItsGamesWouldAlone(t *testing.T) {
	for _, observation := range sense.All {
		for _, autoreset := range []Autoreset{SameStep, NextStep, Disabled} {
			const count = 5
			b, rng := newBatch("", setupOf(count, observation.Name, autoreset)), rand.New(rand.NewPCG(1, 2))
			var seeds [count]rand.PCG
			var games [count]*snake.Game
			for i := range games {
				seeds[i] = seedsOf(b.Seed, i)
				games[i] = snake.New(b.Width, b.Height, seeds[i].Uint64())
			}
			observe := func(game *snake.Game) []float32 {
				state := make([]float32, observation.Width())
				new(sense.Sensor).Observe(observation, game, state)
				return state
			}
			for step := range 60 {
				moves := make([]byte, count)
				for i := range moves {
					moves[i] = byte(rng.IntN(snake.Actions))
				}
				must(t, b.Step(Moves{Values: moves}))
				var finals []float32
				for i, game := range games {
					var reward float32
					if game.Outcome() != snake.Playing && autoreset == NextStep {
						game.Reset(seeds[i].Uint64())
					} else {
						reward = game.Step(snake.Action(moves[i]))
					}
					outcome, score, steps := game.Outcome(), game.Score(), game.Steps()
					if outcome != snake.Playing && autoreset == SameStep {
						finals = append(finals, observe(game)...)
						game.Reset(seeds[i].Uint64())
					}
					if last := b.Last; last.Rewards[i] != reward || last.Outcomes[i] != outcome || last.Terminated[i] != outcome.Terminated() ||
						int(last.Scores[i]) != score || int(last.Steps[i]) != steps || !slices.Equal(b.state(i), observe(game)) {
						t.Fatalf("%s, %s: game %d differs at step %d", observation.Name, autoreset, i, step)
					}
				}
				if !slices.Equal(b.Last.FinalStates, finals) {
					t.Fatalf("%s, %s: the final states differ at step %d", observation.Name, autoreset, step)
				}
			}
		}
	}
}

func TestAStalledGameIsTruncated(t *testing.T) {
	setup := setupOf(1, "flags", Disabled)
	setup.Width, setup.Height = 20, 20
	b := newBatch("", setup)
	for range 1000 {
		must(t, b.Step(Moves{Values: []byte{byte(snake.TurnRight)}}))
	}
	if !b.Last.Truncated[0] || b.Last.Terminated[0] {
		t.Errorf("the game is %v", b.Last.Outcomes[0])
	}
}

func TestPlanesShowTheBoard(t *testing.T) {
	b := newBatch("", setupOf(1, Planes, Disabled))
	must(t, b.Step(Moves{Values: []byte{byte(snake.Up)}, Directions: true}))
	want := make([]float32, planeCount*6*5)
	at := func(plane int, cell snake.Cell) *float32 { return &want[plane*30+cell[1]*6+cell[0]] }
	board := b.Game(0).Board()
	for i, cell := range board.Snake {
		*at(0, cell), *at(3, cell) = 1, float32(len(board.Snake)-i)/float32(len(board.Snake))
	}
	*at(1, snake.Cell{3, 1}), *at(2, *board.Food) = 1, 1
	if !slices.Equal(b.Last.States, want) {
		t.Errorf("got %v, want %v", b.Last.States, want)
	}
}

func TestAReversalDoesWhatTheBatchSays(t *testing.T) {
	for reversal, want := range map[Reversal]struct {
		head    snake.Cell
		outcome snake.Outcome
	}{Straight: {snake.Cell{4, 2}, snake.Playing}, Crash: {snake.Cell{3, 2}, snake.Body}} {
		setup := setupOf(1, "flags", Disabled)
		setup.Reversal, setup.Evaluation = reversal, true
		b := newBatch("", setup)
		must(t, b.Step(Moves{Values: []byte{byte(snake.Left)}, Directions: true}))
		if head := b.Game(0).Board().Snake[0]; head != want.head || b.Last.Outcomes[0] != want.outcome || b.Last.Steps[0] != 1 {
			t.Errorf("%s: the head is at %v and the game is %v", reversal, head, b.Last.Outcomes[0])
		}
		if summary := b.Summary(); (summary != nil && summary.Outcomes.Body == 1) != (reversal == Crash) {
			t.Errorf("%s: the summary is %+v", reversal, summary)
		}
	}
}

func TestASeededResetDealsANewBatchsGames(t *testing.T) {
	setup := setupOf(4, Planes, SameStep)
	b := newBatch("", setup)
	for range 3 {
		must(t, b.Step(Moves{Values: make([]byte, 4)}))
	}
	setup.Seed = 8
	must(t, b.Reset(Restart{Seed: &setup.Seed}))
	if !bytes.Equal(b.Last.Bytes(), newBatch("", setup).Last.Bytes()) {
		t.Error("the games differ")
	}
}

func TestTheEstimateCoversABatchsMemory(t *testing.T) {
	for _, side := range []int{4, 17, 23, 64} {
		setup := Setup{Count: 256, Width: side, Height: side, Observation: Planes, Autoreset: SameStep}
		snake.New(side, side, 0) // all games of a size share one grid
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		newBatch("", setup)
		runtime.ReadMemStats(&after)
		if took := int64(after.TotalAlloc - before.TotalAlloc); took > setup.bytes() {
			t.Errorf("a side of %d took %d bytes, not %d", side, took, setup.bytes())
		}
	}
}

func TestOnlyAnIdleBatchExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		batches := NewBatches(Limits{Batches: 2, Bytes: 1 << 20, Idle: time.Minute})
		start := func() (id string) {
			must(t, batches.Start(setupOf(1, "flags", SameStep), func(b *Batch) error { id = b.ID; return nil }))
			return id
		}
		use := func(id string) error { return batches.Use(id, func(*Batch) error { return nil }) }
		busy, idle := start(), start()
		for range 3 {
			time.Sleep(45 * time.Second)
			must(t, use(busy))
		}
		if err := use(idle); fault.KindOf(err) != fault.NotFound {
			t.Errorf("the idle batch gave %v", err)
		}
		start()
		time.Sleep(2 * time.Minute)
		synctest.Wait()
		if batches.bytes != 0 {
			t.Errorf("%d bytes are still held", batches.bytes)
		}
	})
}

func BenchmarkStep(b *testing.B) {
	for _, observation := range Observations() {
		b.Run(observation, func(b *testing.B) {
			const count = 1024
			batch := newBatch("", Setup{Count: count, Width: 20, Height: 20, Observation: observation, Autoreset: SameStep})
			rng, moves := rand.New(rand.NewPCG(1, 2)), make([]byte, 256*count)
			for i := range moves {
				moves[i] = byte(rng.IntN(snake.Actions))
			}
			for i := 0; b.Loop(); i++ {
				must(b, batch.Step(Moves{Values: moves[i%256*count:][:count]}))
			}
		})
	}
}
