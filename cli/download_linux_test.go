package cli

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAFailedWriteLeavesTheFolderAsItWas(t *testing.T) {
	folder := t.TempDir()
	old := filepath.Join(folder, "old")
	if err := writeWhole(old, []byte("kept")); err != nil {
		t.Fatal(err)
	}

	// The limit holds for the whole process, so it is far above what the test's own log may reach.
	var before syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &before); err != nil {
		t.Fatal(err)
	}
	const limit = 16 << 20
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: limit, Max: before.Max}); err != nil {
		t.Fatal(err)
	}
	tooLarge := make([]byte, limit+1)
	replacing, creating := writeWhole(old, tooLarge), writeWhole(filepath.Join(folder, "new"), tooLarge)
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &before); err != nil {
		t.Fatal(err)
	}

	content, _ := os.ReadFile(old)
	entries, _ := os.ReadDir(folder)
	if replacing == nil || creating == nil || string(content) != "kept" || len(entries) != 1 {
		t.Errorf("the writes gave %v and %v, and left %.20q among %v", replacing, creating, content, entries)
	}
}

func TestReplacingAFileKeepsALinkToIt(t *testing.T) {
	folder := t.TempDir()
	file, link := filepath.Join(folder, "file"), filepath.Join(folder, "link")
	for _, err := range []error{writeWhole(file, []byte("old")), os.Symlink(file, link), writeWhole(link, []byte("new"))} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if content, _ := os.ReadFile(file); string(content) != "new" {
		t.Errorf("the linked file holds %q", content)
	}
}
