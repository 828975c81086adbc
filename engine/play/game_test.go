package play

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/snakeq/snakeq/engine/bots"
	"github.com/snakeq/snakeq/engine/builtin"
	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/snake"
)

func builtinPolicy(name string) Player {
	policy, _ := builtin.Policy(name)
	return Player{Policy: catalog.Policy{Name: name, Policy: policy}}
}

func newGames(limit int, idle time.Duration) *Games {
	return NewGames(Limits{Games: limit, Idle: idle, WeightBytes: 1 << 30}, cores.NewBudget(1))
}

func start(t *testing.T, games *Games, policy Player, side int, seed uint64) *Game {
	t.Helper()
	game, err := games.Start(Setup{Width: side, Height: side, Seed: seed, Player: policy})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func step(t *testing.T, game *Game, order Order) Step {
	t.Helper()
	step, err := game.Step(t.Context(), order, nil)
	if err != nil {
		t.Fatal(err)
	}
	return step
}

func TestATraceDrawsTheFramesOfSingleSteps(t *testing.T) {
	games := newGames(100, time.Hour)
	for seed := range uint64(20) {
		policy := builtinPolicy([]string{"classic", "spatial"}[seed%2])
		single, whole := start(t, games, policy, 6, seed), start(t, games, policy, 6, seed)
		drawn, score := whole.View(false).Board, 0
		all := step(t, whole, Order{PlayerSteps: 100_000, Trace: true})

		var reward float32
		length, meals := len(drawn.Snake), all.Trace.Meals
		for i, head := range all.Trace.Heads {
			if len(meals) > 0 && meals[0].Index == i {
				length, drawn.Food, score, meals = meals[0].Length, meals[0].Food, meals[0].Score, meals[1:]
			}
			drawn.Snake = slices.Insert(drawn.Snake, 0, head)[:length]
			want := step(t, single, Order{})
			reward += want.Reward
			if !slices.Equal(drawn.Snake, want.Board.Snake) || !reflect.DeepEqual(drawn.Food, want.Board.Food) || score != want.Score {
				t.Fatalf("seed %d, frame %d: drew %+v with score %d, want %+v", seed, i, drawn, score, want.View)
			}
		}
		if *all.Outcome == snake.Wall || *all.Outcome == snake.Body {
			reward += step(t, single, Order{}).Reward
		}
		if got := single.View(false); got.Steps != all.Steps || got.Outcome == nil || reward != all.Reward {
			t.Errorf("seed %d: single steps end at %+v with reward %v, but one order at %+v", seed, got, reward, all)
		}
	}
}

func TestConcurrentStepsTakeTurns(t *testing.T) {
	games := newGames(1, time.Hour)
	game := start(t, games, builtinPolicy("classic"), 64, 1)
	var wg sync.WaitGroup
	seen := make([]int, 100)
	for i := range seen {
		wg.Go(func() {
			found, err := games.Get(game.id)
			if err != nil {
				t.Error(err)
				return
			}
			// Circling never dies.
			step, err := found.Step(t.Context(), Order{Action: new(snake.TurnRight), Explain: true}, nil)
			if err != nil {
				t.Error(err)
			}
			seen[i] = step.Steps
		})
	}
	wg.Wait()
	slices.Sort(seen)
	if distinct := slices.Compact(seen); len(distinct) != 100 || distinct[99] != 100 {
		t.Errorf("the callers saw the steps %v, want each of 1 to 100 once", distinct)
	}
}

func TestOnlyLongWorkWaitsForACore(t *testing.T) {
	games := newGames(1, time.Hour)
	bot, _ := bots.Find("bot:cycle")
	game := start(t, games, Player{Bot: bot}, 20, 1)
	boards := slices.Repeat([]snake.Board{game.View(false).Board}, 4096)
	_ = games.cores.Run(t.Context(), 1, func(int) (bool, error) {
		step(t, game, Order{PlayerSteps: 10})
		if _, err := OnBoards(t.Context(), games.cores, builtinPolicy("spatial"), boards[:10], false); err != nil {
			t.Error(err)
		}

		brief, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		if _, err := game.Step(brief, Order{PlayerSteps: 100_000}, nil); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a long order gave %v while the core was taken", err)
		}
		if _, err := OnBoards(brief, games.cores, builtinPolicy("spatial"), boards, false); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a large batch gave %v while the core was taken", err)
		}
		return true, nil
	})
	if steps := game.View(false).Steps; steps != 10 {
		t.Errorf("the order that was cut short left the game at step %d, want 10", steps)
	}
	if outcome := step(t, game, Order{PlayerSteps: 100_000}).Outcome; outcome == nil || *outcome != snake.Won {
		t.Errorf("with the core free, the outcome is %v", outcome)
	}
}

func TestAnOverflowingPolicyMakesNoMove(t *testing.T) {
	huge := builtinPolicy("classic")
	layers := huge.Network.Layers()
	for _, layer := range layers {
		for i := range layer.Weight {
			layer.Weight[i] = 1e30
		}
	}
	var err error
	if huge.Network, err = nn.FromLayers(layers); err != nil {
		t.Fatal(err)
	}
	game := start(t, newGames(1, time.Hour), huge, 20, 1)
	if _, err := game.Step(t.Context(), Order{}, nil); fault.KindOf(err) != fault.Invalid {
		t.Errorf("got %v, want a refusal", err)
	}
	if view := game.View(true); view.Steps != 0 || view.Next != nil {
		t.Errorf("the game is %+v, want it unmoved and with no next move", view)
	}
}
