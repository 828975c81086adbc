// Package temporal puts runs on Temporal, which does the queueing, the leases, the retries and the cancellation.
// A ticket is a workflow with one activity. The server runs the workflows and the workers run the activities.
package temporal

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
)

// DefaultNamespace is the one that every Temporal server of one's own has.
const DefaultNamespace = client.DefaultNamespace

// callTimeout bounds each call to Temporal, which the SDK retries until then.
const callTimeout = 10 * time.Second

// Connection says how to reach Temporal.
type Connection struct {
	Address   string
	Namespace string
	APIKey    string
	// TLS is also turned on by an API key, and by any of the fields that follow.
	TLS                       bool
	CAFile, CertFile, KeyFile string
	ServerName                string
}

// dial connects, and proves that the namespace exists and may be used.
func (c Connection) dial(ctx context.Context, identity string, logger *slog.Logger) (client.Client, error) {
	if _, port, err := net.SplitHostPort(c.Address); err != nil || port == "" {
		return nil, fmt.Errorf("the address of Temporal must be host:port, such as localhost:7233, not %q", c.Address)
	}
	options := client.Options{HostPort: c.Address, Namespace: c.Namespace, Identity: identity, Logger: sdkLogger{logger}}
	if c.APIKey != "" {
		options.Credentials = client.NewAPIKeyStaticCredentials(c.APIKey)
	}
	var err error
	if options.ConnectionOptions.TLS, err = c.tlsConfig(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	connected, err := client.DialContext(ctx, options)
	if err == nil {
		if _, err = connected.WorkflowService().DescribeNamespace(ctx, &workflowservice.DescribeNamespaceRequest{Namespace: c.Namespace}); err == nil {
			return connected, nil
		}
		connected.Close()
	}
	if _, missing := errors.AsType[*serviceerror.NamespaceNotFound](err); missing {
		return nil, fmt.Errorf("there is no namespace %q in the Temporal at %s", c.Namespace, c.Address)
	}
	return nil, fmt.Errorf("cannot use Temporal at %s: %w", c.Address, explained(err))
}

// tlsConfig is nil for a plain connection.
func (c Connection) tlsConfig() (*tls.Config, error) {
	if !c.TLS && c.APIKey+c.CAFile+c.CertFile+c.KeyFile+c.ServerName == "" {
		return nil, nil
	}
	config := &tls.Config{ServerName: c.ServerName}
	if c.CAFile != "" {
		authorities, err := os.ReadFile(c.CAFile)
		if err != nil {
			return nil, fmt.Errorf("cannot read the certificate authority for Temporal: %w", err)
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(authorities) {
			return nil, fmt.Errorf("%s holds no certificate in PEM format", c.CAFile)
		}
	}
	if (c.CertFile == "") != (c.KeyFile == "") {
		return nil, errors.New("a client certificate for Temporal and its key must be given together")
	}
	if c.CertFile != "" {
		certificate, err := tls.LoadX509KeyPair(c.CertFile, c.KeyFile)
		if err != nil {
			return nil, fmt.Errorf("cannot read the client certificate for Temporal: %w", err)
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return config, nil
}

// explained says what a call that ran out of time means.
func explained(err error) error {
	if errors.Is(err, context.DeadlineExceeded) || errors.As(err, new(*serviceerror.DeadlineExceeded)) {
		return fmt.Errorf("no answer within %v", callTimeout)
	}
	return err
}

func isNotFound(err error) bool { return errors.As(err, new(*serviceerror.NotFound)) }
