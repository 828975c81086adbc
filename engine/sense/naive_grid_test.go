package sense

import (
	"fmt"
	"math"
	"slices"
)

// at is the cell that lies so far ahead of the head and to its right.
func (n naive) at(ahead, right int) cell {
	front, side := n.heading, clockwise(n.heading)
	return plus(n.head, cell{ahead*front[0] + right*side[0], ahead*front[1] + right*side[1]})
}

func (n naive) turned(step cell) (ahead, right float64) {
	return dot(step, n.heading), dot(step, clockwise(n.heading))
}

func (n naive) onBoard(c cell) bool {
	return c[0] >= 0 && c[1] >= 0 && c[0] < n.Width && c[1] < n.Height
}

func evenOrOdd(ahead, right int) string {
	words := []string{"even", "odd"}
	return words[ahead&1] + "_" + words[right&1]
}

func (n naive) window(byName map[string]float64) {
	for i := range 49 {
		ahead, right := i/7-3, i%7-3
		c, place := n.at(ahead, right), fmt.Sprintf("a%d_r%d", ahead, right)
		byName["blocked."+place], byName["food_at."+place] = yes(!n.free[c]), yes(c == n.food)
		if segment := slices.Index(n.Snake, c); segment > 0 {
			byName["age."+place] = float64(segment) / n.length
			byName["link_ahead."+place], byName["link_right."+place] = n.turned(minus(n.Snake[segment-1], c))
		}
	}
}

func (n naive) places(byName map[string]float64) {
	area, side := float64(n.Width*n.Height), float64(max(n.Width, n.Height))
	byName["board.length"], byName["board.fullness"] = n.length/area, 8/(8+float64(len(n.free)))
	byName["board.smallness"] = 8 / float64(n.Width+n.Height)
	byName["board.hunger"], byName["board.starving"] = squash(float64(n.StepsSinceFood), float64(n.Width+n.Height)), squash(float64(n.StepsSinceFood), area)
	for name, c := range map[string]cell{"food": n.food, "tail": n.tail} {
		ahead, right := n.turned(minus(c, n.head))
		byName[name+".ahead"], byName[name+".right"] = squash(ahead, 2), squash(right, 2)
		byName[name+".far_ahead"], byName[name+".far_right"] = ahead/side, right/side
		byName["parity."+name+"_ahead"], byName["parity."+name+"_right"] = math.Abs(math.Mod(ahead, 2)), math.Abs(math.Mod(right, 2))
	}
	toWall := map[string]int{}
	for name, step := range map[string]cell{"ahead": n.at(1, 0), "right": n.at(0, 1), "behind": n.at(-1, 0), "left": n.at(0, -1)} {
		for c := step; n.onBoard(c); c = plus(c, minus(step, n.head)) {
			toWall[name]++
		}
		byName["wall."+name] = float64(toWall[name]) / side
	}
	byName["parity.walls_"+evenOrOdd(toWall["ahead"], toWall["right"])] = 1
}

func (n naive) counts(byName map[string]float64) {
	links, blocks := map[string]float64{}, map[string]float64{}
	directions := map[cell]string{n.at(1, 0): "ahead", n.at(0, 1): "right", n.at(-1, 0): "back", n.at(0, -1): "left"}
	for i, from := range n.Snake[1:] {
		ahead, right := n.turned(minus(from, n.head))
		links[directions[plus(n.head, minus(n.Snake[i], from))]+"_"+evenOrOdd(int(ahead), int(right))]++
	}
	reach := max(n.Width, n.Height)
	for ahead := -reach; ahead < reach; ahead++ {
		for right := -reach; right < reach; right++ {
			block := []cell{n.at(ahead+1, right), n.at(ahead+1, right+1), n.at(ahead, right), n.at(ahead, right+1)}
			if slices.ContainsFunc(block, n.onBoard) {
				pattern := ""
				for _, c := range block {
					pattern += map[bool]string{true: "0", false: "1"}[n.free[c]]
				}
				blocks[pattern+"_"+evenOrOdd(ahead, right)]++
			}
		}
	}
	for name, count := range links {
		byName["links."+name] = squash(count, 2)
	}
	for name, count := range blocks {
		byName["blocks."+name] = squash(count, 4)
	}
}

// grid goes by the published names, so it checks those as well.
func (n naive) grid() (values []float64) {
	byName := map[string]float64{}
	n.window(byName)
	n.places(byName)
	n.counts(byName)
	for _, name := range Grid.Values {
		values = append(values, byName[name])
	}
	return values
}
