package policy

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/snakeq/snakeq/engine/frame"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/sense"
)

// FileVersion is the format that MarshalBinary writes.
const FileVersion = 2

// The body is one line and then the network. In format 2 that line is a header as JSON. In format 1 it
// is just the observation's name.
var format = frame.Format{What: "checkpoint", Magic: "SNQP", Version: FileVersion}

type header struct {
	Observation string `json:"observation"`
	Origin
}

// MarshalBinary writes a policy's file.
func (p Policy) MarshalBinary() ([]byte, error) {
	line, err := json.Marshal(header{p.Observation.Name, p.Origin})
	if err != nil {
		return nil, err
	}
	network, err := p.Network.MarshalBinary()
	return format.Seal(line, []byte("\n"), network), err
}

// Unmarshal reads a policy's file, of any format so far.
func Unmarshal(data []byte) (Policy, error) {
	body, version, err := format.Open(data)
	if err != nil {
		return Policy{}, err
	}
	line, weights, _ := bytes.Cut(body, []byte("\n"))
	var h header
	if version == 1 {
		h.Observation = string(line)
	} else if err := json.Unmarshal(line, &h); err != nil {
		return Policy{}, fmt.Errorf("the checkpoint's header cannot be read: %w", err)
	}
	observation, ok := sense.ByName(h.Observation)
	if !ok {
		return Policy{}, fmt.Errorf("the checkpoint reads an unknown observation, %.40q", h.Observation)
	}
	network := new(nn.Network)
	if err := network.UnmarshalBinary(weights); err != nil {
		return Policy{}, fmt.Errorf("the checkpoint's network cannot be read: %w", err)
	}
	if inputs := network.Inputs(); inputs != observation.Width() {
		return Policy{}, fmt.Errorf("the checkpoint's network has %d inputs, but %s gives %d", inputs, observation.Name, observation.Width())
	}
	return Policy{Observation: observation, Network: network, Origin: h.Origin}, nil
}
