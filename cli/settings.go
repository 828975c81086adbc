package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/pflag"

	"github.com/snakeq/snakeq/engine/config"
)

// field is a flag that, if given, becomes a field of a request. The API alone has defaults and bounds.
type field struct {
	body    object
	setting config.Setting
}

// addFields adds a flag for each setting, which writes to body.
func addFields(flags *pflag.FlagSet, body object, settings ...config.Setting) {
	for _, setting := range settings {
		usage := setting.Doc
		if len(setting.Enum) > 0 {
			usage += " One of " + strings.Join(setting.Enum, ", ") + "."
		}
		flag := flags.VarPF(field{body, setting}, flagName(setting.Name), "", usage)
		if setting.Type == "boolean" {
			flag.NoOptDefVal = "true"
		}
	}
}

func configSettings(names ...string) []config.Setting {
	return slices.DeleteFunc(config.Settings(), func(s config.Setting) bool { return !slices.Contains(names, s.Name) })
}

func (f field) String() string { return "" }

func (f field) Type() string {
	switch f.setting.Type {
	case "boolean":
		return "bool"
	case "array":
		return "n,n,..."
	}
	return f.setting.Type
}

func (f field) Set(text string) (err error) {
	var value any = text
	switch f.setting.Type {
	case "integer", "number":
		value, err = parseNumber(text)
	case "array":
		value, err = parseNumbers(text)
	case "boolean":
		if value, err = strconv.ParseBool(text); err != nil {
			err = errors.New("give true or false")
		}
	}
	f.body[f.setting.Name] = value
	return err
}

// parseNumber takes 300, 1e6, .5 and 1_000_000. Integers keep all their digits.
func parseNumber(text string) (json.Number, error) {
	digits := strings.ReplaceAll(strings.TrimSpace(text), "_", "")
	if whole, err := strconv.ParseUint(digits, 10, 64); err == nil {
		return json.Number(strconv.FormatUint(whole, 10)), nil
	}
	number, err := strconv.ParseFloat(digits, 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return "", fmt.Errorf("%q is not a number such as 300, 0.5 or 1e6", text)
	}
	return json.Number(strconv.FormatFloat(number, 'g', -1, 64)), nil
}

// parseNumbers takes 128,128 and [128, 128].
func parseNumbers(text string) ([]json.Number, error) {
	numbers := []json.Number{}
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("[,]", r) || unicode.IsSpace(r) }) {
		number, err := parseNumber(item)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, number)
	}
	return numbers, nil
}
