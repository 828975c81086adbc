package play

import (
	"container/list"
	"crypto/rand"
	"strings"
	"sync"
	"time"

	"github.com/snakeq/snakeq/engine/catalog"
	"github.com/snakeq/snakeq/engine/cores"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/nn"
)

// Limits bounds the live games.
type Limits struct {
	Games int
	Idle  time.Duration // how long an untouched game is kept
	// WeightBytes bounds the networks that the games keep in memory. One that many games use counts once.
	WeightBytes int64
}

// Games keeps live games in memory. It needs no goroutine: idle games go
// whenever it is used.
type Games struct {
	limits Limits
	cores  *cores.Budget

	mu   sync.Mutex
	byID map[string]*entry
	// Both run from the least to the most recently used entry.
	playing, ended list.List
	holders        map[*nn.Network]int // how many games use each network
	weightBytes    int64
}

type entry struct {
	game    *Game
	network *nn.Network // nil for a bot
	used    time.Time
	queue   *list.List
	element *list.Element
}

// NewGames returns an empty set of games, whose long steps take turns on the budget.
func NewGames(limits Limits, budget *cores.Budget) *Games {
	return &Games{limits: limits, cores: budget, byID: map[string]*entry{}, holders: map[*nn.Network]int{}}
}

// Start adds a game. At a limit, ended games make room, so a client that plays its games out need not delete them.
func (gs *Games) Start(setup Setup) (*Game, error) {
	position, err := setup.deal()
	if err != nil {
		return nil, err
	}
	gs.mu.Lock()
	defer gs.mu.Unlock()
	gs.expire()
	if len(gs.byID) >= gs.limits.Games && gs.ended.Len() == 0 {
		return nil, fault.Errorf(fault.AtCapacity,
			"the server holds its limit of %d live games; delete one, or wait until one has been idle for %v", gs.limits.Games, gs.limits.Idle)
	}
	e := &entry{game: &Game{
		games: gs, id: strings.ToLower(rand.Text()), seed: setup.Seed, evaluationGame: setup.EvaluationGame,
		observation: setup.Observation, position: position, player: setup.Player,
	}}
	if err := gs.hold(e, setup.Player.Network); err != nil {
		return nil, err
	}
	if len(gs.byID) >= gs.limits.Games {
		gs.remove(gs.ended.Front().Value.(*entry))
	}
	gs.byID[e.game.id] = e
	e.touch(&gs.playing)
	return e.game, nil
}

// Get finds a game, which counts as using it.
func (gs *Games) Get(id string) (*Game, error) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	e, err := gs.find(id)
	if err != nil {
		return nil, err
	}
	e.touch(e.queue)
	return e.game, nil
}

// Delete forgets a game.
func (gs *Games) Delete(id string) error {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	e, err := gs.find(id)
	if err == nil {
		gs.remove(e)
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

func (gs *Games) find(id string) (*entry, error) {
	gs.expire()
	e, ok := gs.byID[id]
	if !ok {
		return nil, fault.Errorf(fault.NotFound,
			"no game has the id %.60q; a game expires after %v idle, and when the server restarts", id, gs.limits.Idle)
	}
	return e, nil
}

func (gs *Games) markEnded(id string) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	if e, ok := gs.byID[id]; ok {
		e.touch(&gs.ended)
	}
}

func (gs *Games) expire() {
	for _, queue := range [...]*list.List{&gs.playing, &gs.ended} {
		for queue.Len() > 0 {
			oldest := queue.Front().Value.(*entry)
			if time.Since(oldest.used) < gs.limits.Idle {
				break
			}
			gs.remove(oldest)
		}
	}
}

func (gs *Games) remove(e *entry) {
	e.queue.Remove(e.element)
	delete(gs.byID, e.game.id)
	gs.count(e.network, -1)
}

func (gs *Games) swapNetwork(id string, network *nn.Network) error {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	e, err := gs.find(id)
	if err != nil {
		return err
	}
	return gs.hold(e, network)
}

// hold makes network the one that e keeps in memory, if there is room once the other ended games are gone.
func (gs *Games) hold(e *entry, network *nn.Network) error {
	fits := func() bool {
		return network == nil || network == e.network || gs.holders[network] > 0 || catalog.Fits(network, gs.weightBytes, gs.limits.WeightBytes)
	}
	gs.count(e.network, -1)
	defer func() { gs.count(e.network, +1) }()
	for next := gs.ended.Front(); next != nil && !fits(); {
		ended := next.Value.(*entry)
		if next = next.Next(); ended != e {
			gs.remove(ended)
		}
	}
	if !fits() {
		return fault.Errorf(fault.AtCapacity,
			"the policies of the live games hold the server's limit of %d MiB of weights; delete some games, or wait until they have been idle for %v",
			gs.limits.WeightBytes>>20, gs.limits.Idle)
	}
	e.network = network
	return nil
}

// count notes one holder of a network more or less.
func (gs *Games) count(network *nn.Network, change int) {
	if network == nil {
		return
	}
	if gs.holders[network] == 0 {
		gs.weightBytes += network.Shape().Bytes()
	}
	if gs.holders[network] += change; gs.holders[network] == 0 {
		gs.weightBytes -= network.Shape().Bytes()
		delete(gs.holders, network)
	}
}

// touch makes e the most recently used entry of queue.
func (e *entry) touch(queue *list.List) {
	if e.queue != nil {
		e.queue.Remove(e.element)
	}
	e.used, e.queue, e.element = time.Now(), queue, queue.PushBack(e)
}
