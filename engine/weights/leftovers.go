package weights

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const onlyLinear = "only linear layers with ReLU between them can be imported"

// A file does not say what its values are for, so their names must. A plural counts as its singular.
var (
	optimiserWords = strings.Fields("optimizer optimiser optim opt adam")
	// recordWords name a record of training, or a setting that only training reads.
	recordWords = strings.Fields("epoch episode step game iteration iter frame update record score highscore reward return " +
		"loss epsilon lr decay grad gradient noise history memory replay eval evaluation rng seed scheduler version")
	// qualifierWords may stand beside those, as in n_games and best_mean_score.
	qualifierWords = strings.Fields("n num number count counter total best high max last current global done played mean avg average plot train training state")

	// transformWords name something that is applied to a network's inputs or outputs.
	transformWords = strings.Fields("mean std stddev var variance mu sigma scale scaler shift offset mask bias weight extra")
	normWords      = strings.Fields("norm normalize normalise normalizer normaliser normalization normalisation rms")
	inputWords     = strings.Fields("obs observation input state feature")
)

// checkLeftovers refuses a file in which something that is not in chain may change the network's output.
func checkLeftovers(file contents, chain []linear) error {
	network := newScope(chain)
	for _, t := range file.tensors {
		if err := network.checkTensor(t); err != nil {
			return err
		}
	}
	for _, e := range file.extras {
		if err := network.checkExtra(e); err != nil {
			return err
		}
	}
	return nil
}

// scope tells how the other values in a file relate to a network.
type scope struct {
	chain      []linear
	stateDicts map[string]bool
	isTarget   bool // the file holds no other network
}

func newScope(chain []linear) scope {
	s := scope{chain: chain, stateDicts: map[string]bool{}, isTarget: namesTarget(chain[0].name)}
	for _, layer := range chain {
		s.stateDicts[layer.weight.container] = true
	}
	return s
}

// relative drops the part of a path that the network's shares, since that says nothing about the value.
func (s scope) relative(at place) []string {
	path, network := strings.Split(at.name(), "."), strings.Split(s.chain[0].name, ".")
	for len(path) > 1 && len(network) > 0 && path[0] == network[0] {
		path, network = path[1:], network[1:]
	}
	return path
}

// ofTarget recognises the values of the target network beside this one.
func (s scope) ofTarget(path []string) bool {
	return !s.isTarget && slices.ContainsFunc(path[:len(path)-1], namesTarget)
}

func (s scope) checkTensor(t tensor) error {
	inChain := slices.ContainsFunc(s.chain, func(l linear) bool { return l.weight.aliases(t) || l.bias != nil && l.bias.aliases(t) })
	path := s.relative(t.place)
	name := wordsOf(path...)
	switch {
	case inChain || s.ofTarget(path):
		return nil
	case t.owner != "" && t.key == "weight":
		return wholeObject(t.owner)
	case len(path) > 1 && wordsOf(path[0]).within(optimiserWords, []string{"state", "dict"}) && name.any(optimiserWords):
		return nil
	case s.stateDicts[t.container]:
		if name.any(recordWords) && name.within(recordWords, qualifierWords) {
			return nil
		}
		return notLinear(t)
	case name.any(recordWords, optimiserWords):
		return nil
	// Beside a target network, it may be the real one in a form of its own.
	case s.isTarget || name.any(transformWords, normWords) || slices.Equal(t.shape, []int{s.chain[0].in()}):
		return mayMatter("tensor " + t.String())
	}
	return nil
}

func (s scope) checkExtra(e extra) error {
	path := s.relative(e.place)
	name := wordsOf(path...)
	if activation, ok := e.activation(); ok && !plainActivation.MatchString(activation) {
		return foreign("%.80q says that the network's activation is %.60q; %s", e.name(), activation, onlyLinear)
	}
	switch {
	case e.kind == textExtra || s.ofTarget(path) || name.any(recordWords, optimiserWords):
		return nil
	// A bare number deep among the settings, such as the scale of a window, is rarely about the inputs.
	case e.kind == numberExtra && len(path) > 1 && !s.stateDicts[e.container] && !name.any(inputWords, normWords):
		return nil
	case name.any(transformWords, normWords):
		return mayMatter(fmt.Sprintf("%.80q", e.name()))
	}
	return nil
}

// plainActivation matches ReLU, and the ways to say that the last layer has no activation.
var plainActivation = regexp.MustCompile(`(?i)(^|\.)(relu|linear|identity|none|)(\(.*\)|'>)?$`)

func (e extra) activation() (name string, ok bool) {
	named := wordsOf(e.key).any([]string{"activation", "nonlinearity"})
	return e.text, named && e.text != "" || e.kind == objectExtra && strings.HasPrefix(e.text, "torch.nn.modules.activation.")
}

func notLinear(t tensor) error {
	return foreign("tensor %s is not part of a linear layer, and may change the network's output; %s", t, onlyLinear)
}

func mayMatter(what string) error {
	return foreign("the checkpoint also holds %s, which may change the network's output; "+
		"if it does not, save model.state_dict() alone", what)
}

func wholeObject(class string) error {
	return foreign("the file holds a whole pickled %q, which only Python code could rebuild; "+
		"save it with torch.save(model.state_dict(), path)", class)
}

// words are the parts of a name in snake_case or camelCase.
type words []string

var word = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)

func wordsOf(names ...string) (found words) {
	for _, name := range names {
		for _, w := range word.FindAllString(name, -1) {
			found = append(found, strings.ToLower(w))
		}
	}
	return found
}

func (ws words) any(lists ...[]string) bool {
	return slices.ContainsFunc(ws, func(w string) bool { return listed(w, lists) })
}

func (ws words) within(lists ...[]string) bool {
	return !slices.ContainsFunc(ws, func(w string) bool { return !listed(w, lists) })
}

func listed(w string, lists [][]string) bool {
	return slices.ContainsFunc(lists, func(list []string) bool {
		return slices.Contains(list, w) || slices.Contains(list, strings.TrimSuffix(w, "s")) || slices.Contains(list, strings.TrimSuffix(w, "es"))
	})
}
