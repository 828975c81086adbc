package api

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/sweeps"
	"github.com/snakeq/snakeq/engine/valid"
)

const maxCombinations = 1000

type sweepRequest struct {
	Name  string                      `json:"name" validate:"label"`
	Base  runFields                   `json:"base"`
	Grid  map[string][]jsontext.Value `json:"grid"`
	Seeds []uint64                    `json:"seeds" validate:"omitnil,min=1,unique,dive,seed"`
}

// resolveSweep resolves every combination of the grid as POST /runs would.
func (s *server) resolveSweep(ctx context.Context, request sweepRequest) (sweeps.Spec, error) {
	spec := sweeps.Spec{Name: request.Name, Seeds: request.Seeds}
	if spec.Seeds == nil {
		spec.Seeds = []uint64{1, 2, 3}
	}
	if err := request.check(); err != nil {
		return spec, err
	}
	seen := map[string]bool{}
	for _, combination := range combinations(request.Grid) {
		fields := runFields{}
		maps.Copy(fields, request.Base)
		maps.Copy(fields, combination)
		run, err := s.resolveRun(ctx, fields)
		if err != nil {
			return spec, request.locate(err)
		}
		variant := sweeps.Variant{Spec: run}
		resolved := runRequest{Config: run.Config}
		if run.Start != nil {
			resolved.StartFrom = run.Start.Name
		}
		if err := recode(resolved, &variant.Settings); err != nil {
			return spec, err
		}
		maps.DeleteFunc(variant.Settings, func(name string, _ any) bool { return combination[name] == nil })
		key := fmt.Sprint(variant.Settings)
		if seen[key] {
			return spec, fault.Refuse("grid", "repeats a value; give each once")
		}
		seen[key] = true
		spec.Variants = append(spec.Variants, variant)
	}
	return spec, errors.Join(recode(request.Base, &spec.Base), recode(request.Grid, &spec.Grid))
}

func (r sweepRequest) check() error {
	for _, own := range [][2]string{{"seed", "seeds"}, {"name", "name"}} {
		setting, instead := own[0], own[1]
		if r.Base[setting] != nil || r.Grid[setting] != nil {
			return r.locate(fault.Refuse(setting, "is set for each run by the sweep; give the sweep's own %q instead", instead))
		}
	}
	count := 1
	for _, name := range slices.Sorted(maps.Keys(r.Grid)) {
		if known := jsonNames(reflect.TypeFor[runRequest]()); !slices.Contains(known, name) {
			return r.locate(unknownName("field", valid.Clip(name), name, known))
		}
		if len(r.Grid[name]) == 0 {
			return fault.Refuse("grid."+name, "is empty; give at least one value to try")
		}
		if count *= len(r.Grid[name]); count > maxCombinations {
			return fault.Refuse("grid", "has too many combinations; at most %d are allowed", maxCombinations)
		}
	}
	return nil
}

// locate says whether the setting that a refusal blames is in the grid or the base.
func (r sweepRequest) locate(err error) error {
	refusal, ok := errors.AsType[*fault.Error](err)
	if !ok {
		return err
	}
	part := "base"
	if setting, _, _ := strings.Cut(refusal.Field, "["); r.Grid[setting] != nil {
		part = "grid"
	}
	return &fault.Error{Kind: refusal.Kind, Field: part + "." + refusal.Field, Message: "in " + part + ", " + refusal.Message}
}

// combinations lists every way to take one value of each setting.
func combinations(grid map[string][]jsontext.Value) []runFields {
	all := []runFields{{}}
	for _, name := range slices.Sorted(maps.Keys(grid)) {
		var extended []runFields
		for _, partial := range all {
			for _, value := range grid[name] {
				partial = maps.Clone(partial)
				partial[name] = value
				extended = append(extended, partial)
			}
		}
		all = extended
	}
	return all
}

// recode copies between two Go forms of the same JSON.
func recode(from, to any) error {
	written, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(written, to)
}
