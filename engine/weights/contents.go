package weights

import (
	"bytes"
	"errors"
)

// contents is what a weights file holds. No tensor has been decoded yet.
type contents struct {
	tensors  []tensor
	extras   []extra
	ordered  bool // whether the order of tensors is their author's
	metadata map[string]string
}

// place is where a value lies in a file.
type place struct {
	container string // the dotted path of the dict that holds it, with a closing dot
	key       string
	owner     string // the class of the pickled object that it is part of, if any
}

func (p place) name() string { return p.container + p.key }

// extra is a value that is not a tensor.
type extra struct {
	place
	kind extraKind
	text string // a text's content, or an object's class
}

type extraKind uint8

const (
	numberExtra extraKind = iota
	textExtra
	listExtra
	objectExtra
)

const formats = "snakeq imports .safetensors files, .pth files from torch.save, and the .zip of a Stable-Baselines3 DQN"

// read tells the formats apart by their first bytes.
func read(data []byte) (contents, error) {
	begins := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	switch {
	case len(data) == 0:
		return contents{}, errors.New("the file is empty")
	case begins("PK\x03\x04"):
		return readZip(data)
	case isTorchLegacy(data):
		return readTorchLegacy(data)
	case len(data) > 8 && data[7] == 0 && data[8] == '{':
		return readSafetensors(data)
	case begins("version https://git-lfs"):
		return contents{}, errors.New("this is a Git LFS pointer, not the weights: fetch them with `git lfs pull`")
	case begins("\x89HDF"):
		return contents{}, otherFormat("a Keras HDF5 model")
	case isONNX(data):
		return contents{}, otherFormat("an ONNX model")
	case begins("\x93NUMPY"):
		return contents{}, otherFormat("a NumPy array")
	case len(data) > 1 && data[0] == 0x80 && data[1] >= 2 && data[1] <= 5:
		return contents{}, otherFormat("a Python pickle that torch.save did not write")
	}
	return contents{}, unreadable("the file is in no format that is known here; %s", formats)
}

func otherFormat(what string) error { return foreign("the file is %s; %s", what, formats) }

func readZip(data []byte) (contents, error) {
	files, err := openArchive(data)
	switch {
	case err != nil:
		return contents{}, err
	case files.find("policy.pth") != "":
		return readStableBaselines(files)
	case files.find("model.weights.h5") != "":
		return contents{}, otherFormat("a Keras model")
	case files.find("*.npy") != "":
		return contents{}, otherFormat("a NumPy archive")
	}
	return readTorchZip(files)
}
