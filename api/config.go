package api

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/snakeq/snakeq/engine"
	"github.com/snakeq/snakeq/engine/dqn"
)

// runFields is a run as a caller wrote it: which fields are there matters.
type runFields map[string]jsontext.Value

type runRequest struct {
	Name      string `json:"name" validate:"label"`
	StartFrom string `json:"start_from"`
	dqn.Config
}

// resolveRun lays the caller's fields over their preset and checks the result.
// It tidies fields in place.
func (s *server) resolveRun(ctx context.Context, fields runFields) (engine.RunSpec, error) {
	// The fields name the preset that they go over, so they are read twice.
	var request runRequest
	if err := fields.layOver(&request); err != nil {
		return engine.RunSpec{}, err
	}
	preset, err := choose("preset", cmp.Or(request.Preset, dqn.DefaultPreset), dqn.PresetNames)
	if err != nil {
		return engine.RunSpec{}, err
	}
	request.Config, _ = dqn.Preset(preset)
	request.Seed = seedOrDraw(nil)
	if request.StartFrom != "" {
		if err := s.takeShapeOfStart(ctx, &request); err != nil {
			return engine.RunSpec{}, err
		}
	}
	maps.DeleteFunc(fields, func(_ string, value jsontext.Value) bool { return value.Kind() == 'n' })
	if err := fields.layOver(&request); err != nil {
		return engine.RunSpec{}, err
	}
	request.Preset = preset
	request.Complete(func(field string) bool { return fields[field] != nil })

	if err := validate(&request); err != nil {
		return engine.RunSpec{}, err
	}
	if fault, ok := errors.AsType[*dqn.ConfigError](request.Check()); ok {
		return engine.RunSpec{}, invalid(fault.Field, "%s", fault.Reason)
	}
	return engine.RunSpec{Name: request.Name, Config: request.Config, From: request.StartFrom}, nil
}

func (s *server) takeShapeOfStart(ctx context.Context, request *runRequest) error {
	start, err := s.resolve(ctx, "start_from", request.StartFrom)
	if err != nil {
		return err
	}
	sizes := start.Network.Shape()
	request.Observation = start.Observation.Name
	request.Hidden = append([]int{}, sizes[1:len(sizes)-1]...)
	return nil
}

// enumSettings are read in any letter case.
var enumSettings = func() (names []string) {
	for _, setting := range dqn.Settings() {
		if setting.Enum != nil {
			names = append(names, setting.Name)
		}
	}
	return names
}()

func (fields runFields) layOver(request *runRequest) error {
	for _, name := range enumSettings {
		if value := fields[name]; value.Kind() == '"' {
			fields[name] = jsontext.Value(strings.ToLower(string(value)))
		}
	}
	body, err := json.Marshal(fields, encoding)
	if err != nil {
		return err
	}
	return decode(body, request)
}
