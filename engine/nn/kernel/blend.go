package kernel

// Blend moves each of dst the fraction rate of the way to its value in toward.
// The length is a multiple of Lanes.
func Blend(dst, toward []float32, rate float32) {
	mustBePadded(len(dst))
	for from := 0; from < len(dst); from += span {
		to := min(from+span, len(dst))
		blend(dst[from:to], toward[from:to], rate)
	}
}

func blendGo(dst, toward []float32, rate float32) {
	for i, x := range toward[:len(dst)] {
		dst[i] = fma(rate, x-dst[i], dst[i])
	}
}
