package remote

import (
	"reflect"
	"testing"
	"time"

	"github.com/snakeq/snakeq/engine/eval"
	"github.com/snakeq/snakeq/engine/runs"
	"github.com/snakeq/snakeq/engine/training"
)

func TestAZeroIsNotLostOnTheWay(t *testing.T) {
	sent := training.Report{Evaluating: new(0.0), Test: &training.Test{Best: &eval.Evaluation{PredictedQ: new(0.0)}, Final: &eval.Evaluation{}}}
	packed, err := packReport(sent, time.Second)
	if err != nil {
		t.Fatal(err)
	}
	data, err := seal(delivery{Reports: []report{packed}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var d delivery
	if _, err := unseal(data, &d); err != nil {
		t.Fatal(err)
	}
	if got, err := d.Reports[0].unpack(); err != nil || !reflect.DeepEqual(got, sent) {
		t.Errorf("got %+v, %v", got, err)
	}
	data[len(data)/2]++
	if _, err := unseal(data, &d); err == nil {
		t.Error("a damaged message was read")
	}
}

func TestASnapshotArrivesInItsPartsOrNotAtAll(t *testing.T) {
	parts := [][]byte{[]byte("first"), []byte("second")}
	data, err := seal(delivery{Last: true}, runs.SnapshotOf(parts))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := unseal(data, new(delivery)); err != nil || !reflect.DeepEqual(got.Parts(), parts) {
		t.Errorf("got %q, %v", got.Parts(), err)
	}
	body, _, _ := message.Open(data)
	if got, err := unseal(message.Seal(body[:len(body)-1]), new(delivery)); err == nil {
		t.Errorf("a message that was cut short gives %q", got.Parts())
	}
}

// A field that is added to one of these must be added to the messages too.
func TestMessagesCoverEveryField(t *testing.T) {
	for _, c := range []struct {
		kind   reflect.Type
		fields int
	}{{reflect.TypeFor[training.Report](), 6}, {reflect.TypeFor[training.Checkpoint](), 5}, {reflect.TypeFor[runs.Assignment](), 5}} {
		if c.kind.NumField() != c.fields {
			t.Errorf("%v has %d fields, and message.go carries %d", c.kind, c.kind.NumField(), c.fields)
		}
	}
}
