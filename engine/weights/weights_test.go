package weights

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/snakeq/snakeq/engine/nn"
	"github.com/snakeq/snakeq/engine/policy"
	"github.com/snakeq/snakeq/engine/sense"
)

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func wantRefusal(t *testing.T, data []byte, reason string) {
	t.Helper()
	if _, err := Import(data, Order{}); err == nil || !strings.Contains(err.Error(), reason) {
		t.Errorf("got error %v, want one with %q", err, reason)
	}
}

func TestImportGivesPyTorchsQValues(t *testing.T) {
	var expected struct {
		State   []float32
		QValues map[string][]float32 `json:"q_values"`
	}
	if err := json.Unmarshal(fixture(t, "good/expected.json"), &expected); err != nil || len(expected.QValues) == 0 {
		t.Fatalf("no expected values: %v", err)
	}
	for name, want := range expected.QValues {
		t.Run(name, func(t *testing.T) {
			policy, err := Import(fixture(t, "good/"+name), Order{})
			if err != nil {
				t.Fatal(err)
			}
			if policy.Observation.Name != "flags" {
				t.Errorf("observation %s, want flags", policy.Observation.Name)
			}
			got := policy.Network.Forward(new(nn.Scratch), expected.State)
			for i := range want {
				if math.Abs(float64(got[i]-want[i])) > 1e-6 {
					t.Fatalf("got %v, want %v", got, want)
				}
			}
		})
	}
}

func TestImportRefusesWithTheReason(t *testing.T) {
	for name, reason := range map[string]string{
		"module.pth":              "model.state_dict()",
		"inputs.pth":              "takes 12 inputs",
		"outputs.pth":             "no layer has 3 outputs",
		"two.pth":                 "several networks",
		"dueling.pth":             "do not form one chain",
		"batch_norm.pth":          `"norm.running_mean"`,
		"buffer.pth":              `"input_mean"`,
		"integers.pth":            "floating-point",
		"nan.pth":                 "holds NaN",
		"huge.pth":                "the limit is",
		"infinite.safetensors":    "holds +Inf",
		"mislabelled.safetensors": "names the observation rays",
		"unnumbered.safetensors":  "ambiguous",
		"scalars.pth":             `"mean"`,
		"scalars.safetensors":     `"mean"`,
		"temperature.pth":         `"temperature"`,
		"number.pth":              `"std"`,
		"array.pth":               `"gain"`,
		"list_bias.pth":           `"linear1.bias"`,
		"sparse_bias.pth":         `"linear1.bias"`,
		"optimal.pth":             `"optimal_model.offsets"`,
		"beside.pth":              `"obs_rms.mean"`,
		"activation.pth":          `"tanh"`,
		"module_and_target.pth":   "whole pickled",
		"list_and_target.pth":     `"online.0"`,
		"target_head.pth":         "do not form one chain",
		"tanh.zip":                "Tanh",
		"ppo.zip":                 "only its DQN",
	} {
		t.Run(name, func(t *testing.T) { wantRefusal(t, fixture(t, "bad/"+name), reason) })
	}
	wantRefusal(t, nil, "empty")
	wantRefusal(t, []byte("<!DOCTYPE html>"), "no format")
	wantRefusal(t, []byte("\x89HDF\r\n\x1a\n"), "Keras HDF5")
	wantRefusal(t, []byte("\x80\x04}."), "Python pickle")
	onnx, _ := ONNX(randomPolicy(sense.Flags, 1, 4))
	wantRefusal(t, onnx, "an ONNX model")
	wantRefusal(t, []byte("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull")
}

func TestTruncatedFilesAreRefused(t *testing.T) {
	for _, name := range []string{"tutorial.pth", "legacy.pth", "pair.safetensors"} {
		data := fixture(t, "good/"+name)
		for size := 32; size < len(data); size += 7 {
			wantRefusal(t, data[:size], "truncated")
		}
	}
}

func TestClaimedLengthsAreNotAllocated(t *testing.T) {
	magic := fixture(t, "good/legacy.pth")[:15]
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for _, opcode := range []byte{'T', 'X', 'B', 0x8b, 0x8d, 0x8e, 0x95, 0x96} {
		wantRefusal(t, append(bytes.Clone(magic), opcode, 0, 0, 0, 0x70, 0, 0, 0, 0, '.'), "truncated")
	}
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 10<<20 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

func TestAPickleHasRoomForTheTutorialsReplayMemory(t *testing.T) {
	// The same counts of instructions as one remembered move: 9 costly ones and 59 others.
	move := strings.Repeat("]", 9) + strings.Repeat("N", 59)
	if _, _, err := screenPickle([]byte(strings.Repeat(move, 100_000) + ".")); err != nil {
		t.Error(err)
	}
	magic := fixture(t, "good/legacy.pth")[:15]
	for opcode, limit := range map[string]int{"N": maxInstructions, "(": maxCostly} {
		wantRefusal(t, append(bytes.Clone(magic), strings.Repeat(opcode, limit+1)+"."...), "too many Python objects")
	}
}

func TestDamagedFilesNeverPanic(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"protocol4.pth", "legacy.pth", "numbered.safetensors", "dqn.zip"} {
		original := fixture(t, "good/"+name)
		for range 1500 {
			data := bytes.Clone(original)
			data[rng.IntN(len(data))] = byte(rng.Uint32())
			checkAnyInput(t, data)
		}
	}
}

func FuzzImport(f *testing.F) {
	for _, name := range []string{"tutorial.pth", "legacy.pth", "pair.safetensors"} {
		f.Add(fixture(f, "good/"+name))
	}
	f.Fuzz(checkAnyInput)
}

func checkAnyInput(t *testing.T, data []byte) {
	if policy, err := Import(data, Order{Actions: actionNames}); err == nil && !policy.Network.Finite() {
		t.Fatal("imported weights that are not finite")
	}
}

func TestHalfPrecisionSubnormals(t *testing.T) {
	if got, want := float16Element.decode([]byte{1, 0x80}), float32(-math.Pow(2, -24)); got != want {
		t.Errorf("got %g, want %g", got, want)
	}
}

func TestADamagedChecksumIsStillNoticed(t *testing.T) {
	data := fixture(t, "good/tutorial.pth")
	p, err := Import(data, Order{})
	if err != nil {
		t.Fatal(err)
	}
	data[bytes.Index(data, littleEndian(p.Network.Layers()[0].Weight))] ^= 1
	wantRefusal(t, data, "checksum")
}

func TestRefusalsTellMangledBytesFromForeignModels(t *testing.T) {
	tutorial := fixture(t, "good/tutorial.pth")
	for _, c := range []struct {
		data []byte
		kind error
	}{{tutorial[:999], ErrUnreadable}, {[]byte("--boundary"), ErrUnreadable}, {fixture(t, "bad/outputs.pth"), ErrForeign}} {
		if _, err := Import(c.data, Order{}); !errors.Is(err, c.kind) {
			t.Errorf("%v is not %v", err, c.kind)
		}
	}
}

func randomPolicy(observation *sense.Observation, seed uint64, hidden ...int) policy.Policy {
	shape := slices.Concat([]int{observation.Width()}, hidden, []int{nn.Actions})
	return policy.Policy{Observation: observation, Network: nn.New(shape, rand.New(rand.NewPCG(seed, 4)))}
}
