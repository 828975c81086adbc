//go:build !amd64 && !arm64

package kernel

func levels() []level { return []level{portable} }

func product(p *Product, stride int) { productGo(p, stride) }

func head(q, x, params []float32, rows, width int) { headGo(q, x, params, rows, width) }

func adam(s *AdamStep, weights, left, right, mean, square []float32) {
	adamGo(s, weights, left, right, mean, square)
}

func blend(dst, toward []float32, rate float32) { blendGo(dst, toward, rate) }

func transpose(dst, src []float32, rows, cols int) { transposeGo(dst, src, rows, cols) }

func pack(dst []byte, src []float32) { packGo(dst, src) }

func unpack(dst []float32, rows [][]byte, width int) { unpackGo(dst, rows, width) }
