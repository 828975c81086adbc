package weights

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/nlpodyssey/safetensors"

	"github.com/snakeq/snakeq/engine/policy"
)

var safetensorsElements = map[safetensors.DType]element{
	safetensors.F64:  float64Element,
	safetensors.F32:  float32Element,
	safetensors.F16:  float16Element,
	safetensors.BF16: bfloat16Element,
}

func readSafetensors(data []byte) (contents, error) {
	if size := binary.LittleEndian.Uint64(data); size > maxHeaderBytes {
		return contents{}, unreadable("the safetensors header claims %d bytes; the limit is %d", size, maxHeaderBytes)
	}
	headerSize, header, err := safetensors.ReadMetadata(data)
	if err != nil {
		return contents{}, unreadable("the safetensors file is truncated or damaged: %.200s", err.Error())
	}
	body := data[8+headerSize:]

	file := contents{metadata: header.Metadata()}
	for _, key := range slices.Sorted(maps.Keys(file.metadata)) {
		file.extras = append(file.extras, extra{place: place{key: key}, kind: textExtra, text: file.metadata[key]})
	}
	for name, info := range header.Tensors() {
		// ReadMetadata's own check of the total can wrap around.
		if info.DataOffsets[1] > uint64(len(body)) {
			return contents{}, unreadable("the safetensors file is truncated: tensor %.80q ends beyond it", name)
		}
		values := body[info.DataOffsets[0]:info.DataOffsets[1]]
		shape := make([]int, len(info.Shape))
		for axis, size := range info.Shape {
			shape[axis] = int(min(size, math.MaxInt32))
		}
		file.tensors = append(file.tensors, tensor{
			place: place{key: name}, shape: shape, stride: rowMajor(shape),
			storage: &storage{safetensorsElements[info.DType], func() ([]byte, error) { return values, nil }},
		})
	}
	return file, nil
}

// Safetensors writes a policy as the state dict of torch.nn.Sequential(Linear, ReLU, ..., Linear).
func Safetensors(p policy.Policy) ([]byte, error) {
	views := map[string]safetensors.TensorView{}
	for i, layer := range p.Network.Layers() {
		in, out := uint64(layer.In), uint64(layer.Out)
		weight, err := safetensors.NewTensorView(safetensors.F32, []uint64{out, in}, littleEndian(layer.Weight))
		if err != nil {
			return nil, err
		}
		bias, err := safetensors.NewTensorView(safetensors.F32, []uint64{out}, littleEndian(layer.Bias))
		if err != nil {
			return nil, err
		}
		views[moduleName(i)+".weight"], views[moduleName(i)+".bias"] = weight, bias
	}
	metadata, err := metadataOf(p)
	if err != nil {
		return nil, err
	}
	metadata["format"] = "pt"
	return safetensors.Serialize(views, metadata)
}

// moduleName is a linear layer's name in a Sequential, where the ReLUs take the odd numbers.
func moduleName(layer int) string { return strconv.Itoa(2 * layer) }

func littleEndian(values []float32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // it fails only for types of no fixed size
	return data
}
