package temporal

import (
	"log/slog"
	"slices"

	"go.temporal.io/sdk/temporal"
)

// sdkLogger keeps the SDK's news, which is about its own workings, for the debug level.
type sdkLogger struct{ *slog.Logger }

func (l sdkLogger) Info(message string, attributes ...any) { l.Debug(message, attributes...) }

// Warn counts as news a heartbeat that finds its run stopped or given away.
func (l sdkLogger) Warn(message string, attributes ...any) {
	if slices.ContainsFunc(attributes, func(attribute any) bool {
		err, _ := attribute.(error)
		return isNotFound(err) || temporal.IsCanceledError(err)
	}) {
		l.Debug(message, attributes...)
	} else {
		l.Logger.Warn(message, attributes...)
	}
}
