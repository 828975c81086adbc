package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// function starts a function. dispatch_amd64.go declares it, and go vet checks that they agree.
func function(name, signature string) {
	asm.Function(name)
	asm.Attributes(build.NOSPLIT)
	asm.SignatureExpr(signature)
}

func finish() {
	asm.VZEROUPPER()
	asm.RET()
}

func param(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

func sliceBase(name string) reg.Register { return asm.Load(asm.Param(name).Base(), asm.GP64()) }

func sliceLen(name string) reg.Register { return asm.Load(asm.Param(name).Len(), asm.GP64()) }

// broadcastParam fills vector 0 with a float32 parameter.
func broadcastParam(name string, spec reg.Spec) reg.Register {
	asm.VBROADCASTSS(asm.Load(asm.Param(name), reg.X0), vector(0, spec))
	return vector(0, spec)
}

// field addresses a field, named Type_Field, of the struct that base points to.
func field(base reg.Register, name string) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: name}, Base: base}
}

func copyOf(source operand.Op) reg.Register {
	r := asm.GP64()
	asm.MOVQ(source, r)
	return r
}

// inBytes turns a count of floats into one of bytes, in place.
func inBytes(r reg.Register) reg.Register {
	asm.SHLQ(operand.U8(2), r)
	return r
}

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

func indexed(base, index reg.Register) operand.Mem {
	return operand.Mem{Base: base, Index: index, Scale: 1}
}

// rowAt addresses row 0, 1 or 2 of a matrix.
func rowAt(base, stride reg.Register, row int) operand.Mem {
	if row == 0 {
		return at(base, 0)
	}
	return operand.Mem{Base: base, Index: stride, Scale: uint8(row)}
}

// threeRowsOn points to row 3, which no addressing mode reaches.
func threeRowsOn(base, stride reg.Register) reg.Register {
	r := asm.GP64()
	asm.LEAQ(rowAt(base, stride, 2), r)
	asm.ADDQ(stride, r)
	return r
}

func imm(n int) operand.Op { return operand.U32(n) }

var labels int

func newLabel(name string) operand.LabelRef {
	labels++
	return operand.LabelRef(fmt.Sprint(name, labels))
}

func place(l operand.LabelRef) { asm.Label(string(l)) }

// repeat runs body count times, at least once, and uses count up.
func repeat(name string, count reg.Register, body func()) {
	top := newLabel(name)
	place(top)
	body()
	asm.DECQ(count)
	asm.JNE(top)
}

// whileAtLeast runs body and takes n from left for as long as left is n or more.
func whileAtLeast(name string, left reg.Register, n int, body func()) {
	top, done := newLabel(name), newLabel("done")
	place(top)
	asm.CMPQ(left, imm(n))
	asm.JLT(done)
	body()
	asm.SUBQ(imm(n), left)
	asm.JMP(top)
	place(done)
}

// eachVector runs body with the offset of each vector in the slice of that name.
func (w width) eachVector(slice string, body func(offset reg.Register)) {
	count, offset := sliceLen(slice), copyOf(imm(0))
	whileAtLeast("vector", count, w.bytes/4, func() {
		body(offset)
		asm.ADDQ(imm(w.bytes), offset)
	})
}
