//go:build browser

package browser

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// firefox is driven through Marionette, the protocol that is built into it, so it needs no separate driver.
// Tests take turns in its one tab. Each has a port, and so site storage, of its own.
type firefox struct {
	profile string
	process *exec.Cmd
	conn    net.Conn
	replies *bufio.Reader
}

var firefoxPreferences = map[string]any{
	"marionette.port":                  0,
	"devtools.console.stdout.content":  true,
	"browser.download.folderList":      2,
	"browser.download.alwaysOpenPanel": false,
	// It must reach for nothing but the test's server.
	"network.dns.disabled":                       true,
	"network.proxy.type":                         0,
	"network.trr.mode":                           5,
	"network.captive-portal-service.enabled":     false,
	"network.connectivity-service.enabled":       false,
	"app.update.enabled":                         false,
	"app.normandy.enabled":                       false,
	"extensions.update.enabled":                  false,
	"media.gmp-manager.updateEnabled":            false,
	"browser.region.update.enabled":              false,
	"browser.safebrowsing.downloads.enabled":     false,
	"browser.safebrowsing.malware.enabled":       false,
	"browser.safebrowsing.phishing.enabled":      false,
	"datareporting.healthreport.uploadEnabled":   false,
	"datareporting.policy.dataSubmissionEnabled": false,
	"toolkit.telemetry.enabled":                  false,
	"dom.push.connection.enabled":                false,
	"services.settings.server":                   "data:,#remote-settings-dummy/v1",
}

var (
	theFirefox   firefox
	startFirefox = sync.OnceValue(theFirefox.start)
)

func newFirefoxPage(t *testing.T, origin string) *page {
	t.Helper()
	if err := startFirefox(); err != nil {
		t.Fatalf("starting Firefox: %v", err)
	}
	if err := os.RemoveAll(theFirefox.downloads()); err != nil {
		t.Fatal(err)
	}
	return pageIn(t, &theFirefox, origin)
}

func (f *firefox) start() (err error) {
	if f.profile, err = os.MkdirTemp("", "snakeq-firefox-"); err != nil {
		return err
	}
	preferences := script("user_pref(%s, %s);\n", "browser.download.dir", f.downloads())
	for name, value := range firefoxPreferences {
		preferences += script("user_pref(%s, %s);\n", name, value)
	}
	if err := os.WriteFile(filepath.Join(f.profile, "user.js"), []byte(preferences), 0o600); err != nil {
		return err
	}
	log, err := os.OpenFile(f.logPath(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	extendedSupport, _ := exec.LookPath("firefox-esr")
	process := exec.Command(cmp.Or(os.Getenv("FIREFOX"), extendedSupport, "firefox"),
		"--headless", "--marionette", "--no-remote", "--profile", f.profile, "about:blank")
	process.Env = append(os.Environ(), "HOME="+f.profile, "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_REMOTE_SETTINGS_DEVTOOLS=1")
	process.Stdout, process.Stderr = log, log
	if err := process.Start(); err != nil {
		return err
	}
	f.process = process
	if err := f.connect(); err != nil {
		return err
	}
	return errors.Join(f.do("WebDriver:NewSession", object{}), f.do("WebDriver:SetWindowRect", object{"width": 1280, "height": 1000}))
}

func (f *firefox) connect() error {
	for deadline := time.Now().Add(3 * patience); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		port, _ := os.ReadFile(filepath.Join(f.profile, "MarionetteActivePort"))
		if len(port) == 0 {
			continue
		}
		conn, err := net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		if err != nil {
			return err
		}
		f.conn, f.replies = conn, bufio.NewReader(conn)
		return f.receive(new(any)) // its greeting
	}
	log, _ := os.ReadFile(f.logPath())
	return fmt.Errorf("it is not listening:\n%s", log)
}

func (f *firefox) quit() {
	if f.process != nil {
		if f.conn == nil || f.do("Marionette:Quit", object{}) != nil {
			_ = f.process.Process.Kill()
		}
		_ = f.process.Wait()
	}
	_ = os.RemoveAll(f.profile)
}

type object = map[string]any

// receive reads one message: its length, a colon, and that much JSON.
func (f *firefox) receive(message any) error {
	var length int64
	if _, err := fmt.Fscanf(f.replies, "%d:", &length); err != nil {
		return err
	}
	text, err := io.ReadAll(io.LimitReader(f.replies, length))
	return errors.Join(err, json.Unmarshal(text, message))
}

func (f *firefox) call(command string, parameters object) (json.RawMessage, error) {
	request := script("[0,1,%s,%s]", command, parameters)
	if err := f.conn.SetDeadline(time.Now().Add(3 * patience)); err != nil {
		return nil, err
	}
	if _, err := fmt.Fprintf(f.conn, "%d:%s", len(request), request); err != nil {
		return nil, err
	}
	var failure struct{ Error, Message string }
	var result struct{ Value json.RawMessage }
	if err := f.receive(&[]any{new(int), new(int), &failure, &result}); err != nil {
		return nil, err
	}
	if failure.Error != "" {
		return nil, fmt.Errorf("%s: %s: %s", command, failure.Error, failure.Message)
	}
	return result.Value, nil
}

func (f *firefox) do(command string, parameters object) error {
	_, err := f.call(command, parameters)
	return err
}

func (f *firefox) logPath() string           { return filepath.Join(f.profile, "log") }
func (f *firefox) downloads() string         { return filepath.Join(f.profile, "downloads") }
func (f *firefox) navigate(url string) error { return f.do("WebDriver:Navigate", object{"url": url}) }
func (f *firefox) reload() error             { return f.do("WebDriver:Refresh", object{}) }

func (f *firefox) evaluate(expression string) (json.RawMessage, error) {
	return f.call("WebDriver:ExecuteScript", object{"script": "return (" + expression + ")", "args": []any{}})
}

func (f *firefox) act(device string, actions ...object) error {
	sequence := object{"type": device, "id": device, "actions": actions}
	// Releasing keeps the next click from counting as the second of a double click.
	return errors.Join(f.do("WebDriver:PerformActions", object{"actions": []object{sequence}}), f.do("WebDriver:ReleaseActions", object{}))
}

func (f *firefox) clickAt(x, y float64) error {
	return f.act("pointer",
		object{"type": "pointerMove", "x": int(x), "y": int(y)},
		object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

var webDriverKeys = strings.NewReplacer(
	kb.Enter, "\uE006", kb.Backspace, "\uE003", kb.ArrowLeft, "\uE012", kb.ArrowUp, "\uE013", kb.ArrowRight, "\uE014", kb.ArrowDown, "\uE015")

func (f *firefox) press(keys string) error {
	var actions []object
	for _, key := range webDriverKeys.Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	return f.act("key", actions...)
}

var pageError = regexp.MustCompile(`(?m)^JavaScript error: http://.*`)

func (f *firefox) close() []string {
	left := f.navigate("about:blank")
	log, read := os.ReadFile(f.logPath())
	if err := errors.Join(left, read, os.Truncate(f.logPath(), 0)); err != nil {
		return []string{err.Error()}
	}
	return pageError.FindAllString(string(log), -1)
}
