// Avx writes the kernels' amd64 assembly, once for each vector width. The generators
// are a module of their own so that snakeq does not depend on avo. Run them with
//
//	go generate ./engine/nn/kernel
//
// Operands are in Go's order: sources first, destination last.
package main

import (
	"flag"
	"os"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/reg"
)

var asm = build.NewContext()

func main() {
	commandLine := flag.NewFlagSet("gen", flag.ExitOnError)
	flags := build.NewFlags(commandLine)
	_ = commandLine.Parse(os.Args[1:]) // exits on an error
	for _, w := range []width{
		{name: "AVX2", bytes: 32, registers: 16, spec: reg.S256},
		{name: "AVX512", bytes: 64, registers: 32, spec: reg.S512},
	} {
		w.product()
		w.head()
		w.adam()
		w.blend()
	}
	transpose()
	pack()
	unpack()
	file, _ := asm.Result()                           // Main reports the error
	file.Includes = append(file.Includes, "go_asm.h") // the offsets of struct fields
	os.Exit(build.Main(flags.Config(), asm))
}
