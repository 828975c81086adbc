package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/remote"
	"github.com/snakeq/snakeq/engine/runs"
)

// How long a worker waits for an answer. A transfer may wait for room twice, and has its own time in between.
const (
	joinTimeout     = 10 * time.Second
	reportTimeout   = time.Minute
	transferTimeout = 2*roomTimeout + readTimeout + reportTimeout
)

// WorkerClient makes a worker's calls. It implements remote.Server.
type WorkerClient struct {
	url, token string
	http       http.Client
}

// NewWorkerClient returns a client of the server at a URL that has no final slash.
func NewWorkerClient(server, token string) *WorkerClient {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = transport.MaxIdleConns // each run has a connection
	return &WorkerClient{server, token, http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Join implements remote.Server.
func (c *WorkerClient) Join(ctx context.Context, worker remote.Worker) (queue runs.QueueInfo, err error) {
	answer, err := c.sendJSON(ctx, joinTimeout, http.MethodPut, "/workers/"+url.PathEscape(worker.Name), worker)
	if err == nil && (json.Unmarshal(answer, &queue) != nil || queue.TaskQueue == "") {
		err = c.stranger("it names no task queue")
	}
	return queue, err
}

// Leave implements remote.Server.
func (c *WorkerClient) Leave(ctx context.Context, name string) error {
	_, err := c.send(ctx, joinTimeout, http.MethodDelete, "/workers/"+url.PathEscape(name), nil)
	return err
}

// Claim implements remote.Server.
func (c *WorkerClient) Claim(ctx context.Context, claim remote.Claim) ([]byte, error) {
	return c.sendJSON(ctx, transferTimeout, http.MethodPost, "/attempts", claim)
}

// Deliver implements remote.Server.
func (c *WorkerClient) Deliver(ctx context.Context, attemptID string, delivery []byte) (receipt remote.Receipt, err error) {
	timeout := reportTimeout
	if len(delivery) > smallBytes {
		timeout = transferTimeout
	}
	for {
		answer, err := c.send(ctx, timeout, http.MethodPost, "/attempts/"+attemptID+"/reports", delivery)
		if err == nil {
			return receipt, json.Unmarshal(answer, &receipt)
		}
		// The server had no room for it. Giving up would only add a replay to its load.
		if fault.KindOf(err) != fault.AtCapacity {
			return receipt, err
		}
		time.Sleep(time.Second)
	}
}

func (c *WorkerClient) sendJSON(ctx context.Context, timeout time.Duration, method, path string, body any) ([]byte, error) {
	data, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	return c.send(ctx, timeout, method, path, data)
}

func (c *WorkerClient) send(ctx context.Context, timeout time.Duration, method, path string, body []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, c.url+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, fmt.Errorf("no answer from %s: %w", c.url, errors.Unwrap(err))
	}
	defer response.Body.Close()
	var answer bytes.Buffer
	if _, err := answer.ReadFrom(response.Body); err != nil {
		return nil, fmt.Errorf("the answer from %s broke off: %w", c.url, err)
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return answer.Bytes(), nil
	}
	problem := new(Problem)
	if json.Unmarshal(answer.Bytes(), problem) != nil || problem.Detail == "" {
		return nil, c.stranger(response.Status)
	}
	return nil, workerRefusal{problem}
}

func (c *WorkerClient) stranger(answer string) error {
	return fmt.Errorf("%s did not answer as snakeq does: %s", c.url, answer)
}

// workerRefusal is a Problem, and also the kind of fault that the server made it from.
type workerRefusal struct{ *Problem }

func (r workerRefusal) Unwrap() []error {
	kind := fault.Internal
	if r.Status == http.StatusUnauthorized || r.Status == http.StatusForbidden {
		kind = fault.Invalid
	}
	for each, status := range statusOfKind {
		if status == r.Status {
			kind = each
		}
	}
	return []error{r.Problem, fault.Errorf(kind, "%s", r.Detail)}
}
