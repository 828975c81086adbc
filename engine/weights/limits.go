package weights

// Each limit is checked before the memory that it bounds is allocated.
const (
	maxLayers = 32 // in a file, a target network's included

	maxTensors      = 10_000
	maxHeaderBytes  = 2 << 20   // the JSON header of a safetensors file
	maxInflated     = 256 << 20 // all the entries of a zip file together
	maxInstructions = 1_000_000 // of one pickle
	maxNesting      = 8         // how deep in a checkpoint a state dict is looked for
)
