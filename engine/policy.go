package engine

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/snakeq/snakeq/engine/builtin"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/policy"
)

// Policy is a resolved policy. Its weights are shared, and must not be changed.
type Policy struct {
	Name string // a built-in or saved name, or <run>@<number>
	policy.Policy

	source  string
	savedAt time.Time
}

// PolicyInfo describes a policy.
type PolicyInfo struct {
	Name        string    `json:"name"`
	Builtin     bool      `json:"builtin"`
	Observation string    `json:"observation"`
	Sizes       []int     `json:"sizes"`
	Source      string    `json:"source,omitempty"` // what a saved policy was copied from, or "import"
	SavedAt     time.Time `json:"saved_at,omitzero"`
}

func (p Policy) info() PolicyInfo {
	return PolicyInfo{
		Name: p.Name, Builtin: isBuiltin(p.Name), Observation: p.Observation.Name, Sizes: p.Network.Shape(),
		Source: p.source, SavedAt: p.savedAt,
	}
}

func isBuiltin(name string) bool { return slices.Contains(builtin.Names, strings.ToLower(name)) }

// Resolve finds the policy that ref names: a built-in or saved name, <run>, <run>@best, <run>@latest or
// <run>@<number>. The empty string is the default built-in policy.
func (e *Engine) Resolve(ctx context.Context, ref string) (Policy, error) {
	if ref == "" {
		ref = builtin.Default
	}
	if isBuiltin(ref) {
		name := strings.ToLower(ref)
		policy, _ := builtin.Policy(name)
		return Policy{Name: name, Policy: policy}, nil
	}
	owner, suffix, hasSuffix := strings.Cut(ref, "@")
	if !strings.HasPrefix(owner, runPrefix) {
		return e.policies.get(policyKey{owner: ref}, func() (Policy, error) { return e.loadSaved(ctx, ref) })
	}
	pick := PickBestOrLatest
	if hasSuffix {
		var ok bool
		if pick, ok = parsePick(suffix); !ok {
			return Policy{}, fault.Invalidf("policy", "policy %.80q must end in @best, @latest or @ and a checkpoint's number", ref)
		}
	}
	return e.policies.get(policyKey{owner, pick}, func() (Policy, error) {
		number, policy, err := e.store.CheckpointPolicy(ctx, owner, pick)
		return Policy{Name: CheckpointName(owner, number), Policy: policy}, err
	})
}

// CheckpointName names a checkpoint as a policy.
func CheckpointName(run string, number int) string { return fmt.Sprintf("%s@%d", run, number) }

func parsePick(suffix string) (pick int, ok bool) {
	switch strings.ToLower(suffix) {
	case "best":
		return PickBest, true
	case "latest":
		return PickLatest, true
	}
	number, err := strconv.Atoi(suffix)
	return number, err == nil && number >= 0
}

func (e *Engine) loadSaved(ctx context.Context, name string) (Policy, error) {
	info, policy, err := e.store.Policy(ctx, name)
	if fault.KindOf(err) == fault.NotFound {
		err = fault.Errorf(fault.NotFound, "there is no policy %.80q: give a run's id, <run>@best, <run>@latest, <run>@<number>, a saved name or one of %s",
			name, strings.Join(builtin.Names, ", "))
	}
	return Policy{Name: name, Policy: policy, source: info.Source, savedAt: info.SavedAt}, err
}

// PolicyInfo describes any policy that Resolve accepts.
func (e *Engine) PolicyInfo(ctx context.Context, ref string) (PolicyInfo, error) {
	policy, err := e.Resolve(ctx, ref)
	if err != nil {
		return PolicyInfo{}, err
	}
	return policy.info(), nil
}

// Policies lists the built-in policies, then the saved ones by name.
func (e *Engine) Policies(ctx context.Context) ([]PolicyInfo, error) {
	var infos []PolicyInfo
	for _, name := range builtin.Names {
		policy, _ := builtin.Policy(name)
		infos = append(infos, Policy{Name: name, Policy: policy}.info())
	}
	saved, err := e.store.Policies(ctx)
	return append(infos, saved...), err
}

// SavePolicy keeps a copy of the policy that from names. It reports whether the name is new.
func (e *Engine) SavePolicy(ctx context.Context, name, from string) (PolicyInfo, bool, error) {
	source, err := e.Resolve(ctx, from)
	if err != nil {
		return PolicyInfo{}, false, err
	}
	return e.putPolicy(ctx, name, source.Name, source.Policy)
}

// ImportPolicy keeps weights from elsewhere. It reports whether the name is new.
func (e *Engine) ImportPolicy(ctx context.Context, name string, policy policy.Policy) (PolicyInfo, bool, error) {
	return e.putPolicy(ctx, name, "import", policy)
}

var policyName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$`)

func (e *Engine) putPolicy(ctx context.Context, name, source string, policy policy.Policy) (info PolicyInfo, created bool, err error) {
	switch {
	case isBuiltin(name):
		return info, false, fault.Errorf(fault.Conflict, "policy %s is built in and cannot be replaced: choose another name", name)
	case strings.HasPrefix(name, runPrefix):
		return info, false, fault.Invalidf("name", "name %.80q starts with %s, which is kept for the ids of runs", name, runPrefix)
	case !policyName.MatchString(name):
		return info, false, fault.Invalidf("name", "name %.80q must be 1 to 64 letters, digits, dots, dashes or underscores, and start with a letter or digit", name)
	}
	info = Policy{Name: name, Policy: policy, source: source, savedAt: now()}.info()
	err = e.policies.change(func() error {
		created, err = e.store.PutPolicy(ctx, info, policy)
		return err
	}, name)
	return info, created, err
}

// DeletePolicy deletes a saved policy.
func (e *Engine) DeletePolicy(ctx context.Context, name string) error {
	if isBuiltin(name) {
		return fault.Errorf(fault.Conflict, "policy %s is built in and cannot be deleted", name)
	}
	return e.policies.change(func() error { return e.store.DeletePolicy(ctx, name) }, name)
}
