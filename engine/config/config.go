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
	Rewards     `group:"Rewards"`
	Target      `group:"Targets"`
	Updates     `group:"Updates"`
	Replay      `group:"Replay"`
	Exploration `group:"Exploration"`
	Curriculum  `group:"Training games"`
	Checkpoints `group:"Checkpoints and evaluation"`
}

// Basics says what to train, for which board and for how long.
type Basics struct {
	Preset    string `json:"preset" common:"" validate:"preset" doc:"The recipe that supplies every setting not given."`
	StartFrom string `json:"start_from" doc:"A policy to go on from. It supplies its weights, network, board, discount and rewards, and the run begins by playing it."`
	Seed      uint64 `json:"seed" common:"" validate:"seed" doc:"Decides the first weights, the food and the exploration."`
	Width     int    `json:"width" common:"" validate:"side" doc:"Width of the target board, on which the run is evaluated."`
	Height    int    `json:"height" common:"" validate:"side" doc:"Height of the target board."`
	MaxGames  int64  `json:"max_games" common:"" validate:"min=0,max=1000000000" doc:"The run completes after this many games; 0 for no such limit."`
	MaxSteps  int64  `json:"max_steps" common:"" validate:"min=0,max=1000000000000" doc:"The run completes after this many moves, rounded up to a whole round; 0 for no such limit."`
}

// Network is the Q-network and its input.
type Network struct {
	Observation string   `json:"observation" validate:"observation" doc:"What the network sees."`
	Hidden      []int    `json:"hidden" common:"" validate:"max=8,dive,min=1,max=4096" doc:"Widths of the hidden layers, each followed by a ReLU."`
	Dueling     bool     `json:"dueling" doc:"Learn a value and three advantages in place of three Q-values (dueling DQN). The policy has them folded into one plain layer."`
	BlindTo     []string `json:"blind_to" default:"[]" validate:"max=1000" doc:"Values of the observation to hide. A name without its move, such as same_lane, means all three."`
}

// Rewards is what training pays. Scores and evaluations never depend on it.
type Rewards struct {
	RewardFood   float64 `json:"reward_food" default:"10" validate:"min=-1000,max=1000" doc:"Paid for food."`
	RewardDeath  float64 `json:"reward_death" default:"-10" validate:"min=-1000,max=1000" doc:"Paid for a crash."`
	RewardMove   float64 `json:"reward_move" validate:"min=-1000,max=1000" doc:"Paid for every move, beside the other rewards."`
	RewardCloser float64 `json:"reward_closer" validate:"min=-1000,max=1000" doc:"Paid for a move towards the food, and charged for one away from it. A crash is neither."`
	RewardScale  float64 `json:"reward_scale" default:"1" validate:"gt=0,max=100" doc:"Multiplies the rewards, and so the Q-values."`
}

// Target is how the TD target is formed.
type Target struct {
	Gamma              float64 `json:"gamma" common:"" validate:"min=0,max=1" doc:"The discount: what a reward is worth for each move of delay."`
	NStep              int     `json:"n_step" default:"1" validate:"min=1,max=256" doc:"Moves of real reward in a target (the n-step return) before the network's estimate takes over."`
	TargetEveryGames   int64   `json:"target_every_games" validate:"min=0,max=1000000000" doc:"Copy the target network after this many games. With both target settings 0 there is none."`
	TargetEveryUpdates int64   `json:"target_every_updates" validate:"min=0,max=1000000000" doc:"Copy the target network after this many updates."`
	TargetTau          float64 `json:"target_tau" default:"1" validate:"gt=0,max=1" doc:"How far each such copy moves the target network; below 1 it is a soft (Polyak) update."`
	DoubleDQN          bool    `json:"double_dqn" doc:"The online network picks the next move and the target network values it (Double DQN)."`
	AdvantageLearning  float64 `json:"advantage_learning" validate:"min=0,lt=1" doc:"Lowers a move's target by this share of its gap to the best move, counted up to 1. That widens the gaps between moves; 0 is off."`
}

// Updates is when and how the weights change.
type Updates struct {
	LearningRate   float64 `json:"learning_rate" common:"" validate:"gt=0,max=1e30" doc:"Adam's step size."`
	BatchSize      int     `json:"batch_size" common:"" validate:"min=1,max=65536" doc:"Transitions in a batch; all of them while there are fewer."`
	BatchEvery     string  `json:"batch_every" validate:"oneof=game move" doc:"Update on a batch from the replay after every game, or after every vector step, which is one move in each parallel game."`
	TrainEvery     int64   `json:"train_every" default:"1" validate:"min=1,max=1000000" doc:"Vector steps between those updates, when batch_every is move."`
	UpdateEachMove bool    `json:"update_each_move" doc:"Also update on each move's own transition."`
	LearningStarts int64   `json:"learning_starts" validate:"min=0,max=1000000000000" doc:"Moves that go into the replay before the first update."`
	HuberDelta     float64 `json:"huber_delta" validate:"min=0,max=1000000" doc:"Use the Huber loss, which grows only linearly beyond this error; 0 for the squared error."`
	MaxGradNorm    float64 `json:"max_grad_norm" validate:"min=0,max=1000000" doc:"Scale down a gradient that is longer than this; 0 for no clipping."`
	AverageRate    float64 `json:"average_rate" default:"1" validate:"gt=0,max=1" doc:"Checkpoints hold a moving average (EMA) of the weights, which moves this far towards the latest ones at each update; 1 for no averaging."`
	AverageWarmup  bool    `json:"average_warmup" default:"true" doc:"The average spans at most the last tenth of the updates, so that it soon forgets the first weights."`
	DecaySteps     int64   `json:"decay_steps" validate:"min=0,max=2000000000000" doc:"Moves over which the learning rate falls to 2% and exploration to epsilon_min; 0 for no decay. Unless given, it is 1.45 times max_steps in the preset spatial and 1.25 times in grid."`
}

