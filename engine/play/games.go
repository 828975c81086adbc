package play

import (
	"container/list"
	"crypto/rand"
	"strings"
	"sync"
	"time"

	"github.com/snakeq/snakeq/engine/fault"
)

// Games keeps live games in memory. It needs no goroutine: idle games go
// whenever it is used.
type Games struct {
	limit   int
	maxIdle time.Duration

	mu   sync.Mutex
	byID map[string]*slot
	// Both run from the least to the most recently used slot.
	playing, ended list.List
}

type slot struct {
	game    *Game
	used    time.Time
	queue   *list.List
	element *list.Element
}

// NewGames holds at most limit games, each until it has been idle for maxIdle.
func NewGames(limit int, maxIdle time.Duration) *Games {
	return &Games{limit: limit, maxIdle: maxIdle, byID: map[string]*slot{}}
}

// Start adds a game. At the limit it takes the slot of an ended game, so a
// client that plays its games out need not delete them.
func (gs *Games) Start(setup Setup) (*Game, error) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	gs.expire()
	full := len(gs.byID) >= gs.limit
	if full && gs.ended.Len() == 0 {
		return nil, fault.Errorf(fault.AtCapacity,
			"the server holds its limit of %d live games; delete one, or wait until one has been idle for %v", gs.limit, gs.maxIdle)
	}
	id := strings.ToLower(rand.Text())
	game, err := newGame(id, setup, func() { gs.markEnded(id) })
	if err != nil {
		return nil, err
	}
	if full {
		gs.remove(gs.ended.Front().Value.(*slot))
	}
	s := &slot{game: game}
	gs.byID[id] = s
	s.touch(&gs.playing)
	return game, nil
}

// Get finds a game, which counts as using it.
func (gs *Games) Get(id string) (*Game, error) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	s, err := gs.find(id)
	if err != nil {
		return nil, err
	}
	s.touch(s.queue)
	return s.game, nil
}

// Delete frees a game's slot.
func (gs *Games) Delete(id string) error {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	s, err := gs.find(id)
	if err == nil {
		gs.remove(s)
	}
	return err
}

// Len is the number of games held.
func (gs *Games) Len() int {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	gs.expire()
	return len(gs.byID)
}

func (gs *Games) find(id string) (*slot, error) {
	gs.expire()
	s, ok := gs.byID[id]
	if !ok {
		return nil, fault.Errorf(fault.NotFound,
			"no game has the id %.60q; a game expires after %v idle, and when the server restarts", id, gs.maxIdle)
	}
	return s, nil
}

func (gs *Games) markEnded(id string) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	if s, ok := gs.byID[id]; ok {
		s.touch(&gs.ended)
	}
}

func (gs *Games) expire() {
	for _, queue := range [...]*list.List{&gs.playing, &gs.ended} {
		for queue.Len() > 0 {
			oldest := queue.Front().Value.(*slot)
			if time.Since(oldest.used) < gs.maxIdle {
				break
			}
			gs.remove(oldest)
		}
	}
}

func (gs *Games) remove(s *slot) {
	s.queue.Remove(s.element)
	delete(gs.byID, s.game.id)
}

// touch makes s the most recently used slot of queue.
func (s *slot) touch(queue *list.List) {
	if s.queue != nil {
		s.queue.Remove(s.element)
	}
	s.used, s.queue, s.element = time.Now(), queue, queue.PushBack(s)
}
