package dqn

// Config is everything that decides a run: with the same one, the same build
// on the same kind of CPU plays the same games and learns the same weights.
type Config struct {
	Preset   string `json:"preset" validate:"oneof=spatial classic rays" doc:"The recipe that supplies every setting not given."`
	Seed     uint64 `json:"seed" validate:"min=0,max=9007199254740991" doc:"Decides the first weights, the food and the exploration."`
	Width    int    `json:"width" validate:"min=4,max=64" doc:"Width of the target board, on which the run is evaluated."`
	Height   int    `json:"height" validate:"min=4,max=64" doc:"Height of the target board."`
	MaxGames int64  `json:"max_games" validate:"min=0,max=1000000000" doc:"The run completes after this many games; 0 for no such limit."`
	MaxSteps int64  `json:"max_steps" validate:"min=0,max=1000000000000" doc:"The run completes after this many moves, rounded up to a whole round; 0 for no such limit."`

	// The network.
	Observation string `json:"observation" validate:"oneof=spatial flags rays" doc:"What the network sees."`
	Hidden      []int  `json:"hidden" validate:"max=8,dive,min=1,max=4096" doc:"Widths of the hidden layers, each followed by a ReLU."`

	// What it learns.
	Gamma              float64 `json:"gamma" validate:"min=0,max=1" doc:"What a reward is worth for each move of delay."`
	RewardScale        float64 `json:"reward_scale" validate:"gt=0,max=100" doc:"Multiplies the game's rewards, and so the Q-values."`
	NStep              int     `json:"n_step" validate:"min=1,max=256" doc:"Moves of real reward in a target before the network's estimate takes over."`
	TargetEveryGames   int64   `json:"target_every_games" validate:"min=0,max=1000000000" doc:"Copy the target network after this many games. With both target settings 0 there is none."`
	TargetEveryUpdates int64   `json:"target_every_updates" validate:"min=0,max=1000000000" doc:"Copy the target network after this many updates."`

	// How it learns.
	LearningRate   float64 `json:"learning_rate" validate:"gt=0,max=1e30" doc:"Adam's step size."`
	UpdateEachMove bool    `json:"update_each_move" doc:"Also update on each move's own transition."`
	BatchEvery     string  `json:"batch_every" validate:"oneof=game move" doc:"Update on a batch from the replay after every game, or after every lockstep move."`
	BatchSize      int     `json:"batch_size" validate:"min=1,max=65536" doc:"Transitions in a batch; all of them while there are fewer."`
	ReplaySize     int     `json:"replay_size" validate:"min=1,max=10000000" doc:"How many of the latest transitions are kept."`
	AverageRate    float64 `json:"average_rate" validate:"gt=0,max=1" doc:"Checkpoints hold a moving average of the weights, which moves this far towards the latest ones at each update; 1 for no averaging."`
	DecaySteps     int64   `json:"decay_steps" validate:"min=0,max=2000000000000" doc:"Moves over which the learning rate falls to 2% and exploration to 0; 0 for no decay. In a preset that decays, it is 1.25 times max_steps unless given."`

	// How it explores.
	Epsilon       float64 `json:"epsilon" validate:"min=0,max=1" doc:"The chance of a random move at the start."`
	EpsilonGames  int64   `json:"epsilon_games" validate:"min=0,max=1000000000" doc:"Games over which that chance falls to 0; 0 for no such decay."`
	EpsilonSpread float64 `json:"epsilon_spread" validate:"gt=0,max=1" doc:"Game i of n in lockstep explores epsilon_spread^(i/n) times as much."`
	WarmupSteps   int64   `json:"warmup_steps" validate:"min=0,max=1000000000000" doc:"Moves at the start that are all random."`
	UndoFatal     bool    `json:"undo_fatal" doc:"Learn from a fatal random move, then take it back and play on."`

	// The games that it plays.
	ParallelGames int     `json:"parallel_games" validate:"min=1,max=1024" doc:"Games played in lockstep."`
	Lag           int     `json:"lag" validate:"min=0,max=64" doc:"Lockstep moves by which learning trails play, so that both run at once on two cores; 0 takes turns on one."`
	PracticeShare float64 `json:"practice_share" validate:"min=0,lt=1" doc:"Share of the lockstep games that use practice boards."`
	PracticeSizes []int   `json:"practice_sizes" validate:"max=32,dive,min=1,max=1600" doc:"The sides of the practice boards, in percent of the target's, rounded to even numbers from 4 to 64."`
	OpeningShare  float64 `json:"opening_share" validate:"min=0,lt=1" doc:"Share of the lockstep games on the target board that rehearse only the opening, again and again. They have no scores."`
	EndingReplays int     `json:"ending_replays" validate:"min=0,max=1000" doc:"A game that gets to 97% full is played again from there this many times, with other food. These replays have no scores."`
	RestartShare  float64 `json:"restart_share" validate:"min=0,lt=1" doc:"Share of games that begin from a position saved in an earlier one."`
	HungerLimit   float64 `json:"hunger_limit" validate:"min=0,max=100" doc:"In training, this many moves per cell of the board without food end the game for good; 0 leaves only the stall rule."`

	// What it keeps.
	CheckpointEveryGames int64   `json:"checkpoint_every_games" validate:"min=0,max=1000000000" doc:"Save the weights after this many games; 0 for not by games."`
	CheckpointEverySteps int64   `json:"checkpoint_every_steps" validate:"min=0,max=1000000000000" doc:"Save the weights after this many moves; 0 for not by moves."`
	EvalGames            int     `json:"eval_games" validate:"min=0,max=10000" doc:"Greedy games in a checkpoint's evaluation: at least 30, so that noise does not pick the best one, or 0 for no evaluation."`
	EvalRatio            float64 `json:"eval_ratio" validate:"min=0,max=1000" doc:"A checkpoint is evaluated if evaluations have so far played at most this many moves per training move. The last one always is."`
	EvalEndsEarly        bool    `json:"eval_ends_early" doc:"End an evaluation short of eval_games once winning all the rest would not make the checkpoint the best, or if eval_ratio has no room for them all. It is off when eval_games is given, unless it is given too."`
}

