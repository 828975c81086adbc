package weights

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
)

// archive is a zip file's entries by name.
type archive map[string]*zip.File

func openArchive(data []byte) (archive, error) {
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, unreadable("the file is truncated or damaged: %v", err)
	}
	files := archive{}
	var inflated uint64
	for _, entry := range reader.File {
		if inflated += min(entry.UncompressedSize64, maxInflated+1); inflated > maxInflated {
			return nil, fmt.Errorf("the file unpacks to more than the limit of %d MiB", maxInflated>>20)
		}
		files[path.Clean(entry.Name)] = entry
	}
	return files, nil
}

// find returns the first entry, in any folder, whose own name matches pattern, or "".
func (a archive) find(pattern string) string {
	for _, name := range slices.Sorted(maps.Keys(a)) {
		if matches, _ := path.Match(pattern, path.Base(name)); matches {
			return name
		}
	}
	return ""
}

func (a archive) read(name string) ([]byte, error) {
	entry := a[name]
	if entry == nil {
		return nil, fmt.Errorf("%.80q is missing", name)
	}
	reader, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	data, err := io.ReadAll(reader)
	// After torch.serialization.set_crc32_options(False), every checksum is written as zero.
	if errors.Is(err, zip.ErrChecksum) && entry.CRC32 == 0 {
		err = nil
	}
	return data, err
}
