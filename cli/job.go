package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"runtime"
	"strings"

	"github.com/spf13/pflag"

	"github.com/snakeq/snakeq/engine/runs"
)

// job is a run or a sweep: something that a command sets going and follows to its end.
type job interface {
	id() string
	status() runs.Status
	announcement() string
	draw(*progressBar)
}

func isSweep(id string) bool { return strings.HasPrefix(strings.TrimSpace(id), "sweep_") }

// jobPath is where the API has the run or sweep with that id.
func jobPath(id string) string {
	if isSweep(id) {
		return route("/sweeps/%s", id)
	}
	return route("/runs/%s", id)
}

// launcher is what the commands that start jobs share.
type launcher struct {
	*app
	detach bool
}

func (a *app) newLauncher(flags *pflag.FlagSet) *launcher {
	l := &launcher{app: a}
	flags.SortFlags = false
	flags.BoolVar(&l.detach, "detach", false, "Print the id and leave the training to the server.")
	return l
}

// launch posts the request that sets a job going, follows it, and calls report once it has ended.
// Ctrl-C stops the job.
func launch[J job](ctx context.Context, l *launcher, c *client, path string, body object, report func(reply[J]) error) error {
	if l.detach && c.local {
		return errors.New("--detach needs a running server: start one with `snakeq serve`")
	}
	// Ctrl-C must not cut off the reply that says which job to stop.
	uninterrupted := context.WithoutCancel(ctx)
	state, err := call[J](uninterrupted, c, http.MethodPost, path, body)
	if err != nil {
		return err
	}
	id := state.value.id()
	if l.detach {
		return l.show(state, printable(id)+"\n")
	}
	notef("%s", state.value.announcement())

	state, err = follow(ctx, c, state)
	if errors.Is(err, context.Canceled) {
		if errors.Is(context.Cause(ctx), errHangUp) && !c.local {
			return err // a dropped connection is no reason to stop the server's work
		}
		state, err = call[J](uninterrupted, c, http.MethodPost, jobPath(id)+"/stop", nil)
	}
	if err != nil {
		return fmt.Errorf("lost track of %s: %w", id, err)
	}
	err = report(state)
	if state.value.status() != runs.Stopped {
		return err
	}
	notef("Continue it with: snakeq resume %s%s", id, l.targetFlag(c))
	return cmp.Or(err, ctx.Err(), errors.New("it was stopped from elsewhere"))
}

// follow draws a job's progress until it ends.
func follow[J job](ctx context.Context, c *client, state reply[J]) (_ reply[J], err error) {
	bar := newProgressBar()
	defer bar.erase()
	path := jobPath(state.value.id()) + "?wait=250ms"
	for err == nil && !state.value.status().Ended() {
		state.value.draw(bar)
		state, err = call[J](ctx, c, http.MethodGet, path, nil)
	}
	return state, err
}

// targetFlag leads a later command to the same runs.
func (a *app) targetFlag(c *client) string {
	switch {
	case a.databaseNamed && a.server == "":
		return " --db " + shellWord(a.database)
	case !c.local:
		return " --server " + shellWord(c.url)
	}
	return ""
}

var plainWord = regexp.MustCompile(`^[\w./:@-]+$`)

func shellWord(text string) string {
	switch {
	case plainWord.MatchString(text):
		return text
	case runtime.GOOS == "windows":
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
