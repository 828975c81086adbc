package harness

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/snakeq/snakeq/engine/remote/temporal"
)

// FreeAddress is a loopback address that nothing listened on a moment ago.
func FreeAddress() (*net.TCPAddr, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	return listener.Addr().(*net.TCPAddr), listener.Close()
}

// TemporalCommand prepares Temporal's development server, from the PATH, with no UI and no check for updates.
func TemporalCommand(address *net.TCPAddr, flags ...string) *exec.Cmd {
	command := exec.Command("temporal", append([]string{
		"server", "start-dev", "--headless", "--ip", address.IP.String(), "--port", strconv.Itoa(address.Port), "--log-level", "error",
		"--disable-config-env", "--disable-config-file", "--dynamic-config-value", "frontend.enableServerVersionCheck=false",
	}, flags...)...)
	command.Env = append(os.Environ(), "TEMPORAL_VERSION_CHECK_DISABLED=1")
	return command
}

// AwaitTemporal returns once a Temporal that is starting can be used, or has exited.
func AwaitTemporal(address *net.TCPAddr, exited <-chan struct{}) error {
	connection := temporal.Connection{Address: address.String(), Namespace: temporal.DefaultNamespace}
	for deadline := time.After(3 * time.Minute); ; {
		queue, err := temporal.Connect(context.Background(), connection, temporal.DefaultTimeout, slog.New(slog.DiscardHandler))
		if err == nil {
			queue.Close()
			return nil
		}
		select {
		case <-exited:
			return fmt.Errorf("temporal has exited: %w", err)
		case <-deadline:
			return err
		case <-time.After(200 * time.Millisecond):
		}
	}
}
