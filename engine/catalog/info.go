package catalog

import (
	"time"

	"github.com/snakeq/snakeq/engine/policy"
)

// Info describes a policy.
type Info struct {
	Name        string    `json:"name"`
	Builtin     bool      `json:"builtin"`
	Observation string    `json:"observation"`
	Sizes       []int     `json:"sizes"`
	Source      string    `json:"source,omitempty"` // what a saved policy was copied from, or "import"
	SavedAt     time.Time `json:"saved_at,omitzero"`

	// The parts of its origin that are known.
	Width  int `json:"width,omitzero"`
	Height int `json:"height,omitzero"`
	*policy.Objective
	BlindTo []string `json:"blind_to,omitempty"`
}

// SetOrigin records what the policy was trained for.
func (i *Info) SetOrigin(o policy.Origin) {
	i.Width, i.Height, i.Objective, i.BlindTo = o.Width, o.Height, o.Objective, o.BlindTo
}

func (p Policy) info() Info {
	info := Info{Name: p.Name, Builtin: p.builtin, Observation: p.Observation.Name, Sizes: p.Network.Shape(), Source: p.source, SavedAt: p.savedAt}
	info.SetOrigin(p.Origin)
	return info
}
