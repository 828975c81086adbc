// Package config holds a run's settings: their meaning, bounds and presets, and how a request becomes a
// complete, valid Config. The tags of a field are its one description, from which the API's reference,
// the command's flags and the dashboard's form are made.
package config

// Config is everything that decides a run. The groups are for readers; its JSON is flat.
//
// A field's default tag, or else zero, is its value in a preset that does not set it and in a run that
// was stored before it existed. So a new setting's default must leave training as it was.
type Config struct {
	Basics      `group:"Basics"`
	Network     `group:"Network"`
	Target      `group:"Targets"`
	Updates     `group:"Updates"`
	Replay      `group:"Replay"`
	Exploration `group:"Exploration"`
	Curriculum  `group:"Training games"`
	Checkpoints `group:"Checkpoints and evaluation"`
}

// Basics says what to train, for which board and for how long.
type Basics struct {
	Preset   string `json:"preset" validate:"preset" doc:"The recipe that supplies every setting not given."`
	Seed     uint64 `json:"seed" validate:"seed" doc:"Decides the first weights, the food and the exploration."`
	Width    int    `json:"width" validate:"side" doc:"Width of the target board, on which the run is evaluated."`
	Height   int    `json:"height" validate:"side" doc:"Height of the target board."`
	MaxGames int64  `json:"max_games" validate:"min=0,max=1000000000" doc:"The run completes after this many games; 0 for no such limit."`
	MaxSteps int64  `json:"max_steps" validate:"min=0,max=1000000000000" doc:"The run completes after this many moves, rounded up to a whole round; 0 for no such limit."`
}

// Network is the Q-network and its input.
type Network struct {
	Observation string `json:"observation" validate:"observation" doc:"What the network sees."`
	Hidden      []int  `json:"hidden" validate:"max=8,dive,min=1,max=4096" doc:"Widths of the hidden layers, each followed by a ReLU."`
}

// Target is how the TD target is formed.
type Target struct {
	Gamma              float64 `json:"gamma" validate:"min=0,max=1" doc:"The discount: what a reward is worth for each move of delay."`
	RewardScale        float64 `json:"reward_scale" default:"1" validate:"gt=0,max=100" doc:"Multiplies the rewards, and so the Q-values."`
	NStep              int     `json:"n_step" default:"1" validate:"min=1,max=256" doc:"Moves of real reward in a target (the n-step return) before the network's estimate takes over."`
	TargetEveryGames   int64   `json:"target_every_games" validate:"min=0,max=1000000000" doc:"Copy the target network after this many games. With both target settings 0 there is none."`
	TargetEveryUpdates int64   `json:"target_every_updates" validate:"min=0,max=1000000000" doc:"Copy the target network after this many updates."`
}

// Updates is when and how the weights change.
type Updates struct {
	LearningRate   float64 `json:"learning_rate" validate:"gt=0,max=1e30" doc:"Adam's step size."`
	BatchSize      int     `json:"batch_size" validate:"min=1,max=65536" doc:"Transitions in a batch; all of them while there are fewer."`
	BatchEvery     string  `json:"batch_every" validate:"oneof=game move" doc:"Update on a batch from the replay after every game, or after every lockstep move."`
	UpdateEachMove bool    `json:"update_each_move" doc:"Also update on each move's own transition."`
	AverageRate    float64 `json:"average_rate" default:"1" validate:"gt=0,max=1" doc:"Checkpoints hold a moving average (EMA) of the weights, which moves this far towards the latest ones at each update; 1 for no averaging."`
	DecaySteps     int64   `json:"decay_steps" validate:"min=0,max=2000000000000" doc:"Moves over which the learning rate falls to 2% and exploration to 0; 0 for no decay. In a preset that decays, it is 1.25 times max_steps unless given."`
}

// Replay is the replay buffer.
type Replay struct {
	ReplaySize int `json:"replay_size" validate:"min=1,max=10000000" doc:"How many of the latest transitions are kept."`
}

// Exploration is epsilon-greedy play.
type Exploration struct {
	Epsilon       float64 `json:"epsilon" validate:"min=0,max=1" doc:"The chance of a random move at the start."`
	EpsilonGames  int64   `json:"epsilon_games" validate:"min=0,max=1000000000" doc:"Games over which that chance falls to 0; 0 for no such decay."`
	EpsilonSpread float64 `json:"epsilon_spread" default:"1" validate:"gt=0,max=1" doc:"Game i of n in lockstep explores epsilon_spread^(i/n) times as much."`
	WarmupSteps   int64   `json:"warmup_steps" validate:"min=0,max=1000000000000" doc:"Moves at the start that are all random."`
	UndoFatal     bool    `json:"undo_fatal" doc:"Learn from a fatal random move, then take it back and play on."`
}

// Curriculum is which games training plays.
type Curriculum struct {
	ParallelGames int     `json:"parallel_games" default:"1" validate:"min=1,max=1024" doc:"Games played in lockstep."`
	Lag           int     `json:"lag" validate:"min=0,max=64" doc:"Lockstep moves by which learning trails play, so that both run at once on two cores; 0 takes turns on one."`
	PracticeShare float64 `json:"practice_share" validate:"min=0,lt=1" doc:"Share of the lockstep games that use practice boards."`
	PracticeSizes []int   `json:"practice_sizes" default:"[50,70]" validate:"max=32,dive,min=1,max=1600" doc:"The sides of the practice boards, in percent of the target's, rounded to even numbers from 4 to 64."`
	OpeningShare  float64 `json:"opening_share" validate:"min=0,lt=1" doc:"Share of the lockstep games on the target board that rehearse only the opening, again and again. They have no scores."`
	EndingReplays int     `json:"ending_replays" validate:"min=0,max=1000" doc:"A game that gets to 97% full is played again from there this many times, with other food. These replays have no scores."`
	RestartShare  float64 `json:"restart_share" validate:"min=0,lt=1" doc:"Share of games that begin from a position saved in an earlier one."`
	HungerLimit   float64 `json:"hunger_limit" validate:"min=0,max=100" doc:"In training, this many moves per cell of the board without food end the game for good; 0 leaves only the stall rule."`
}

// Checkpoints is when the weights are kept and judged.
type Checkpoints struct {
	CheckpointEveryGames int64   `json:"checkpoint_every_games" validate:"min=0,max=1000000000" doc:"Save the weights after this many games; 0 for not by games."`
	CheckpointEverySteps int64   `json:"checkpoint_every_steps" validate:"min=0,max=1000000000000" doc:"Save the weights after this many moves; 0 for not by moves."`
	EvalGames            int     `json:"eval_games" validate:"min=0,max=10000" doc:"Greedy games in a checkpoint's evaluation: at least 30, so that noise does not pick the best one, or 0 for no evaluation."`
	EvalRatio            float64 `json:"eval_ratio" validate:"min=0,max=1000" doc:"A checkpoint is evaluated if evaluations have so far played at most this many moves per training move. The last one always is."`
	EvalEndsEarly        bool    `json:"eval_ends_early" doc:"End an evaluation short of eval_games once winning all the rest would not make the checkpoint the best, or if eval_ratio has no room for them all. It is off when eval_games is given, unless it is given too."`
}
