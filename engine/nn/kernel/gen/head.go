package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const outputs = 3

// head takes three rows at a time, then single ones. Sums live in vectors 0 to 8.
func (w width) head() {
	function("head"+w.name, "func(q, x, params []float32, rows, width int)")
	q, x, params := sliceBase("q"), sliceBase("x"), sliceBase("params")
	rowsLeft, stride := param("rows"), inBytes(param("width"))
	bias := threeRowsOn(params, stride)

	for _, rows := range []int{3, 1} {
		whileAtLeast("rows", rowsLeft, rows, func() {
			w.dotRows(rows, x, params, stride)
			for row := range rows {
				w.storeRow(outputs*row, q, bias)
				asm.ADDQ(imm(4*outputs), q)
				asm.ADDQ(stride, x)
			}
		})
	}
	finish()
}

func (w width) dotRows(rows int, x, params, stride reg.Register) {
	for i := range rows * outputs {
		zero(w.vector(i))
	}
	x, params = copyOf(x), copyOf(params)
	input := w.vector(15)
	whileAtLeast("dot", copyOf(stride), w.bytes, func() {
		for o := range outputs {
			asm.VMOVUPS(rowAt(params, stride, o), w.vector(12+o))
		}
		for row := range rows {
			asm.VMOVUPS(rowAt(x, stride, row), input)
			for o := range outputs {
				asm.VFMADD231PS(w.vector(12+o), input, w.vector(outputs*row+o))
			}
		}
		asm.ADDQ(imm(w.bytes), x)
		asm.ADDQ(imm(w.bytes), params)
	})
}

// storeRow sums the lanes of three vectors, adds the biases and stores three floats.
func (w width) storeRow(first int, q, bias reg.Register) {
	const spare = 15
	a, b, c, t := w.vector(first), w.vector(first+1), w.vector(first+2), w.vector(spare)
	// In each group of four lanes: a = [a0+a2, b0+b2, a1+a3, b1+b3], c = [c0+c2, c1+c3, ...].
	asm.VUNPCKHPS(b, a, t)
	asm.VUNPCKLPS(b, a, a)
	asm.VADDPS(t, a, a)
	asm.VUNPCKHPD(c, c, t)
	asm.VADDPS(t, c, c)
	// Then a = [Σa, Σb, Σc, Σc].
	asm.VSHUFPS(operand.U8(0b01_01_11_10), c, a, t)
	asm.VSHUFPS(operand.U8(0b00_00_01_00), c, a, a)
	asm.VADDPS(t, a, a)

	half, quarter := vector(first, reg.S256), vector(first, reg.S128)
	if w.bytes == 64 {
		asm.VEXTRACTF64X4(operand.U8(1), a, vector(spare, reg.S256))
		asm.VADDPS(vector(spare, reg.S256), half, half)
	}
	asm.VEXTRACTF128(operand.U8(1), half, vector(spare, reg.S128))
	asm.VADDPS(vector(spare, reg.S128), quarter, quarter)
	asm.VADDPS(at(bias, 0), quarter, quarter)
	asm.VMOVLPS(quarter, at(q, 0))
	asm.VEXTRACTPS(operand.U8(2), quarter, at(q, 8))
}
