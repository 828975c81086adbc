package kernel

import (
	"encoding/binary"
	"math"
)

// PackedBytes is the size of a packed value.
const PackedBytes = 2

const packScale = 1 << 14

// Pack stores values from [-1, 1] as little-endian 16-bit fixed point. Whole
// numbers stay exact, and no value moves by as much as 1/16384. It is for a
// single observation: it takes any length, and does not split it.
func Pack(dst []byte, src []float32) { pack(dst[:PackedBytes*len(src)], src) }

// Unpack reads packed rows of one length, from anywhere in memory, into the start of dst.
// It fetches rows ahead of time, so that their cache misses overlap.
func Unpack(dst []float32, rows [][]byte) {
	if len(rows) == 0 {
		return
	}
	width := len(rows[0]) / PackedBytes
	dst = dst[:len(rows)*width]
	for _, row := range rows {
		_ = row[PackedBytes*width-1]
	}
	for len(rows) > 0 {
		n := rowsInSpan(len(rows), width)
		unpack(dst, rows[:n], width)
		dst, rows = dst[n*width:], rows[n:]
	}
}

func packGo(dst []byte, src []float32) {
	for i, value := range src {
		binary.LittleEndian.PutUint16(dst[PackedBytes*i:], uint16(min(max(int32(value*packScale), math.MinInt16), math.MaxInt16)))
	}
}

func unpackGo(dst []float32, rows [][]byte, width int) {
	for r, row := range rows {
		for i := range width {
			dst[r*width+i] = float32(int16(binary.LittleEndian.Uint16(row[PackedBytes*i:]))) * (1.0 / packScale)
		}
	}
}
