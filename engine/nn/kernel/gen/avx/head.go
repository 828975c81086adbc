package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const outputs = 3

// head takes three rows at a time, then single ones. A row's 16 lanes are one vector on
// AVX-512. AVX2 makes a pass for each half, so that both add in the same order.
func (w width) head() {
	function("head"+w.name, "func(q, x, params []float32, rows, width int)")
	q, x, params := sliceBase("q"), sliceBase("x"), sliceBase("params")
	rowsLeft, stride := param("rows"), inBytes(param("width"))
	bias := threeRowsOn(params, stride)

	for _, rows := range []int{3, 1} {
		whileAtLeast("rows", rowsLeft, rows, func() {
			w.dotRows(rows, 0, x, params, stride)
			if w.bytes < 4*lanes {
				for row := range rows {
					asm.VMOVAPS(w.sumFours(outputs*row), w.vector(firstHalves+row))
				}
				w.dotRows(rows, w.bytes, x, params, stride)
			}
			for row := range rows {
				w.storeRow(row, q, bias)
				asm.ADDQ(imm(4*outputs), q)
				asm.ADDQ(stride, x)
			}
		})
	}
	finish()
}

// The vectors of the head. Its sums are 0 to 8.
const (
	firstHalves = 9 // one for each row
	headWeights = 12
	headSpare   = 15
)

// dotRows sums the products in the vector that lies offset bytes into each 16 lanes.
func (w width) dotRows(rows, offset int, x, params, stride reg.Register) {
	for i := range rows * outputs {
		zero(w.vector(i))
	}
	x, params = copyOf(x), copyOf(params)
	load := func(base reg.Register, row int, to reg.Register) {
		asm.VMOVUPS(rowAt(base, stride, row).Offset(offset), to)
	}
	input := w.vector(headSpare)
	whileAtLeast("dot", copyOf(stride), 4*lanes, func() {
		for o := range outputs {
			load(params, o, w.vector(headWeights+o))
		}
		for row := range rows {
			load(x, row, input)
			for o := range outputs {
				asm.VFMADD231PS(w.vector(headWeights+o), input, w.vector(outputs*row+o))
			}
		}
		asm.ADDQ(imm(4*lanes), x)
		asm.ADDQ(imm(4*lanes), params)
	})
}

// sumFours turns each four lanes of the vectors a, b and c into [Σa, Σb, Σc, Σc], in a.
func (w width) sumFours(first int) reg.Register {
	a, b, c, t := w.vector(first), w.vector(first+1), w.vector(first+2), w.vector(headSpare)
	// First a = [a0+a2, b0+b2, a1+a3, b1+b3] and c = [c0+c2, c1+c3, ...].
	asm.VUNPCKHPS(b, a, t)
	asm.VUNPCKLPS(b, a, a)
	asm.VADDPS(t, a, a)
	asm.VUNPCKHPD(c, c, t)
	asm.VADDPS(t, c, c)
	asm.VSHUFPS(operand.U8(0b01_01_11_10), c, a, t)
	asm.VSHUFPS(operand.U8(0b00_00_01_00), c, a, a)
	asm.VADDPS(t, a, a)
	return a
}

// storeRow sums the lanes of a row's three vectors, adds the biases and stores three floats.
func (w width) storeRow(row int, q, bias reg.Register) {
	first := outputs * row
	fours, half, quarter := w.sumFours(first), vector(first, reg.S256), vector(first, reg.S128)
	otherHalf := vector(firstHalves+row, reg.S256)
	if w.bytes == 4*lanes {
		asm.VEXTRACTF64X4(operand.U8(1), fours, otherHalf)
	}
	asm.VADDPS(otherHalf, half, half)
	asm.VEXTRACTF128(operand.U8(1), half, vector(headSpare, reg.S128))
	asm.VADDPS(vector(headSpare, reg.S128), quarter, quarter)
	asm.VADDPS(at(bias, 0), quarter, quarter)
	asm.VMOVLPS(quarter, at(q, 0))
	asm.VEXTRACTPS(operand.U8(2), quarter, at(q, 8))
}
