package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (w width) adam() {
	function("adam"+w.name, "func(s *byte, weights, left, right, mean, square []float32)")
	s := param("s")
	left, right := sliceBase("left"), sliceBase("right")
	weights, mean, square := sliceBase("weights"), sliceBase("mean"), sliceBase("square")
	constant := func(i int, name string) reg.Register {
		asm.VBROADCASTSS(field(s, "AdamStep_"+name), w.vector(i))
		return w.vector(i)
	}
	g, m, v, t, signBit := w.vector(0), w.vector(1), w.vector(2), w.vector(3), w.vector(4)
	meanRate, squareRate := constant(5, "MeanRate"), constant(6, "SquareRate")
	size, epsilon, floor := constant(7, "Size"), constant(8, "Epsilon"), constant(9, "Floor")
	sign := asm.GP32()
	asm.MOVL(operand.U32(1<<31), sign)
	asm.VMOVD(sign, vector(4, reg.S128))
	asm.VBROADCASTSS(vector(4, reg.S128), signBit)

	scale := w.vector(10)
	step := func(offset reg.Register) {
		asm.VMULPS(indexed(right, offset), scale, g)
		asm.VMOVUPS(indexed(mean, offset), m)
		asm.VMOVUPS(indexed(square, offset), v)

		asm.VSUBPS(m, g, t)
		asm.VFMADD231PS(t, meanRate, m)
		asm.VANDNPS(m, signBit, t)
		w.keepIf(m, t, notLess, floor, t)
		asm.VMOVUPS(m, indexed(mean, offset))

		asm.VFMSUB213PS(v, g, g)
		asm.VFMADD231PS(g, squareRate, v)
		w.keepIf(v, v, notLess, floor, t)
		asm.VMOVUPS(v, indexed(square, offset))

		asm.VSQRTPS(v, v)
		asm.VADDPS(epsilon, v, v)
		asm.VDIVPS(v, m, m)
		asm.VFNMADD213PS(indexed(weights, offset), size, m)
		asm.VMOVUPS(m, indexed(weights, offset))
	}
	rowBytes := inBytes(sliceLen("right"))
	repeat("row", sliceLen("left"), func() {
		asm.VBROADCASTSS(at(left, 0), scale)
		w.eachVector("right", step)
		asm.ADDQ(imm(4), left)
		for _, matrix := range []reg.Register{weights, mean, square} {
			asm.ADDQ(rowBytes, matrix)
		}
	})
	finish()
}
