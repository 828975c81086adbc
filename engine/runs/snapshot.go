package runs

import (
	"fmt"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// partBytes keeps SQLite from holding a second copy of a whole snapshot in memory.
const partBytes = 1 << 20

// The constructors fail only on bad options.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(partBytes), zstd.WithEncoderConcurrency(2))
		return encoder
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(partBytes), zstd.WithDecoderConcurrency(2))
		return decoder
	})
)

// Snapshot is a training.Run's snapshot on its way to or from the store. It is compressed once, by whoever first
// stores or sends it, so training does not wait for that and a server does not do it for its workers.
type Snapshot struct {
	parts func() [][]byte
	size  int // in memory, at first
}

// NewSnapshot takes over the bytes of a training.Run's snapshot.
func NewSnapshot(plain []byte) *Snapshot {
	return &Snapshot{size: len(plain), parts: sync.OnceValue(func() (parts [][]byte) {
		var scratch []byte
		for part := range slices.Chunk(plain, partBytes) {
			scratch = compressor().EncodeAll(part, scratch[:0])
			parts = append(parts, slices.Clone(scratch))
		}
		return parts
	})}
}

// SnapshotOf is the inverse of Parts.
func SnapshotOf(parts [][]byte) *Snapshot {
	if len(parts) == 0 {
		return nil
	}
	s := &Snapshot{parts: func() [][]byte { return parts }}
	for _, part := range parts {
		s.size += len(part)
	}
	return s
}

// Parts returns the snapshot as Zstandard frames, and nil for a nil snapshot.
func (s *Snapshot) Parts() [][]byte {
	if s == nil {
		return nil
	}
	return s.parts()
}

// Bytes returns what NewSnapshot was given.
func (s *Snapshot) Bytes() (whole []byte, err error) {
	var plain []byte
	for _, part := range s.Parts() {
		if plain, err = decompressor().DecodeAll(part, plain[:0]); err != nil {
			return nil, fmt.Errorf("the snapshot is damaged: %w", err)
		}
		if whole == nil {
			whole = make([]byte, 0, len(s.Parts())*len(plain))
		}
		whole = append(whole, plain...)
	}
	return whole, nil
}
