package picture

const (
	maxFrames = 2000
	// maxChangedCells bounds the size of the file, where a frame covers so many moves that much of the board changes.
	maxChangedCells = 300_000
	// slowMoves at the start and at the end of a game have a frame each.
	slowMoves = 40

	// Times are in hundredths of a second. Browsers slow down any delay below 2.
	minDelay, moveDelay, maxDelay = 3, 10, 25
	endDelay                      = 300
	duration                      = 6000 // at most, for the middle of a game
)

// frame is the position after some moves, and how long it is shown.
type frame struct{ moves, delay int }

// planFrames shows each move of a short game, and the middle of a long one as a time lapse.
func planFrames(moves, area int) (frames []frame) {
	middle := max(1, moves-2*slowMoves)
	count, longest := min(middle, maxFrames-2*slowMoves-1), moveDelay
	if 2*moves > maxChangedCells && count*area > maxChangedCells {
		count, longest = maxChangedCells/area, maxDelay
	}
	stride, delay := (middle+count-1)/count, min(max(duration/count, minDelay), longest)
	for at := 0; at < moves; {
		if at < slowMoves || at >= moves-slowMoves {
			frames, at = append(frames, frame{at, moveDelay}), at+1
		} else {
			frames, at = append(frames, frame{at, delay}), min(at+stride, moves-slowMoves)
		}
	}
	return append(frames, frame{moves, endDelay})
}
