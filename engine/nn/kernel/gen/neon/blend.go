package main

func blend() {
	function("blendNEON", 52, func() {
		dst, left, toward := argument("dst_base", 0), argument("dst_len", 8), argument("toward_base", 24)
		const rate, x, gap vector = 0, 1, 2
		broadcast("rate+48(FP)", rate)
		countDown("vector", left, 4, func() {
			emit("FMOVQ (%v), F%d", dst, x)
			emit("FMOVQ.P 16(%v), F%d", toward, gap)
			subtract(x, gap, gap)
			native("VFMLA", gap, rate, x)
			emit("FMOVQ.P F%d, 16(%v)", x, dst)
		})
	})
}
