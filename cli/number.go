package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var (
	decimalNumber    = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+|[kmg])?$`)
	groupedThousands = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+$`)
	exponentOfSuffix = strings.NewReplacer("k", "e3", "m", "e6", "g", "e9")
)

// readNumber takes 300, 1e6, .5, 2M and 1_000_000, always as decimal. Integers keep all their digits.
func readNumber(text string) (json.Number, error) {
	digits := strings.ToLower(strings.ReplaceAll(strings.TrimSpace(text), "_", ""))
	if whole, err := strconv.ParseUint(digits, 10, 64); err == nil {
		return json.Number(strconv.FormatUint(whole, 10)), nil
	}
	number, err := strconv.ParseFloat(exponentOfSuffix.Replace(digits), 64)
	if err != nil || !decimalNumber.MatchString(digits) {
		return "", fmt.Errorf("%q is not a number such as 300, 0.5, 1e6 or 2M", text)
	}
	if number == math.Trunc(number) && math.Abs(number) < 1e18 {
		return json.Number(strconv.FormatInt(int64(number), 10)), nil
	}
	return json.Number(strconv.FormatFloat(number, 'g', -1, 64)), nil
}

// readInteger also takes 1,000,000, since no comma in it can be a decimal point.
func readInteger(text string) (json.Number, error) {
	if text = strings.TrimSpace(text); groupedThousands.MatchString(text) {
		text = strings.ReplaceAll(text, ",", "")
	}
	return readNumber(text)
}

// integerFlag wraps one of pflag's, which would read 010 as octal.
type integerFlag struct{ pflag.Value }

func (f integerFlag) Set(text string) error {
	number, err := readInteger(text)
	if err == nil && f.Value.Set(number.String()) != nil {
		return fmt.Errorf("%q is not a whole number in this flag's range", text)
	}
	return err
}

var integerType = regexp.MustCompile(`^u?int\d*$`)

// readIntegersAsPeopleDo applies to every integer flag of a command and of those below it.
func readIntegersAsPeopleDo(command *cobra.Command) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if integerType.MatchString(flag.Value.Type()) {
			flag.Value = integerFlag{flag.Value}
		}
	})
	for _, below := range command.Commands() {
		readIntegersAsPeopleDo(below)
	}
}
