package web

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"strings"
	"testing"
)

func get(target string, header http.Header) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, target, nil)
	request.Header = header
	reply := httptest.NewRecorder()
	Handler().ServeHTTP(reply, request)
	return reply
}

func TestServesEachKindOfFile(t *testing.T) {
	for target, want := range map[string]string{
		"/":                                "text/html; charset=utf-8",
		"/assets/main.js":                  "text/javascript; charset=utf-8",
		"/assets/css/theme.css":            "text/css; charset=utf-8",
		"/assets/logo.svg":                 "image/svg+xml",
		"/assets/vendor/Inter.woff2":       "font/woff2",
		"/assets/vendor/uPlot.LICENSE.txt": "text/plain; charset=utf-8",
	} {
		reply := get(target, nil)
		if got := reply.Header().Get("Content-Type"); reply.Code != http.StatusOK || got != want {
			t.Errorf("%s: %d %q, want 200 %q", target, reply.Code, got, want)
		}
		policy := reply.Header().Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: loose security policy %q", target, policy)
		}
	}
}

func TestServesNothingElse(t *testing.T) {
	for _, target := range []string{"/assets/", "/assets/missing.js", "/assets/../web.go", "/package.json", "/node_modules/uplot/LICENSE"} {
		if code := get(target, nil).Code; code != http.StatusNotFound || Has(target) {
			t.Errorf("%s: status %d, Has %v; want 404 and false", target, code, Has(target))
		}
	}
}

func TestUnchangedFileIsNotSentAgain(t *testing.T) {
	cached := http.Header{"If-None-Match": {get("/assets/main.js", nil).Header().Get("ETag")}}
	if code := get("/assets/main.js", cached).Code; code != http.StatusNotModified {
		t.Errorf("the same file: status %d, want 304", code)
	}
	if code := get("/", cached).Code; code != http.StatusOK {
		t.Errorf("another file: status %d, want 200", code)
	}
}

// The page must work offline, and go:embed silently skips some file names.
func TestEverythingReferredToIsEmbedded(t *testing.T) {
	reference := regexp.MustCompile(`(?:from |src=|url\(|<link [^>]*href=)"([^"#]+)"`)
	found := 0
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, "assets/vendor/") {
			return err
		}
		content, err := files.ReadFile(name)
		for _, match := range reference.FindAllSubmatch(content, -1) {
			found++
			if !Has(path.Join("/", path.Dir(name), string(match[1]))) {
				t.Errorf("%s refers to %s, which is not served", name, match[1])
			}
		}
		return err
	})
	if err != nil || found == 0 {
		t.Fatalf("found %d references, error %v", found, err)
	}
}
