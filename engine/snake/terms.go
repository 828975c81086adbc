package snake

import (
	"fmt"
	"strings"
)

// Action is a move relative to the heading. Its value indexes the Q-values.
type Action uint8

const (
	Straight Action = iota
	TurnRight
	TurnLeft

	// Actions is the number of moves to choose from.
	Actions = 3
)

// Direction is a heading on the screen. The values run clockwise.
type Direction uint8

const (
	Up Direction = iota
	Right
	Down
	Left
)

// Outcome says how a game ended.
type Outcome uint8

const (
	Playing Outcome = iota
	Wall
	Body
	Won
	Stalled
)

var (
	actionNames    = []string{"straight", "right", "left"}
	directionNames = []string{"up", "right", "down", "left"}
	outcomeNames   = []string{"playing", "wall", "body", "won", "stalled"}
)

// After returns the heading that follows action a.
func (d Direction) After(a Action) Direction {
	return (d + Direction(a|a>>1)) & 3 // 0, 1 or 3 quarter turns clockwise
}

// Toward returns the action that turns d into next. A reversal has none.
func (d Direction) Toward(next Direction) (Action, bool) {
	for a := range Action(Actions) {
		if d.After(a) == next {
			return a, true
		}
	}
	return 0, false
}

// Terminated reports an end after which no reward could follow.
func (o Outcome) Terminated() bool { return o == Wall || o == Body || o == Won }

// Truncated reports a game that was cut short although it could have gone on.
func (o Outcome) Truncated() bool { return o == Stalled }

func (a Action) String() string    { return actionNames[a] }
func (d Direction) String() string { return directionNames[d] }
func (o Outcome) String() string   { return outcomeNames[o] }

func (a Action) MarshalText() ([]byte, error)    { return []byte(a.String()), nil }
func (d Direction) MarshalText() ([]byte, error) { return []byte(d.String()), nil }
func (o Outcome) MarshalText() ([]byte, error)   { return []byte(o.String()), nil }

func (a *Action) UnmarshalText(text []byte) error    { return parseName(a, actionNames, text) }
func (d *Direction) UnmarshalText(text []byte) error { return parseName(d, directionNames, text) }
func (o *Outcome) UnmarshalText(text []byte) error   { return parseName(o, outcomeNames, text) }

func parseName[T ~uint8](value *T, names []string, text []byte) error {
	for i, name := range names {
		if strings.EqualFold(name, string(text)) {
			*value = T(i)
			return nil
		}
	}
	return fmt.Errorf("%.40q is not one of %s", text, strings.Join(names, ", "))
}
