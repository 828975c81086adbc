package kernel

// Every arm64 CPU has NEON. Only the tests choose the portable kernels here.
func levels() []level { return []level{portable, neon} }

func product(p *Product, stride int) {
	if active == portable {
		productGo(p, stride)
		return
	}
	productNEON(p, stride)
}

func head(q, x, params []float32, rows, width int) {
	if active == portable {
		headGo(q, x, params, rows, width)
		return
	}
	headNEON(q, x, params, rows, width)
}

func adam(s *AdamStep, weights, left, right, mean, square []float32) {
	if active == portable {
		adamGo(s, weights, left, right, mean, square)
		return
	}
	adamNEON(s, weights, left, right, mean, square)
}

func blend(dst, toward []float32, rate float32) {
	if active == portable {
		blendGo(dst, toward, rate)
		return
	}
	blendNEON(dst, toward, rate)
}

func transpose(dst, src []float32, rows, cols int) {
	if active == portable {
		transposeGo(dst, src, rows, cols)
		return
	}
	transposeNEON(dst, src, rows, cols)
}

func pack(dst []byte, src []float32) {
	if active == portable || len(src) < 8 {
		packGo(dst, src)
		return
	}
	packNEON(dst, src, packScale)
}

func unpack(dst []float32, rows [][]byte, width int) {
	if active == portable || width < 8 {
		unpackGo(dst, rows, width)
		return
	}
	unpackNEON(dst, rows, width, 1.0/packScale)
}

//go:noescape
func productNEON(p *Product, stride int)

//go:noescape
func headNEON(q, x, params []float32, rows, width int)

//go:noescape
func adamNEON(s *AdamStep, weights, left, right, mean, square []float32)

//go:noescape
func blendNEON(dst, toward []float32, rate float32)

//go:noescape
func transposeNEON(dst, src []float32, rows, cols int)

//go:noescape
func packNEON(dst []byte, src []float32, scale float32)

//go:noescape
func unpackNEON(dst []float32, rows [][]byte, width int, scale float32)
