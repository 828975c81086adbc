package cores

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

func TestJobsTakeTurnsWithinTheBudget(t *testing.T) {
	budget := NewBudget(2)
	ctx, cancel := context.WithCancel(t.Context())
	var busy atomic.Int64
	var endless, begun sync.WaitGroup
	for range 10 {
		begun.Add(1)
		begin := sync.OnceFunc(begun.Done)
		endless.Go(func() {
			err := budget.Run(ctx, 8, func(threads int) (bool, error) {
				defer busy.Add(-int64(threads))
				if now := busy.Add(int64(threads)); now > 2 || runtime.GOMAXPROCS(0) > Available+2 {
					t.Errorf("%d cores are busy, and GOMAXPROCS is %d", now, runtime.GOMAXPROCS(0))
				}
				begin()
				runtime.Gosched()
				return false, nil
			})
			if !errors.Is(err, context.Canceled) {
				t.Errorf("an endless job ended with %v", err)
			}
		})
	}
	begun.Wait()
	slices := 0
	if err := budget.Run(ctx, 1, func(int) (bool, error) { slices++; return slices == 5, nil }); err != nil {
		t.Errorf("a short job behind endless ones: %v", err)
	}
	cancel()
	if endless.Wait(); runtime.GOMAXPROCS(0) != Available {
		t.Errorf("GOMAXPROCS stayed at %d", runtime.GOMAXPROCS(0))
	}
}

func TestAJobAloneGetsAllThatItCanUse(t *testing.T) {
	for most, want := range map[int]int{1: 1, 3: 3, 9: 4} {
		_ = NewBudget(4).Run(t.Context(), most, func(threads int) (bool, error) {
			if threads != want {
				t.Errorf("a job that can use %d cores got %d of 4", most, threads)
			}
			return true, nil
		})
	}
}
