// Package kernel holds the float32 loops that the Q-network spends its time in.
//
// Each kernel has a portable version in Go, which defines its result, and generated
// AVX2, AVX-512 and NEON versions, chosen at start-up. All give the same bits, except
// that a NaN's sign and payload are the CPU's own. GODEBUG=cpu.avx512f=off holds an x86
// process to AVX2, and GODEBUG=cpu.avx2=off to the portable kernels.
//
// The exported functions check every bound, and split large jobs because the
// runtime cannot preempt assembly.
package kernel

import "math"

//go:generate go run -C gen ./avx -out ../kernels_amd64.s
//go:generate go run -C gen ./neon ../kernels_arm64.s

// Lanes is the number of floats in the widest vector. Matrix rows are padded to
// a multiple of it, so that no kernel needs a scalar tail.
const Lanes = 16

// span is the most floats that one call of a streaming kernel covers.
const span = 1 << 16

// rowsInSpan is how many of the rows one call may cover.
func rowsInSpan(rows, width int) int {
	if rows*width <= span {
		return rows
	}
	return max(1, span/width)
}

// Pad rounds n up to a multiple of Lanes.
func Pad(n int) int { return (n + Lanes - 1) &^ (Lanes - 1) }

type level uint8

const (
	portable level = iota
	avx2
	avx512
	neon
)

// active is the best of the levels that this CPU has.
var active = levels()[len(levels())-1]

// Level names the instruction set in use: "go", "avx2", "avx512" or "neon".
func Level() string { return [...]string{"go", "avx2", "avx512", "neon"}[active] }

// Numerics names the kernels' arithmetic. Two processes with the same name compute the
// same bits, whatever their CPU and Level. It changes when a kernel's rounding does.
func Numerics() string { return "1" }

func mustBePadded(n int) {
	if n%Lanes != 0 {
		panic("kernel: length is not a multiple of Lanes")
	}
}

// zeroIf works on the bit pattern, which compiles to a conditional move. The
// kernels' conditions follow the data, so a branch would be mispredicted.
func zeroIf(x float32, condition bool) float32 {
	bits := math.Float32bits(x)
	if condition {
		bits = 0
	}
	return math.Float32frombits(bits)
}
