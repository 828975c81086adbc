package kernel

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"
)

func naiveProduct(p *Product) []float32 {
	out := make([]float32, p.Rows*p.Cols)
	for i := range out {
		row, col := i/p.Cols, i%p.Cols
		var sum float64
		if p.Start != nil {
			sum = float64(p.Start[row*p.StartRow+col])
		}
		for k := range p.Depth {
			sum += float64(p.A[row*p.ARow+k*p.ADepth]) * float64(p.B[k*p.Cols+col])
		}
		if p.Rectify && sum < 0 || p.Mask != nil && p.Mask[i] == 0 {
			sum = 0
		}
		out[i] = float32(sum)
	}
	return out
}

// product makes one of a shape. variant, from 0 to 8, picks how it starts and finishes.
func (f *fixture) product(rows, cols, depth, variant int) *Product {
	p := &Product{
		Rows: rows, Cols: cols, Depth: depth, ARow: depth, ADepth: 1,
		A: f.random(rows * depth), B: f.random(depth * cols), Out: f.random(rows * cols),
	}
	if f.rng.IntN(2) == 0 {
		p.ARow, p.ADepth = 1, rows
	}
	switch variant % 3 {
	case 1:
		p.Start = f.random(cols)
	case 2:
		p.Start, p.StartRow = p.Out, cols
	}
	switch variant / 3 {
	case 1:
		p.Rectify = true
	case 2:
		p.Mask = f.random(rows * cols)
		for i, m := range p.Mask {
			p.Mask[i] = zeroIf(m, m < -0.25)
		}
	}
	return p
}

func (f *fixture) checkProduct(rows, cols, depth, variant int) {
	p := f.product(rows, cols, depth, variant)
	what := fmt.Sprintf("%dx%dx%d, variant %d", rows, cols, depth, variant)
	want := naiveProduct(p)
	p.Run()
	f.wantClose(what, p.Out, want, 1e-6*float64(depth+1))
	f.checkGuards(what)
}

// everyTile yields rows and columns that between them reach each tile of each level.
func everyTile(yield func(rows, cols int) bool) {
	for rows := 1; rows <= 14; rows++ {
		widest := 9 * Lanes
		if rows == 1 {
			widest = blockCols
		}
		for cols := Lanes; cols <= widest; cols += Lanes {
			if !yield(rows, cols) {
				return
			}
		}
	}
}

func TestProductOnEveryTile(t *testing.T) {
	atEachLevel(t, func(f *fixture) {
		for rows, cols := range everyTile {
			for variant := range 9 {
				f.checkProduct(rows, cols, 1+f.rng.IntN(8), variant)
			}
		}
	})
}

func TestProductAcrossBlocks(t *testing.T) {
	atEachLevel(t, func(f *fixture) {
		for variant := range 9 {
			f.checkProduct(blockRows+7, blockCols+Lanes, 3, variant)
			f.checkProduct(blockRows+1, Lanes, blockDepth+1, variant)
			f.checkProduct(5, blockCols+3*Lanes, 2*blockDepth+9, variant)
		}
	})
}

func TestSkipZerosReadsOnlyTheRowsThatCount(t *testing.T) {
	atEachLevel(t, func(f *fixture) {
		for variant := range 9 {
			p := f.product(3, blockCols+7*Lanes, blockDepth+5, variant)
			var unused []int
			for k := 0; k < p.Depth; k += 1 + f.rng.IntN(3) {
				unused = append(unused, k)
				for row := range p.Rows {
					p.A[row*p.ARow+k*p.ADepth] = f.pick(0)
				}
			}
			want := naiveProduct(p)
			for _, k := range unused {
				p.B[k*p.Cols+f.rng.IntN(p.Cols)] = float32(math.NaN())
			}
			p.SkipZeros = true
			p.Run()
			f.wantClose(fmt.Sprint("variant ", variant), p.Out, want, 1e-4)
			f.checkGuards("SkipZeros")
		}
	})
}

