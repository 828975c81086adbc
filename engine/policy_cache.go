package engine

import (
	"slices"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/snakeq/snakeq/engine/nn"
)

const (
	maxCachedPolicies   = 256
	maxCachedParameters = 16 << 20
)

// policyKey is a saved name, or a run and which of its checkpoints to pick.
type policyKey struct {
	owner string
	pick  int
}

// policyCache keeps recently used policies, and never one that the store has replaced.
type policyCache struct {
	mu         sync.Mutex
	entries    *simplelru.LRU[policyKey, Policy]
	parameters int
	changing   map[string]int // writes under way, by owner
	changes    uint64         // writes finished
}

func newPolicyCache() *policyCache {
	c := &policyCache{changing: map[string]int{}}
	// The only error is for a size below 1.
	c.entries, _ = simplelru.NewLRU(maxCachedPolicies, func(_ policyKey, evicted Policy) { c.parameters -= parameters(evicted.Network) })
	return c
}

func (c *policyCache) get(key policyKey, load func() (Policy, error)) (Policy, error) {
	c.mu.Lock()
	policy, cached := c.entries.Get(key)
	changes := c.changes
	c.mu.Unlock()
	if cached {
		return policy, nil
	}
	policy, err := load()
	if err != nil {
		return Policy{}, err
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	// What was loaded while a write was under way may already be out of date.
	if c.changes == changes && c.changing[key.owner] == 0 && !c.entries.Contains(key) {
		c.entries.Add(key, policy)
		c.parameters += parameters(policy.Network)
		for c.parameters > maxCachedParameters && c.entries.Len() > 1 {
			c.entries.RemoveOldest()
		}
	}
	return policy, nil
}

// change runs a write that alters the owners' policies. While it lasts they are read from the store,
// so that whoever can see the write also gets its policy.
func (c *policyCache) change(write func() error, owners ...string) error {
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

func parameters(network *nn.Network) int { return int(network.Shape().Parameters()) }
