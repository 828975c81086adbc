package e2e

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/e2e/harness"
)

func TestTheREADMEsCurlCalls(t *testing.T) {
	for _, program := range []string{"sh", "curl"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	readme, err := os.ReadFile(filepath.Join(harness.Root(), "README.md"))
	if err != nil {
		t.Fatal(err)
	}
	server := harness.Start(t)
	address := regexp.MustCompile(`(http://)?localhost:8080`)

	var id, replies string
	for _, call := range regexp.MustCompile(`(?m)^[ \t]*curl (.*\\\r?\n)*.*`).FindAllString(string(readme), -1) {
		if !address.MatchString(call) {
			t.Fatalf("this call is not to localhost:8080: %s", call)
		}
		call = strings.ReplaceAll(address.ReplaceAllLiteralString(strings.TrimSpace(call), server.URL), "<id>", id)
		command := exec.Command("sh", "-c", strings.Replace(call, "curl", "curl -q --fail --noproxy '*'", 1))
		command.Dir = t.TempDir()
		reply, err := command.Output()
		if err != nil {
			t.Fatalf("%s: %v", call, err)
		}
		replies += string(reply)

		var started struct{ ID string }
		if id == "" && json.Unmarshal(reply, &started) == nil && started.ID != "" {
			id = started.ID
			// This stands for the seconds that a reader takes to paste the id.
			server.Must(http.MethodGet, "/runs/"+id+"?wait=5m", "")
		}
	}
	wantText(t, replies, `"game":300,`, `"policy":"`+id+`@`, `"q_values"`)
}
