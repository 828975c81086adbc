package store

import (
	"database/sql/driver"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"modernc.org/sqlite"
)

// fold makes text that people would call the same equal. SQLite's own lower() knows only ASCII.
func fold(text string) string { return norm.NFC.String(cases.Fold().String(norm.NFD.String(text))) }

func init() {
	sqlite.MustRegisterDeterministicScalarFunction("fold", 1, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		text, _ := args[0].(string)
		return fold(text), nil
	})
}
