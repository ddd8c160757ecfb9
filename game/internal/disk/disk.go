// Package disk reads and writes whole files so that a crash never leaves half
// of one, and explains failures in a player's words.
package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Write replaces a file atomically, making its folder if need be. It also sweeps
// that folder of the files that earlier writes left unfinished.
func Write(path string, data []byte, mode fs.FileMode) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write %q: it is not an ordinary file", path)
	}
	if err := replace(path, data, mode); err != nil {
		return fmt.Errorf("cannot write %q: %w", path, Cause(err))
	}
	return nil
}

func replace(path string, data []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	sweep(filepath.Dir(path))
	temp, err := os.CreateTemp(filepath.Dir(path), tempPrefix+"*")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	for _, later := range []error{temp.Sync(), temp.Close(), os.Chmod(temp.Name(), mode)} {
		if err == nil {
			err = later
		}
	}
	if err == nil {
		err = Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // the first failure is the one to report
	}
	return err
}

// Read returns a file of at most limit bytes. A larger one is refused unread.
func Read(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err == nil {
		defer func() { _ = f.Close() }()
		var data []byte
		if data, err = ReadAll(f, limit); err == nil {
			return data, nil
		}
	}
	return nil, fmt.Errorf("cannot read %q: %w", path, Cause(err))
}

// ReadAll is like Read for a file that is already open.
func ReadAll(f fs.File, limit int64) ([]byte, error) {
	tooLarge := fmt.Errorf("it is larger than the limit of %d KiB", limit>>10)
	if info, err := f.Stat(); err == nil && info.Size() > limit {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if int64(len(data)) > limit {
		return nil, tooLarge
	}
	return data, err
}

// Cause strips the operation and the path from an error of package os.
func Cause(err error) error {
	if e := new(fs.PathError); errors.As(err, &e) {
		return e.Err
	}
	if e := new(os.LinkError); errors.As(err, &e) {
		return e.Err
	}
	return err
}

// Text undoes what editors do to a text file: a byte order mark, and UTF-16
// with or without one.
func Text(data []byte) []byte {
	var plain transform.Transformer = transform.Nop
	switch {
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		plain = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		plain = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(plain), data)
	return text
}
