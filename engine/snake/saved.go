package snake

import "encoding/json"

// savedGame is the stored form of a game in progress.
type savedGame struct {
	Board  Board  `json:"board"`
	Score  int    `json:"score"`
	Steps  int    `json:"steps"`
	Random []byte `json:"random"`
}

// MarshalBinary saves a game in progress, the food still to fall included.
func (g *Game) MarshalBinary() ([]byte, error) {
	random, err := g.random.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return json.Marshal(savedGame{g.Board(), g.score, g.steps, random})
}

// UnmarshalBinary restores what MarshalBinary saved.
func (g *Game) UnmarshalBinary(data []byte) error {
	var saved savedGame
	if err := json.Unmarshal(data, &saved); err != nil {
		return err
	}
	restored, err := FromBoard(saved.Board, 0)
	if err != nil {
		return err
	}
	*g = *restored
	g.score, g.steps = saved.Score, saved.Steps
	return g.random.UnmarshalBinary(saved.Random)
}
