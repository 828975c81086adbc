package weights

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
	"github.com/snakeq/snakeq/engine/snake"
)

// The entries of a file's metadata, or the keys of a checkpoint, that snakeq writes and reads.
const (
	observationKey = "observation"
	inputsKey      = "inputs"
	actionsKey     = "actions"
	// originKey holds a policy.Origin as JSON. Other people's "width" may be in pixels, so it has a name of our own.
	originKey = "snakeq.origin"
)

func metadataOf(p policy.Policy) (map[string]string, error) {
	origin, err := json.Marshal(p.Origin)
	return map[string]string{
		observationKey: p.Observation.Name,
		inputsKey:      strings.Join(p.Observation.Values, ","),
		actionsKey:     strings.Join(actionNames, ","),
		originKey:      string(origin),
	}, err
}

// declaredOrder is the order that a file gives for itself. A value without a comma is a count or a title, not a list.
func declaredOrder(metadata map[string]string) Order {
	list := func(key string) []string {
		if !strings.Contains(metadata[key], ",") {
			return nil
		}
		return SplitNames(metadata[key])
	}
	return Order{Inputs: list(inputsKey), Actions: list(actionsKey)}
}

// readOrigin checks what a file says it was trained for, since runs and evaluations take their defaults from it.
func readOrigin(text string, observation *sense.Observation, first nn.Layer) (origin policy.Origin, err error) {
	if text == "" {
		return origin, nil
	}
	if err = json.Unmarshal([]byte(text), &origin); err == nil {
		err = checkOrigin(origin, observation, first)
	}
	if err != nil {
		return origin, fmt.Errorf("the file's metadata entry %s is wrong: %.200s; correct it or leave it out", originKey, err.Error())
	}
	return origin, nil
}

func checkOrigin(origin policy.Origin, observation *sense.Observation, first nn.Layer) error {
	width, height := origin.Width, origin.Height
	if (width != 0 || height != 0) && (min(width, height) < snake.MinSide || max(width, height) > snake.MaxSide) {
		return fmt.Errorf("the board is %dx%d, but each side must be from %d to %d", width, height, snake.MinSide, snake.MaxSide)
	}
	if origin.Objective != nil {
		if err := checkObjective(*origin.Objective); err != nil {
			return err
		}
	}
	for i, name := range origin.BlindTo {
		if slices.Contains(origin.BlindTo[:i], name) {
			return fmt.Errorf("blind_to names %q twice", name)
		}
		if err := checkBlind(name, observation, first); err != nil {
			return err
		}
	}
	return nil
}

func checkObjective(o policy.Objective) error {
	const maxReward, maxScale = 1000, 100
	switch {
	case o.Gamma < 0 || o.Gamma > 1:
		return fmt.Errorf("gamma is %v, but must be from 0 to 1", o.Gamma)
	case o.RewardScale <= 0 || o.RewardScale > maxScale:
		return fmt.Errorf("reward_scale is %v, but must be above 0 and at most %d", o.RewardScale, maxScale)
	case o.AdvantageLearning < 0 || o.AdvantageLearning >= 1:
		return fmt.Errorf("advantage_learning is %v, but must be from 0 to below 1", o.AdvantageLearning)
	case max(math.Abs(o.RewardFood), math.Abs(o.RewardDeath), math.Abs(o.RewardMove), math.Abs(o.RewardCloser)) > maxReward:
		return fmt.Errorf("each reward must be from %d to %d", -maxReward, maxReward)
	}
	return nil
}

// checkBlind holds a file to its word: nothing hides those values again, so their weights must be zero.
func checkBlind(name string, observation *sense.Observation, first nn.Layer) error {
	column := slices.Index(observation.Values, name)
	if column < 0 {
		return fmt.Errorf("blind_to names %.60q, which is no value of %s", name, observation.Name)
	}
	for row := range slices.Chunk(first.Weight, first.In) {
		if row[column] != 0 {
			return fmt.Errorf("blind_to names %s, but the network has weights for it", name)
		}
	}
	return nil
}
