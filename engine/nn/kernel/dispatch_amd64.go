package kernel

import "golang.org/x/sys/cpu"

func levels() []level {
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasFMA:
		return []level{portable}
	case cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ:
		return []level{portable, avx2, avx512}
	default:
		return []level{portable, avx2}
	}
}

// These are switches because a call through a func value would move the arguments to the heap.

func product(p *Product, stride int) {
	switch active {
	case avx512:
		productAVX512(p, stride)
	case avx2:
		productAVX2(p, stride)
	default:
		productGo(p, stride)
	}
}

func head(q, x, params []float32, rows, width int) {
	switch active {
	case avx512:
		headAVX512(q, x, params, rows, width)
	case avx2:
		headAVX2(q, x, params, rows, width)
	default:
		headGo(q, x, params, rows, width)
	}
}

func adam(s *AdamStep, weights, left, right, mean, square []float32) {
	switch active {
	case avx512:
		adamAVX512(s, weights, left, right, mean, square)
	case avx2:
		adamAVX2(s, weights, left, right, mean, square)
	default:
		adamGo(s, weights, left, right, mean, square)
	}
}

func blend(dst, toward []float32, rate float32) {
	switch active {
	case avx512:
		blendAVX512(dst, toward, rate)
	case avx2:
		blendAVX2(dst, toward, rate)
	default:
		blendGo(dst, toward, rate)
	}
}

func transpose(dst, src []float32, rows, cols int) {
	if active == portable {
		transposeGo(dst, src, rows, cols)
		return
	}
	transposeAVX2(dst, src, rows, cols)
}

func pack(dst []byte, src []float32) {
	if active == portable || len(src) < 8 {
		packGo(dst, src)
		return
	}
	packAVX2(dst, src, packScale)
}

func unpack(dst []float32, rows [][]byte, width int) {
	if active == portable || width < 8 {
		unpackGo(dst, rows, width)
		return
	}
	unpackAVX2(dst, rows, width, 1.0/packScale)
}

//go:noescape
func productAVX2(p *Product, stride int)

//go:noescape
func productAVX512(p *Product, stride int)

//go:noescape
func headAVX2(q, x, params []float32, rows, width int)

//go:noescape
func headAVX512(q, x, params []float32, rows, width int)

//go:noescape
func adamAVX2(s *AdamStep, weights, left, right, mean, square []float32)

//go:noescape
func adamAVX512(s *AdamStep, weights, left, right, mean, square []float32)

//go:noescape
func blendAVX2(dst, toward []float32, rate float32)

//go:noescape
func blendAVX512(dst, toward []float32, rate float32)

//go:noescape
func transposeAVX2(dst, src []float32, rows, cols int)

//go:noescape
func packAVX2(dst []byte, src []float32, scale float32)

//go:noescape
func unpackAVX2(dst []float32, rows [][]byte, width int, scale float32)
