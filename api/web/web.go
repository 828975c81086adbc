// Package web serves the dashboard: static files, embedded in the binary, that
// use only the public API.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"
)

//go:embed index.html assets
var files embed.FS

// The page loads nothing from elsewhere, runs no inline code, and cannot turn a
// string into markup, so a slip in a script cannot make a run's name execute.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

// Not left to package mime: it consults the Windows registry, which often calls
// scripts text/plain, and browsers then refuse them as modules.
var contentTypes = map[string]string{
	".html":  "text/html; charset=utf-8",
	".css":   "text/css; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".svg":   "image/svg+xml",
	".woff2": "font/woff2",
	".txt":   "text/plain; charset=utf-8",
}

// Handler serves the page at / and its files under /assets/.
func Handler() http.Handler {
	return http.HandlerFunc(serve)
}

// Has reports whether Handler has a file at the URL path, so that a router can
// answer for the others in its own format.
func Has(urlPath string) bool {
	_, _, ok := lookup(urlPath)
	return ok
}

func lookup(urlPath string) (content []byte, contentType string, ok bool) {
	name := strings.TrimPrefix(urlPath, "/")
	if name == "" {
		name = "index.html"
	}
	content, err := files.ReadFile(name)
	contentType, known := contentTypes[path.Ext(name)]
	return content, contentType, err == nil && known
}

func serve(w http.ResponseWriter, r *http.Request) {
	content, contentType, ok := lookup(r.URL.Path)
	if !ok {
		http.NotFound(w, r)
		return
	}
	header := w.Header()
	header.Set("Content-Type", contentType)
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	// Revalidating on each load keeps an upgrade from mixing old and new modules.
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}
