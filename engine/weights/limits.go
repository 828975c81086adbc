package weights

// Each limit is checked before the memory that it bounds is allocated.
const (
	maxLayers = 32 // in a file, a target network's included

	maxTensors     = 10_000
	maxHeaderBytes = 2 << 20   // the JSON header of a safetensors file
	maxInflated    = 256 << 20 // all the entries of a zip file together
	maxPolicyBytes = 64 << 20  // the policy.pth in a Stable-Baselines3 archive
	maxNesting     = 24        // of the dicts, lists and objects in a checkpoint
	maxEntries     = 100_000   // of all those together
	maxPathBytes   = 400       // of the keys that lead to one
	maxKeyBytes    = 200

	// A longer list is a history or a replay memory, and is not searched for a network.
	maxListed = 64

	// One pickle has room for the common tutorial's replay memory of 100,000 moves, which takes
	// 6.8 million instructions, 0.9 million of them costly.
	maxInstructions = 10_000_000
	maxCostly       = 2_000_000
)
