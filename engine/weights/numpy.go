package weights

import (
	"slices"
	"strings"

	"github.com/nlpodyssey/gopickle/types"
	"golang.org/x/text/encoding/charmap"
)

var numpyElements = map[string]element{"f8": float64Element, "f4": float32Element, "f2": float16Element}

func (o *object) isNumPyScalar() bool {
	return strings.HasPrefix(o.class, "numpy.") && strings.HasSuffix(o.class, ".scalar")
}

// asTensor reads a NumPy array. An array or tensor of a kind that cannot be decoded, such as a sparse one,
// still counts as a tensor, so that it is not overlooked.
func (o *object) asTensor() (t tensor, ok bool) {
	t = tensor{storage: new(storage)}
	if !strings.HasPrefix(o.class, "numpy.") || !strings.HasSuffix(o.class, "._reconstruct") {
		return t, strings.HasPrefix(o.class, "torch._") && strings.Contains(o.class, "._rebuild") || strings.HasSuffix(o.class, "._frombuffer")
	}
	// The state is (version, shape, dtype, whether it is in Fortran's order, data).
	state, ok := o.state.(*types.Tuple)
	if !ok || state.Len() != 5 {
		return t, true
	}
	t.shape, _ = naturals(state.Get(1))
	t.stride = rowMajor(t.shape)
	if state.Get(3) == true && len(t.shape) == 2 {
		t.stride = []int{1, t.shape[0]}
	}
	t.storage = &storage{numpyElement(state.Get(2)), func() ([]byte, error) { return pythonBytes(state.Get(4)) }}
	return t, true
}

// numpyElement reads a dtype, which is made from a code such as f4, and has its byte order second in its state.
func numpyElement(value any) element {
	dtype, ok := value.(*object)
	if !ok || len(dtype.args) == 0 {
		return element{}
	}
	code, _ := dtype.args[0].(string)
	if state, ok := dtype.state.(*types.Tuple); !ok || slices.Index(*state, any("<")) != 1 {
		return element{}
	}
	return numpyElements[code]
}

// pythonBytes reads bytes, which pickles of protocol 2 hold as _codecs.encode(text, "latin1").
func pythonBytes(value any) ([]byte, error) {
	switch value := value.(type) {
	case []byte:
		return value, nil
	case *object:
		if value.class == "_codecs.encode" && len(value.args) > 0 {
			text, _ := value.args[0].(string)
			return charmap.ISO8859_1.NewEncoder().Bytes([]byte(text))
		}
	}
	return nil, errMalformedTensor
}