func TestProductMayOverwriteItsMask(t *testing.T) {
	atEachLevel(t, func(f *fixture) {
		p := f.product(13, blockCols+Lanes, blockDepth, 6)
		want := naiveProduct(p)
		p.Out = p.Mask
		p.Run()
		f.wantClose("in place", p.Out, want, 1e-4)
	})
}

func TestRectifyKeepsNaN(t *testing.T) {
	atEachLevel(t, func(f *fixture) {
		p := Product{Rows: 1, Cols: Lanes, Depth: 1, A: f.random(1), B: f.random(Lanes), Out: f.random(Lanes), Rectify: true}
		p.B[5] = float32(math.NaN())
		p.Run()
		if !math.IsNaN(float64(p.Out[5])) {
			f.Errorf("ReLU turned NaN into %v", p.Out[5])
		}
	})
}

func TestHead(t *testing.T) {
	atEachLevel(t, func(f *fixture) {
		for _, width := range []int{16, 48, 64, 272, 1008} {
			for _, rows := range []int{1, 2, 3, 4, 5, 7, 200} {
				q, x, params := f.random(3*rows), f.random(rows*width), f.random(3*width+Lanes)
				want := make([]float32, len(q))
				for i := range want {
					want[i] = params[3*width+i%3]
					for k := range width {
						want[i] += x[i/3*width+k] * params[i%3*width+k]
					}
				}
				Head(q, x, params, rows, width)
				what := fmt.Sprint(rows, "x", width)
				f.wantClose(what, q, want, 1e-4)
				f.checkGuards(what)
			}
		}
	})
}

var testStep = AdamStep{MeanRate: 0.1, SquareRate: 0.001, Size: 0.01, Epsilon: 0.01, Floor: 1e-30}

func TestAdam(t *testing.T) {
	atEachLevel(t, func(f *fixture) {
		for _, n := range []int{Lanes, 7 * Lanes, span + Lanes} {
			weights, grads, mean, square := f.random(n), f.random(n), f.random(n), f.random(n)
			for i, v := range square {
				square[i] = v * v
			}
			wantWeights, wantMean, wantSquare := slices.Clone(weights), slices.Clone(mean), slices.Clone(square)
			for i, g := range grads {
				wantMean[i] = 0.9*mean[i] + 0.1*g
				wantSquare[i] = 0.999*square[i] + 0.001*g*g
				wantWeights[i] -= 0.01 * wantMean[i] / (float32(math.Sqrt(float64(wantSquare[i]))) + 0.01)
			}
			testStep.Apply(weights, grads, mean, square)
			f.wantClose("weights", weights, wantWeights, 1e-6)
			f.wantClose("mean", mean, wantMean, 1e-6)
			f.wantClose("square", square, wantSquare, 1e-6)
			f.checkGuards("Adam")
		}
	})
}

func TestApplyOuterIsApplyOnTheProduct(t *testing.T) {
	atEachLevel(t, func(f *fixture) {
		for _, shape := range [][2]int{{1, Lanes}, {11, 3 * Lanes}, {span/(5*Lanes) + 2, 5 * Lanes}} {
			n, left, right := shape[0]*shape[1], f.random(shape[0]), f.random(shape[1])
			weights, mean, square, grads := f.random(n), f.random(n), f.random(n), make([]float32, n)
			for i := range grads {
				grads[i] = left[i/len(right)] * right[i%len(right)]
			}
			want := slices.Concat(weights, mean, square)
			testStep.Apply(want[:n], grads, want[n:], want[2*n:])
			testStep.ApplyOuter(weights, left, right, mean, square)
			f.wantClose("weights and moments", slices.Concat(weights, mean, square), want, 0)
			f.checkGuards("ApplyOuter")
		}
	})
}

