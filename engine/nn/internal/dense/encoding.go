package dense

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Both formats are little-endian and independent of the layout in memory.
//
//	network: header, then each layer's weights [out, in] and biases as float32
//	learner: header, the step count as uint64, then for each layer its
//	         parameters and Adam's two moments, each in the same order as above
//	header:  version, kind and the number of sizes as bytes, then each size as uint32
const formatVersion = 1

// The kinds of stored weights.
const (
	KindNetwork byte = 'N'
	KindLearner byte = 'L'
)

var errTruncated = errors.New("the weights are cut short")

func AppendHeader(data []byte, kind byte, sizes []int) []byte {
	data = append(data, formatVersion, kind, byte(len(sizes)))
	for _, size := range sizes {
		data = binary.LittleEndian.AppendUint32(data, uint32(size))
	}
	return data
}

func ReadHeader(data []byte, kind byte) (sizes []int, rest []byte, err error) {
	switch {
	case len(data) < 3 || len(data) < 3+4*int(data[2]):
		return nil, nil, errTruncated
	case data[0] != formatVersion:
		return nil, nil, fmt.Errorf("the weights have format version %d, but this build reads version %d", data[0], formatVersion)
	case data[1] != kind:
		return nil, nil, fmt.Errorf("the weights are of kind %q, not %q", data[1], kind)
	}
	sizes, rest = make([]int, data[2]), data[3:]
	for i := range sizes {
		sizes[i], rest = int(binary.LittleEndian.Uint32(rest)), rest[4:]
	}
	return sizes, rest, nil
}

func CheckLength(data []byte, want int64) error {
	if int64(len(data)) != want {
		return fmt.Errorf("the weights take %d bytes, but their sizes call for %d", len(data), want)
	}
	return nil
}

// AppendValues appends values, which are laid out like l.Params.
func (l *Layer) AppendValues(data []byte, values []float32) []byte {
	data = slices.Grow(data, 4*l.Count())
	for _, at := range l.Positions() {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(values[at]))
	}
	return data
}

// ReadValues is the inverse of AppendValues, and returns the rest of data.
func (l *Layer) ReadValues(data []byte, values []float32) []byte {
	for i, at := range l.Positions() {
		values[at] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return data[4*l.Count():]
}
