package eval

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Intervals choose a run's checkpoints, so they must have the same bits on every CPU. A product that is
// then added is converted first, which stops arm64 from fusing the two.

// Interval is a 95% confidence interval: its low end, then its high end.
type Interval = [2]float64

// z is the normal distribution's 97.5th percentile.
const z = 1.959964

// sample sums up some numbers.
type sample struct {
	count, mean float64
	deviation   float64 // 0 for a single number
}

// sampleOf needs at least one number.
func sampleOf(numbers []float64) sample {
	s := sample{count: float64(len(numbers))}
	for _, x := range numbers {
		s.mean += x
	}
	s.mean /= s.count
	var squares float64
	for _, x := range numbers {
		squares += float64((x - s.mean) * (x - s.mean))
	}
	s.deviation = math.Sqrt(squares / max(1, s.count-1))
	return s
}

func (s sample) standardError() float64 { return s.deviation / math.Sqrt(s.count) }

// studentInterval is Student's t interval for the mean, kept between 0 and most.
func (s sample) studentInterval(most float64) Interval {
	if s.count < 2 {
		return Interval{0, most}
	}
	// The quantile's last bits depend on the CPU, so they are rounded off.
	t := math.Round(distuv.StudentsT{Sigma: 1, Nu: s.count - 1}.Quantile(0.975)*1e6) / 1e6
	margin := float64(t * s.standardError())
	return Interval{max(0, s.mean-margin), min(most, s.mean+margin)}
}

// unseenInterval allows for games unlike any that were played, of which Student's interval knows nothing:
// after sixteen wins, one game in five may still be lost. It is where the mean would be if that share of
// games scored nothing, or beat the record.
func unseenInterval(mean, games, record float64) Interval {
	share := z * z / (games + z*z)
	return Interval{mean - float64(share*mean), mean + float64(share*(record-mean))}
}

func union(a, b Interval) Interval { return Interval{min(a[0], b[0]), max(a[1], b[1])} }

// wilsonInterval is an interval for a rate that stays honest at 0 and 1.
func wilsonInterval(rate, n float64) Interval {
	centre := (rate + z*z/(2*n)) / (1 + z*z/n)
	margin := z * math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n)) / (1 + z*z/n)
	interval := Interval{centre - margin, centre + margin}
	// At the ends, rounding must not leave a sliver that looks like evidence.
	switch rate {
	case 0:
		interval[0] = 0
	case 1:
		interval[1] = 1
	}
	return interval
}

// movesInterval is nil for fewer than two numbers.
func movesInterval(moves sample) *Interval {
	if moves.count < 2 {
		return nil
	}
	return new(moves.studentInterval(math.MaxFloat64))
}
