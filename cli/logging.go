package cli

import (
	"errors"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/pflag"
)

// logOptions are the flags of a command that runs until it is stopped.
type logOptions struct {
	level slog.Level
	json  bool
}

func (o *logOptions) addFlags(flags *pflag.FlagSet) {
	flags.TextVar(&o.level, "log-level", slog.LevelInfo, "the lowest `level` to log: debug, info, warn or error")
	flags.Func("log-format", "the log's `format`: text or json", func(format string) error {
		if o.json = strings.EqualFold(format, "json"); !o.json && !strings.EqualFold(format, "text") {
			return errors.New("the formats are text and json")
		}
		return nil
	})
	allowEnvironment(flags, "log-level", "log-format")
}

func (a *app) logger(options logOptions) *slog.Logger {
	handlerOptions := &slog.HandlerOptions{Level: options.level}
	if options.json || a.json {
		return slog.New(slog.NewJSONHandler(os.Stderr, handlerOptions))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, handlerOptions))
}
