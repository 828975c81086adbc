package nn

import (
	"cmp"

	"github.com/snakeq/snakeq/engine/nn/internal/dense"
)

// MarshalBinary encodes the sizes and weights exactly.
func (n *Network) MarshalBinary() ([]byte, error) {
	data := dense.AppendHeader(nil, dense.KindNetwork, n.Shape())
	for _, l := range n.layers {
		data = l.AppendValues(data, l.Params)
	}
	return data, nil
}

// UnmarshalBinary replaces n, whatever its sizes. An error leaves n as it was.
func (n *Network) UnmarshalBinary(data []byte) error {
	header, data, err := dense.ReadHeader(data, dense.KindNetwork)
	sizes := Shape(header)
	if err := cmp.Or(err, sizes.check()); err != nil {
		return err
	}
	if err := dense.CheckLength(data, sizes.Bytes()); err != nil {
		return err
	}
	*n = *newZero(sizes)
	for _, l := range n.layers {
		data = l.ReadValues(data, l.Params)
	}
	return nil
}
