//go:build js && wasm

// This program gives a web page the agent package, and snakeq's rules to play by. snakeq.js is the other half.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"syscall/js"

	"github.com/snakeq/snakeq/engine/agent"
	"github.com/snakeq/snakeq/engine/snake"
)

var (
	player *agent.Agent
	game   *snake.Game
)

func main() {
	js.Global().Set("snakeqExports", map[string]any{
		"load": export(load), "move": export(move), "start": export(start), "step": export(step),
	})
	select {}
}

// export makes a function callable from JavaScript, to which it answers {"value": ...} or {"error": ...} as JSON.
func export(call func(argument js.Value) (any, error)) js.Func {
	return js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		value, err := call(arguments[0])
		reply := map[string]any{"value": value}
		if err != nil {
			reply = map[string]any{"error": err.Error()}
		}
		text, _ := json.Marshal(reply) // every value here is finite
		return string(text)
	})
}

func load(bytes js.Value) (any, error) {
	file := make([]byte, bytes.Length())
	js.CopyBytesToGo(file, bytes)
	loaded, err := agent.Load(file)
	if err != nil {
		return nil, err
	}
	player = loaded
	width, height := player.BoardSize()
	return map[string]int{"width": width, "height": height}, nil
}

func move(text js.Value) (any, error) {
	if player == nil {
		return nil, errors.New("load a policy first")
	}
	var board snake.Board
	if err := json.Unmarshal([]byte(text.String()), &board); err != nil {
		return nil, err
	}
	return player.Move(board)
}

func start(text js.Value) (any, error) {
	var setup struct {
		Width, Height int
		Seed          uint64
	}
	if err := json.Unmarshal([]byte(text.String()), &setup); err != nil {
		return nil, err
	}
	if min(setup.Width, setup.Height) < snake.MinSide || max(setup.Width, setup.Height) > snake.MaxSide {
		return nil, fmt.Errorf("each side of the board must be from %d to %d", snake.MinSide, snake.MaxSide)
	}
	game = snake.New(setup.Width, setup.Height, setup.Seed)
	return view(), nil
}

func step(name js.Value) (any, error) {
	if game == nil {
		return nil, errors.New("start a game first")
	}
	var action snake.Action
	if err := action.UnmarshalText([]byte(name.String())); err != nil {
		return nil, err
	}
	game.Step(action)
	return view(), nil
}

func view() any {
	return map[string]any{"board": game.Board(), "score": game.Score(), "outcome": game.Outcome()}
}
