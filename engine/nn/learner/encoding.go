package learner

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/snakeq/snakeq/engine/nn/internal/dense"
)

// MarshalBinary encodes the trained parameters and Adam's state exactly.
func (l *Learner) MarshalBinary() ([]byte, error) {
	data := dense.AppendHeader(nil, dense.KindLearner, l.network.Shape())
	data = binary.LittleEndian.AppendUint64(data, l.solver.steps)
	for i, trained := range l.trained {
		for _, values := range l.state(i) {
			data = trained.AppendValues(data, values)
		}
	}
	return data, nil
}

// UnmarshalBinary restores a state into a learner that New made with the
// same sizes. An error leaves l as it was.
func (l *Learner) UnmarshalBinary(data []byte) error {
	sizes, data, err := dense.ReadHeader(data, dense.KindLearner)
	if err != nil {
		return err
	}
	if !slices.Equal(sizes, l.network.Shape()) {
		return fmt.Errorf("the weights have sizes %v, not %v", sizes, l.network.Shape())
	}
	length := int64(8)
	for i, trained := range l.trained {
		length += 4 * int64(len(l.state(i))*trained.Count())
	}
	if err := dense.CheckLength(data, length); err != nil {
		return err
	}
	l.solver.steps, data = binary.LittleEndian.Uint64(data), data[8:]
	for i, trained := range l.trained {
		for _, values := range l.state(i) {
			data = trained.ReadValues(data, values)
		}
	}
	l.fold()
	return nil
}

func (l *Learner) state(i int) [3][]float32 {
	return [3][]float32{l.trained[i].Params, l.solver.mean[i], l.solver.square[i]}
}
