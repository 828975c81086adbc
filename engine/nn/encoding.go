package nn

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

const (
	kindNetwork byte = 'N'
	kindLearner byte = 'L'
)

var errTruncated = errors.New("the weights are cut short")

func appendHeader(data []byte, kind byte, sizes []int) []byte {
	data = append(data, formatVersion, kind, byte(len(sizes)))
	for _, size := range sizes {
		data = binary.LittleEndian.AppendUint32(data, uint32(size))
	}
	return data
}

func readHeader(data []byte, kind byte) (sizes Shape, rest []byte, err error) {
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
	return sizes, rest, sizes.check()
}

func checkLength(data []byte, want int64) error {
	if int64(len(data)) != want {
		return fmt.Errorf("the weights take %d bytes, but their sizes call for %d", len(data), want)
	}
	return nil
}

// appendValues appends values, which are laid out like l.params.
func (l *layer) appendValues(data []byte, values []float32) []byte {
	data = slices.Grow(data, 4*l.count())
	for _, at := range l.positions() {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(values[at]))
	}
	return data
}

// readValues is the inverse of appendValues, and returns the rest of data.
func (l *layer) readValues(data []byte, values []float32) []byte {
	for i, at := range l.positions() {
		values[at] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return data[4*l.count():]
}

// MarshalBinary encodes the sizes and weights exactly.
func (n *Network) MarshalBinary() ([]byte, error) {
	data := appendHeader(nil, kindNetwork, n.Shape())
	for _, l := range n.layers {
		data = l.appendValues(data, l.params)
	}
	return data, nil
}

// UnmarshalBinary replaces n, whatever its sizes. An error leaves n as it was.
func (n *Network) UnmarshalBinary(data []byte) error {
	sizes, data, err := readHeader(data, kindNetwork)
	if err != nil {
		return err
	}
	if err := checkLength(data, sizes.Bytes()); err != nil {
		return err
	}
	*n = *newZero(sizes)
	for _, l := range n.layers {
		data = l.readValues(data, l.params)
	}
	return nil
}

// MarshalBinary encodes the trained parameters and Adam's state exactly.
func (l *Learner) MarshalBinary() ([]byte, error) {
	data := appendHeader(nil, kindLearner, l.network.Shape())
	data = binary.LittleEndian.AppendUint64(data, l.solver.steps)
	for i, trained := range l.network.layers {
		for _, values := range l.state(i) {
			data = trained.appendValues(data, values)
		}
	}
	return data, nil
}

// UnmarshalBinary restores a state into a learner that NewLearner made with the
// same sizes. An error leaves l as it was.
func (l *Learner) UnmarshalBinary(data []byte) error {
	sizes, data, err := readHeader(data, kindLearner)
	if err != nil {
		return err
	}
	if !slices.Equal(sizes, l.network.Shape()) {
		return fmt.Errorf("the weights have sizes %v, not %v", sizes, l.network.Shape())
	}
	length := int64(8)
	for i, trained := range l.network.layers {
		length += 4 * int64(len(l.state(i))*trained.count())
	}
	if err := checkLength(data, length); err != nil {
		return err
	}
	l.solver.steps, data = binary.LittleEndian.Uint64(data), data[8:]
	for i, trained := range l.network.layers {
		for _, values := range l.state(i) {
			data = trained.readValues(data, values)
		}
	}
	return nil
}

func (l *Learner) state(i int) [3][]float32 {
	return [3][]float32{l.network.layers[i].params, l.solver.mean[i], l.solver.square[i]}
}
