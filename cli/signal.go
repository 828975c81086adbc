package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// errHangUp is the cause of a context that ended because the terminal closed.
var errHangUp = errors.New("the terminal closed")

// untilSignal ends at Ctrl-C, SIGTERM or SIGHUP. A second Ctrl-C or SIGTERM ends the process at once.
func untilSignal() context.Context {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		var cause error
		if <-signals == syscall.SIGHUP {
			cause = errHangUp
		}
		// A closing terminal hangs up twice, and the same signal may have ended whatever reads our output.
		signal.Ignore(syscall.SIGHUP, syscall.SIGPIPE)
		signal.Stop(signals)
		cancel(cause)
	}()
	return ctx
}
