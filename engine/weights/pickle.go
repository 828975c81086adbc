package weights

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nlpodyssey/gopickle/pickle"
)

var errPickleTruncated = errors.New("the PyTorch file is truncated or damaged: its pickle ends early")

// unpickle decodes the pickle at the start of data and returns what follows it. gopickle runs no Python:
// the only things that a pickle can call are what findClass returns.
func unpickle(data []byte, loadStorage func(id any) (any, error)) (value any, rest []byte, err error) {
	program, err := screenPickle(data)
	if err != nil {
		return nil, nil, err
	}
	defer func() {
		// gopickle panics on some malformed input, such as a dict with a key and no value.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil {
			err = fmt.Errorf("the PyTorch file is damaged: %.200s", err.Error())
		}
	}()
	unpickler := pickle.NewUnpickler(bytes.NewReader(program))
	unpickler.FindClass, unpickler.PersistentLoad = findClass, loadStorage
	value, err = unpickler.Load()
	return value, data[len(program):], err
}

// screenPickle returns a copy of the first pickle in data that is safe to give to gopickle, which allocates
// whatever length an instruction claims. Each BUILD becomes a POP, since no object's attributes are needed.
func screenPickle(data []byte) ([]byte, error) {
	var builds []int
	for at, count, costly := 0, 0, 0; at < len(data); count++ {
		if strings.IndexByte(costlyOpcodes, data[at]) >= 0 {
			costly++
		}
		if count == maxInstructions || costly > maxCostly {
			return nil, errors.New("the checkpoint holds too many Python objects; save the state dict without the replay memory")
		}
		switch data[at] {
		case 'b':
			builds = append(builds, at)
		case '.':
			program := slices.Clone(data[:at+1])
			for _, build := range builds {
				program[build] = '0'
			}
			return program, nil
		}
		size, err := argumentSize(data[at], data[at+1:])
		if err != nil {
			return nil, err
		}
		at += 1 + size
	}
	return nil, errPickleTruncated
}

// The opcodes that take an argument, by its layout, as in Python's pickletools.
var (
	fixedArguments = map[byte]int{
		'K': 1, 'h': 1, 'q': 1, 0x80: 1, 0x82: 1, 'M': 2, 0x83: 2, 'J': 4, 'j': 4, 'r': 4, 0x84: 4, 'G': 8,
	}
	countedArguments = map[byte]int{ // the size of the count
		'U': 1, 'C': 1, 0x8a: 1, 0x8c: 1, 'T': 4, 'X': 4, 'B': 4, 0x8b: 4, 0x8d: 8, 0x8e: 8, 0x95: 8, 0x96: 8,
	}
)

const (
	opLong4 = 0x8b
	opFrame = 0x95
	// These can take hundreds of bytes each: MARK, an empty list, dict or set, and the calls.
	costlyOpcodes = "(]}\x8fR\x81\x92"

	maxNumberBytes = 1024 // decoding a big integer takes quadratic time
)

func argumentSize(opcode byte, rest []byte) (int, error) {
	if countSize, counted := countedArguments[opcode]; counted {
		if len(rest) < countSize {
			return 0, errPickleTruncated
		}
		var count uint64
		for i, b := range rest[:countSize] {
			count |= uint64(b) << (8 * i)
		}
		if count > uint64(len(rest)-countSize) || opcode == opLong4 && count > maxNumberBytes {
			return 0, errPickleTruncated
		}
		if opcode == opFrame { // what it counts are further instructions
			return countSize, nil
		}
		return countSize + int(count), nil
	}

	lines := 0
	if strings.IndexByte("FILPSVgp", opcode) >= 0 {
		lines = 1
	} else if opcode == 'c' || opcode == 'i' {
		lines = 2
	}
	size := fixedArguments[opcode]
	for range lines {
		end := bytes.IndexByte(rest[size:], '\n')
		if end < 0 || end > maxNumberBytes {
			return 0, errPickleTruncated
		}
		size += end + 1
	}
	return size, nil
}
