package dqn

import (
	"encoding/binary"

	"github.com/snakeq/snakeq/engine/curriculum"
)

// preferDeaths moves a position on, by whole n-step returns, if within that many of them the policy chose a
// fatal move. A good policy's replay holds only a few. It returns the positions that it left alone.
func (r *replay) preferDeaths(batch []position, returns int, now int64) (rest []position) {
	rest = batch
	for n := 0; n < len(batch) && returns > 1; n++ {
		p := batch[n]
		transitions, from, reach := r.buffers[p.env].transitions, r.index(p.step), int(min(int64(returns)*r.nStep, now-p.step))
		beforeWrap := min(reach, len(transitions)-from)
		ahead := firstOwnDeath(transitions[from:][:beforeWrap])
		if ahead == beforeWrap {
			ahead += firstOwnDeath(transitions[:reach-beforeWrap])
		}
		if ahead < reach {
			p.step += int64(ahead) / r.nStep * r.nStep
			batch[n] = rest[0]
			rest[0], rest = p, rest[1:]
		}
	}
	return rest
}

// firstOwnDeath finds the first fatal move that was not random, or else the end.
func firstOwnDeath(transitions []byte) (i int) {
	const diedInAnyOfEight = 0x0101010101010101 * uint64(curriculum.Died)
	for i < len(transitions) {
		if i+8 <= len(transitions) && binary.LittleEndian.Uint64(transitions[i:])&diedInAnyOfEight == 0 {
			i += 8
		} else if curriculum.Events(transitions[i])&(curriculum.Died|explored) == curriculum.Died {
			break
		} else {
			i++
		}
	}
	return i
}
