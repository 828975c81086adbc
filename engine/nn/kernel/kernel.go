// Package kernel holds the float32 loops that the Q-network spends its time in.
//
// Each kernel has a portable Go twin, and on amd64 generated AVX2 and AVX-512
// versions, chosen at start-up. GODEBUG=cpu.avx512f=off holds a process to AVX2,
// and GODEBUG=cpu.avx2=off to the twins. The exported functions check every
// bound, and split large jobs because the runtime cannot preempt assembly.
package kernel

import "math"

// Lanes is the number of floats in the widest vector. Matrix rows are padded to
// a multiple of it, so that no kernel needs a scalar tail.
const Lanes = 16

// span is the most floats that one call of a streaming kernel covers.
const span = 1 << 16

// Pad rounds n up to a multiple of Lanes.
func Pad(n int) int { return (n + Lanes - 1) &^ (Lanes - 1) }

type level uint8

const (
	portable level = iota
	avx2
	avx512
)

var active = bestLevel()

// Level names the instruction set in use: "go", "avx2" or "avx512".
func Level() string { return active.String() }

func (l level) String() string { return [...]string{"go", "avx2", "avx512"}[l] }

func mustBePadded(n int) {
	if n%Lanes != 0 {
		panic("kernel: length is not a multiple of Lanes")
	}
}

// zeroIf works on the bit pattern, which compiles to a conditional move. The
// twins' conditions follow the data, so a branch would be mispredicted.
func zeroIf(x float32, condition bool) float32 {
	bits := math.Float32bits(x)
	if condition {
		bits = 0
	}
	return math.Float32frombits(bits)
}
