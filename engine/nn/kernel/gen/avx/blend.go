package main

import (
	"github.com/mmcloughlin/avo/reg"
)

func (w width) blend() {
	function("blend"+w.name, "func(dst, toward []float32, rate float32)")
	dst, toward := sliceBase("dst"), sliceBase("toward")
	rate, x, gap := broadcastParam("rate", w.spec), w.vector(1), w.vector(2)
	w.eachVector("dst", func(offset reg.Register) {
		asm.VMOVUPS(indexed(dst, offset), x)
		asm.VMOVUPS(indexed(toward, offset), gap)
		asm.VSUBPS(x, gap, gap)
		asm.VFMADD231PS(gap, rate, x)
		asm.VMOVUPS(x, indexed(dst, offset))
	})
	finish()
}
