//go:build browser

package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// patience is how long anything may take to appear, on a busy machine.
const patience = 60 * time.Second

// page is one tab, driven as a person would: by labels, real clicks and real keys.
// An error on its console fails the test.
type page struct {
	t      testing.TB
	ctx    context.Context
	origin string

	mu        sync.Mutex
	errors    []string
	tolerated []string
}

func newPage(t testing.TB, origin string) *page {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(chromium, chromedp.WithNewBrowserContext())
	p := &page{t: t, ctx: ctx, origin: origin}
	messages := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Type == "error") {
				p.mu.Lock()
				p.errors = append(p.errors, message.Text+" "+message.URL)
				p.mu.Unlock()
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		listening.Wait()
		for _, text := range p.errors {
			if !slices.ContainsFunc(p.tolerated, func(part string) bool { return strings.Contains(text, part) }) {
				t.Errorf("console error: %s", text)
			}
		}
	})
	p.resize(1280, 900)
	p.prefer("light")
	return p
}

// tolerate allows console errors that contain any of the texts. Chromium logs every refused request.
func (p *page) tolerate(texts ...string) { p.tolerated = append(p.tolerated, texts...) }

func (p *page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, actions...); err != nil {
		p.t.Fatal(err)
	}
}

func (p *page) resize(width, height int64) { p.do(chromedp.EmulateViewport(width, height)) }

func (p *page) prefer(colorScheme string) {
	p.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: colorScheme}}
	if _, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		p.t.Fatal(err)
	}
}

// open goes to a route such as "/runs". Nothing of the page before remains to satisfy a wait.
func (p *page) open(route string) {
	p.t.Helper()
	if p.holds(script(`location.origin === %s && location.hash !== %s`, p.origin, "#"+route)) {
		p.await(script(`(document.querySelector("main").replaceChildren(), location.hash = %s)`, "#"+route))
		return
	}
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.origin+"/#"+route))
}

func (p *page) reload() {
	p.t.Helper()
	p.do(chromedp.Reload())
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

func evaluate[T any](p *page, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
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

// click waits for a control with this label, in the open dialog if there is one, and clicks it.
func (p *page) click(label string) {
	p.t.Helper()
	locate := script(`(() => {
		const controls = (document.querySelector("dialog[open]") ?? document).querySelectorAll("a, button, label, summary, input");
		const control = [...controls].find(e => e.checkVisibility() && !e.disabled && !e.ariaBusy && (e.ariaLabel ?? e.innerText.split("\n")[0].trim()) === %s);
		if (!control) return [];
		control.scrollIntoView({block: "center"});
		const box = control.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})()`, label)
	var at []float64
	p.until("a control labelled "+label, func() bool {
		at = evaluate[[]float64](p, locate)
		return len(at) == 2
	})
	p.do(chromedp.MouseClickXY(at[0], at[1]))
}

func (p *page) press(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// fill types over the contents of the first input that matches.
func (p *page) fill(selector, text string) {
	p.t.Helper()
	input := script(`document.querySelector(%s)`, selector)
	p.await(input + "?.checkVisibility()")
	p.await("(" + input + ".focus(), " + input + ".select(), true)")
	p.press(text)
}

// choose picks a select's option. Headless Chromium opens no list to click in.
func (p *page) choose(selector, value string) {
	p.t.Helper()
	p.await(script(`(() => {
		const select = document.querySelector(%s), value = %s;
		if (![...select?.options ?? []].some(option => option.value === value)) return false;
		select.value = value;
		return select.dispatchEvent(new Event("change", {bubbles: true}));
	})()`, selector, value))
}

// pixels is a canvas's present content.
func (p *page) pixels(selector string) string {
	p.t.Helper()
	return evaluate[string](p, script(`document.querySelector(%s).toDataURL()`, selector))
}
