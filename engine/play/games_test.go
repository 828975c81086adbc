package play

import (
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/snakeq/snakeq/engine/fault"
)

func TestIdleGamesExpireAndFreeTheirSlots(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		games, policy := NewGames(2, time.Minute), builtinPolicy("classic")
		used, idle := start(t, games, policy, 8, 1), start(t, games, policy, 8, 2)
		time.Sleep(59 * time.Second)
		if _, err := games.Start(Setup{Width: 8, Height: 8, Policy: policy}); fault.KindOf(err) != fault.AtCapacity {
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

func TestOnlyAnEndedGameGivesUpItsSlot(t *testing.T) {
	games, policy := NewGames(2, time.Hour), builtinPolicy("classic")
	playing, ended := start(t, games, policy, 4, 1), start(t, games, policy, 4, 2)
	step(t, ended, Order{PolicySteps: 100_000})
	start(t, games, policy, 4, 3)
	if _, err := games.Get(ended.id); fault.KindOf(err) != fault.NotFound {
		t.Errorf("the ended game gave %v, want it gone", err)
	}
	if _, err := games.Get(playing.id); err != nil {
		t.Errorf("the game in play gave %v", err)
	}
}

func TestMemoryStaysFlatOverAbandonedGames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		games, policy := NewGames(1000, time.Second), builtinPolicy("classic")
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
