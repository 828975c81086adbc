package valid

import (
	"fmt"
	"strings"

	"github.com/snakeq/snakeq/engine/fault"
)

// Choose matches text to one of the choices, in any letter case.
func Choose(field, text string, choices []string) (string, error) {
	for _, choice := range choices {
		if strings.EqualFold(choice, text) {
			return choice, nil
		}
	}
	return "", notAChoice(field, text, choices)
}

func notAChoice(field, text string, choices []string) error {
	return fault.Refuse(field, "is %q; it must be %s", Clip(text), OrList(choices))
}

// OrList writes "a, b or c".
func OrList(choices []string) string {
	last := len(choices) - 1
	if last < 1 {
		return strings.Join(choices, "")
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

// Clip keeps an echo of the caller's text short.
func Clip(text string) string {
	if short := fmt.Sprintf("%.60s", text); short != text {
		return short + "..."
	}
	return text
}
