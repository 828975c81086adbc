package api

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"
)

const (
	headerTimeout = 10 * time.Second
	// readTimeout ends with the request's body, so it does not limit the reply.
	readTimeout = 2 * time.Minute
	// silenceTimeout is the longest pause within a large body.
	silenceTimeout = 15 * time.Second
	idleTimeout    = 2 * time.Minute
	// shutdownGrace is how long requests under way get to finish.
	shutdownGrace = 3 * time.Second
)

// Listen opens addr. Without a token it refuses any address that other
// machines could reach.
func Listen(addr, token string) (net.Listener, error) {
	resolved, err := net.ResolveTCPAddr("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("the address must be host:port, such as 127.0.0.1:8080: %w", err)
	}
	if token == "" && !resolved.IP.IsLoopback() {
		return nil, fmt.Errorf("refusing to listen on %q without a token, since other machines could reach it; set a token, or listen on 127.0.0.1:%d",
			addr, resolved.Port)
	}
	return net.Listen("tcp", resolved.String())
}

// Serve answers requests until ctx ends. Then it ends waits, event streams and
// evaluations, and gives other requests a moment to finish.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler, logger *slog.Logger) error {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       readTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
		BaseContext: func(net.Listener) context.Context {
			return context.WithValue(context.Background(), servingKey{}, ctx)
		},
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(patientListener{listener}) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	grace, cancel := context.WithTimeout(context.Background(), shutdownGrace)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// servingKey finds the context that was given to Serve.
type servingKey struct{}

// untilShutdown is the context for a request that may last indefinitely.
func untilShutdown(r *http.Request) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(r.Context())
	serving, ok := ctx.Value(servingKey{}).(context.Context)
	if !ok {
		return ctx, cancel
	}
	stop := context.AfterFunc(serving, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}
