//go:build browser

package browser

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// patience is how long anything may take to appear, on a busy machine.
const patience = 60 * time.Second

// tab is what a page needs of a browser.
type tab interface {
	navigate(url string) error
	reload() error
	// evaluate awaits the expression if it is a promise.
	evaluate(expression string) (json.RawMessage, error)
	clickAt(x, y float64) error
	press(keys string) error
	// downloads is the folder in which it saves files.
	downloads() string
	// close returns the errors on its console.
	close() []string
}

// page is one tab, driven as a person would: by labels, real clicks and real keys.
// An error on its console fails the test.
type page struct {
	t         testing.TB
	tab       tab
	origin    string
	tolerated []string
}

func pageIn(t testing.TB, tab tab, origin string) *page {
	p := &page{t: t, tab: tab, origin: origin}
	t.Cleanup(func() {
		for _, text := range tab.close() {
			if !slices.ContainsFunc(p.tolerated, func(part string) bool { return strings.Contains(text, part) }) {
				t.Errorf("console error: %s", text)
			}
		}
	})
	return p
}

// tolerate allows console errors that contain any of the texts. Chromium logs every refused request.
func (p *page) tolerate(texts ...string) { p.tolerated = append(p.tolerated, texts...) }

func (p *page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// open goes to a route such as "/runs". Nothing of the page before remains to satisfy a wait.
func (p *page) open(route string) {
	p.t.Helper()
	if p.holds(script(`location.href.startsWith(%s) && location.hash !== %s`, p.origin+"/#", "#"+route)) {
		p.await(script(`(document.querySelector("main").replaceChildren(), location.hash = %s)`, "#"+route))
		return
	}
	p.must(p.tab.navigate("about:blank"))
	p.must(p.tab.navigate(p.origin + "/#" + route))
}

func (p *page) reload() {
	p.t.Helper()
	p.must(p.tab.reload())
}

// script fills each %s of a JavaScript expression with a quoted value.
func script(format string, values ...any) string {
	quoted := make([]any, len(values))
	for i, value := range values {
		text, _ := json.Marshal(value)
		quoted[i] = text
	}
	return fmt.Sprintf(format, quoted...)
}

func evaluate[T any](p *page, expression string) (value T) {
	p.t.Helper()
	text, err := p.tab.evaluate(expression)
	if err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	p.must(json.Unmarshal(text, &value))
	return value
}

func (p *page) until(what string, done func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(40 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting for %s; the page says:\n%s", what, p.text("body"))
		}
	}
}

func (p *page) holds(expression string) bool {
	p.t.Helper()
	return evaluate[bool](p, "Boolean("+expression+")")
}

func (p *page) await(expression string) {
	p.t.Helper()
	p.until(expression, func() bool { return p.holds(expression) })
}

// texts is what each visible match of a selector says.
func (p *page) texts(selector string) []string {
	p.t.Helper()
	return evaluate[[]string](p, script(`[...document.querySelectorAll(%s)].filter(e => e.checkVisibility()).map(e => e.innerText)`, selector))
}

func (p *page) text(selector string) string {
	p.t.Helper()
	return strings.Join(p.texts(selector), "\n")
}

func (p *page) see(selector, text string) {
	p.t.Helper()
	p.until(fmt.Sprintf("%q in %s", text, selector), func() bool { return strings.Contains(p.text(selector), text) })
}

func (p *page) seeCount(selector string, count int) {
	p.t.Helper()
	p.until(fmt.Sprintf("%d of %s", count, selector), func() bool { return len(p.texts(selector)) == count })
}

// described is the accessible name of each match: a picture's content, in words.
func (p *page) described(selector string) string {
	p.t.Helper()
	return evaluate[string](p, script(`[...document.querySelectorAll(%s)].map(e => e.ariaLabel).join("\n")`, selector))
}

