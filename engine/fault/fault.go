// Package fault holds the errors that are meant for users, sorted by what the caller can do about them.
package fault

import (
	"errors"
	"fmt"
	"iter"
)

// Kind sorts errors by what the caller can do about them.
type Kind uint8

const (
	Internal    Kind = iota // a fault of ours, or damaged data
	Invalid                 // the request can never succeed as it is
	NotFound                // it names something that does not exist
	Conflict                // the thing is in the wrong state for it
	AtCapacity              // a limit is reached; it may succeed later
	Unavailable             // snakeq is closing, or the disk is full or failing
)

// Error is an error whose message is meant for the user. Several may be combined with errors.Join.
type Error struct {
	Kind    Kind
	Field   string // the request's field that is to blame, if one is
	Message string
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an Error of the given kind.
func Errorf(kind Kind, format string, args ...any) error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// Invalidf returns an Invalid error that blames a field. The message should name the field too.
func Invalidf(field, format string, args ...any) error {
	return &Error{Kind: Invalid, Field: field, Message: fmt.Sprintf(format, args...)}
}

// Refuse returns an Invalid error whose sentence begins with the name of the field that it blames.
func Refuse(field, format string, args ...any) error {
	return Invalidf(field, "%s %s", field, fmt.Sprintf(format, args...))
}

// Blame makes field the offending field of a refusal.
func Blame(field string, err error) error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return &Error{Kind: refusal.Kind, Field: field, Message: refusal.Message}
	}
	return err
}

// KindOf returns the kind of err, which is Internal unless it wraps an Error.
func KindOf(err error) Kind {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Kind
	}
	return Internal
}

// Each visits the errors that were joined into err, at any depth. One that joins none is its own only part.
func Each(err error) iter.Seq[error] {
	return func(yield func(error) bool) { each(err, yield) }
}

func each(err error, yield func(error) bool) bool {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return err == nil || yield(err)
	}
	for _, part := range joined.Unwrap() {
		if !each(part, yield) {
			return false
		}
	}
	return true
}

// ErrClosing is the error for work that a shutdown refused or cut short.
var ErrClosing = Errorf(Unavailable, "snakeq is shutting down")
