package cli

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/spf13/pflag"

	"github.com/snakeq/snakeq/engine/remote/temporal"
	"github.com/snakeq/snakeq/engine/runs"
)

// temporalOptions are the flags that say how to reach Temporal.
type temporalOptions struct {
	temporal.Connection
	workerTimeout time.Duration
}

func (o *temporalOptions) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&o.APIKey, "temporal-api-key", "", "Temporal's API `key`; it turns TLS on")
	flags.BoolVar(&o.TLS, "temporal-tls", false, "reach Temporal over TLS; the other --temporal-tls flags also turn it on")
	flags.StringVar(&o.CAFile, "temporal-tls-ca", "", "a PEM `file` of the authorities that sign Temporal's certificate, if not the system's")
	flags.StringVar(&o.CertFile, "temporal-tls-cert", "", "a PEM `file` with a client certificate for Temporal")
	flags.StringVar(&o.KeyFile, "temporal-tls-key", "", "a PEM `file` with that certificate's key")
	flags.StringVar(&o.ServerName, "temporal-tls-server-name", "", "the `name` in Temporal's certificate, if not its host")
	allowEnvironment(flags, "temporal", "temporal-namespace", "temporal-api-key",
		"temporal-tls", "temporal-tls-ca", "temporal-tls-cert", "temporal-tls-key", "temporal-tls-server-name")
}

func (o *temporalOptions) addServerFlags(flags *pflag.FlagSet) {
	flags.StringVar(&o.Address, "temporal", "", "give the runs to workers, through the Temporal at this `host:port`, and train none here")
	flags.StringVar(&o.Namespace, "temporal-namespace", temporal.DefaultNamespace, "the Temporal `namespace`")
	flags.DurationVar(&o.workerTimeout, "worker-timeout", temporal.DefaultTimeout, "how long a worker may be silent before its run goes to another")
	allowEnvironment(flags, "worker-timeout")
	o.addFlags(flags)
}

func (o *temporalOptions) addWorkerFlags(flags *pflag.FlagSet) {
	flags.StringVar(&o.Address, "temporal", "", "the `host:port` of the Temporal that the server uses")
	flags.StringVar(&o.Namespace, "temporal-namespace", "", "the Temporal `namespace`, which by default the server names")
	o.addFlags(flags)
}

// queue connects to Temporal. It is nil for a server that trains by itself.
func (o *temporalOptions) queue(ctx context.Context, logger *slog.Logger) (runs.Queue, error) {
	switch {
	case o.Address == "":
		return nil, nil
	case o.workerTimeout < time.Second:
		return nil, usageError{errors.New("--worker-timeout must be at least 1s")}
	}
	return temporal.Connect(ctx, o.Connection, o.workerTimeout, logger)
}
