package weights

import (
	"maps"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/snakeq/snakeq/engine/policy"
)

const (
	onnxIRVersion = 7
	onnxOpset     = 13
	onnxFloat     = 1 // TensorProto.FLOAT
	onnxInt       = 2 // AttributeProto.INT
)

// ONNX writes a policy as a model from `state` [batch, inputs] to `q_values` [batch, 3].
// The field numbers are those of onnx.proto; comments give their names.
func ONNX(p policy.Policy) ([]byte, error) {
	layers := p.Network.Layers()
	transposeB := message{}.text(1, "transB").number(3, 1).number(20, onnxInt) // name, i, type

	var graph message
	input := "state"
	for i, layer := range layers {
		name := moduleName(i)
		weight, bias, output := name+".weight", name+".bias", name+".linear"
		last := i == len(layers)-1
		if last {
			output = "q_values"
		}
		graph = graph.
			bytes(1, onnxNode("Gemm", output, input, weight, bias).bytes(5, transposeB)). // node, with an attribute
			bytes(5, onnxTensor(weight, layer.Weight, layer.Out, layer.In)).              // initializer
			bytes(5, onnxTensor(bias, layer.Bias, layer.Out))
		if !last {
			input = name + ".relu"
			graph = graph.bytes(1, onnxNode("Relu", input, output))
		}
	}
	graph = graph.
		text(2, "policy").                                          // name
		bytes(11, onnxBatch("state", layers[0].In)).                // input
		bytes(12, onnxBatch("q_values", layers[len(layers)-1].Out)) // output

	model := message{}.
		number(1, onnxIRVersion).
		text(2, "snakeq"). // producer_name
		bytes(7, graph).
		bytes(8, message{}.number(2, onnxOpset)) // opset_import
	metadata, err := metadataOf(p)
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		model = model.bytes(14, message{}.text(1, key).text(2, metadata[key])) // metadata_props
	}
	return model, err
}

// isONNX looks for what opens a ModelProto: a small ir_version, then the producer's name or the graph.
func isONNX(data []byte) bool {
	return len(data) > 2 && data[0] == 0x08 && data[1] < 32 && (data[2] == 0x12 || data[2] == 0x3a)
}

func onnxNode(operator, output string, inputs ...string) message {
	var node message
	for _, input := range inputs {
		node = node.text(1, input)
	}
	return node.text(2, output).text(3, output).text(4, operator) // output, name, op_type
}

func onnxTensor(name string, values []float32, dims ...int) message {
	var tensor message
	for _, dim := range dims {
		tensor = tensor.number(1, dim)
	}
	return tensor.number(2, onnxFloat).text(8, name).bytes(9, littleEndian(values)) // data_type, name, raw_data
}

// onnxBatch is the ValueInfoProto of a float matrix with any number of rows.
func onnxBatch(name string, width int) message {
	shape := message{}.bytes(1, message{}.text(2, "batch")).bytes(1, message{}.number(1, width)) // dim_param, dim_value
	tensorType := message{}.number(1, onnxFloat).bytes(2, shape)
	return message{}.text(1, name).bytes(2, message{}.bytes(1, tensorType))
}

// message is an encoded protocol buffer, to which each method appends a field.
type message []byte

func (m message) number(field protowire.Number, value int) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(value))
}

func (m message) bytes(field protowire.Number, value []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), value)
}

func (m message) text(field protowire.Number, value string) message {
	return m.bytes(field, []byte(value))
}
