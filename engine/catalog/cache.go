package catalog

import (
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/sync/semaphore"
)

const (
	maxCachedPolicies   = 256
	maxCachedParameters = 16 << 20
	// maxLoads bounds the policies that are read at once, each of which takes a few times its size.
	maxLoads = 2
)

// policyKey is a saved name, or a run and which of its checkpoints to pick.
type policyKey struct {
	owner string
	pick  int
}

// cache keeps recently used policies, and never one that the store has replaced.
type cache struct {
	loads    *semaphore.Weighted
	networks networks

	mu         sync.Mutex
	entries    *simplelru.LRU[policyKey, Policy]
	parameters int64
	changing   map[string]int // writes under way, by owner
	changes    uint64         // writes finished
}

func newCache() *cache {
	c := &cache{loads: semaphore.NewWeighted(maxLoads), networks: networks{limit: maxNetworkBytes}, changing: map[string]int{}}
	// The only error is for a size below 1.
	c.entries, _ = simplelru.NewLRU(maxCachedPolicies, func(_ policyKey, evicted Policy) { c.parameters -= evicted.Network.Shape().Parameters() })
	return c
}

func (c *cache) lookUp(key policyKey) (policy Policy, cached bool, changes uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	policy, cached = c.entries.Get(key)
	return policy, cached, c.changes
}

func (c *cache) get(ctx context.Context, key policyKey, load func() (Policy, error)) (Policy, error) {
	if policy, cached, _ := c.lookUp(key); cached {
		return policy, nil
	}
	if err := c.loads.Acquire(ctx, 1); err != nil {
		return Policy{}, err
	}
	defer c.loads.Release(1)
	// Another caller may have loaded it meanwhile.
	policy, cached, changes := c.lookUp(key)
	if cached {
		return policy, nil
	}
	policy, err := load()
	if err == nil {
		policy.Network, err = c.networks.share(policy.Name, policy.Network)
	}
	if err != nil {
		return Policy{}, err
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	// What was loaded while a write was under way may already be out of date.
	if c.changes == changes && c.changing[key.owner] == 0 && !c.entries.Contains(key) {
		c.entries.Add(key, policy)
		c.parameters += policy.Network.Shape().Parameters()
		for c.parameters > maxCachedParameters && c.entries.Len() > 1 {
			c.entries.RemoveOldest()
		}
	}
	return policy, nil
}

// Change runs a write that alters the owners' policies. While it lasts they are read from the store,
// so that whoever can see the write also gets its policy.
func (c *cache) Change(write func() error, owners ...string) error {
	c.mu.Lock()
	for _, owner := range owners {
		c.changing[owner]++
	}
	for _, key := range c.entries.Keys() {
		if slices.Contains(owners, key.owner) {
			c.entries.Remove(key)
		}
	}
	c.mu.Unlock()

	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.changes++
		for _, owner := range owners {
			if c.changing[owner]--; c.changing[owner] == 0 {
				delete(c.changing, owner)
			}
		}
	}()
	return write()
}
