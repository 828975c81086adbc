package weights

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/nlpodyssey/gopickle/pickle"
	"github.com/nlpodyssey/gopickle/types"
)

var (
	errPickleTruncated = unreadable("the PyTorch file is truncated or damaged: its pickle ends early")
	errTooManyObjects  = errors.New("the checkpoint holds too many Python objects; save the state dict without the replay memory")
)

// unpickle decodes the pickle at the start of data and returns what follows it. gopickle runs no Python:
// the only things that a pickle can call are what findClass returns.
func unpickle(data []byte, loadStorage func(id any) (any, error)) (value any, rest []byte, err error) {
	program, size, err := screenPickle(data)
	if err != nil {
		return nil, nil, err
	}
	defer func() {
		// gopickle panics on some malformed input, such as a dict with a key and no value.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil {
			err = unreadable("the PyTorch file is damaged: %.200s", err.Error())
		}
	}()
	unpickler := pickle.NewUnpickler(bytes.NewReader(program))
	unpickler.FindClass = findClass
	unpickler.PersistentLoad = func(id any) (any, error) {
		if pair, ok := id.(*types.Tuple); ok && pair.Len() == 2 {
			return build(pair.Get(0), pair.Get(1)), nil
		}
		return loadStorage(id)
	}
	value, err = unpickler.Load()
	return value, data[size:], err
}

// screenPickle returns a copy of the first pickle in data that is safe to give to gopickle, which allocates
// whatever length an instruction claims, and the size of the original.
//
// gopickle's BUILD copies a whole state each time it runs. So it becomes TUPLE2 and BINPERSID, which hand the
// object and its state to us. That outdates the lengths of the frames, which are optional and left out.
func screenPickle(data []byte) (program []byte, size int, err error) {
	for at, count, costly := 0, 0, 0; at < len(data); count++ {
		opcode := data[at]
		if strings.IndexByte(costlyOpcodes, opcode) >= 0 {
			costly++
		}
		if count == maxInstructions || costly > maxCostly {
			return nil, 0, errTooManyObjects
		}
		argument, err := argumentSize(opcode, data[at+1:])
		if err != nil {
			return nil, 0, err
		}
		end := min(at+1+argument, len(data))
		switch opcode {
		case opFrame:
		case opBuild:
			program = append(program, opTuple2, opBinPersID)
		case opStop:
			return append(program, opStop), end, nil
		default:
			program = append(program, data[at:end]...)
		}
		at = end
	}
	return nil, 0, errPickleTruncated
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
	opStop      = '.'
	opBinPersID = 'Q'
	opBuild     = 'b'
	opTuple2    = 0x86
	opLong4     = 0x8b
	opFrame     = 0x95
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
