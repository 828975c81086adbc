package main

import (
	"bytes"
	"fmt"
)

const (
	lanes       = 16 // kernel.Lanes
	vectorBytes = 16
)

var text bytes.Buffer

func emit(format string, operands ...any) { fmt.Fprintf(&text, "\t"+format+"\n", operands...) }

// register is a general register. A function takes them in order and never gives one back.
type register int

func (r register) String() string { return fmt.Sprint("R", int(r)) }

var registersTaken register

func newRegister() register {
	if registersTaken == 16 {
		registersTaken = 19 // past those of the linker and the platform
	}
	if registersTaken > 26 {
		panic("out of registers")
	}
	registersTaken++
	return registersTaken - 1
}

// function writes a function. dispatch_arm64.go declares it, and go vet checks the offsets of its arguments.
func function(name string, argumentBytes int, body func()) {
	fmt.Fprintf(&text, "\nTEXT ·%s(SB), NOSPLIT, $0-%d\n", name, argumentBytes)
	registersTaken = 0
	body()
	emit("RET")
}

func load(format string, operands ...any) register {
	r := newRegister()
	emit("MOVD %s, %v", fmt.Sprintf(format, operands...), r)
	return r
}

func argument(name string, offset int) register { return load("%s+%d(FP)", name, offset) }

// inBytes turns a count of floats into one of bytes, in place.
func inBytes(r register) register {
	emit("LSL $2, %v", r)
	return r
}

var labels int

func newLabel(name string) string {
	labels++
	return fmt.Sprint(name, labels)
}

func place(label string) { fmt.Fprintf(&text, "%s:\n", label) }

// countDown runs body and takes n from left until that is 0. It runs at least once.
func countDown(name string, left register, n int, body func()) {
	top := newLabel(name)
	place(top)
	body()
	emit("SUBS $%d, %v", n, left)
	emit("BNE %s", top)
}

// whileAtLeast runs body and takes n from left for as long as left is n or more.
func whileAtLeast(name string, left register, n int, body func()) {
	top, done := newLabel(name), newLabel("done")
	place(top)
	emit("CMP $%d, %v", n, left)
	emit("BLT %s", done)
	body()
	emit("SUB $%d, %v", n, left)
	emit("B %s", top)
	place(done)
}
