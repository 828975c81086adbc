package learner

import (
	"errors"
	"reflect"
	"runtime"

	"gorgonia.org/gorgonia"
)

// compile returns a function that runs the graph once on Gorgonia's tape machine.
//
// The machine's RunAll locks the thread and starts a goroutine on every call,
// which costs more than a small update. Its Run executes instructions in place.
func compile(expr *gorgonia.ExprGraph) (func() error, error) {
	// With no logger, watching everything logs nothing, and spares each
	// instruction several searches of the watch list.
	machine := gorgonia.NewTapeMachine(expr, gorgonia.WithWatchlist())
	// The finalizer only frees GPU memory, and our ops point back at the machine:
	// with it, that cycle would never be collected.
	runtime.SetFinalizer(machine, nil)
	// Run ends by binding each node in this map to its value, as the instructions already have.
	clear(machine.LocMap())
	return bindProgram(expr, machine.Prog(), machine.Run)
}

// bindProgram is generic because Gorgonia exports neither the type that Run takes
// nor the field of the program that holds one.
func bindProgram[Fragment ~[]Instruction, Instruction interface{ ID() int64 }](
	expr *gorgonia.ExprGraph, program any, run func(Fragment) error,
) (func() error, error) {
	field := reflect.ValueOf(program).Elem().FieldByName("instructions")
	if !field.IsValid() || field.Type() != reflect.TypeFor[Fragment]() {
		return nil, errors.New("this version of Gorgonia keeps its instructions elsewhere")
	}
	// An input keeps its buffer for good, so it is loaded into its register only once.
	var loads, ops Fragment
	all := *(*Fragment)(field.Addr().UnsafePointer())
	for _, instruction := range all {
		if instruction.ID() < 0 {
			continue // frees a GPU register
		}
		if expr.Node(instruction.ID()).(*gorgonia.Node).Op() == nil {
			loads = append(loads, instruction)
		} else {
			ops = append(ops, instruction)
		}
	}
	// Each op asks the first instruction for its registers several times, which an op answers without being copied.
	all[0] = ops[0]
	return func() error { return run(ops) }, run(loads)
}
