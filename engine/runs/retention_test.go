package runs

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/snakeq/snakeq/engine/eval"
)

func TestThinningKeepsTheBestTheLatestAndASpread(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count, period := rapid.IntRange(1, 3000).Draw(t, "count"), rapid.IntRange(1, 70).Draw(t, "evaluation period")
		lastRecord := rapid.IntRange(1, count).Draw(t, "last record")
		var retention Retention
		kept := map[int]bool{}
		var best, lastEvaluated int
		for number := 1; number <= count; number++ {
			checkpoint := Checkpoint{Number: number}
			if number%period == 0 {
				checkpoint.Evaluation, lastEvaluated = &eval.Evaluation{}, number
				if checkpoint.Best = best == 0 || number <= lastRecord; checkpoint.Best {
					best = number
				}
			}
			kept[number] = true
			for _, thinned := range retention.addCheckpoint(checkpoint) {
				if !kept[thinned] {
					t.Fatalf("%d is thinned twice", thinned)
				}
				delete(kept, thinned)
			}
		}

		for _, number := range []int{1, best, lastEvaluated, count, max(1, count-keptLatest+1)} {
			if number > 0 && !kept[number] {
				t.Fatalf("%d is gone", number)
			}
		}
		numbers := slices.Sorted(maps.Keys(kept))
		if len(numbers) > 2*keptSpread+keptLatest+2 || count <= keptSpread && len(numbers) < count {
			t.Fatalf("%d of %d are kept", len(numbers), count)
		}
		for i, number := range numbers[1:] {
			if number-numbers[i] > 1+count/20 {
				t.Fatalf("nothing is kept between %d and %d", numbers[i], number)
			}
		}
	})
}
