package temporal

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

// frontDoor stands in for a Temporal with an API key and one namespace, which the development server cannot be.
type frontDoor struct {
	workflowservice.UnimplementedWorkflowServiceServer
}

func (frontDoor) DescribeNamespace(ctx context.Context, r *workflowservice.DescribeNamespaceRequest) (*workflowservice.DescribeNamespaceResponse, error) {
	if !slices.Contains(metadata.ValueFromIncomingContext(ctx, "authorization"), "Bearer key") {
		return nil, status.Error(codes.PermissionDenied, "Request unauthorized.")
	}
	if r.GetNamespace() != "lab" {
		return nil, serviceerror.ToStatus(serviceerror.NewNamespaceNotFound(r.GetNamespace())).Err()
	}
	return &workflowservice.DescribeNamespaceResponse{}, nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// selfSigned writes a certificate that serves as the authority, the server's and the client's.
func selfSigned(t *testing.T) (certFile, keyFile string) {
	key := ed25519.NewKeyFromSeed([]byte(rand.Text() + "filler"))
	template := &x509.Certificate{DNSNames: []string{"temporal.test"}, NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true}
	write := func(kind string, data []byte) string {
		path := filepath.Join(t.TempDir(), "file.pem")
		return must(path, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}), 0o600))
	}
	return write("CERTIFICATE", must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))),
		write("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key)))
}

func TestConnectingOverTLS(t *testing.T) {
	certFile, keyFile := selfSigned(t)
	authorities := x509.NewCertPool()
	authorities.AppendCertsFromPEM(must(os.ReadFile(certFile)))
	server := grpc.NewServer(grpc.Creds(credentials.NewTLS(&tls.Config{
		Certificates: []tls.Certificate{must(tls.LoadX509KeyPair(certFile, keyFile))}, ClientCAs: authorities, ClientAuth: tls.RequireAndVerifyClientCert,
	})))
	workflowservice.RegisterWorkflowServiceServer(server, frontDoor{})
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)

	for name, test := range map[string]struct {
		change func(*Connection)
		want   string
	}{
		"all is right":          {func(*Connection) {}, ""},
		"a wrong key":           {func(c *Connection) { c.APIKey = "other" }, "unauthorized"},
		"another namespace":     {func(c *Connection) { c.Namespace = "default" }, `no namespace "default"`},
		"an unknown authority":  {func(c *Connection) { c.CAFile = "" }, "certificate"},
		"another name":          {func(c *Connection) { c.ServerName = "other.test" }, "not other.test"},
		"no client certificate": {func(c *Connection) { c.CertFile, c.KeyFile = "", "" }, "cannot use Temporal at"},
		"half a certificate":    {func(c *Connection) { c.KeyFile = "" }, "given together"},
		"a key for authority":   {func(c *Connection) { c.CAFile = keyFile }, "holds no certificate"},
		"a URL":                 {func(c *Connection) { c.Address = "http://" + c.Address }, "must be host:port"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := Connection{
				Address: listener.Addr().String(), Namespace: "lab", APIKey: "key",
				CAFile: certFile, CertFile: certFile, KeyFile: keyFile, ServerName: "temporal.test",
			}
			test.change(&c)
			connected, err := c.dial(t.Context(), "test", slog.New(slog.DiscardHandler))
			if err == nil {
				connected.Close()
			}
			if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}
