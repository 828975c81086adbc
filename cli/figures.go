package cli

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
)

// percent has at most one decimal.
func percent(share float64) string { return roundedPercent(share, 1000) }

func percentDone(share float64) string { return roundedPercent(share, 100) }

// roundedPercent rounds to the nearest of so many parts, but says 0% and 100% only of none and all.
func roundedPercent(share, parts float64) string {
	rounded := math.Round(share * parts)
	if share > 0 && share < 1 {
		rounded = min(max(rounded, 1), parts-1)
	}
	return strconv.FormatFloat(rounded*100/parts, 'f', -1, 64) + "%"
}

func count[N int | int64](n N) string { return humanize.Comma(int64(n)) }

func wholeMoves(mean float64) string { return count(int64(math.Round(mean))) }

func meanScore(mean float64) string { return fmt.Sprintf("%.1f", mean) }

// measure keeps four significant digits of a figure that may have any size, such as a loss or a Q-value.
func measure(value float64) string { return strconv.FormatFloat(value, 'g', 4, 64) }

func duration(seconds float64) string {
	unit := time.Second
	if seconds > 0 && seconds < 10 {
		unit /= 10
	}
	return time.Duration(seconds * float64(time.Second)).Round(unit).String()
}

func interval(format func(float64) string, bounds [2]float64) string {
	return format(bounds[0]) + " to " + format(bounds[1])
}

func withInterval(format func(float64) string, value *float64, bounds *[2]float64) string {
	if bounds == nil {
		return optional(format, value)
	}
	return optional(format, value) + " (" + interval(format, *bounds) + ")"
}

// optional is a dash for a figure that is unknown.
func optional(format func(float64) string, value *float64) string {
	if value == nil {
		return "-"
	}
	return format(*value)
}

func boardSize(width, height int) string { return fmt.Sprintf("%dx%d", width, height) }
