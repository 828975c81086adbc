package api

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/valid"
)

// runFields is a run as a caller wrote it: which fields are there matters.
type runFields map[string]jsontext.Value

type runRequest struct {
	Name          string `json:"name" validate:"label"`
	config.Config `validate:"-"`
}

// resolveRun reads the caller's fields, and has the engine work out the rest.
func (s *server) resolveRun(ctx context.Context, fields runFields) (runs.Spec, error) {
	body, err := json.Marshal(fields, encoding)
	if err != nil {
		return runs.Spec{}, err
	}
	var written runRequest
	// A field that cannot be read is left out, so that the faults of the others are reported with it.
	unread := decode(body, &written)
	request := config.Request{Config: written.Config}
	for name, value := range fields {
		if value.Kind() != 'n' && !blames(unread, name) {
			request.Given = append(request.Given, name)
		}
	}
	spec, err := s.engine.Runs.Resolve(ctx, request)
	spec.Name = written.Name
	return spec, errors.Join(unread, valid.Struct(&written), err)
}

func blames(err error, setting string) bool {
	return slices.ContainsFunc(fieldErrors(err), func(e FieldError) bool { return strings.HasPrefix(e.Field+"[", setting+"[") })
}
