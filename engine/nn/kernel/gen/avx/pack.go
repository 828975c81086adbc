package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An observation is a few vectors long, so AVX-512 shares these versions.

func pack() {
	function("packAVX2", "func(dst []byte, src []float32, scale float32)")
	dst, src, scale := sliceBase("dst"), sliceBase("src"), broadcastParam("scale", reg.S256)
	overlappingEights(sliceLen("src"), func(i reg.Register) {
		asm.VMULPS(operand.Mem{Base: src, Index: i, Scale: 4}, scale, reg.Y1)
		asm.VCVTTPS2DQ(reg.Y1, reg.Y1)
		asm.VEXTRACTI128(operand.U8(1), reg.Y1, reg.X2)
		asm.VPACKSSDW(reg.X2, reg.X1, reg.X1)
		asm.VMOVDQU(reg.X1, operand.Mem{Base: dst, Index: i, Scale: 2})
	})
	finish()
}

// unpack prefetches a later row, or the last, while it reads each one.
func unpack() {
	const rowsAhead, sliceBytes = 16, 24
	function("unpackAVX2", "func(dst []float32, rows [][]byte, width int, scale float32)")
	dst, row, width, scale := sliceBase("dst"), sliceBase("rows"), param("width"), broadcastParam("scale", reg.S256)
	left, last := sliceLen("rows"), asm.GP64()
	asm.IMUL3Q(imm(sliceBytes), left, last)
	asm.LEAQ(indexed(row, last).Offset(-sliceBytes), last)

	repeat("row", left, func() {
		src, later := copyOf(at(row, 0)), asm.GP64()
		asm.LEAQ(at(row, rowsAhead*sliceBytes), later)
		asm.CMPQ(later, last)
		asm.CMOVQHI(last, later)
		asm.MOVQ(at(later, 0), later)
		asm.PREFETCHT0(at(later, 0))
		overlappingEights(copyOf(width), func(i reg.Register) {
			asm.PREFETCHT0(operand.Mem{Base: later, Index: i, Scale: 2, Disp: 15})
			asm.VPMOVSXWD(operand.Mem{Base: src, Index: i, Scale: 2}, reg.Y1)
			asm.VCVTDQ2PS(reg.Y1, reg.Y1)
			asm.VMULPS(scale, reg.Y1, reg.Y1)
			asm.VMOVUPS(reg.Y1, operand.Mem{Base: dst, Index: i, Scale: 4})
		})
		asm.LEAQ(operand.Mem{Base: dst, Index: width, Scale: 4}, dst)
		asm.ADDQ(imm(sliceBytes), row)
	})
	finish()
}

// overlappingEights covers at least eight values, and uses count up. The last eight
// may overlap those before them, which takes the place of a scalar tail.
func overlappingEights(count reg.Register, body func(i reg.Register)) {
	last, i := count, copyOf(imm(0))
	asm.SUBQ(imm(8), last)
	top := newLabel("eight")
	place(top)
	body(i)
	asm.ADDQ(imm(8), i)
	asm.CMPQ(i, last)
	asm.JLT(top)
	body(last)
}
