package weights

import (
	"errors"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine/builtin"
	"github.com/snakeq/snakeq/engine/fault"
	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
)

// asAuthored gives a policy as an author who keeps that order would have saved it.
func asAuthored(t testing.TB, p policy.Policy, order Order) policy.Policy {
	before := p.Network.Layers()
	return withLayers(t, p, func(layers []nn.Layer) {
		first, last := layers[0], len(layers)-1
		for column, name := range order.Inputs {
			for row := range first.Out {
				first.Weight[row*first.In+column] = before[0].Weight[row*first.In+slices.Index(p.Observation.Values, name)]
			}
		}
		for row, name := range order.Actions {
			from, in := slices.Index(actionNames, name), layers[last].In
			copy(layers[last].Weight[row*in:], before[last].Weight[from*in:][:in])
			layers[last].Bias[row] = before[last].Bias[from]
		}
	})
}

var (
	leftFirst = SplitNames("left,straight,right")
	clockwise = SplitNames("danger_left,danger_straight,danger_right,heading_left,heading_up,heading_right,heading_down," +
		"food_left,food_right,food_above,food_below")
	foodFirst = SplitNames("food_above,food_below,food_left,food_right,danger_straight,danger_right,danger_left," +
		"heading_up,heading_down,heading_left,heading_right")
)

func TestADeclaredOrderIsUndone(t *testing.T) {
	want := randomPolicy(sense.Flags, 1, 6, 5)
	order := Order{Inputs: foodFirst, Actions: leftFirst}
	authored := asAuthored(t, want, order)
	inFile := map[string]string{inputsKey: strings.Join(foodFirst, ","), actionsKey: "['Left', 'Straight', 'Right']"}
	wrongInFile := map[string]string{actionsKey: "right,left,straight"}
	for name, c := range map[string]struct {
		metadata map[string]string
		order    Order
	}{"by the caller": {nil, order}, "by the file": {inFile, Order{}}, "over the file": {wrongInFile, order}} {
		got, err := Import(fileWith(t, authored, c.metadata), c.order)
		if err != nil || !reflect.DeepEqual(got.Network.Layers(), want.Network.Layers()) {
			t.Errorf("%s: the weights differ, or %v", name, err)
		}
	}
}

func TestABadOrderIsRefusedByItsField(t *testing.T) {
	file := fileWith(t, randomPolicy(sense.Flags, 1, 4), nil)
	for reason, order := range map[string]Order{
		`actions names "up"`:       {Actions: SplitNames("up,left,right")},
		"actions names left twice": {Actions: SplitNames("left,left,right")},
		"inputs lacks food_below":  {Inputs: clockwise[:10]},
	} {
		_, err := Import(file, order)
		if refusal, ok := errors.AsType[*fault.Error](err); !ok || !strings.HasPrefix(reason, refusal.Field) || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %s", err, reason)
		}
	}
}

func TestAnUndeclaredOrderIsFoundAndNamed(t *testing.T) {
	for _, c := range []struct {
		policy string
		order  Order
	}{
		{"classic", Order{Actions: leftFirst}},
		{"classic", Order{Inputs: clockwise}},
		{"classic", Order{Inputs: clockwise, Actions: leftFirst}},
		{"spatial", Order{Actions: leftFirst}},
	} {
		p, _ := builtin.Policy(c.policy)
		file := fileWith(t, asAuthored(t, p, c.order), nil)
		_, err := Import(file, Order{})
		if err == nil {
			t.Fatalf("%v was imported", c)
		}
		query, _ := url.ParseQuery(regexp.MustCompile(`\?(\S+)`).FindStringSubmatch(err.Error())[1])
		if named := (Order{SplitNames(query.Get("inputs")), SplitNames(query.Get("actions"))}); !reflect.DeepEqual(named, c.order) {
			t.Errorf("%v was refused with: %v", c, err)
		}
		if _, err := Import(file, Order{Actions: actionNames}); err != nil {
			t.Errorf("%v cannot be imported as it stands: %v", c, err)
		}
	}
}

func TestStrongAndWeakNetworksInOurOrderImport(t *testing.T) {
	var policies []policy.Policy
	for _, name := range builtin.Names {
		p, _ := builtin.Policy(name)
		policies = append(policies, p, randomPolicy(p.Observation, 1, 64), randomPolicy(p.Observation, 2, 16, 16))
	}
	for _, p := range policies {
		if _, err := Import(fileWith(t, p, nil), Order{}); err != nil {
			t.Errorf("%s %v: %v", p.Observation.Name, p.Network.Shape(), err)
		}
	}
}

// Of so many orders, some let a half-trained network play far better by luck. These two are
// early checkpoints of classic runs with 32 hidden units.
func TestHalfTrainedNetworksImport(t *testing.T) {
	for _, name := range []string{"circling.safetensors", "stalling.safetensors"} {
		p, err := Import(fixture(t, "weak/"+name), Order{})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		probe := newProbe(p)
		enough := max(competentScore, farBetter*probe.meanScore(asItStands))
		if !slices.ContainsFunc(inputOrders(), func(r reading) bool {
			r.actions = asItStands.actions
			return probe.meanScore(r) >= enough
		}) {
			t.Errorf("%s has no lucky order, so it tests nothing", name)
		}
	}
}