func (p *page) seeDescribed(selector, text string) {
	p.t.Helper()
	p.until(fmt.Sprintf("%s to be described by %q", selector, text), func() bool { return strings.Contains(p.described(selector), text) })
}

// figure is the whole number shown under a label, or -1 if there is none yet.
func (p *page) figure(label string) int {
	p.t.Helper()
	text := evaluate[string](p, script(
		`[...document.querySelectorAll(".figures dt")].find(e => e.textContent === %s)?.nextSibling.firstChild.data ?? ""`, label))
	number, err := strconv.Atoi(strings.ReplaceAll(text, ",", ""))
	if err != nil {
		return -1
	}
	return number
}

func (p *page) seeFigure(label string, atLeast int) {
	p.t.Helper()
	p.until(fmt.Sprintf("%s to reach %d", label, atLeast), func() bool { return p.figure(label) >= atLeast })
}

// locate waits for a control with this label, in the topmost dialog if there is one, and brings it into view.
func (p *page) locate(within, label string) (x, y float64) {
	p.t.Helper()
	locate := script(`(() => {
		const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.querySelector(%s);
		const control = [...scope?.querySelectorAll("a, button, label, summary, input") ?? []].find(e =>
			e.checkVisibility() && !e.disabled && !e.ariaBusy && !e.closest("[inert]") &&
			(e.ariaLabel ?? e.innerText.split("\n")[0].trim()) === %s);
		if (!control) return [];
		control.scrollIntoView({block: "center"});
		const [box] = control.getClientRects();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})()`, within, label)
	var at, before []float64
	p.until("a control labelled "+label+" that holds still", func() bool {
		before, at = at, evaluate[[]float64](p, locate)
		return len(at) == 2 && slices.Equal(at, before)
	})
	return at[0], at[1]
}

func (p *page) click(label string) {
	p.t.Helper()
	p.clickIn("body", label)
}

func (p *page) clickIn(selector, label string) {
	p.t.Helper()
	p.must(p.tab.clickAt(p.locate(selector, label)))
}

func (p *page) press(keys string) {
	p.t.Helper()
	p.must(p.tab.press(keys))
}

// fill types over the contents of the first input that matches, unfolding its topic if need be.
func (p *page) fill(selector, text string) {
	p.t.Helper()
	p.await(script(`(() => {
		const input = document.querySelector(%s);
		input?.closest("details")?.setAttribute("open", "");
		input?.focus();
		input?.select();
		return input === document.activeElement;
	})()`, selector))
	p.press(text)
}

// choose picks a select's option. A headless browser opens no list to click in.
func (p *page) choose(selector, value string) {
	p.t.Helper()
	p.await(script(`(() => {
		const select = document.querySelector(%s), value = %s;
		if (![...select?.options ?? []].some(option => option.value === value)) return false;
		select.value = value;
		return ["input", "change"].every(type => select.dispatchEvent(new Event(type, {bubbles: true})));
	})()`, selector, value))
}

// upload puts a file into the page's file input.
func (p *page) upload(name string, content []byte) {
	p.t.Helper()
	p.await(script(`(() => {
		const input = document.querySelector("[type=file]"), chosen = new DataTransfer();
		if (!input) return false;
		chosen.items.add(new File([Uint8Array.from(atob(%s), c => c.charCodeAt(0))], %s));
		input.files = chosen.files;
		return input.dispatchEvent(new Event("change"));
	})()`, content, name))
}

// downloaded waits for a file. Browsers give it its content under this name only once it is whole.
func (p *page) downloaded(name string) (content []byte) {
	p.t.Helper()
	p.until("the download of "+name, func() bool {
		content, _ = os.ReadFile(filepath.Join(p.tab.downloads(), name))
		return len(content) > 0
	})
	return content
}

// pixels is a canvas's present content.
func (p *page) pixels(selector string) string {
	p.t.Helper()
	return evaluate[string](p, script(`document.querySelector(%s).toDataURL()`, selector))
}
