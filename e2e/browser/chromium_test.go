//go:build browser

package browser

import (
	"context"
	"encoding/json"
	"os"
	"sync"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// chromium is the one browser in which every test opens a private tab.
var chromium context.Context

func startChromium() (quit func(), err error) {
	options := []chromedp.ExecAllocatorOption{
		chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun, chromedp.NoDefaultBrowserCheck,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root it will not start otherwise
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.WSURLReadTimeout(patience),
	}
	for _, feature := range []string{"quic", "background-networking", "component-update", "sync", "breakpad", "dev-shm-usage"} {
		options = append(options, chromedp.Flag("disable-"+feature, true))
	}
	if path := os.Getenv("CHROME"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	var closeBrowser context.CancelFunc
	chromium, closeBrowser = chromedp.NewContext(allocator)
	return func() { closeBrowser(); release() }, chromedp.Do(chromium)
}

type chromiumTab struct {
	ctx       context.Context
	cancel    context.CancelFunc
	listening sync.WaitGroup
	errors    []string
	folder    string
}

func newPage(t testing.TB, origin string) *page {
	t.Helper()
	c := &chromiumTab{folder: t.TempDir()}
	c.ctx, c.cancel = chromedp.NewContext(chromium, chromedp.WithNewBrowserContext())
	messages := chromedp.Console(c.ctx)
	c.listening.Go(func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Type == "error") {
				c.errors = append(c.errors, message.Text+" "+message.URL)
			}
		}
	})
	p := pageIn(t, c, origin)
	p.resize(1280, 900)
	p.prefer("light")
	_, err := chromedp.CallBrowser(c.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: c.folder, BrowserContextID: chromedp.FromContext(c.ctx).BrowserContextID,
	})
	p.must(err)
	return p
}

func (c *chromiumTab) navigate(url string) error { return chromedp.Do(c.ctx, chromedp.Navigate(url)) }
func (c *chromiumTab) reload() error             { return chromedp.Do(c.ctx, chromedp.Reload()) }
func (c *chromiumTab) clickAt(x, y float64) error {
	return chromedp.Do(c.ctx, chromedp.MouseClickXY(x, y))
}
func (c *chromiumTab) press(keys string) error { return chromedp.Do(c.ctx, chromedp.KeyEvent(keys)) }
func (c *chromiumTab) downloads() string       { return c.folder }

func (c *chromiumTab) evaluate(expression string) (json.RawMessage, error) {
	value, err := chromedp.Run(c.ctx, chromedp.Evaluate[any](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		return nil, err
	}
	return json.Marshal(value)
}

func (c *chromiumTab) close() []string {
	c.cancel()
	c.listening.Wait()
	return c.errors
}

// The methods below work only in Chromium.

func (p *page) devTools() context.Context { return p.tab.(*chromiumTab).ctx }

func (p *page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	p.must(chromedp.Do(p.devTools(), actions...))
}

func (p *page) resize(width, height int64) { p.do(chromedp.EmulateViewport(width, height)) }

func (p *page) prefer(colorScheme string) {
	p.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: colorScheme}}
	_, err := chromedp.Call(p.devTools(), emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	p.must(err)
}

func (p *page) screenshot(path string) {
	p.t.Helper()
	picture, err := chromedp.Run(p.devTools(), chromedp.CaptureScreenshot())
	p.must(err)
	p.must(os.WriteFile(path, picture, 0o644))
}
