package main

// The vectors of pack and unpack.
const low, high, packed, scale vector = 0, 1, 2, 3

func pack() {
	function("packNEON", 52, func() {
		dst, src, address := argument("dst_base", 0), argument("src_base", 24), newRegister()
		broadcast("scale+48(FP)", scale)
		overlappingEights(argument("src_len", 32), func(i register) {
			emit("ADD %v<<2, %v, %v", i, src, address)
			loadPair(address, 0, low)
			for _, v := range []vector{low, high} {
				multiply(scale, v, v)
				truncate(v, v)
			}
			narrowLow(low, packed)
			narrowHigh(high, packed)
			emit("ADD %v<<1, %v, %v", i, dst, address)
			emit("FMOVQ F%d, (%v)", packed, address)
		})
	})
}

// unpack prefetches a later row, or the last, while it reads each one.
func unpack() {
	const rowsAhead, sliceBytes = 16, 24
	function("unpackNEON", 60, func() {
		dst, row, left, width := argument("dst_base", 0), argument("rows_base", 24), argument("rows_len", 32), argument("width", 48)
		last, later, address := load("$%d", sliceBytes), newRegister(), newRegister()
		emit("MADD %v, %v, %v, %v", left, row, last, last)
		emit("SUB $%d, %v", sliceBytes, last)
		broadcast("scale+56(FP)", scale)

		countDown("row", left, 1, func() {
			src := load("(%v)", row)
			emit("ADD $%d, %v, %v", rowsAhead*sliceBytes, row, later)
			emit("CMP %v, %v", last, later)
			emit("CSEL HI, %v, %v, %v", last, later, later)
			emit("MOVD (%v), %v", later, later)
			emit("PRFM (%v), PLDL1KEEP", later)
			emit("ADD $15, %v", later)
			overlappingEights(load("%v", width), func(i register) {
				emit("ADD %v<<1, %v, %v", i, later, address)
				emit("PRFM (%v), PLDL1KEEP", address)
				emit("ADD %v<<1, %v, %v", i, src, address)
				emit("FMOVQ (%v), F%d", address, packed)
				widenLow(packed, low)
				widenHigh(packed, high)
				for _, v := range []vector{low, high} {
					toFloat(v, v)
					multiply(scale, v, v)
				}
				emit("ADD %v<<2, %v, %v", i, dst, address)
				storePair(low, address, 0)
			})
			emit("ADD %v<<2, %v", width, dst)
			emit("ADD $%d, %v", sliceBytes, row)
		})
	})
}

// overlappingEights covers at least eight values. The last eight may overlap
// those before them, which takes the place of a scalar tail.
func overlappingEights(count register, body func(i register)) {
	i, last, top := load("$0"), count, newLabel("eight")
	emit("SUB $8, %v", last)
	place(top)
	body(i)
	emit("ADD $8, %v", i)
	emit("CMP %v, %v", last, i)
	emit("BLT %s", top)
	body(last)
}
