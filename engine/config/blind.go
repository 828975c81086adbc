package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/valid"
)

// means tells whether a name in blind_to stands for a value. "left.cuts" is also meant by "left" and by "cuts".
func means(name, value string) bool {
	before, after, _ := strings.Cut(value, ".")
	return name != "" && slices.Contains([]string{value, before, after}, strings.ToLower(strings.TrimSpace(name)))
}

// BlindInputs lists the network's inputs that blind_to hides.
func (c *Config) BlindInputs() (inputs []int) {
	for i, value := range c.Sensing().Values {
		if slices.ContainsFunc(c.BlindTo, func(name string) bool { return means(name, value) }) {
			inputs = append(inputs, i)
		}
	}
	return inputs
}

func (c *Config) checkBlindTo() error {
	for i, name := range c.BlindTo {
		if strings.TrimSpace(name) == "" || !slices.ContainsFunc(c.Sensing().Values, func(value string) bool { return means(name, value) }) {
			return fault.Refuse(fmt.Sprintf("blind_to[%d]", i), "is %q, which is no value of the %s observation; GET /presets names them", valid.Clip(name), c.Observation)
		}
	}
	return nil
}
