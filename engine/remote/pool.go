package remote

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/valid"
)

const (
	maxWorkers = 10_000
	// listedFor is how long a worker with no run stays on the list without a word.
	listedFor = 3 * JoinInterval
)

// Pool is the workers of a server, and the attempts that they have under way. All of it is in memory, so
// after a restart no earlier attempt can write. It implements Server, and is safe for concurrent use.
type Pool struct {
	scheduler *runs.Scheduler
	queue     runs.Queue // nil if the server trains by itself
	info      runs.QueueInfo

	mu       sync.Mutex
	members  map[string]Member
	attempts map[string]*attempt // by id
}

// Member is a worker on the list.
type Member struct {
	Worker
	Runs     []string  `json:"runs"`
	JoinedAt time.Time `json:"joined_at"`
	SeenAt   time.Time `json:"seen_at"`
}

// Roster is the list of workers, by name.
type Roster struct {
	Temporal *QueueStatus `json:"temporal"` // nil if the server trains by itself
	Workers  []Member     `json:"workers"`
}

// QueueStatus is where the queue is, and why it does not answer if it does not.
type QueueStatus struct {
	runs.QueueInfo
	Error *string `json:"error"`
}

// NewPool returns a pool with no workers. With a nil queue it admits none.
func NewPool(scheduler *runs.Scheduler, queue runs.Queue, info runs.QueueInfo) *Pool {
	return &Pool{scheduler: scheduler, queue: queue, info: info, members: map[string]Member{}, attempts: map[string]*attempt{}}
}

var workerName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*$`)

// Join implements Server.
func (p *Pool) Join(_ context.Context, worker Worker) (runs.QueueInfo, error) {
	if err := p.admit(worker); err != nil {
		return runs.QueueInfo{}, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	now := runs.Now()
	member, known := p.members[worker.Name]
	if !known {
		if p.forgetAbsent(); len(p.members) >= maxWorkers {
			return runs.QueueInfo{}, fault.Errorf(fault.AtCapacity, "this server already has %d workers, which is its limit", maxWorkers)
		}
		member.JoinedAt = now
	}
	member.Worker, member.SeenAt = worker, now
	p.members[worker.Name] = member
	return p.info, nil
}

func (p *Pool) admit(worker Worker) error {
	if len(worker.Name) > 100 || !workerName.MatchString(worker.Name) {
		return fault.Refuse("name", "must be 1 to 100 letters, digits, dots, hyphens and underscores, beginning with a letter or digit, not %.120q", worker.Name)
	}
	if err := valid.Struct(&worker); err != nil {
		return err
	}
	switch here := ThisBuild("", 0); {
	case p.queue == nil:
		return fault.Errorf(fault.Conflict, "this server trains its runs by itself; to use workers, start it with --temporal")
	case worker.Numerics != here.Numerics:
		return fault.Errorf(fault.Conflict, "the worker has numerics %q and the server %q, so their runs would differ; use the server's version of snakeq, %s",
			worker.Numerics, here.Numerics, here.Version)
	case worker.Formats != here.Formats:
		return fault.Errorf(fault.Conflict, "the worker's version of snakeq, %s, has other settings or file formats than the server's; use the server's, %s",
			worker.Version, here.Version)
	}
	return nil
}

// Leave implements Server.
func (p *Pool) Leave(_ context.Context, name string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, known := p.members[name]; !known {
		return fault.Errorf(fault.NotFound, "there is no worker %.120q", name)
	}
	delete(p.members, name)
	return nil
}

// forgetAbsent returns the runs of each worker. The caller holds p.mu.
func (p *Pool) forgetAbsent() map[string][]string {
	training := map[string][]string{}
	for _, a := range p.attempts {
		training[a.Worker.Name] = append(training[a.Worker.Name], a.Attempt.Ticket.RunID)
	}
	maps.DeleteFunc(p.members, func(name string, m Member) bool { return time.Since(m.SeenAt) > listedFor && training[name] == nil })
	return training
}

// Roster lists the workers.
func (p *Pool) Roster() Roster {
	roster := Roster{Workers: []Member{}}
	if p.queue != nil {
		roster.Temporal = &QueueStatus{p.info, p.scheduler.QueueError()}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	training := p.forgetAbsent()
	for name, member := range p.members {
		member.Runs = append([]string{}, training[name]...)
		slices.Sort(member.Runs)
		roster.Workers = append(roster.Workers, member)
	}
	slices.SortFunc(roster.Workers, func(a, b Member) int { return cmp.Compare(a.Name, b.Name) })
	return roster
}