// Replay is the replay buffer.
type Replay struct {
	ReplaySize          int     `json:"replay_size" common:"" validate:"min=1,max=10000000" doc:"How many of the latest transitions are kept."`
	PriorityAlpha       float64 `json:"priority_alpha" validate:"min=0,max=1" doc:"Prioritized replay: draw a transition in proportion to its TD error to this power; 0 is uniform."`
	PriorityBeta        float64 `json:"priority_beta" default:"0.4" validate:"min=0,max=1" doc:"How far importance weights undo the bias of prioritized replay; 1 is wholly."`
	ExplorationPriority int     `json:"exploration_priority" default:"1" validate:"min=1,max=256" doc:"While priority_alpha is 0, a random move that was not fatal is up to this many times as likely to be drawn as a greedy one."`
	DeathPriority       int     `json:"death_priority" default:"1" validate:"min=1,max=64" doc:"While priority_alpha is 0, the n_step moves before a death that the policy chose itself are up to this many times as likely to be drawn. That overstates the risk, and so makes the policy more careful."`
}

// Exploration is epsilon-greedy play.
type Exploration struct {
	Epsilon       float64 `json:"epsilon" common:"" validate:"min=0,max=1" doc:"The chance of a random move at the start."`
	EpsilonMin    float64 `json:"epsilon_min" validate:"min=0,max=1" doc:"The floor below which that chance never falls."`
	EpsilonGames  int64   `json:"epsilon_games" validate:"min=0,max=1000000000" doc:"Games over which it falls to the floor; 0 for no such decay."`
	EpsilonSteps  int64   `json:"epsilon_steps" validate:"min=0,max=1000000000000" doc:"Moves over which it falls to the floor; 0 for no such decay."`
	EpsilonSpread float64 `json:"epsilon_spread" default:"1" validate:"gt=0,max=1" doc:"Game i of n in lockstep explores epsilon_spread^(i/n) times as much, above the floor."`
	WarmupSteps   int64   `json:"warmup_steps" validate:"min=0,max=1000000000000" doc:"Moves at the start that are all random."`
	UndoFatal     bool    `json:"undo_fatal" doc:"Learn from a fatal random move, then take it back and play on."`
}

// Curriculum is which games training plays.
type Curriculum struct {
	ParallelGames   int      `json:"parallel_games" default:"1" validate:"min=1,max=1024" doc:"Games played in lockstep."`
	Lag             int      `json:"lag" validate:"min=0,max=64" doc:"Vector steps by which learning trails play, so that both run at once on two cores; 0 takes turns on one."`
	CurriculumSizes []int    `json:"curriculum_sizes" default:"[]" validate:"max=16,dive,side" doc:"Sides of the boards to train on before the target. Each stage goes on from the last one's policy with an empty replay. One that is not smaller than the target is skipped."`
	CurriculumSteps []int    `json:"curriculum_steps" default:"[]" validate:"max=16,dive,min=1,max=1000000000" doc:"Moves on each of those boards. Unless given, they take at most half of max_steps."`
	PracticeShare   float64  `json:"practice_share" validate:"min=0,lt=1" doc:"Share of the lockstep games that use practice boards."`
	PracticeSizes   []int    `json:"practice_sizes" default:"[50,70]" validate:"max=32,dive,min=1,max=1600" doc:"The sides of the practice boards, in percent of the target's, rounded to even numbers from 4 to 64."`
	PracticeBoards  []string `json:"practice_boards" default:"[]" validate:"max=64" doc:"Practice boards such as 5x7, in place of practice_sizes."`
	OpeningShare    float64  `json:"opening_share" validate:"min=0,lt=1" doc:"Share of the lockstep games on the target board that rehearse only the opening, again and again. They have no scores."`
	EndingReplays   int      `json:"ending_replays" validate:"min=0,max=1000" doc:"A game that gets to 97% full is played again from there this many times, with other food. These replays have no scores."`
	RestartShare    float64  `json:"restart_share" validate:"min=0,lt=1" doc:"Share of games that begin from a position saved in an earlier one."`
	HungerLimit     float64  `json:"hunger_limit" validate:"min=0,max=100" doc:"In training, this many moves per cell of the board without food end the game for good; 0 leaves only the stall rule."`
}

// Checkpoints is when the weights are kept and judged.
type Checkpoints struct {
	CheckpointEveryGames int64   `json:"checkpoint_every_games" validate:"min=0,max=1000000000" doc:"Save the weights after this many games; 0 for not by games."`
	CheckpointEverySteps int64   `json:"checkpoint_every_steps" validate:"min=0,max=1000000000000" doc:"Save the weights after this many moves; 0 for not by moves. In a preset that counts moves, there are at least ten checkpoints unless it is given."`
	EvalGames            int     `json:"eval_games" validate:"min=0,max=10000" doc:"Greedy games in a checkpoint's evaluation: at least 30, so that noise does not pick the best one, or 0 for no evaluation."`
	EvalRatio            float64 `json:"eval_ratio" validate:"min=0,max=1000" doc:"A checkpoint is evaluated if evaluations have so far played at most this many moves per training move. The starting weights and the last always are."`
	EvalEndsEarly        bool    `json:"eval_ends_early" doc:"End an evaluation short of eval_games once winning all the rest would not make the checkpoint the best, or if eval_ratio has no room for them all. It is off when eval_games is given, unless it is given too."`
	TestGames            int     `json:"test_games" validate:"min=0,max=10000" doc:"At the end, the best and the final weights each play this many games that chose nothing; 0 for no such test."`
}
