//go:build browser

package browser

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/snakeq/snakeq/e2e/harness"
	"github.com/snakeq/snakeq/engine/builtin"
)

// buildWasmExample follows the manual, and returns the folder to publish.
func buildWasmExample(t *testing.T) string {
	source, site := filepath.Join(harness.Root(), "docs", "examples", "browser"), t.TempDir()
	build := exec.Command("go", "build", "-buildvcs=false", "-o", filepath.Join(site, "snakeq.wasm"), ".")
	build.Dir, build.Env = source, append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	goRoot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	runtime := filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm", "wasm_exec.js")
	for _, file := range []string{runtime, filepath.Join(source, "index.html"), filepath.Join(source, "page.js"), filepath.Join(source, "snakeq.js")} {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		publish(t, site, filepath.Base(file), content)
	}
	return site
}

func publish(t *testing.T, site, name string, content []byte) {
	if err := os.WriteFile(filepath.Join(site, name), content, 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestTheWasmExampleMovesAsTheServerDoes(t *testing.T) {
	server, site := harness.Start(t), buildWasmExample(t)
	for _, name := range builtin.Names {
		publish(t, site, name, server.Must(http.MethodGet, "/policies/"+name+"/weights", ""))
	}
	publish(t, site, "policy.safetensors", server.Must(http.MethodGet, "/policies/classic/weights", ""))
	files := httptest.NewServer(http.FileServer(http.Dir(site)))
	defer files.Close()

	p := newPage(t, files.URL)
	p.do(chromedp.Navigate(files.URL))
	p.see("#status", "Score")
	p.await(`(Math.random = () => 0.5, document.querySelector("#speed").value = 6)`)
	p.click("New game")
	p.await(`/^Score [1-9]\d*, game over/.test(document.querySelector("#status").textContent)`)

	type move struct {
		Action, Direction string
		QValues           []float32 `json:"q_values"`
	}
	for _, name := range builtin.Names {
		for seed, size := range []string{"{width: 8, height: 8}", "{width: 7, height: 5}", "{width: 12, height: 10}"} {
			played := evaluate[struct {
				Boards []json.RawMessage
				Moves  []move
			}](p, fmt.Sprintf(`import("./snakeq.js").then(async (snakeq) => {
				snakeq.load(await (await fetch(%q)).arrayBuffer());
				const boards = [], moves = [];
				for (let game = snakeq.start(%s, %d); game.outcome === "playing"; game = snakeq.step(moves.at(-1).action)) {
					boards.push(game.board);
					moves.push(snakeq.move(game.board));
				}
				return {boards, moves};
			})`, name, size, seed))

			var want []move
			for boards := range slices.Chunk(played.Boards, 4096) {
				body, _ := json.Marshal(map[string]any{"policy": name, "boards": boards})
				want = append(want, harness.Call[struct{ Results []move }](server, http.MethodPost, "/policy/act", string(body)).Results...)
			}
			if len(want) == 0 {
				t.Fatalf("%s made no move on %s", name, size)
			}
			for i, got := range played.Moves {
				if got.Action != want[i].Action || got.Direction != want[i].Direction || !slices.Equal(got.QValues, want[i].QValues) {
					t.Fatalf("%s on %s: the page chose %v, and the server %v", name, played.Boards[i], got, want[i])
				}
			}
			t.Logf("%s on %s: %d moves agree", name, size, len(want))
		}
	}
}
