package weights

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/x448/float16"
)

// element is how one number is stored.
type element struct {
	size   int
	decode func([]byte) float32 // nil for anything but floating point
}

var (
	float64Element = element{8, func(b []byte) float32 { return float32(math.Float64frombits(binary.LittleEndian.Uint64(b))) }}
	float32Element = element{4, func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }}
	// gopickle's conversion is not used: it misreads subnormals and infinities.
	float16Element  = element{2, func(b []byte) float32 { return float16.Frombits(binary.LittleEndian.Uint16(b)).Float32() }}
	bfloat16Element = element{2, func(b []byte) float32 { return math.Float32frombits(uint32(binary.LittleEndian.Uint16(b)) << 16) }}
)

// storage is a flat run of numbers, which several tensors may share.
type storage struct {
	element
	bytes func() ([]byte, error)
}

// tensor is a strided view of a storage, as in PyTorch.
type tensor struct {
	place
	shape   []int
	stride  []int
	offset  int
	storage *storage
}

func (t tensor) String() string { return fmt.Sprintf("%.80q %v", t.name(), t.shape) }

// aliases reports whether two tensors are the same numbers in the file, as those of a layer with two names are.
func (t tensor) aliases(other tensor) bool {
	return t.storage == other.storage && t.offset == other.offset && slices.Equal(t.shape, other.shape) && slices.Equal(t.stride, other.stride)
}

func rowMajor(shape []int) []int {
	strides := make([]int, len(shape))
	for axis, stride := len(shape)-1, 1; axis >= 0; axis-- {
		strides[axis] = stride
		stride *= shape[axis]
	}
	return strides
}

// decode returns a vector's or a matrix's values in row-major order. The caller has bounded the shape.
func (t tensor) decode() ([]float32, error) {
	if t.storage.decode == nil {
		return nil, foreign("tensor %s does not hold plain floating-point numbers; quantised and sparse networks are not supported", t)
	}
	data, err := t.storage.bytes()
	if err != nil {
		return nil, unreadable("tensor %s is truncated or damaged: %v", t, err)
	}
	rows, rowStride := 1, 0
	if len(t.shape) == 2 {
		rows, rowStride = t.shape[0], t.stride[0]
	}
	columns, columnStride := t.shape[len(t.shape)-1], t.stride[len(t.shape)-1]
	size := t.storage.size
	if last := t.offset + (rows-1)*rowStride + (columns-1)*columnStride; last >= len(data)/size {
		return nil, unreadable("tensor %s is truncated: it needs %d values and the file holds %d", t, last+1, len(data)/size)
	}

	values := make([]float32, 0, rows*columns)
	for row := range rows {
		for column := range columns {
			value := t.storage.decode(data[size*(t.offset+row*rowStride+column*columnStride):])
			if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
				return nil, fmt.Errorf("tensor %s holds %v, and weights must be finite; did its training diverge?", t, value)
			}
			values = append(values, value)
		}
	}
	return values, nil
}
