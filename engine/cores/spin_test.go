package cores

import "testing"

func withCores(t *testing.T, n int) {
	saved := Available
	t.Cleanup(func() { Available = saved })
	Available = n
}

// spins counts how many of that many calls poll at all.
func spins(s *Spinner, calls int, ready bool) (n int) {
	for range calls {
		polled := false
		s.Spin(func() bool { polled = true; return ready })
		if polled {
			n++
		}
	}
	return n
}

func TestSpinsThatComeToNothingBecomeRare(t *testing.T) {
	withCores(t, 2)
	var s Spinner
	if n := spins(&s, 100, true); n != 100 {
		t.Errorf("%d of 100 short waits spun", n)
	}
	if n := spins(&s, 2000, false); n != 11 {
		t.Errorf("%d of 2,000 long waits spun, want 11", n)
	}
}

func TestASpinTakesOnlyASpareCore(t *testing.T) {
	_ = NewBudget(1).Run(t.Context(), 1, func(int) (bool, error) {
		defer func(saved int) { Available = saved }(Available)
		if Available = 2; spins(new(Spinner), 1, true) > 0 {
			t.Error("it spun beside a job")
		}
		return true, nil
	})
	withCores(t, 3)
	new(Spinner).Spin(func() bool {
		if spins(new(Spinner), 1, true) > 0 {
			t.Error("two of three cores spun")
		}
		return true
	})
}