func TestIdleMomentsReachZeroWithoutDenormals(t *testing.T) {
	atEachLevel(t, func(f *fixture) {
		weights, zeros, mean := f.random(Lanes), make([]float32, Lanes), f.random(Lanes)
		square := slices.Repeat([]float32{2e-30}, Lanes)
		for range 1000 {
			testStep.Apply(weights, zeros, mean, square)
			for _, x := range slices.Concat(mean, square) {
				if x != 0 && math.Abs(float64(x)) < 0x1p-126 {
					f.Fatalf("a moment is the denormal %v", x)
				}
			}
		}
		f.wantClose("mean", mean, zeros, 0)
		f.wantClose("square", square, zeros, 0)
	})
}

func TestBlend(t *testing.T) {
	atEachLevel(t, func(f *fixture) {
		for _, n := range []int{Lanes, 7 * Lanes, span + Lanes} {
			dst, toward, want := f.random(n), f.random(n), make([]float32, n)
			for i := range want {
				want[i] = 0.75*dst[i] + 0.25*toward[i]
			}
			Blend(dst, toward, 0.25)
			f.wantClose("blend", dst, want, 1e-6)
			f.checkGuards("Blend")
		}
	})
}

func TestTranspose(t *testing.T) {
	atEachLevel(t, func(f *fixture) {
		for _, shape := range [][2]int{{16, 16}, {48, 16}, {32, 112}} {
			rows, cols := shape[0], shape[1]
			dst, src, want := f.random(rows*cols), f.random(rows*cols), make([]float32, rows*cols)
			for i, x := range src {
				want[i%cols*rows+i/cols] = x
			}
			Transpose(dst, src, rows, cols)
			f.wantClose("transpose", dst, want, 0)
			f.checkGuards("Transpose")
		}
	})
}

func TestPackAndUnpack(t *testing.T) {
	atEachLevel(t, func(f *fixture) {
		for width := 1; width < 100; width++ {
			rows := make([][]byte, 1+f.rng.IntN(24))
			if width == 99 {
				rows = make([][]byte, span/width+2)
			}
			values, back := f.random(len(rows)*width), f.random(len(rows)*width)
			whole := copy(values, []float32{1, 0, -1})
			for i := range rows {
				got := bytes.Repeat([]byte{0xa5}, PackedBytes*width+64)
				want := slices.Clone(got)
				Pack(got[31:], values[i*width:][:width])
				packGo(want[31:], values[i*width:][:width])
				if !bytes.Equal(got, want) {
					f.Fatalf("%d values pack as %x, want %x", width, got, want)
				}
				rows[i] = got[31:][:PackedBytes*width]
			}
			Unpack(back, rows)
			f.wantClose("round trip", back, values, 1.0/packScale)
			f.wantClose("whole numbers", back, values[:whole], 0)
			unpackGo(values, rows, width)
			f.wantClose("the portable values", back, values, 0)
			f.checkGuards("Unpack")
		}
	})
}

func TestShortSlicesPanicBeforeAnyAssembly(t *testing.T) {
	full, short := make([]float32, 4*Lanes*Lanes), make([]float32, Lanes-1)
	product := func(a, b, out, start, mask []float32) func() {
		return (&Product{Rows: 2, Cols: Lanes, Depth: Lanes, ARow: Lanes, ADepth: 1, A: a, B: b, Out: out, Start: start, Mask: mask}).Run
	}
	for name, call := range map[string]func(){
		"A":          product(short, full, full, nil, nil),
		"B":          product(full, short, full, nil, nil),
		"Out":        product(full, full, short, nil, nil),
		"Start":      product(full, full, full, short, nil),
		"Mask":       product(full, full, full, nil, short),
		"Head":       func() { Head(full, short, full, 1, Lanes) },
		"Adam":       func() { testStep.Apply(full, full, short, full) },
		"ApplyOuter": func() { testStep.ApplyOuter(full, full[:5], full[:Lanes*Lanes], full, full) },
		"Blend":      func() { Blend(full, short, 1) },
		"unpadded":   func() { Blend(short, short, 1) },
		"Unpack":     func() { Unpack(full, [][]byte{make([]byte, 32), make([]byte, 31)}) },
		"Transpose":  func() { Transpose(short, full, Lanes, Lanes) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			call()
		})
	}
}
