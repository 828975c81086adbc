package weights

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"sync"

	"github.com/nlpodyssey/gopickle/types"
)

// gopickle's pytorch package is not used for the two containers below: it reads only from a path,
// and allocates each storage at whatever size the file claims.

// storages are the ones that a pickle refers to, by key.
type storages map[string]*storage

// load resolves a persistent id: ("storage", class, key, device, length, ...) or ("module", class, ...).
func (s storages) load(id any) (any, error) {
	tuple, ok := id.(*types.Tuple)
	if !ok || tuple.Len() < 3 {
		return nil, errMalformedTensor
	}
	if kind, _ := tuple.Get(0).(string); kind == "module" {
		return tuple.Get(1), nil
	}
	class, isClass := tuple.Get(1).(*element)
	key, isKey := tuple.Get(2).(string)
	if !isClass || !isKey {
		return nil, errMalformedTensor
	}
	if s[key] == nil {
		s[key] = &storage{*class, func() ([]byte, error) { return nil, errors.New("its data is missing") }}
	}
	return s[key], nil
}

// readTorchZip reads what torch.save has written since PyTorch 1.6: FOLDER/data.pkl and FOLDER/data/KEY.
func readTorchZip(data []byte) (contents, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return contents{}, fmt.Errorf("the PyTorch file is truncated or damaged (with curl, send it with --data-binary, not -d): %w", err)
	}
	var inflated uint64
	folder := ""
	for _, entry := range archive.File {
		if inflated += min(entry.UncompressedSize64, maxInflated+1); inflated > maxInflated {
			return contents{}, fmt.Errorf("the file unpacks to more than the limit of %d MiB", maxInflated>>20)
		}
		switch path.Base(entry.Name) {
		case "data.pkl":
			folder = path.Dir(entry.Name)
		case "constants.pkl":
			return contents{}, errors.New("the file is a TorchScript program; save torch.jit.load(path).state_dict() with torch.save")
		case "policy.pth":
			return contents{}, errors.New("the file is a Stable-Baselines3 archive; unzip it and import the policy.pth inside")
		}
	}
	if folder == "" {
		return contents{}, errors.New("the file is a zip archive, but not one written by torch.save: it has no data.pkl")
	}
	if order, _ := fs.ReadFile(archive, path.Join(folder, "byteorder")); string(order) == "big" {
		return contents{}, errors.New("the file was saved on a big-endian machine; convert it to safetensors")
	}

	program, err := fs.ReadFile(archive, path.Join(folder, "data.pkl"))
	if err != nil {
		return contents{}, fmt.Errorf("the PyTorch file is damaged: %w", err)
	}
	referenced := storages{}
	root, _, err := unpickle(program, referenced.load)
	if err != nil {
		return contents{}, err
	}
	for key, source := range referenced {
		source.bytes = sync.OnceValues(func() ([]byte, error) { return fs.ReadFile(archive, path.Join(folder, "data", key)) })
	}
	return flattenCheckpoint(root)
}

// isTorchLegacy looks for the pickled magic number that opens the older format.
func isTorchLegacy(data []byte) bool {
	return data[0] == 0x80 && bytes.Contains(data[:min(len(data), 32)], []byte("\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19"))
}

// readTorchLegacy reads five pickles (magic number, version, system, the object, storage keys),
// and then each storage as a count and its values.
func readTorchLegacy(data []byte) (contents, error) {
	referenced := storages{}
	var pickles [5]any
	for i := range pickles {
		var err error
		if pickles[i], data, err = unpickle(data, referenced.load); err != nil {
			return contents{}, err
		}
	}
	keys, ok := pickles[4].(*types.List)
	if !ok {
		return contents{}, errors.New("the PyTorch file is damaged: it has no list of storages")
	}
	for _, key := range *keys {
		name, _ := key.(string)
		source := referenced[name]
		if source == nil || len(data) < 8 || binary.LittleEndian.Uint64(data) > uint64((len(data)-8)/source.size) {
			return contents{}, errors.New("the PyTorch file is truncated or damaged: a tensor's data is missing")
		}
		values := data[8:][:int(binary.LittleEndian.Uint64(data))*source.size]
		source.bytes = func() ([]byte, error) { return values, nil }
		data = data[8+len(values):]
	}
	return flattenCheckpoint(pickles[3])
}
