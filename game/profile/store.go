package profile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"bridgehead/game/internal/disk"
)

// formatVersion is the version of the settings and deck files.
const formatVersion = 1

const maxFileSize = 256 << 10

// stored is the content of one of the home's TOML files.
type stored[T Settings | deckFile] interface {
	*T
	reset()
	check() error
}

// malformed wraps what is wrong inside a file, as against failing to read it.
type malformed struct{ error }

// read fills v from a file, or with the defaults if there is none or it is unusable.
func read[T Settings | deckFile, P stored[T]](path string, v P) error {
	v.reset()
	data, err := disk.Read(path, maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	data = bytes.ReplaceAll(bytes.ReplaceAll(disk.Text(data), []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	var head struct{ Format int }
	if toml.Unmarshal(data, &head) == nil && head.Format > formatVersion {
		return fmt.Errorf("%s is from a newer build of Bridgehead, so this one leaves it alone", filepath.Base(path))
	}
	if err = toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(v); err == nil {
		err = v.check()
	}
	if err == nil {
		return nil
	}
	v.reset()
	if unknown := new(toml.StrictMissingError); errors.As(err, &unknown) {
		line, _ := unknown.Errors[0].Position()
		err = fmt.Errorf("line %d has the unknown key %.40q", line, strings.Join(unknown.Errors[0].Key(), "."))
	} else if syntax := new(toml.DecodeError); errors.As(err, &syntax) {
		line, _ := syntax.Position()
		err = fmt.Errorf("line %d cannot be read", line) // the library's words might quote a password
	}
	return malformed{err}
}

// load returns a file's content. If the file is unusable, it returns the defaults and says why.
func load[T Settings | deckFile, P stored[T]](h Home, name string) (v T, err error) {
	if err = read[T](h.path(name), P(&v)); errors.As(err, new(malformed)) {
		cause := err
		if v, err = update[T, P](h, name, nil); err != nil && !disk.WasPutAside(err) {
			err = fmt.Errorf("%s is damaged (%w), so it is ignored: %w", name, cause, err)
		}
	}
	return v, err
}

// update changes a file as it is now, so that it undoes nothing that another
// copy of the game has changed.
func update[T Settings | deckFile, P stored[T]](h Home, name string, change func(*T)) (v T, err error) {
	P(&v).reset()
	err = h.locked(func() (notice error) {
		if notice = read[T](h.path(name), P(&v)); errors.As(notice, new(malformed)) {
			notice = disk.PutAside(h.path(name), notice)
		}
		if change == nil || notice != nil && !disk.WasPutAside(notice) {
			return notice
		}
		change(&v)
		if err := P(&v).check(); err != nil {
			return err
		}
		data, err := toml.Marshal(v)
		if err == nil {
			err = disk.Write(h.path(name), data, 0o600)
		}
		return errors.Join(notice, err)
	})
	return v, err
}
