package runs

import (
	"runtime/debug"
	"slices"
	"sync"

	"github.com/snakeq/snakeq/engine/training"
)

// Build is a version of snakeq that trained a run, from some move on.
type Build struct {
	Version   string `json:"version"`
	Numerics  string `json:"numerics"`
	FromSteps int64  `json:"from_steps"`
}

// Version is that of this build.
var Version = sync.OnceValue(func() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
})

// noteBuild records that a version with these numerics trains the run from here on, and reports whether that splices two histories.
func (r *Run) noteBuild(version string) (splices bool) {
	now := Build{version, training.Numerics, r.Steps}
	if r.Steps == 0 {
		r.Builds = nil
	}
	if last := len(r.Builds) - 1; last >= 0 {
		if r.Builds[last].Version == now.Version && r.Builds[last].Numerics == now.Numerics {
			return false
		}
		splices = r.Builds[last].Numerics != now.Numerics
	}
	r.Builds = append(slices.Clip(r.Builds), now)
	return splices
}

// exact reports that all the run's builds had the same numerics, so that no interruption has changed it.
func (r *Run) exact() bool {
	return !slices.ContainsFunc(r.Builds, func(b Build) bool { return b.Numerics != r.Builds[0].Numerics })
}
