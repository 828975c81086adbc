package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/snakeq/snakeq/engine/play"
)

const (
	maxSpeed       = 10_000 // moves a second
	framesInSecond = 30
	ctrlC          = 3
)

// playOnScreen shows a game on the whole terminal until q is pressed or, with no keyboard, until it ends.
func playOnScreen(ctx context.Context, live *liveGame, speed int) error {
	keys, restore := readKeys()
	defer restore()
	fmt.Print(enterScreen)
	defer fmt.Print(leaveScreen)

	paused := speed == 0 && keys != nil
	speed = min(max(speed, 1), maxSpeed)
	for keys != nil || !live.over() {
		moves := (speed + framesInSecond - 1) / framesInSecond
		frame := time.After(time.Duration(moves) * time.Second / time.Duration(speed))
		if paused || live.over() {
			frame, moves = nil, 1
		}
		width, height, _ := terminalSize(os.Stdout)
		lines := drawFrame(live.value, statusLine(live.value, speed, paused), width, height)
		fmt.Print(cursorHome, strings.Join(lines, clearLine+"\r\n"), clearBelow)

		step := false
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-frame:
			step = true
		case key := <-keys:
			switch key {
			case 'q', 'Q':
				return nil
			case ctrlC: // a raw terminal sends no signal
				return context.Canceled
			case ' ':
				paused = !paused
			case 'n', '.':
				paused, step, moves = true, true, 1
			case '+', '=':
				speed = min(2*speed, maxSpeed)
			case '-':
				speed = max(speed/2, 1)
			}
		}
		if step && !live.over() {
			if err := live.advance(ctx, moves); err != nil {
				return err
			}
		}
	}
	return nil
}

// readKeys delivers each key as it is pressed. The channel is nil if standard input is no terminal.
func readKeys() (keys chan byte, restore func()) {
	input := int(os.Stdin.Fd())
	before, err := term.MakeRaw(input)
	if err != nil {
		return nil, func() {}
	}
	keys = make(chan byte)
	go func() {
		for key := make([]byte, 1); ; keys <- key[0] {
			if _, err := os.Stdin.Read(key); err != nil {
				key[0] = 'q'
			}
		}
	}()
	return keys, func() { _ = term.Restore(input, before) }
}

func statusLine(g play.View, speed int, paused bool) string {
	switch {
	case g.Outcome != nil:
		return ending(g) + ". Press q to leave."
	case paused:
		return "Paused · space play · n step · q quit"
	}
	return fmt.Sprintf("%s moves/s · space pause · n step · + faster · - slower · q quit", count(speed))
}
