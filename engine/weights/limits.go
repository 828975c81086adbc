package weights

// Each limit is checked before the memory that it bounds is allocated.
const (
	maxLayers = 32 // in a file, a target network's included

	maxTensors     = 10_000
	maxHeaderBytes = 2 << 20   // the JSON header of a safetensors file
	maxInflated    = 256 << 20 // all the entries of a zip file together
	maxNesting     = 8         // how deep in a checkpoint a state dict is looked for

	// One pickle has room for the common tutorial's replay memory of 100,000 moves, which takes
	// 6.8 million instructions, 0.9 million of them costly.
	maxInstructions = 10_000_000
	maxCostly       = 2_000_000
)
