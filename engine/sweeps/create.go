package sweeps

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/config"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/sense"
)

// maxRuns bounds a sweep that keeps getting more seeds.
const maxRuns = 10_000

// Spec describes a sweep to create: one run for each variant and seed.
type Spec struct {
	Name     string
	Base     map[string]any   // as the user gave it
	Grid     map[string][]any // likewise
	Seeds    []uint64
	Variants []Variant
}

// Variant is one combination of a sweep's grid.
type Variant struct {
	Settings  map[string]any // its value for each setting of the grid
	runs.Spec                // each of the sweep's seeds replaces its seed in turn
}

// Preview is what a Spec would train.
type Preview struct {
	Combinations []Combination `json:"combinations"`
	Seeds        []uint64      `json:"seeds"`
	Runs         int           `json:"runs"`
	Overridden   []string      `json:"overridden"`
}

// Combination is a variant's first run.
type Combination struct {
	Settings map[string]any `json:"settings"`
	Config   config.Config  `json:"config"`
}

// Resolve says what Create would queue, and creates nothing.
func (s *Service) Resolve(spec Spec) (Preview, error) {
	if err := s.checkSize("grid", len(spec.Variants), nil, spec.Seeds); err != nil {
		return Preview{}, err
	}
	preview := Preview{Seeds: spec.Seeds, Runs: len(spec.Seeds) * len(spec.Variants), Overridden: overridden(spec.Base, spec.Grid)}
	for _, variant := range spec.withTest() {
		variant.Config.Seed = spec.Seeds[0]
		preview.Combinations = append(preview.Combinations, Combination{variant.Settings, variant.Config})
	}
	return preview, nil
}

// Create queues all of a sweep's runs, or none.
func (s *Service) Create(ctx context.Context, spec Spec) (Sweep, error) {
	if err := s.checkSize("grid", len(spec.Variants), nil, spec.Seeds); err != nil {
		return Sweep{}, err
	}
	plan := Plan{ID: runs.NewID("sweep_"), Name: spec.Name, Base: spec.Base, Grid: spec.Grid, CreatedAt: runs.Now()}
	var patterns []*runs.Spec
	for _, variant := range spec.withTest() {
		plan.Settings, patterns = append(plan.Settings, variant.Settings), append(patterns, &variant.Spec)
	}
	return s.queue(ctx, plan, patterns, spec.Seeds)
}

// AddSeeds queues each combination again with more seeds.
func (s *Service) AddSeeds(ctx context.Context, id string, seeds []uint64) (Sweep, error) {
	s.membership.Lock()
	defer s.membership.Unlock()
	plan, members, err := s.store.Sweep(ctx, id)
	if err != nil {
		return Sweep{}, err
	}
	if len(members) == 0 {
		return Sweep{}, fault.Errorf(fault.Conflict, "every run of sweep %s was deleted, so there is none to repeat: create a new sweep", id)
	}
	if err := s.checkSize("seeds", len(plan.Settings), plan.Seeds, seeds); err != nil {
		return Sweep{}, err
	}
	patterns, err := s.patternsOf(ctx, plan, members)
	if err != nil {
		return Sweep{}, err
	}
	return s.queue(ctx, plan, patterns, seeds)
}

// patternsOf takes each variant's config and starting weights from its latest run, since presets and the
// policy that start_from named may have changed. A variant whose runs were all deleted has nil.
func (s *Service) patternsOf(ctx context.Context, plan Plan, members []Run) ([]*runs.Spec, error) {
	patterns, starts := make([]*runs.Spec, len(plan.Settings)), map[string]*catalog.Policy{"": nil}
	for _, member := range slices.Backward(members) {
		if patterns[member.Variant] != nil {
			continue
		}
		run, err := s.runs.Run(ctx, member.ID)
		if err != nil {
			return nil, err
		}
		name := run.Config.StartFrom
		if _, loaded := starts[name]; !loaded {
			weights, err := s.store.StartingWeights(ctx, run.ID)
			if err != nil {
				return nil, err
			}
			starts[name] = &catalog.Policy{Name: name, Policy: *weights}
		}
		patterns[member.Variant] = &runs.Spec{Config: run.Config, Start: starts[name]}
	}
	return patterns, nil
}

// checkSize blames field if the seeds make too many runs.
func (s *Service) checkSize(field string, variants int, oldSeeds, seeds []uint64) error {
	all := slices.Sorted(slices.Values(slices.Concat(oldSeeds, seeds)))
	switch count, most := variants*len(seeds), max(maxRuns, s.runs.MaxQueued()); {
	case count == 0:
		return fault.Errorf(fault.Invalid, "a sweep needs at least one seed and one combination of settings")
	case count > s.runs.MaxQueued():
		return fault.Invalidf(field, "grid and seeds make %d runs, and the queue holds at most %d", count, s.runs.MaxQueued())
	case variants*len(all) > most:
		return fault.Invalidf(field, "grid and seeds make %d runs in all, and a sweep may grow to %d", variants*len(all), most)
	}
	for i := 1; i < len(all); i++ {
		if all[i] == all[i-1] {
			return fault.Refuse("seeds", "would give the sweep seed %d twice, and the same seed gives the same run again", all[i])
		}
	}
	return nil
}

// queue adds seeds to a plan, with a run for each of the patterns, by variant, that is not nil.
// The runs go seed by seed, so that a ranking appears early.
func (s *Service) queue(ctx context.Context, plan Plan, patterns []*runs.Spec, seeds []uint64) (Sweep, error) {
	var specs []runs.Spec
	var variants []int
	for _, seed := range seeds {
		for variant, pattern := range patterns {
			if pattern != nil {
				spec := *pattern
				spec.Config.Seed = seed
				spec.Name = strings.Join(strings.Fields(fmt.Sprintf("%s %s seed=%d", plan.Name, describe(plan.Settings[variant]), seed)), " ")
				specs, variants = append(specs, spec), append(variants, variant)
			}
		}
	}
	plan.Seeds = slices.Concat(plan.Seeds, seeds)
	err := s.runs.CreateAll(specs, func(created []runs.NewRun) error {
		for i := range created {
			created[i].SweepID, created[i].Variant = plan.ID, variants[i]
		}
		return s.store.PutSweep(ctx, &plan, created)
	})
	if err != nil {
		return Sweep{}, err
	}
	return s.Sweep(ctx, plan.ID)
}

// withTest returns the variants, all with the same test_games unless the user chose.
func (spec Spec) withTest() []Variant {
	if spec.Base["test_games"] != nil || spec.Grid["test_games"] != nil {
		return spec.Variants
	}
	games, variants := usualTestGames, slices.Clone(spec.Variants)
	for i := range variants {
		games = min(games, affordableTestGames(&variants[i].Config))
	}
	for i := range variants {
		variants[i].Config.TestGames = games
	}
	return variants
}

const (
	usualTestGames = 200
	// A test may always play this many moves, which take a few seconds.
	leastTestMoves = 2_000_000
)

// affordableTestGames keeps the test of the best and the final weights to a quarter of the moves of training,
// even if every game is won.
func affordableTestGames(c *config.Config) int {
	if c.Observation == sense.Flags.Name || c.Observation == sense.Rays.Name {
		return usualTestGames // they see too little to play long games
	}
	return max(config.MinEvalGames, int(min(usualTestGames, max(leastTestMoves, c.MaxSteps/4)/(2*c.MovesToWin()))))
}
