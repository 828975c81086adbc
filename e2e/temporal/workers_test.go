//go:build temporal && unix

package temporal

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"google.golang.org/protobuf/proto"

	"github.com/snakeq/snakeq/e2e/harness"
	"github.com/snakeq/snakeq/engine/runs"
)

const shortRun = `"preset": "classic", "width": 6, "height": 6, "hidden": [16], "batch_size": 16, "eval_games": 30, "max_games": 20`

func (c cluster) temporalClient() client.Client {
	connected := must(client.Dial(client.Options{HostPort: c.temporal, Logger: slog.New(slog.DiscardHandler)}))
	c.t.Cleanup(connected.Close)
	return connected
}

// awaitNoWorkflows waits until all of this server's workflows have closed, and returns them.
func (c cluster) awaitNoWorkflows() (closed []*workflow.WorkflowExecutionInfo) {
	c.t.Helper()
	temporal, queue := c.temporalClient(), c.roster().Temporal.TaskQueue
	eventually(c.t, "no workflow is open", func() bool {
		list, err := temporal.ListWorkflow(c.t.Context(), &workflowservice.ListWorkflowExecutionsRequest{})
		closed = nil
		for _, each := range list.GetExecutions() {
			if !strings.HasSuffix(each.GetExecution().GetWorkflowId(), queue) {
				continue
			}
			if closed = append(closed, each); each.GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_RUNNING {
				return false
			}
		}
		return err == nil && len(closed) > 0
	})
	return closed
}

func TestASweepOnTwoWorkersEqualsALocalOne(t *testing.T) {
	c, local := startCluster(t), harness.Start(t)
	c.startWorker("a")
	c.startWorker("b")
	eventually(t, "both are listed", func() bool { return len(c.roster().Workers) == 2 })
	listed := string(must(harness.Command(t, "workers", "--server", c.URL, "--token", token).Output()))
	if !strings.Contains(listed, "\na ") || !strings.Contains(listed, "\nb ") {
		t.Errorf("snakeq workers prints:\n%s", listed)
	}

	sweep := func(s *harness.Server) (found []runs.Run) {
		id := harness.Call[struct{ ID string }](s, "POST", "/sweeps", `{"base": {`+shortRun+`}, "grid": {"gamma": [0.8, 0.9]}, "seeds": [1, 2]}`).ID
		for _, run := range harness.Call[runs.Page](s, "GET", "/runs?sweep="+id, "").Runs {
			found = append(found, s.AwaitRun(run.ID, runs.Completed))
		}
		return found
	}
	here, there := sweep(local), sweep(c.Server)
	if len(there) != 4 {
		t.Fatalf("the sweep has %d runs", len(there))
	}
	for i := range there {
		c.WantResults(there[i].ID, local.Results(here[i].ID))
	}
}

func TestADivergingRunFailsOnceAndNoHistoryHoldsTheToken(t *testing.T) {
	c := startCluster(t)
	worker := c.startWorker("a")
	diverging := c.AwaitRun(c.CreateRun(shortRun+`, "learning_rate": 1e30`), runs.Failed)
	if !strings.Contains(*diverging.Error, "NaN or infinite") {
		t.Errorf("the error is %q", *diverging.Error)
	}
	c.AwaitRun(c.CreateRun(shortRun), runs.Completed)
	stopped := c.CreateRun(endlessRays)
	c.awaitTrainingOn(stopped, "a")
	c.stop(stopped)

	var histories []byte
	temporal := c.temporalClient()
	for _, each := range c.awaitNoWorkflows() {
		events := temporal.GetWorkflowHistory(t.Context(), each.GetExecution().GetWorkflowId(), each.GetExecution().GetRunId(), false, 0)
		for events.HasNext() {
			histories = append(histories, must(proto.Marshal(must(events.Next())))...)
		}
	}
	// Finding the input shows that payloads can be read here.
	if bytes.Contains(histories, []byte(token)) || !bytes.Contains(histories, []byte(`"run_id":"`+diverging.ID)) {
		t.Errorf("the histories are %q", histories)
	}
	if starts := strings.Count(worker.log(), `msg="run started" run=`+diverging.ID); starts != 1 {
		t.Errorf("the diverging run was started %d times", starts)
	}
}

func TestMistakesAreNamedAtTheStart(t *testing.T) {
	c, local := startCluster(t), harness.Start(t)
	closed, database := must(harness.FreeAddress()).String(), filepath.Join(t.TempDir(), "snakeq.db")
	serve := []string{"serve", "--addr", "127.0.0.1:0", "--db", database, "--temporal", c.temporal}
	work := []string{"worker", "--temporal", c.temporal, "--server", c.URL, "--token", token}
	for _, mistake := range []struct {
		command           []string
		flag, value, want string
	}{
		{serve, "--temporal", closed, "cannot use Temporal at " + closed},
		{serve, "--temporal", "7233", "must be host:port"},
		{serve, "--temporal-namespace", "other", `no namespace "other"`},
		{serve, "--temporal-api-key", "key", "handshake"},
		{work, "--temporal", closed, "cannot use Temporal at " + closed},
		{work, "--temporal", "", "needs both"},
		{work, "--temporal-namespace", "other", `namespace "default", not "other"`},
		{work, "--server", closed, "no answer from http://" + closed},
		{work, "--server", local.URL, "start it with --temporal"},
		{work, "--token", "wrong", "token is wrong"},
		{work, "--name", "a b", "name must be"},
	} {
		output, err := harness.Command(t, slices.Concat(mistake.command, []string{mistake.flag, mistake.value})...).CombinedOutput()
		if err == nil || !strings.Contains(string(output), mistake.want) {
			t.Errorf("%s %s %q ends with %v and prints: %s", mistake.command[0], mistake.flag, mistake.value, err, output)
		}
	}
	if _, err := os.Stat(database); err == nil {
		t.Error("a server that could not start left a database")
	}
}
