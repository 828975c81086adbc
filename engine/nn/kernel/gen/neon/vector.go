package main

import (
	"encoding/binary"
	"fmt"
	"log"

	"golang.org/x/arch/arm64/arm64asm"
)

// vector is a register of four floats.
type vector uint32

func (v vector) String() string { return fmt.Sprintf("V%d.S4", uint32(v)) }

func zero(v vector) { emit("VMOVI $0, V%d.B16", v) }

// loadPair and storePair move v and the vector after it.
func loadPair(base register, offset int, v vector) {
	emit("FLDPQ %d(%v), (F%d, F%d)", offset, base, v, v+1)
}

func storePair(v vector, base register, offset int) {
	emit("FSTPQ (F%d, F%d), %d(%v)", v, v+1, offset, base)
}

// broadcast fills v with the float32 at an address.
func broadcast(address string, v vector) {
	emit("FMOVS %s, F%d", address, v)
	emit("VDUP V%d.S[0], %v", v, v)
}

// word writes an instruction that Go's assembler lacks, once a disassembler has
// confirmed its encoding. The text is in Arm's order, destination first.
func word(encoding vector, format string, operands ...any) {
	want := fmt.Sprintf(format, operands...)
	decoded, err := arm64asm.Decode(binary.LittleEndian.AppendUint32(nil, uint32(encoding)))
	if got := arm64asm.GNUSyntax(decoded); err != nil || got != want {
		log.Fatalf("%#08x is %q (error %v), not %q", uint32(encoding), got, err, want)
	}
	emit("WORD $%#08x // %s", uint32(encoding), want)
}

// binaryOp makes the instruction d = n op m.
func binaryOp(opcode vector, format string) func(m, n, d vector) {
	return func(m, n, d vector) { word(opcode|m<<16|n<<5|d, format, d, n, m) }
}

func unaryOp(opcode vector, format string) func(n, d vector) {
	return func(n, d vector) { word(opcode|n<<5|d, format, d, n) }
}

var (
	add             = binaryOp(0x4e20d400, "fadd v%d.4s, v%d.4s, v%d.4s")
	addPairs        = binaryOp(0x6e20d400, "faddp v%d.4s, v%d.4s, v%d.4s")
	subtract        = binaryOp(0x4ea0d400, "fsub v%d.4s, v%d.4s, v%d.4s")
	multiply        = binaryOp(0x6e20dc00, "fmul v%d.4s, v%d.4s, v%d.4s")
	divide          = binaryOp(0x6e20fc00, "fdiv v%d.4s, v%d.4s, v%d.4s")
	greater         = binaryOp(0x6ea0e400, "fcmgt v%d.4s, v%d.4s, v%d.4s")
	absoluteGreater = binaryOp(0x6ea0ec00, "facgt v%d.4s, v%d.4s, v%d.4s")
	zeroWhere       = binaryOp(0x4e601c00, "bic v%d.16b, v%d.16b, v%d.16b")
	addFirstLane    = binaryOp(0x4f801000, "fmla v%d.4s, v%d.4s, v%d.s[0]") // d += n * m[0]

	negate     = unaryOp(0x6ea0f800, "fneg v%d.4s, v%d.4s")
	squareRoot = unaryOp(0x6ea1f800, "fsqrt v%d.4s, v%d.4s")
	isZero     = unaryOp(0x4ea0d800, "fcmeq v%d.4s, v%d.4s, #0")
	isNegative = unaryOp(0x4ea0e800, "fcmlt v%d.4s, v%d.4s, #0")
	truncate   = unaryOp(0x4ea1b800, "fcvtzs v%d.4s, v%d.4s")
	toFloat    = unaryOp(0x4e21d800, "scvtf v%d.4s, v%d.4s")
	narrowLow  = unaryOp(0x0e614800, "sqxtn v%d.4h, v%d.4s")
	narrowHigh = unaryOp(0x4e614800, "sqxtn2 v%d.8h, v%d.4s")
	widenLow   = unaryOp(0x0f10a400, "sxtl v%d.4s, v%d.4h")
	widenHigh  = unaryOp(0x4f10a400, "sxtl2 v%d.4s, v%d.8h")
)

// native writes a vector instruction that Go's assembler has.
func native(name string, m, n, d vector) { emit("%s %v, %v, %v", name, m, n, d) }

// doubles writes one that moves the halves of vectors.
func doubles(name string, m, n, d vector) { emit("%s V%d.D2, V%d.D2, V%d.D2", name, m, n, d) }
