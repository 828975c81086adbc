package weights

import (
	"bytes"
	"encoding/binary"
	"errors"
	"path"
	"sync"

	"github.com/nlpodyssey/gopickle/types"
)

// gopickle's pytorch package is not used for the two containers below: it reads only from a path,
// and allocates each storage at whatever size the file claims.

// storages are the ones that a pickle refers to, by key.
type storages map[string]*storage

// load resolves a persistent id: ("storage", class, key, device, length, view) or ("module", class, ...).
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
	if tuple.Len() > 5 && tuple.Get(5) != nil {
		return nil, errors.New("it has views of storages, from before PyTorch 0.4; load it and save it again")
	}
	if s[key] == nil {
		s[key] = &storage{*class, func() ([]byte, error) { return nil, errors.New("its data is missing") }}
	}
	return s[key], nil
}

// readTorchZip reads what torch.save has written since PyTorch 1.6: FOLDER/data.pkl and FOLDER/data/KEY.
func readTorchZip(files archive) (contents, error) {
	if files.find("constants.pkl") != "" {
		return contents{}, foreign("the file is a TorchScript program; save torch.jit.load(path).state_dict() with torch.save")
	}
	name := files.find("data.pkl")
	if name == "" {
		return contents{}, foreign("the file is a zip archive, but not one written by torch.save: it has no data.pkl")
	}
	folder := path.Dir(name)
	if order, _ := files.read(path.Join(folder, "byteorder")); string(order) == "big" {
		return contents{}, errors.New("the file was saved on a big-endian machine; convert it to safetensors")
	}

	program, err := files.read(name)
	if err != nil {
		return contents{}, unreadable("the PyTorch file is damaged: %v", err)
	}
	referenced := storages{}
	root, _, err := unpickle(program, referenced.load)
	if err != nil {
		return contents{}, err
	}
	for key, source := range referenced {
		source.bytes = sync.OnceValues(func() ([]byte, error) { return files.read(path.Join(folder, "data", key)) })
	}
	return flattenCheckpoint(root)
}

// isTorchLegacy looks for the pickled magic number that opens the older format.
func isTorchLegacy(data []byte) bool {
	return len(data) > 0 && data[0] == 0x80 && bytes.Contains(data[:min(len(data), 32)], []byte("\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19"))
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
		return contents{}, unreadable("the PyTorch file is damaged: it has no list of storages")
	}
	for _, key := range *keys {
		name, _ := key.(string)
		source := referenced[name]
		if source == nil || len(data) < 8 || binary.LittleEndian.Uint64(data) > uint64((len(data)-8)/source.size) {
			return contents{}, unreadable("the PyTorch file is truncated or damaged: a tensor's data is missing")
		}
		values := data[8:][:int(binary.LittleEndian.Uint64(data))*source.size]
		source.bytes = func() ([]byte, error) { return values, nil }
		data = data[8+len(values):]
	}
	return flattenCheckpoint(pickles[3])
}
