package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// transpose turns 16 rows into 16 columns, four source columns at a time. It is
// bound by memory, so AVX-512 shares this version.
func transpose() {
	function("transposeAVX2", "func(dst, src []float32, rows, cols int)")
	dst, src := sliceBase("dst"), sliceBase("src")
	dstStride, srcStride := inBytes(param("rows")), inBytes(param("cols"))
	y := func(i int) reg.Register { return vector(i, reg.S256) }

	whileAtLeast("columns", param("cols"), 4, func() {
		from := copyOf(src)
		for half := range 2 {
			// Vector i holds four values of row i, then four of row i+4.
			for i := range 8 {
				if i < 4 {
					asm.VMOVUPS(at(from, 0), vector(i, reg.S128))
				} else {
					asm.VINSERTF128(operand.U8(1), at(from, 0), y(i-4), y(i-4))
				}
				asm.ADDQ(srcStride, from)
			}
			asm.VUNPCKLPS(y(1), y(0), y(4))
			asm.VUNPCKLPS(y(3), y(2), y(5))
			asm.VUNPCKHPS(y(1), y(0), y(6))
			asm.VUNPCKHPS(y(3), y(2), y(7))
			for pair := range 2 {
				first, second := y(4+2*pair), y(5+2*pair)
				asm.VUNPCKLPD(second, first, y(8+4*half+2*pair))
				asm.VUNPCKHPD(second, first, y(9+4*half+2*pair))
			}
		}
		for col := range 4 {
			asm.VMOVUPS(y(8+col), at(dst, 0))
			asm.VMOVUPS(y(12+col), at(dst, 32))
			asm.ADDQ(dstStride, dst)
		}
		asm.ADDQ(imm(16), src)
	})
	finish()
}
