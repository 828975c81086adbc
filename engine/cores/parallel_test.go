package cores

import "testing"

func TestAPanicOnAnyCoreReachesTheCaller(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("the panic was lost")
		}
	}()
	Parallel(2, 50, func(int) { panic("broken") })
}
