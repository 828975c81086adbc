package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/sweeps"
	"github.com/snakeq/snakeq/engine/valid"
)

const (
	maxCombinations = 1000
	// maxRefusedCombinations is enough to find the wrong fields of any real grid, and keeps a refusal quick.
	maxRefusedCombinations = 32
)

type sweepRequest struct {
	Name  string                      `json:"name" validate:"label"`
	Base  runFields                   `json:"base"`
	Grid  map[string][]jsontext.Value `json:"grid"`
	Seeds []uint64                    `json:"seeds" validate:"omitnil,min=1,unique,dive,seed"`
}

// readSweep resolves every combination of the request's grid as POST /runs would.
func (s *server) readSweep(w http.ResponseWriter, r *http.Request) (sweeps.Spec, error) {
	var request sweepRequest
	if err := readJSON(w, r, maxBody, &request); err != nil {
		return sweeps.Spec{}, err
	}
	spec := sweeps.Spec{Name: request.Name, Seeds: request.Seeds}
	if spec.Seeds == nil {
		spec.Seeds = []uint64{1, 2, 3}
	}
	err := request.check()
	if err == nil {
		spec.Variants, err = s.resolveVariants(r.Context(), request)
	}
	if err := errors.Join(valid.Struct(&request), err); err != nil {
		return spec, err
	}
	return spec, errors.Join(recode(request.Base, &spec.Base), recode(request.Grid, &spec.Grid))
}

func (s *server) resolveVariants(ctx context.Context, request sweepRequest) (variants []sweeps.Variant, err error) {
	var refusals []error
	seen, starts := map[string]bool{}, map[string]*catalog.Policy{}
	for _, combination := range combinations(request.Grid) {
		fields := runFields{}
		maps.Copy(fields, request.Base)
		maps.Copy(fields, combination)
		run, err := s.resolveRun(ctx, fields)
		if err != nil {
			if refusals = append(refusals, request.locate(err)); len(refusals) == maxRefusedCombinations {
				break
			}
			continue
		}
		// Every combination starts from the same weights, even if their name moves on meanwhile, as <run>@latest does.
		if ref := string(fields["start_from"]); run.Start != nil {
			starts[ref] = cmp.Or(starts[ref], run.Start)
			run.Start, run.Config.StartFrom = starts[ref], starts[ref].Name
		}
		variant := sweeps.Variant{Spec: run}
		if err := recode(run.Config, &variant.Settings); err != nil {
			return nil, err
		}
		maps.DeleteFunc(variant.Settings, func(name string, _ any) bool { return combination[name] == nil })
		key := fmt.Sprint(variant.Settings)
		if seen[key] {
			return nil, fault.Refuse("grid", "repeats a value; give each once")
		}
		seen[key], variants = true, append(variants, variant)
	}
	return variants, errors.Join(refusals...)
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
		// A value that the grid replaces is never resolved, but it is kept and shown, so it must be readable.
		if replaced := r.Base[name]; replaced != nil && json.Unmarshal(replaced, new(any)) != nil {
			return fault.Refuse("base."+name, "cannot be read, and the grid sets %s too; leave it out of base", name)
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

// locate says whether each setting that err blames is in the grid or the base.
func (r sweepRequest) locate(err error) error {
	var located []error
	for part := range fault.Each(err) {
		if refusal, ok := errors.AsType[*fault.Error](part); ok && refusal.Field != "" {
			place := "base"
			if setting, _, _ := strings.Cut(refusal.Field, "["); r.Grid[setting] != nil {
				place = "grid"
			}
			part = &fault.Error{Kind: refusal.Kind, Field: place + "." + refusal.Field, Message: "in " + place + ", " + refusal.Message}
		}
		located = append(located, part)
	}
	return errors.Join(located...)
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
