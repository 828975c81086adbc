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

func unpack() {
	function("unpackNEON", 52, func() {
		dst, src, address := argument("dst_base", 0), argument("src_base", 24), newRegister()
		broadcast("scale+48(FP)", scale)
		overlappingEights(argument("dst_len", 8), func(i register) {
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

func prefetch() {
	const cacheLine = 64
	function("Prefetch", 24, func() {
		line, end, top := argument("data_base", 0), argument("data_len", 8), newLabel("line")
		emit("ADD %v, %v", line, end)
		emit("AND $%d, %v", -cacheLine, line)
		place(top)
		emit("PRFM (%v), PLDL1KEEP", line)
		emit("ADD $%d, %v", cacheLine, line)
		emit("CMP %v, %v", end, line)
		emit("BLO %s", top)
	})
}
