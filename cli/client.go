package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"reflect"
	"strings"

	"github.com/snakeq/snakeq/api"
)

const maxRedirects = 10

// client calls the public API.
type client struct {
	url   string
	token string
	http  *http.Client
	local bool // the server is this process
	close func() error
}

// object is the body of a request.
type object map[string]any

// reply is a decoded reply that prints as the server's own JSON, so --json loses no field.
type reply[T any] struct {
	value T
	raw   json.RawMessage
}

func (r *reply[T]) UnmarshalJSON(data []byte) error {
	r.raw = bytes.Clone(data)
	return json.Unmarshal(data, &r.value)
}

func (r reply[T]) MarshalJSON() ([]byte, error) { return r.raw, nil }

func remoteClient(server, token string) *client {
	return &client{url: serverURL(server), token: token, http: &http.Client{CheckRedirect: keepMethod}, close: func() error { return nil }}
}

// serverURL reads --server, which may be just host:port.
func serverURL(server string) string {
	if !strings.Contains(server, "://") {
		server = localURL(server)
	}
	return strings.TrimRight(server, "/")
}

// keepMethod declines a redirect that would turn a change into a GET, whose success would prove nothing.
func keepMethod(next *http.Request, earlier []*http.Request) error {
	if next.Method != earlier[0].Method || len(earlier) >= maxRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}

// route fills the %s in a path with an id or a name, which stays one segment whatever it holds.
func route(format, segment string) string {
	return fmt.Sprintf(format, strings.ReplaceAll(url.PathEscape(strings.TrimSpace(segment)), "%40", "@"))
}

// call sends body, if any, as JSON and decodes the reply.
func call[T any](ctx context.Context, c *client, method, path string, body object) (result reply[T], err error) {
	var data []byte
	if body != nil {
		if data, err = json.Marshal(body); err != nil {
			return result, err
		}
	}
	return upload[T](ctx, c, method, path, bytes.NewReader(data))
}

// showReply makes a call and prints its reply.
func showReply[T fmt.Stringer](ctx context.Context, a *app, c *client, method, path string, body object) error {
	result, err := call[T](ctx, c, method, path, body)
	if err != nil {
		return err
	}
	return a.show(result, result.value.String())
}

// upload sends body as it is and decodes the reply.
func upload[T any](ctx context.Context, c *client, method, path string, body io.Reader) (result reply[T], err error) {
	data, err := c.send(ctx, method, path, body)
	if err != nil {
		return result, err
	}
	if err := json.Unmarshal(data, &result); err != nil {
		return result, c.stranger(err.Error())
	}
	if reflect.ValueOf(&result.value).Elem().IsZero() {
		return result, c.stranger("its reply has none of the expected fields")
	}
	return result, nil
}

func (c *client) send(ctx context.Context, method, path string, body io.Reader) ([]byte, error) {
	var received bytes.Buffer
	err := c.stream(ctx, method, path, body, &received)
	return received.Bytes(), err
}

// stream copies a successful reply's body to w. A refusal comes back as an *api.Problem.
func (c *client) stream(ctx context.Context, method, path string, body io.Reader, w io.Writer) (err error) {
	defer func() {
		if err != nil && ctx.Err() != nil {
			err = ctx.Err()
		}
	}()
	request, err := http.NewRequestWithContext(ctx, method, c.url+path, body)
	if err != nil {
		return err
	}
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return fmt.Errorf("no answer from %s: %w", c.url, errors.Unwrap(err))
	}
	defer response.Body.Close()

	if err := c.refusal(response, path); err != nil {
		return err
	}
	_, err = io.Copy(w, response.Body)
	return err
}

// refusal is nil only if snakeq itself did what was asked. A proxy on the way may answer in its place.
func (c *client) refusal(response *http.Response, path string) error {
	mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	switch {
	case response.StatusCode >= http.StatusBadRequest:
		return c.problem(response)
	case response.StatusCode >= http.StatusMultipleChoices:
		return c.redirection(response, path)
	case response.Request.Method == http.MethodDelete:
		if response.StatusCode != http.StatusNoContent {
			return c.stranger(response.Status)
		}
	case mediaType == "" || mediaType == "text/html" || mediaType == "text/plain":
		return c.stranger(response.Status + " with " + cmp.Or(mediaType, "no content type"))
	}
	return nil
}

func (c *client) problem(response *http.Response) error {
	problem := new(api.Problem)
	if json.NewDecoder(response.Body).Decode(problem) != nil || problem.Detail == "" {
		return c.stranger(response.Status)
	}
	return problem
}

func (c *client) redirection(response *http.Response, path string) error {
	location, err := response.Location()
	if err != nil {
		return c.stranger(response.Status)
	}
	err = fmt.Errorf("nothing was done, because %s redirects to %s", c.url, location)
	if server, found := strings.CutSuffix(location.String(), path); found && server != c.url {
		return fmt.Errorf("%w\nIf that is your server, give --server %s", err, shellWord(server))
	}
	return err
}

func (c *client) stranger(answer string) error {
	return fmt.Errorf("%s did not answer as snakeq does: %s", c.url, answer)
}
