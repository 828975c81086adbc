package weights

import (
	"errors"
	"fmt"
)

// Two kinds of refusal deserve advice that only the caller can give. Test for them with errors.Is.
var (
	// ErrUnreadable marks bytes that are no whole weights file, and may have been mangled on their way.
	ErrUnreadable = errors.New("the file cannot be read")
	// ErrForeign marks a sound model of a kind that snakeq cannot run.
	ErrForeign = errors.New("the model cannot be imported")
)

type refusal struct {
	kind    error
	message string
}

func (r refusal) Error() string { return r.message }
func (r refusal) Unwrap() error { return r.kind }

func unreadable(format string, args ...any) error {
	return refusal{ErrUnreadable, fmt.Sprintf(format, args...)}
}

func foreign(format string, args ...any) error {
	return refusal{ErrForeign, fmt.Sprintf(format, args...)}
}
