package play

import (
	"math/rand/v2"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/nn"
)

func TestIdleGamesExpireAndFreeTheirPlaces(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		games, policy := newGames(2, time.Minute), builtinPolicy("classic")
		used, idle := start(t, games, policy, 8, 1), start(t, games, policy, 8, 2)
		time.Sleep(59 * time.Second)
		if _, err := games.Start(Setup{Width: 8, Height: 8, Player: policy}); fault.KindOf(err) != fault.AtCapacity {
			t.Errorf("a third game gave %v, want a refusal", err)
		}
		if _, err := games.Get(used.id); err != nil {
			t.Error(err)
		}

		time.Sleep(2 * time.Second)
		start(t, games, policy, 8, 3)
		if _, err := games.Get(idle.id); fault.KindOf(err) != fault.NotFound {
			t.Errorf("the idle game gave %v, want it gone", err)
		}
		if _, err := games.Get(used.id); err != nil {
			t.Errorf("the game in use gave %v", err)
		}
	})
}

func TestOnlyAnEndedGameGivesUpItsPlace(t *testing.T) {
	games, policy := newGames(2, time.Hour), builtinPolicy("classic")
	playing, ended := start(t, games, policy, 4, 1), start(t, games, policy, 4, 2)
	step(t, ended, Order{PlayerSteps: 100_000})
	start(t, games, policy, 4, 3)
	if _, err := games.Get(ended.id); fault.KindOf(err) != fault.NotFound {
		t.Errorf("the ended game gave %v, want it gone", err)
	}
	if _, err := games.Get(playing.id); err != nil {
		t.Errorf("the game in play gave %v", err)
	}
}

func TestGamesHoldBoundedWeights(t *testing.T) {
	shape := nn.Shape{11, 600, 600, 3}
	var large [3]Player
	for i := range large {
		large[i] = builtinPolicy("classic")
		large[i].Network = nn.New(shape, rand.New(rand.NewPCG(uint64(i), 0)))
	}
	games := NewGames(Limits{Games: 100, Idle: time.Hour, WeightBytes: 3 * shape.Bytes()}, cores.NewBudget(1))
	for range 10 {
		start(t, games, large[0], 4, 1)
	}
	only, small := start(t, games, large[1], 4, 1), start(t, games, builtinPolicy("classic"), 4, 1)

	_, starting := games.Start(Setup{Width: 4, Height: 4, Player: large[2]})
	_, handing := small.HandTo(large[2], false)
	_, stepping := small.Step(t.Context(), Order{}, &large[2])
	for _, err := range []error{starting, handing, stepping} {
		if fault.KindOf(err) != fault.AtCapacity {
			t.Errorf("a third large network gave %v, want a refusal", err)
		}
	}
	if view := small.View(false); view.Steps != 0 {
		t.Errorf("a refused step left the game at step %d", view.Steps)
	}

	if _, err := only.HandTo(large[2], false); err != nil {
		t.Errorf("replacing a network that no other game holds gave %v", err)
	}
	step(t, only, Order{PlayerSteps: 100_000})
	start(t, games, large[1], 4, 1) // in place of the game that has ended
}

func TestMemoryStaysFlatOverAbandonedGames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		games, policy := newGames(1000, time.Second), builtinPolicy("classic")
		heapAfter := func(abandoned int) int64 {
			for range abandoned {
				start(t, games, policy, 8, 1)
				time.Sleep(2 * time.Millisecond)
			}
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			return int64(stats.HeapAlloc)
		}
		if before, after := heapAfter(2000), heapAfter(100_000); after-before > 1<<20 || games.Len() > 500 {
			t.Errorf("the heap grew from %d to %d bytes, with %d games held", before, after, games.Len())
		}
	})
}
