package main

// transpose turns 16 rows into 16 columns, four source columns at a time.
func transpose() {
	function("transposeNEON", 64, func() {
		dst, src := argument("dst_base", 0), argument("src_base", 24)
		dstStride, srcStride := inBytes(argument("rows", 48)), inBytes(argument("cols", 56))
		from := newRegister()
		const out vector = 16 // four vectors for each source column

		countDown("columns", argument("cols", 56), 4, func() {
			emit("MOVD %v, %v", src, from)
			for quarter := range vector(4) {
				for row := range vector(4) {
					emit("VLD1.P (%v)(%v), [%v]", from, srcStride, row)
				}
				native("VZIP1", 1, 0, 4)
				native("VZIP1", 3, 2, 5)
				native("VZIP2", 1, 0, 6)
				native("VZIP2", 3, 2, 7)
				for pair := range vector(2) {
					doubles("VZIP1", 5+2*pair, 4+2*pair, out+8*pair+quarter)
					doubles("VZIP2", 5+2*pair, 4+2*pair, out+8*pair+4+quarter)
				}
			}
			for col := range vector(4) {
				storePair(out+4*col, dst, 0)
				storePair(out+4*col+2, dst, 2*vectorBytes)
				emit("ADD %v, %v", dstStride, dst)
			}
			emit("ADD $%d, %v", vectorBytes, src)
		})
	})
}
