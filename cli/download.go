package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// download saves a reply as a file, and returns its size. Only force replaces a file.
func download(ctx context.Context, c *client, apiPath, file string, force bool) (size int, err error) {
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		return 0, errors.New(file + " is a folder; give the name of the file to write")
	} else if err == nil && !force {
		return 0, errors.New(file + " exists; replace it with --force")
	}
	data, err := c.send(ctx, http.MethodGet, apiPath, nil)
	if err != nil {
		return 0, err
	}
	return len(data), writeWhole(file, data)
}

// writeWhole leaves things as they were if it fails.
func writeWhole(file string, data []byte) error {
	info, err := os.Stat(file)
	if err != nil {
		// atomic would give a new file to its owner alone, whatever the umask.
		if err = os.WriteFile(file, data, 0o644); err != nil {
			removeIfRegular(file)
		}
		return err
	}
	if !info.Mode().IsRegular() { // such as /dev/stdout, which must not be replaced
		return os.WriteFile(file, data, 0o644)
	}
	target, err := filepath.EvalSymlinks(file)
	if err == nil {
		err = atomic.WriteFile(target, bytes.NewReader(data))
	}
	if err != nil {
		return fmt.Errorf("%s is unchanged: %w", file, err)
	}
	return nil
}

func removeIfRegular(file string) {
	if info, err := os.Lstat(file); err == nil && info.Mode().IsRegular() {
		_ = os.Remove(file) // the failed write is the error to report
	}
}
