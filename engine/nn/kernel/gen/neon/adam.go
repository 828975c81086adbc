package main

import "fmt"

func adam() {
	function("adamNEON", 104, func() {
		s, weights, left := argument("s", 0), argument("weights_base", 8), argument("weights_len", 16)
		grads, mean, square := argument("grads_base", 32), argument("mean_base", 56), argument("square_base", 80)
		const g, m, v, t, meanRate, squareRate, size, epsilon, floor vector = 0, 1, 2, 3, 4, 5, 6, 7, 8
		for i, name := range []string{"MeanRate", "SquareRate", "Size", "Epsilon", "Floor"} {
			broadcast(fmt.Sprintf("AdamStep_%s(%v)", name, s), meanRate+vector(i))
		}

		countDown("vector", left, 4, func() {
			emit("FMOVQ.P 16(%v), F%d", grads, g)
			emit("FMOVQ (%v), F%d", mean, m)
			emit("FMOVQ (%v), F%d", square, v)

			subtract(m, g, t)
			native("VFMLA", t, meanRate, m)
			absoluteGreater(m, floor, t)
			zeroWhere(t, m, m)
			emit("FMOVQ.P F%d, 16(%v)", m, mean)

			negate(v, t)
			native("VFMLA", g, g, t)
			native("VFMLA", t, squareRate, v)
			greater(v, floor, t)
			zeroWhere(t, v, v)
			emit("FMOVQ.P F%d, 16(%v)", v, square)

			squareRoot(v, v)
			add(epsilon, v, v)
			divide(v, m, m)
			emit("FMOVQ (%v), F%d", weights, t)
			native("VFMLS", m, size, t)
			emit("FMOVQ.P F%d, 16(%v)", t, weights)
		})
	})
}
