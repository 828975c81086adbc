package api

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/valid"
)

// unknownName refuses a field or parameter, pointing to the one probably meant.
func unknownName(noun, field, name string, known []string) error {
	if len(known) == 0 {
		return fault.Invalidf(field, "unknown %s %q; this call takes none", noun, field)
	}
	var hint string
	if meant := probablyMeant(valid.Clip(name), known); len(meant) > 0 {
		for i := range meant {
			meant[i] = strconv.Quote(meant[i])
		}
		hint = fmt.Sprintf(" (did you mean %s?)", valid.OrList(meant))
	}
	return fault.Invalidf(field, "unknown %s %q%s; allowed are %s", noun, field, hint, strings.Join(known, ", "))
}

// synonyms has what our names are called in textbooks and in other libraries.
var synonyms = map[string][]string{
	"learning_rate":        {"lr", "alpha", "step_size"},
	"gamma":                {"discount", "discount_factor"},
	"epsilon":              {"eps", "eps_start", "epsilon_start", "start_e", "exploration_initial_eps"},
	"epsilon_min":          {"eps_min", "eps_end", "epsilon_end", "end_e", "min_epsilon", "exploration_final_eps"},
	"hidden":               {"hidden_size", "hidden_sizes", "hidden_layers", "layers", "net_arch"},
	"replay_size":          {"buffer_size", "memory_size", "max_memory"},
	"max_steps":            {"steps", "timesteps", "total_timesteps"},
	"max_games":            {"games", "episodes", "num_episodes", "max_episodes"},
	"games":                {"episodes"},
	"target_tau":           {"tau"},
	"double_dqn":           {"double", "double_q"},
	"train_every":          {"train_freq", "train_frequency"},
	"target_every_updates": {"target_update_interval", "target_network_frequency"},
	"parallel_games":       {"num_envs", "n_envs"},
	"count":                {"num_envs", "n_envs"},
	"policy":               {"model", "agent"},
	"q":                    {"search", "query"},
}

// probablyMeant finds the known names that are a synonym of name, else a slip of the keys away, else
// have it as a word. It finds none rather than a long shot.
func probablyMeant(name string, known []string) []string {
	name = squeeze(name)
	isName := func(other string) bool { return squeeze(other) == name }
	for _, matches := range []func(string) bool{
		func(k string) bool { return isName(k) || slices.ContainsFunc(synonyms[k], isName) },
		func(k string) bool { return isSlip(name, squeeze(k), 1) },
		func(k string) bool { return isSlip(name, squeeze(k), 2) },
		func(k string) bool { return len(name) > 3 && slices.Contains(strings.Split(k, "_"), name) },
	} {
		meant := slices.DeleteFunc(slices.Clone(known), func(k string) bool { return !matches(k) })
		if len(meant) > 0 && len(meant) <= 3 {
			return meant
		}
	}
	return nil
}

var squeezer = strings.NewReplacer("_", "", "-", "", " ", "")

// squeeze makes max_games, max-games and maxGames alike.
func squeeze(name string) string { return squeezer.Replace(strings.ToLower(name)) }

// isSlip reports whether typed is a few edits from name. A short name allows fewer, as other words are that close to it.
func isSlip(typed, name string, edits int) bool {
	distance := levenshtein.ComputeDistance(typed, name)
	if distance == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(typed))), slices.Sorted(slices.Values([]byte(name)))) {
		distance = 1 // two letters swapped
	}
	return distance <= min(edits, (len(name)+1)/5)
}

// jsonNames lists the fields of a struct as callers write them.
func jsonNames(t reflect.Type) (names []string) {
	for _, field := range reflect.VisibleFields(t) {
		if name := valid.JSONName(field); name != "" {
			names = append(names, name)
		}
	}
	return names
}
