package kernel

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"testing"
)

// trials run each kernel that rounds on the fixture's values, and return all that it wrote.
var trials = map[string]func(*fixture) []float32{
	"product": func(f *fixture) (results []float32) {
		run := func(p *Product) {
			p.Run()
			results = append(results, p.Out...)
		}
		for rows, cols := range everyTile {
			for range 3 {
				run(f.product(rows, cols, 1+f.rng.IntN(6), f.rng.IntN(9)))
			}
		}
		run(f.product(2, 2*Lanes, 300, 4))
		return results
	},
	"sparse product": func(f *fixture) (results []float32) {
		for rows, cols := range everyTile {
			p := f.product(1+rows%3, cols, 1+f.rng.IntN(6), f.rng.IntN(9))
			p.SkipZeros = true
			p.Run()
			results = append(results, p.Out...)
		}
		return results
	},
	"head": func(f *fixture) (results []float32) {
		for _, width := range []int{16, 32, 48, 272} {
			for rows := 1; rows <= 16; rows++ {
				q := f.random(3 * rows)
				Head(q, f.random(rows*width), f.random(3*width+Lanes), rows, width)
				results = append(results, q...)
			}
		}
		return results
	},
	"adam": func(f *fixture) []float32 {
		const n = 200 * Lanes
		weights, mean, square := f.random(n), f.random(n), f.random(n)
		for range 3 {
			testStep.Apply(weights, f.random(n), mean, square)
		}
		return append(append(weights, mean...), square...)
	},
	"blend": func(f *fixture) []float32 {
		dst := f.random(200 * Lanes)
		Blend(dst, f.random(len(dst)), 0.3)
		return dst
	},
}

// valueKinds are the inputs on which instruction sets tend to differ.
var valueKinds = map[string]func(*fixture) float32{
	"ordinary": func(f *fixture) float32 { return 2*f.rng.Float32() - 1 },
	"zeros":    func(f *fixture) float32 { return f.pick(0, 0, 0, 1) },
	"denormal": func(f *fixture) float32 {
		return float32(f.pick(0, 0x1p-140, 0x1p-126, 1e-30, 0x1p-70, 1) * f.pick(1, f.rng.Float32()))
	},
	"not finite": func(f *fixture) float32 {
		if f.rng.IntN(30) > 0 {
			return f.pick(0, f.rng.Float32())
		}
		return f.pick(float32(math.NaN()), float32(math.Inf(1)), math.MaxFloat32)
	},
	"ties": func(f *fixture) float32 { return f.pick(1, 1+0x1p-12, 1+0x1p-23, 1-0x1p-23, 0x1p-24, 0x1p-80) },
}

// pick returns one of the values, with either sign.
func (f *fixture) pick(values ...float32) float32 {
	x := values[f.rng.IntN(len(values))]
	if f.rng.IntN(2) == 0 {
		return -x
	}
	return x
}

// bitsOf tells every value apart but the NaNs.
func bitsOf(x float32) uint32 {
	if math.IsNaN(float64(x)) {
		return guardBits
	}
	return math.Float32bits(x)
}

func TestEveryLevelGivesThePortableBits(t *testing.T) {
	for name, trial := range trials {
		for kind, draw := range valueKinds {
			t.Run(name+"/"+kind, func(t *testing.T) {
				var want []float32
				atEachLevel(t, func(f *fixture) {
					f.draw = func() float32 { return draw(f) }
					got := trial(f)
					f.checkGuards(name)
					if active == portable {
						want = got
					}
					for i := range want {
						if bitsOf(got[i]) != bitsOf(want[i]) {
							f.Fatalf("value %d is %x, want %x", i, got[i], want[i])
						}
					}
				})
			})
		}
	}
}

// A change of these hashes changes every run, so it needs a new name from Numerics.
func TestNumericsNamesTheseResults(t *testing.T) {
	want := map[string]string{
		"1 product": "d990a7989ea1b2f0",
		"1 head":    "51bbf39441904a25",
		"1 adam":    "2cd20e82d824834d",
		"1 blend":   "9701bdd154e37e11",
	}
	atEachLevel(t, func(f *fixture) {
		for _, name := range []string{"product", "head", "adam", "blend"} {
			var data []byte
			for _, x := range trials[name](f) {
				data = binary.LittleEndian.AppendUint32(data, bitsOf(x))
			}
			if got := fmt.Sprintf("%.8x", sha256.Sum256(data)); got != want[Numerics()+" "+name] {
				f.Errorf("%s hashes to %s, which is not numerics %s", name, got, Numerics())
			}
		}
	})
}
