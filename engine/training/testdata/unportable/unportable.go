// Package unportable has one of each fault that arm_test.go must find.
package unportable

import "math"

func Fused(a, b, c float32) float32 { return a*b + c }

func Exp(x float64) float64 { return math.Exp(x) }
