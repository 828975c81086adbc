package play

import (
	"os/exec"
	"regexp"
	"testing"
)

func TestActingNeedsNeitherTheTrainerNorGorgoniaNorSQLite(t *testing.T) {
	heavy := regexp.MustCompile(`(?m)^.*(gorgonia|sqlite|database/sql|snakeq/store|snakeq/engine/(dqn|training|curriculum|runs|nn/learner)).*$`)
	imports := func(dir string) []string {
		list, err := exec.Command("go", "list", "-deps", dir).Output()
		if err != nil {
			t.Fatalf("listing the imports of %s: %v", dir, err)
		}
		return heavy.FindAllString(string(list), -1)
	}
	for _, dir := range []string{".", "../policy", "../eval", "../builtin"} {
		if found := imports(dir); found != nil {
			t.Errorf("%s imports %q", dir, found)
		}
	}
	if imports("../training") == nil {
		t.Error("the pattern does not even find the trainer's own imports")
	}
}
