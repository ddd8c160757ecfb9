package profile

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"

	"bridgehead/game/internal/disk"
)

// Key returns the player's identity, which is made on first use. It always
// returns a key; if that cannot be stored, the error says so and the key lasts
// for this run only.
func (h Home) Key() (key ed25519.PrivateKey, err error) {
	path := h.path("identity.pem")
	key, err = readKey(path)
	if err == nil {
		return key, nil
	}
	_, key, _ = ed25519.GenerateKey(nil) // the system's source of randomness does not fail
	err = h.locked(func() (notice error) {
		switch stored, err := readKey(path); {
		case err == nil: // another copy of the game got there first
			key = stored
			return nil
		case errors.Is(err, errNoKey):
			notice = disk.PutAside(path, err)
			if !disk.WasPutAside(notice) {
				return notice
			}
		case !errors.Is(err, fs.ErrNotExist):
			return err
		}
		der, _ := x509.MarshalPKCS8PrivateKey(key) // it knows every Ed25519 key
		if err := disk.Write(path, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}), 0o600); err != nil {
			return err
		}
		return notice
	})
	if err != nil && !disk.WasPutAside(err) {
		err = fmt.Errorf("your identity key will last for this run only: %w", err)
	}
	return key, err
}

var errNoKey = errors.New("it holds no Ed25519 key")

func readKey(path string) (ed25519.PrivateKey, error) {
	data, err := disk.Read(path, 64<<10)
	if err != nil {
		return nil, err
	}
	if block, _ := pem.Decode(disk.Text(data)); block != nil {
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
		if key, ok := parsed.(ed25519.PrivateKey); ok {
			return key, nil
		}
	}
	return nil, errNoKey
}
