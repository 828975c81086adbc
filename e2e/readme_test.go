package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/e2e/harness"
)

// codeBlocks returns the indented blocks of a page of the manual that hold the given text.
func codeBlocks(t *testing.T, page, text string) (blocks []string) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(harness.Root(), page))
	noError(t, err)
	for _, block := range regexp.MustCompile(`(?m)(^    .*\n)+`).FindAllString(strings.ReplaceAll(string(content), "\r", ""), -1) {
		if strings.Contains(block, text) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func needPrograms(t *testing.T, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
}

func TestTheREADMEsCallsWorkWhenPastedTogether(t *testing.T) {
	t.Parallel()
	needPrograms(t, "sh", "curl")
	calls := strings.Join(codeBlocks(t, "README.md", "curl "), "")
	if strings.Count(calls, "curl ") != strings.Count(calls, "localhost:8080") {
		t.Fatalf("not every call is to localhost:8080:\n%s", calls)
	}
	calls = regexp.MustCompile(`(http://)?localhost:8080`).ReplaceAllLiteralString(calls, harness.Start(t).URL)
	command := exec.Command("sh", "-ec", strings.ReplaceAll(calls, "curl ", "curl -q --fail --noproxy '*' "))
	command.Dir = t.TempDir()
	replies, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, replies)
	}
	wantText(t, string(replies), `"status":"completed"`, `"game":300,`, `"policy":"run_`, `"q_values"`)
}
