package api

import (
	_ "embed"
	"io/fs"
	"net/http"
	"strings"
	"sync"

	"github.com/swaggest/swgui/v5/static"
	"github.com/vearutop/statigz"
)

// docsPage has only relative links, so that it also works behind a proxy at a sub-path.
//
//go:embed docs.html
var docsPage string

// docsFiles hashes every file, which no start should wait for.
var docsFiles = sync.OnceValue(func() http.Handler { return http.StripPrefix("/docs/", statigz.FileServer(static.FS)) })

// serveDocs serves Swagger UI from the binary.
func serveDocs(w http.ResponseWriter, r *http.Request) error {
	if file, ok := strings.CutPrefix(plainPath(r), "/docs/"); ok {
		if !isDocsFile(file) {
			return noSuchPath(w, r)
		}
		docsFiles().ServeHTTP(w, r)
		return nil
	}
	root := "./"
	if strings.HasSuffix(r.URL.Path, "/") {
		root = "../"
	}
	// The page can send requests, so another site must not overlay it.
	w.Header().Set("X-Frame-Options", "DENY")
	return replyBytes(w, "text/html; charset=utf-8", []byte(strings.ReplaceAll(docsPage, "{root}", root)))
}

func isDocsFile(name string) bool {
	_, plain := fs.Stat(static.FS, name)
	_, zipped := fs.Stat(static.FS, name+".gz")
	return plain == nil || zipped == nil
}
