// Model runs the inner loops of the NEON product and head, as Go assembles them,
// through llvm-mca's models of Arm cores. It prints each loop's share of the core's
// peak rate of multiply-adds, and fails if the main tile's is below 80%. A model
// knows nothing of caches, so this is no timing. With Debian's llvm-19:
//
//	go run -C engine/nn/kernel/gen ./model
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	suffix = flag.String("suffix", "-19", "what follows the names of llvm-mca and llvm-objdump")
	cores  = []string{"apple-m1", "neoverse-n1", "neoverse-v1", "neoverse-v2"}
)

const (
	mainTile   = "product, 6x16 tile"
	leastShare = 0.8
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	peaks := map[string]float64{}
	fmt.Printf("| Inner loop | %s |\n|%s\n| Peak, in vector multiply-adds a cycle |", strings.Join(cores, " | "), strings.Repeat(" --- |", 1+len(cores)))
	for _, core := range cores {
		peaks[core] = max(rate(core, independent("v25.4s")), rate(core, independent("v25.s[0]")))
		fmt.Printf(" %.1f |", peaks[core])
	}
	fmt.Println()

	mainShare := 0.0
	for _, l := range kernelLoops() {
		var shares []float64
		fmt.Printf("| %s |", l.name)
		for _, core := range cores {
			shares = append(shares, rate(core, l.body)/peaks[core])
			fmt.Printf(" %.0f%% |", 100*shares[len(shares)-1])
		}
		fmt.Println()
		if l.name == mainTile {
			mainShare = slices.Min(shares)
		}
	}
	if mainShare < leastShare {
		log.Fatalf("the %s reaches only %.0f%% of the peak", mainTile, 100*mainShare)
	}
}

// independent is a loop of nothing but multiply-adds that do not wait for each other.
func independent(factor string) (body string) {
	for sum := range 24 {
		body += fmt.Sprintf("fmla v%d.4s, v24.4s, %s\n", sum, factor)
	}
	return body
}

var totalCycles = regexp.MustCompile(`Total Cycles: +(\d+)`)

// rate is the multiply-adds a cycle that llvm-mca expects of a loop.
func rate(core, body string) float64 {
	const iterations = 1000
	mca := exec.Command("llvm-mca"+*suffix, "-mtriple=aarch64", "-mcpu="+core, fmt.Sprint("-iterations=", iterations))
	mca.Stdin = strings.NewReader("top:\n" + body)
	cycles, err := strconv.ParseFloat(totalCycles.FindStringSubmatch(output(mca))[1], 64)
	check(err)
	return float64(iterations*strings.Count(body, "fmla")) / cycles
}

type loop struct{ name, body string }

func kernelLoops() (loops []loop) {
	dir, err := os.MkdirTemp("", "neon")
	check(err)
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "kernel.test")
	build := exec.Command("go", "test", "-C", "..", "-c", "-o", binary)
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64")
	output(build)

	for _, body := range innerLoops(binary, "productNEON") {
		if strings.Contains(body, "tst") {
			continue // it skips zeros, and a model cannot say how often
		}
		rows := strings.Count(body, "ldr\ts") // one float of A for each
		loops = append(loops, loop{fmt.Sprintf("product, %dx%d tile", rows, 4*strings.Count(body, "fmla")/rows), body})
	}
	for _, body := range innerLoops(binary, "headNEON") {
		loops = append(loops, loop{fmt.Sprintf("head, %dx3 tile", strings.Count(body, "fmla")/12), body})
	}
	return loops
}

var (
	instruction = regexp.MustCompile(`(?m)^ *([0-9a-f]+):\s+(.+)$`)
	loopEnd     = regexp.MustCompile(`^b\.ne\s+0x([0-9a-f]+)`)
)

// innerLoops disassembles a function, and returns what each backward b.ne repeats.
func innerLoops(binary, function string) (bodies []string) {
	const pkg = "github.com/snakeq/snakeq/engine/nn/kernel."
	listing := output(exec.Command("llvm-objdump"+*suffix, "--no-show-raw-insn", "--disassemble-symbols="+pkg+function+".abi0", binary))
	var addresses, texts []string
	for _, match := range instruction.FindAllStringSubmatch(listing, -1) {
		if branch := loopEnd.FindStringSubmatch(match[2]); branch != nil {
			if top := slices.Index(addresses, branch[1]); top >= 0 {
				bodies = append(bodies, strings.Join(texts[top:], "\n")+"\nb.ne top\n")
			}
		}
		addresses, texts = append(addresses, match[1]), append(texts, match[2])
	}
	return bodies
}

func output(command *exec.Cmd) string {
	command.Stderr = os.Stderr
	text, err := command.Output()
	if err != nil {
		log.Fatalf("%s: %v", command, err)
	}
	return string(text)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
