// Package frame wraps stored bytes so that damage and newer formats are noticed: four letters, a version
// byte, the body, and a little-endian CRC-32 of all that.
package frame

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
)

// ErrDamaged marks stored bytes that fail their checksum.
var ErrDamaged = errors.New("damaged")

// Format is one kind of stored thing.
type Format struct {
	What    string
	Magic   string
	Version byte // the one that is written; all earlier ones are read too
}

// Seal joins the parts of a body inside a frame.
func (f Format) Seal(body ...[]byte) []byte {
	header, checksum := append([]byte(f.Magic), f.Version), make([]byte, crc32.Size)
	data := bytes.Join(slices.Concat([][]byte{header}, body, [][]byte{checksum}), nil)
	end := len(data) - crc32.Size
	binary.LittleEndian.PutUint32(data[end:], crc32.ChecksumIEEE(data[:end]))
	return data
}

// Open checks a frame, and returns its body and the version that the body has.
func (f Format) Open(data []byte) (body []byte, version byte, err error) {
	start, end := len(f.Magic)+1, len(data)-crc32.Size
	switch {
	case end < start || binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]):
		return nil, 0, fmt.Errorf("the %s is %w: its checksum does not match", f.What, ErrDamaged)
	case !bytes.HasPrefix(data, []byte(f.Magic)) || data[start-1] == 0:
		return nil, 0, fmt.Errorf("this is not a snakeq %s", f.What)
	case data[start-1] > f.Version:
		return nil, 0, fmt.Errorf("the %s has format %d, but this version of snakeq reads up to format %d", f.What, data[start-1], f.Version)
	}
	return data[start:end], data[start-1], nil
}
