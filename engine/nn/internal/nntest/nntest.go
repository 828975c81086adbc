// Package nntest holds what the tests of the network and of its learner share.
package nntest

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"
)

func Seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func Marshal(t testing.TB, v interface{ MarshalBinary() ([]byte, error) }) []byte {
	t.Helper()
	data, err := v.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func WantClose[T float32 | float64](t *testing.T, what string, got []float32, want []T, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: %d values, want %d", what, len(got), len(want))
	}
	for i := range got {
		if diff := math.Abs(float64(got[i]) - float64(want[i])); diff > tolerance || math.IsNaN(diff) {
			t.Fatalf("%s[%d] = %v, want %v", what, i, got[i], want[i])
		}
	}
}

func Widen(values []float32) []float64 {
	wide := make([]float64, len(values))
	for i, x := range values {
		wide[i] = float64(x)
	}
	return wide
}

// NaiveForward evaluates one state in float64. params holds each layer's weights and then its biases.
func NaiveForward(params [][]float64, state []float32) []float64 {
	x := Widen(state)
	for i, layer := range params {
		y := make([]float64, len(layer)/(len(x)+1))
		for o := range y {
			y[o] = layer[len(y)*len(x)+o]
			for k := range x {
				y[o] += layer[o*len(x)+k] * x[k]
			}
			if i < len(params)-1 {
				y[o] = max(y[o], 0)
			}
		}
		x = y
	}
	return x
}

// States draws values from [-1, 1].
func States(rng *rand.Rand, rows, inputs int) []float32 {
	states := make([]float32, rows*inputs)
	for i := range states {
		states[i] = 2*rng.Float32() - 1
	}
	return states
}

// Codec is a network or a learner.
type Codec interface {
	MarshalBinary() ([]byte, error)
	UnmarshalBinary([]byte) error
}

// CheckDecode holds for any data: a refusal changes nothing, and what is accepted is kept exactly.
func CheckDecode(t *testing.T, into Codec, data []byte) error {
	want := Marshal(t, into)
	err := into.UnmarshalBinary(data)
	if err == nil {
		want = data
	}
	if !bytes.Equal(Marshal(t, into), want) {
		t.Fatalf("wrong state after decoding with error %v", err)
	}
	return err
}
