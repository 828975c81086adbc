package dqn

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

// format frames stored bytes: four letters, a version byte, the body, and a
// little-endian CRC-32 of all that.
type format struct {
	what    string
	magic   string
	version byte
}

func (f format) seal(body ...[]byte) []byte {
	header, room := append([]byte(f.magic), f.version), make([]byte, crc32.Size)
	data := bytes.Join(slices.Concat([][]byte{header}, body, [][]byte{room}), nil)
	end := len(data) - crc32.Size
	binary.LittleEndian.PutUint32(data[end:], crc32.ChecksumIEEE(data[:end]))
	return data
}

func (f format) open(data []byte) (body []byte, err error) {
	start, end := len(f.magic)+1, len(data)-crc32.Size
	switch {
	case end < start || binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]):
		return nil, fmt.Errorf("the %s is %w: its checksum does not match", f.what, ErrDamaged)
	case !bytes.HasPrefix(data, []byte(f.magic)):
		return nil, fmt.Errorf("this is not a snakeq %s", f.what)
	case data[start-1] != f.version:
		return nil, fmt.Errorf("the %s has format %d, but this version of snakeq reads format %d", f.what, data[start-1], f.version)
	}
	return data[start:end], nil
}
