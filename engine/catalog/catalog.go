// Package catalog finds policies by name: built-in ones, saved ones and the checkpoints of runs.
package catalog

import (
	"cmp"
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

// RunPrefix begins the id of every run.
const RunPrefix = "run_"

// Store is what the catalog needs from a database.
type Store interface {
	// CheckpointPolicy takes a checkpoint's number, or one of the Pick constants, and returns the number.
	CheckpointPolicy(ctx context.Context, id string, pick int) (int, policy.Policy, error)
	PutPolicy(ctx context.Context, info Info, p policy.Policy) (created bool, err error)
	Policy(ctx context.Context, name string) (Info, policy.Policy, error)
	Policies(ctx context.Context) ([]Info, error)
	DeletePolicy(ctx context.Context, name string) error
}

// Checkpoints that are picked by their role rather than by number.
const (
	PickLatest       = -1
	PickBest         = -2
	PickBestOrLatest = -3
)

// Catalog is safe for concurrent use.
type Catalog struct {
	store Store
	*cache
}

// New returns the catalog of a store.
func New(store Store) *Catalog { return &Catalog{store, newCache()} }

// Policy is a resolved policy. Its weights are shared, and must not be changed.
type Policy struct {
	Name string // a built-in or saved name, or <run>@<number>
	policy.Policy

	builtin bool
	source  string
	savedAt time.Time
}

// Resolve finds the policy that ref names: a built-in or saved name, <run>, <run>@best, <run>@latest or
// <run>@<number>. The empty string is the default built-in policy.
func (c *Catalog) Resolve(ctx context.Context, ref string) (Policy, error) {
	ref = cmp.Or(ref, builtin.Default)
	owner, suffix, hasSuffix := strings.Cut(ref, "@")
	if !strings.HasPrefix(owner, RunPrefix) {
		return c.named(ctx, ref)
	}
	pick := PickBestOrLatest
	if hasSuffix {
		var ok bool
		if pick, ok = parsePick(suffix); !ok {
			return Policy{}, fault.Invalidf("policy", "policy %.80q must end in @best, @latest or @ and a checkpoint's number", ref)
		}
	}
	return c.get(ctx, policyKey{owner, pick}, func() (Policy, error) {
		number, policy, err := c.store.CheckpointPolicy(ctx, owner, pick)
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

// named finds a saved or built-in policy. A name that was saved before it became built in stays the user's.
func (c *Catalog) named(ctx context.Context, name string) (Policy, error) {
	if err := refuseBot(name); err != nil {
		return Policy{}, err
	}
	found, err := c.get(ctx, policyKey{owner: name}, func() (Policy, error) {
		info, saved, err := c.store.Policy(ctx, name)
		if fault.KindOf(err) == fault.NotFound {
			return builtinNamed(name)
		}
		return Policy{Name: name, Policy: saved, source: info.Source, savedAt: info.SavedAt}, err
	})
	if err == nil && found.Name != name {
		return c.named(ctx, found.Name)
	}
	return found, err
}

// builtinNamed finds a built-in policy in any letter case.
func builtinNamed(name string) (Policy, error) {
	if p, ok := builtin.Policy(strings.ToLower(name)); ok {
		return Policy{Name: strings.ToLower(name), Policy: p, builtin: true}, nil
	}
	return Policy{}, fault.Errorf(fault.NotFound, "there is no policy %.80q: give a run's id, <run>@best, <run>@latest, <run>@<number>, a saved name or one of %s",
		name, strings.Join(builtin.Names, ", "))
}

func isBuiltin(name string) bool { return slices.Contains(builtin.Names, strings.ToLower(name)) }

// refuseBot knows a bot only by its prefix: runs import this package, and nothing that trains may import the bots.
func refuseBot(name string) error {
	if strings.HasPrefix(strings.ToLower(name), "bot:") {
		return fault.Errorf(fault.Invalid,
			"%.80q names a hand-written bot, which plays boards but has no weights to save, export or train; give a learned policy", name)
	}
	return nil
}

// Describe describes any policy that Resolve accepts.
func (c *Catalog) Describe(ctx context.Context, ref string) (Info, error) {
	policy, err := c.Resolve(ctx, ref)
	if err != nil {
		return Info{}, err
	}
	return policy.info(), nil
}

// List lists the built-in policies, then the saved ones by name.
func (c *Catalog) List(ctx context.Context) ([]Info, error) {
	var infos []Info
	saved, err := c.store.Policies(ctx)
	for _, name := range builtin.Names {
		if !hasName(saved, name) {
			p, _ := builtinNamed(name)
			infos = append(infos, p.info())
		}
	}
	return append(infos, saved...), err
}

func hasName(infos []Info, name string) bool {
	return slices.ContainsFunc(infos, func(info Info) bool { return info.Name == name })
}

// Save keeps a copy of the policy that from names. It reports whether the name is new.
func (c *Catalog) Save(ctx context.Context, name, from string) (Info, bool, error) {
	source, err := c.Resolve(ctx, from)
	if err != nil {
		return Info{}, false, fault.Blame("from", err)
	}
	return c.put(ctx, name, source.Name, source.Policy)
}

// Import keeps weights from elsewhere. It reports whether the name is new.
func (c *Catalog) Import(ctx context.Context, name string, p policy.Policy) (Info, bool, error) {
	return c.put(ctx, name, "import", p)
}

var policyName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*$`)

func (c *Catalog) put(ctx context.Context, name, source string, p policy.Policy) (info Info, created bool, err error) {
	if err := c.checkName(ctx, name); err != nil {
		return Info{}, false, err
	}
	info = Policy{Name: name, Policy: p, source: source, savedAt: time.Now().UTC().Truncate(time.Millisecond)}.info()
	err = c.Change(func() error {
		created, err = c.store.PutPolicy(ctx, info, p)
		return err
	}, name)
	return info, created, err
}

func (c *Catalog) checkName(ctx context.Context, name string) error {
	switch {
	case isBuiltin(name):
		if saved, err := c.store.Policies(ctx); err != nil || hasName(saved, name) {
			return err
		}
		return fault.Errorf(fault.Conflict, "policy %s is built in and cannot be replaced: choose another name", name)
	case strings.HasPrefix(name, RunPrefix):
		return fault.Invalidf("name", "name %.80q starts with %s, which is kept for the ids of runs", name, RunPrefix)
	case len(name) > 64 || !policyName.MatchString(name):
		return fault.Invalidf("name", "name %.80q must be 1 to 64 letters, digits, dots, dashes or underscores, and start with a letter or digit", name)
	}
	return nil
}

// Delete deletes a saved policy.
func (c *Catalog) Delete(ctx context.Context, name string) error {
	err := c.Change(func() error { return c.store.DeletePolicy(ctx, name) }, name)
	if fault.KindOf(err) == fault.NotFound && (isBuiltin(name) || refuseBot(name) != nil) {
		return fault.Errorf(fault.Conflict, "policy %.80q is built in and cannot be deleted", name)
	}
	return err
}
