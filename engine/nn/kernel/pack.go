package kernel

import (
	"encoding/binary"
	"math"
)

// PackedBytes is the size of a packed value.
const PackedBytes = 2

const packScale = 1 << 14

// Pack stores values from [-1, 1] as little-endian 16-bit fixed point. Whole
// numbers stay exact, and no value moves by as much as 1/16384. Pack and Unpack
// are for single observations: they take any length, and do not split it.
func Pack(dst []byte, src []float32) { pack(dst[:PackedBytes*len(src)], src) }

// Unpack reads all of src into the start of dst.
func Unpack(dst []float32, src []byte) { unpack(dst[:len(src)/PackedBytes], src) }

func packGo(dst []byte, src []float32) {
	for i, value := range src {
		binary.LittleEndian.PutUint16(dst[PackedBytes*i:], uint16(min(max(int32(value*packScale), math.MinInt16), math.MaxInt16)))
	}
}

func unpackGo(dst []float32, src []byte) {
	for i := range dst {
		dst[i] = float32(int16(binary.LittleEndian.Uint16(src[PackedBytes*i:]))) * (1.0 / packScale)
	}
}
