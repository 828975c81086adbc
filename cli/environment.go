package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"
)

const environmentAnnotation = "environment"

func variableFor(flag string) string {
	return "SNAKEQ_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// allowEnvironment lets a variable such as SNAKEQ_LOG_LEVEL stand in for each of the named flags.
func allowEnvironment(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		flag := flags.Lookup(name)
		flag.Annotations = map[string][]string{environmentAnnotation: {variableFor(name)}}
		flag.Usage += " [$" + variableFor(name) + "]"
	}
}

// readEnvironment sets the flags that were not given from their variables.
func readEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		for _, variable := range flag.Annotations[environmentAnnotation] {
			if value := strings.TrimSpace(os.Getenv(variable)); value != "" && !flag.Changed {
				if cause := flags.Set(flag.Name, value); cause != nil {
					err = errors.Join(err, fmt.Errorf("%s: %w", variable, cause))
				}
			}
		}
	})
	return err
}