// tunedArea is the size of the board that the spatial preset was tuned on.
const tunedArea = 20 * 20

// Complete settles the settings that follow from others. Call it after the
// caller's settings were laid over a preset; given tells which those were.
func (c *Config) Complete(given func(field string) bool) {
	// A budget that the caller gives replaces the preset's.
	switch games, steps := given("max_games"), given("max_steps"); {
	case games && !steps && c.MaxGames > 0:
		c.MaxSteps = 0
	case steps && !games && c.MaxSteps > 0:
		c.MaxGames = 0
	}
	// A larger board takes longer to learn.
	area := c.Width * c.Height
	if area > tunedArea && !given("max_steps") {
		c.MaxSteps = c.MaxSteps * int64(min(area, 2*tunedArea)) / tunedArea
	}
	if c.DecaySteps > 0 && c.MaxSteps > 0 && !given("decay_steps") {
		c.DecaySteps = decayFor(c.MaxSteps)
	}
	// The moves in a won game grow with the square of the board's area.
	if c.Observation == "spatial" && area > tunedArea && !given("eval_games") {
		c.EvalGames = max(minEvalGames, c.EvalGames*tunedArea*tunedArea/(area*area))
	}
	// A caller who asks for a number of games gets them all.
	if given("eval_games") && !given("eval_ends_early") {
		c.EvalEndsEarly = false
	}
	// A checkpoint schedule that the caller gives replaces the preset's too.
	switch games, steps := given("checkpoint_every_games"), given("checkpoint_every_steps"); {
	case games && !steps && c.CheckpointEveryGames > 0:
		c.CheckpointEverySteps = 0
	case steps && !games && c.CheckpointEverySteps > 0:
		c.CheckpointEveryGames = 0
	}
}

// decayFor lets a run end before its exploration does. With no random moves
// left, the network forgets what the moves that it avoids would cost.
func decayFor(maxSteps int64) int64 { return maxSteps + maxSteps/4 }

// Cores is how many cores the run can keep busy.
func (c Config) Cores() int {
	if c.Lag > 0 {
		return 2
	}
	return 1
}

// Progress is the share of the budget that is spent, from 0 to 1.
func (c Config) Progress(games, steps int64) float64 {
	return max(spent(games, c.MaxGames), spent(steps, c.MaxSteps))
}

// spent is the share of limit that count has used. A limit of 0 is never used up.
func spent(count, limit int64) float64 {
	if limit == 0 {
		return 0
	}
	return min(1, float64(count)/float64(limit))
}

// roundMoves is how many moves each game makes between two turns of learning.
func (c Config) roundMoves() int { return max(1, c.Lag) }
