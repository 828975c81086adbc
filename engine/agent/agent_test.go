package agent_test

import (
	"errors"
	"fmt"
	"log"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine/agent"
	"github.com/snakeq/snakeq/engine/builtin"
	"github.com/snakeq/snakeq/engine/snake"
	"github.com/snakeq/snakeq/engine/weights"
)

// exported stands for reading the file that `snakeq export NAME FILE` wrote.
func exported(name string) []byte {
	p, _ := builtin.Policy(name)
	file, err := weights.Safetensors(p)
	if err != nil {
		log.Fatal(err)
	}
	return file
}

func Example() {
	player, err := agent.Load(exported("classic"))
	if err != nil {
		log.Fatal(err)
	}
	move, err := player.Move(snake.Board{
		Width: 20, Height: 20, Snake: []snake.Cell{{19, 10}, {18, 10}, {17, 10}}, Food: &snake.Cell{19, 3},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(move.Action, move.Direction)
	// Output: left up
}

func TestAnImpossibleBoardIsRefused(t *testing.T) {
	player, err := agent.Load(exported("classic"))
	if err != nil {
		t.Fatal(err)
	}
	_, err = player.Move(snake.Board{Width: 20, Height: 20, Snake: []snake.Cell{{1, 1}, {5, 5}}, Food: &snake.Cell{0, 0}})
	if wrong, ok := errors.AsType[*snake.BoardError](err); !ok || wrong.Field != "snake" {
		t.Errorf("got %v", err)
	}
}

func TestItNeedsNeitherTheTrainerNorADatabase(t *testing.T) {
	output, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(output), "engine/sense") {
		t.Fatalf("go list gave %q, %v", output, err)
	}
	heavy := regexp.MustCompile(`(?m)^.*(gorgonia|gonum|sqlite|database/sql$|net/http$|snakeq/(store|api|engine|engine/(dqn|training|runs|bots|builtin))$).*`)
	if found := heavy.FindAllString(string(output), -1); found != nil {
		t.Errorf("the package imports %v", found)
	}
}
