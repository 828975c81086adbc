package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// width is an instruction set, known by the size of its vectors.
type width struct {
	name      string
	bytes     int
	registers int
	spec      reg.Spec
}

func (w width) hasMasks() bool { return w.bytes == 64 }

func (w width) vector(i int) reg.Register { return vector(i, w.spec) }

func vector(i int, spec reg.Spec) reg.Register {
	return reg.LookupPhysical(reg.KindVector, reg.Index(i), spec)
}

// Predicates of VCMPPS. Both hold for a NaN.
const (
	notEqual = operand.U8(4)
	notLess  = operand.U8(5)
)

// keepIf zeroes the lanes of x where `left predicate right` does not hold.
func (w width) keepIf(x, left reg.Register, predicate operand.U8, right operand.Op, spare reg.Register) {
	if w.hasMasks() {
		asm.VCMPPS(predicate, right, left, reg.K1)
		asm.VMOVAPS_Z(x, reg.K1, x)
		return
	}
	asm.VCMPPS(predicate, right, left, spare)
	asm.VANDPS(spare, x, x)
}

func zero(x reg.Register) { asm.VXORPS(x, x, x) }
