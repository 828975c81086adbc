package cli

import (
	"errors"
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
		if setting.Group != "" {
			setTopic(flag, topicOf(setting))
		}
	}
}

func topicOf(setting config.Setting) string {
	if setting.Common {
		return commonTopic
	}
	return setting.Group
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
		return f.setting.Items + ",..."
	}
	return f.setting.Type
}

func (f field) Set(text string) (err error) {
	f.body[f.setting.Name], err = readValue(f.setting, text)
	return err
}

// readValue turns what was typed into the setting's JSON value. A list is 128,128 or [128, 128].
func readValue(setting config.Setting, text string) (any, error) {
	switch setting.Type {
	case "integer":
		return readInteger(text)
	case "number":
		return readNumber(text)
	case "boolean":
		value, err := strconv.ParseBool(strings.TrimSpace(text))
		if err != nil {
			return nil, errors.New("give true or false")
		}
		return value, nil
	case "array":
		items := []any{}
		for _, word := range listItems(text) {
			item, err := readValue(config.Setting{Type: setting.Items}, word)
			if err != nil {
				return nil, err
			}
			items = append(items, item)
		}
		return items, nil
	}
	return text, nil
}

func listItems(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(`[,]"'`, r) || unicode.IsSpace(r) })
}
