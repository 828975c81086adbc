package weights

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
)

// fileWith writes a policy as safetensors with just the given metadata.
func fileWith(t testing.TB, p policy.Policy, metadata map[string]string) []byte {
	t.Helper()
	data, err := Safetensors(p)
	if err != nil {
		t.Fatal(err)
	}
	end := 8 + binary.LittleEndian.Uint64(data)
	var header map[string]any
	if err := json.Unmarshal(data[8:end], &header); err != nil {
		t.Fatal(err)
	}
	if header["__metadata__"] = metadata; metadata == nil {
		delete(header, "__metadata__")
	}
	text, _ := json.Marshal(header)
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text, data[end:])
}

func withLayers(t testing.TB, p policy.Policy, change func([]nn.Layer)) policy.Policy {
	t.Helper()
	layers := p.Network.Layers()
	change(layers)
	var err error
	if p.Network, err = nn.FromLayers(layers); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAPolicyComesBackWholeFromSafetensors(t *testing.T) {
	for _, observation := range sense.All {
		// Seven layers, so that "10" and "12" must sort after "2".
		want := withLayers(t, randomPolicy(observation, 3, 5, 5, 5, 5, 5, 5), func(layers []nn.Layer) {
			for row := range slices.Chunk(layers[0].Weight, layers[0].In) {
				row[1] = 0
			}
		})
		want.Origin = policy.Origin{Width: 6, Height: 8, Objective: policy.GameObjective(0.995, 0.1), BlindTo: observation.Values[1:2]}
		data, err := Safetensors(want)
		if err != nil {
			t.Fatal(err)
		}
		got, err := Import(data, Order{})
		if err != nil {
			t.Fatal(err)
		}
		if got.Observation != observation || !reflect.DeepEqual(got.Origin, want.Origin) || !reflect.DeepEqual(got.Network.Layers(), want.Network.Layers()) {
			t.Errorf("%s changed on the way, to %+v", observation.Name, got)
		}
		if onnx, _ := ONNX(want); !bytes.Contains(onnx, []byte(`{"width":6,"height":8,"objective":{"gamma":0.995`)) {
			t.Errorf("the ONNX model of %s lacks its origin", observation.Name)
		}
	}
}

func TestSillyOriginsAreRefused(t *testing.T) {
	p := randomPolicy(sense.Flags, 1, 4)
	for origin, reason := range map[string]string{
		`{"width":1000000,"height":20}`:                                       "1000000x20",
		`{"width":-6,"height":6}`:                                             "-6x6",
		`{"width":6}`:                                                         "6x0",
		`{"width":"six"}`:                                                     "width",
		`{"objective":{"gamma":2,"reward_scale":1}}`:                          "gamma is 2",
		`{"objective":{"gamma":NaN,"reward_scale":1}}`:                        "invalid character",
		`{"objective":{"gamma":0.9}}`:                                         "reward_scale is 0",
		`{"objective":{"gamma":0.9,"reward_scale":1,"reward_food":1e300}}`:    "each reward",
		`{"objective":{"gamma":0.9,"reward_scale":1,"advantage_learning":1}}`: "advantage_learning",
		`{"blind_to":["<script>"]}`:                                           "no value of flags",
		`{"blind_to":["food_left"]}`:                                          "has weights for it",
	} {
		wantRefusal(t, fileWith(t, p, map[string]string{originKey: origin}), reason)
	}
}

func TestOtherPeoplesMetadataIsNotTakenForOurs(t *testing.T) {
	metadata := map[string]string{"width": "640", "height": "480", "gamma": "0.9", "inputs": "11", "actions": "3"}
	got, err := Import(fileWith(t, randomPolicy(sense.Flags, 1, 4), metadata), Order{})
	if err != nil || !reflect.DeepEqual(got.Origin, policy.Origin{}) {
		t.Errorf("got %+v, %v", got.Origin, err)
	}
}
