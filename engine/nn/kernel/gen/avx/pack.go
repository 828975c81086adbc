package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An observation is a few vectors long, so AVX-512 shares these versions.

func pack() {
	function("packAVX2", "func(dst []byte, src []float32, scale float32)")
	dst, src, scale := sliceBase("dst"), sliceBase("src"), broadcastParam("scale", reg.S256)
	overlappingEights("src", func(i reg.Register) {
		asm.VMULPS(operand.Mem{Base: src, Index: i, Scale: 4}, scale, reg.Y1)
		asm.VCVTTPS2DQ(reg.Y1, reg.Y1)
		asm.VEXTRACTI128(operand.U8(1), reg.Y1, reg.X2)
		asm.VPACKSSDW(reg.X2, reg.X1, reg.X1)
		asm.VMOVDQU(reg.X1, operand.Mem{Base: dst, Index: i, Scale: 2})
	})
	finish()
}

func unpack() {
	function("unpackAVX2", "func(dst []float32, src []byte, scale float32)")
	dst, src, scale := sliceBase("dst"), sliceBase("src"), broadcastParam("scale", reg.S256)
	overlappingEights("dst", func(i reg.Register) {
		asm.VPMOVSXWD(operand.Mem{Base: src, Index: i, Scale: 2}, reg.Y1)
		asm.VCVTDQ2PS(reg.Y1, reg.Y1)
		asm.VMULPS(scale, reg.Y1, reg.Y1)
		asm.VMOVUPS(reg.Y1, operand.Mem{Base: dst, Index: i, Scale: 4})
	})
	finish()
}

// overlappingEights covers a slice of at least eight values. The last eight may
// overlap those before them, which takes the place of a scalar tail.
func overlappingEights(slice string, body func(i reg.Register)) {
	last, i := sliceLen(slice), copyOf(imm(0))
	asm.SUBQ(imm(8), last)
	top := newLabel("eight")
	place(top)
	body(i)
	asm.ADDQ(imm(8), i)
	asm.CMPQ(i, last)
	asm.JLT(top)
	body(last)
}

func prefetch() {
	const cacheLine = 64
	function("Prefetch", "func(data []byte)")
	line, end := sliceBase("data"), sliceLen("data")
	asm.ADDQ(line, end)
	asm.ANDQ(operand.I8(-cacheLine), line)
	top := newLabel("line")
	place(top)
	asm.PREFETCHT0(at(line, 0))
	asm.ADDQ(imm(cacheLine), line)
	asm.CMPQ(line, end)
	asm.JCS(top)
	asm.RET()
}
