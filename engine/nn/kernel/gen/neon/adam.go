package main

import "fmt"

func adam() {
	function("adamNEON", 128, func() {
		s, left := argument("s", 0), argument("left_base", 32)
		weights, mean, square := argument("weights_base", 8), argument("mean_base", 80), argument("square_base", 104)
		const g, m, v, t, scale, meanRate, squareRate, size, epsilon, floor vector = 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
		for i, name := range []string{"MeanRate", "SquareRate", "Size", "Epsilon", "Floor"} {
			broadcast(fmt.Sprintf("AdamStep_%s(%v)", name, s), meanRate+vector(i))
		}

		step := func(right register) {
			emit("FMOVQ.P 16(%v), F%d", right, g)
			multiply(scale, g, g)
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
		}
		countDown("row", argument("left_len", 40), 1, func() {
			emit("VLD1R.P 4(%v), [%v]", left, scale)
			right := argument("right_base", 56)
			countDown("vector", argument("right_len", 64), 4, func() { step(right) })
		})
	})
}
