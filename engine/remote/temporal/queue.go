package temporal

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/snakeq/snakeq/engine/remote"
	"github.com/snakeq/snakeq/engine/runs"
)

// DefaultTimeout is how long a worker may be silent before its run goes to another.
const DefaultTimeout = 30 * time.Second

// The names of the workflow and its activity. Histories hold them, so they never change.
const (
	workflowName = "snakeq-run"
	activityName = "snakeq-train"
)

// order is the input of a workflow. With the ticket, it is all of ours that a history holds.
type order struct {
	Ticket    runs.Ticket   `json:"ticket"`
	TaskQueue string        `json:"task_queue"`
	Timeout   time.Duration `json:"timeout"`
}

// trainRun is the workflow.
func trainRun(ctx workflow.Context, o order) error {
	const unlimited = 10 * 365 * 24 * time.Hour // Temporal insists on a limit, but only silence ends an attempt
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		TaskQueue:           o.TaskQueue,
		StartToCloseTimeout: unlimited,
		HeartbeatTimeout:    o.Timeout,
		// A retry is a move to another worker rather than a fault, so the wait does not grow.
		RetryPolicy: &temporal.RetryPolicy{InitialInterval: time.Second, BackoffCoefficient: 1},
	})
	return workflow.ExecuteActivity(ctx, activityName, o.Ticket).Get(ctx, nil)
}

// Queue implements runs.Queue.
type Queue struct {
	client  client.Client
	info    runs.QueueInfo
	timeout time.Duration

	workflowQueue string
	workflows     worker.Worker
}

// Connect returns a queue that takes a run from a worker which is silent for timeout.
func Connect(ctx context.Context, c Connection, timeout time.Duration, log *slog.Logger) (*Queue, error) {
	connected, err := c.dial(ctx, "", log)
	if err != nil {
		return nil, err
	}
	info := runs.QueueInfo{Address: c.Address, Namespace: c.Namespace, TimeoutSeconds: timeout.Seconds()}
	return &Queue{client: connected, info: info, timeout: timeout}, nil
}

// Open implements runs.Queue. Only workers that give the same results poll the activities' queue. The workflows'
// queue is the same for every version, so that an upgraded server finds and cancels those of the old one.
func (q *Queue) Open(database string) (runs.QueueInfo, error) {
	q.workflowQueue = "snakeq-" + database
	q.info.TaskQueue = q.workflowQueue + "-" + remote.Compatibility()
	q.workflows = worker.New(q.client, q.workflowQueue, worker.Options{LocalActivityWorkerOnly: true})
	q.workflows.RegisterWorkflowWithOptions(trainRun, workflow.RegisterOptions{Name: workflowName})
	if err := q.workflows.Start(); err != nil {
		return q.info, fmt.Errorf("cannot use Temporal at %s: %w", q.info.Address, err)
	}
	return q.info, nil
}

// Close implements runs.Queue.
func (q *Queue) Close() {
	if q.workflows != nil {
		stopPolling(q.workflows, func() {})
	}
	q.client.Close()
}

func (q *Queue) workflowID(ticketID string) string { return ticketID + "@" + q.info.TaskQueue }

// Add implements runs.Queue.
func (q *Queue) Add(ctx context.Context, ticket runs.Ticket) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	_, err := q.client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: q.workflowID(ticket.ID), TaskQueue: q.workflowQueue, WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
	}, workflowName, order{ticket, q.info.TaskQueue, q.timeout})
	return explained(err)
}

// Cancel implements runs.Queue.
func (q *Queue) Cancel(ctx context.Context, ticketID string) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	if !strings.Contains(ticketID, "@") {
		ticketID = q.workflowID(ticketID)
	}
	if err := q.client.CancelWorkflow(ctx, ticketID, ""); !isNotFound(err) {
		return explained(err)
	}
	return nil
}

// TicketIDs implements runs.Queue. A ticket for another version's workers keeps the name of their queue, and
// so matches none of the scheduler's.
func (q *Queue) TicketIDs(ctx context.Context) (ids []string, err error) {
	request := &workflowservice.ListWorkflowExecutionsRequest{Query: fmt.Sprintf("TaskQueue = '%s' AND ExecutionStatus = 'Running'", q.workflowQueue)}
	for {
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		page, err := q.client.ListWorkflow(ctx, request)
		cancel()
		if err != nil {
			return nil, explained(err)
		}
		for _, execution := range page.GetExecutions() {
			ids = append(ids, strings.TrimSuffix(execution.GetExecution().GetWorkflowId(), q.workflowID("")))
		}
		if request.NextPageToken = page.GetNextPageToken(); len(request.NextPageToken) == 0 {
			return ids, nil
		}
	}
}

// HasEnded implements runs.Queue.
func (q *Queue) HasEnded(ctx context.Context, attempt runs.Attempt) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	described, err := q.client.DescribeWorkflow(ctx, q.workflowID(attempt.Ticket.ID), attempt.Execution)
	if isNotFound(err) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	pending := described.RawResponse.GetPendingActivities()
	return described.Status != enums.WORKFLOW_EXECUTION_STATUS_RUNNING ||
		len(pending) == 0 || pending[0].GetAttempt() != attempt.Number, nil
}
