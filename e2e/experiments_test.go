package e2e

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/e2e/harness"
)

var (
	experiments = flag.Bool("experiments", false, "run the commands of docs/experiments.md, which take a minute or two")
	update      = flag.Bool("update", false, "with -experiments, write their results into the page")
)

// An experiment is a heading, an indented command, and the command's output in a fenced block.
var experiment = regexp.MustCompile("(?ms)^## ([^\n]+)\n.*?^    (snakeq .*?)\n\n```text\n(.*?)^```")

// Training gives the same result on every CPU, so the page must show exactly what its commands print.
func TestTheExperimentsPrintWhatTheirPageShows(t *testing.T) {
	path := filepath.Join(harness.Root(), "docs", "experiments.md")
	content, err := os.ReadFile(path)
	noError(t, err)
	page := strings.ReplaceAll(string(content), "\r", "")
	found := experiment.FindAllStringSubmatch(page, -1)
	if len(found) != 5 {
		t.Fatalf("the page has %d experiments", len(found))
	}
	if !*experiments {
		t.Skip("give -experiments to run them")
	}
	needPrograms(t, "sh")
	for _, parts := range found {
		section, title, line, shown := parts[0], parts[1], parts[2], parts[3]
		t.Run(title, func(t *testing.T) {
			s := newShell(t, "PATH="+filepath.Dir(harness.Binary(t)))
			command, prepared := exec.Command("sh", "-c", line), s.command()
			command.Dir, command.Env = prepared.Dir, prepared.Env
			output, err := command.Output()
			noError(t, err)
			t.Logf("took %v of CPU time", command.ProcessState.UserTime()+command.ProcessState.SystemTime())
			_, printed, _ := strings.Cut(string(output), "\n\n") // the first line holds the sweep's id
			if *update {
				page = strings.Replace(page, section, strings.TrimSuffix(section, shown+"```")+printed+"```", 1)
				noError(t, os.WriteFile(path, []byte(page), 0o644))
			} else if printed != shown {
				t.Errorf("the command printed:\n%s\nRun this test with -update, then check that the page's words still hold.", printed)
			}
		})
	}
}
