package dqn

// DefaultPreset is the recipe of a run that names none.
const DefaultPreset = "spatial"

// PresetNames lists the presets, the default first.
var PresetNames = []string{"spatial", "classic", "rays"}

// Preset returns a preset's settings, which the caller may change.
func Preset(name string) (Config, bool) {
	switch name {
	case "spatial":
		return spatial(), true
	case "classic":
		return classic(), true
	case "rays":
		return rays(), true
	}
	return Config{}, false
}

// classic is the recipe of the common PyTorch tutorial.
func classic() Config {
	return Config{
		Preset: "classic", Width: 32, Height: 24, MaxGames: 300,
		Observation: "flags", Hidden: []int{256},
		Gamma: 0.9, RewardScale: 1, NStep: 1,
		LearningRate: 1e-3, UpdateEachMove: true, BatchEvery: "game", BatchSize: 1000, ReplaySize: 100_000, AverageRate: 1,
		Epsilon: 0.4, EpsilonGames: 80, EpsilonSpread: 1,
		ParallelGames: 1, PracticeSizes: []int{50, 70},
		CheckpointEveryGames: 50, EvalGames: 200, EvalRatio: 2,
	}
}

// rays is a published variation that sees further and has a target network.
func rays() Config {
	c := classic()
	c.Preset, c.Width, c.Height, c.MaxGames = "rays", 20, 20, 85_000
	c.Observation = "rays"
	c.UpdateEachMove = false
	c.TargetEveryGames = 25
	c.EvalRatio = 0.25
	return c
}

// spatial learns to fill the board.
func spatial() Config {
	const steps = 40_000_000
	return Config{
		Preset: "spatial", Width: 20, Height: 20, MaxSteps: steps,
		Observation: "spatial", Hidden: []int{96, 64, 64},
		Gamma: 0.9985, RewardScale: 0.05, NStep: 48, TargetEveryUpdates: 200,
		LearningRate: 4e-4, BatchEvery: "move", BatchSize: 128, ReplaySize: 250_000, AverageRate: 0.0002, DecaySteps: decayFor(steps),
		Epsilon: 0.05, EpsilonSpread: 0.003, WarmupSteps: 25_000, UndoFatal: true,
		ParallelGames: 128, Lag: 16, OpeningShare: 0.08, EndingReplays: 10, RestartShare: 0.6, HungerLimit: 3,
		PracticeShare: 0.25, PracticeSizes: []int{50, 70, 50, 70, 30, 70, 50, 140},
		CheckpointEverySteps: 4_000_000, EvalGames: 320, EvalRatio: 0.3, EvalEndsEarly: true,
	}
}
