package link

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"math/big"
	"time"
)

// identity is a key in a self-signed certificate. Only the key counts: no
// authority vouches for it, and the TLS handshake proves that the peer holds it.
type identity struct{ certificate tls.Certificate }

func newIdentity(key ed25519.PrivateKey) (identity, error) {
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return identity{tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}}, err
}

// config returns the TLS settings that offer the given ALPN names. If pin is
// not nil, the peer must hold that key.
func (id identity) config(pin ed25519.PublicKey, names []string) *tls.Config {
	return &tls.Config{
		Certificates:           []tls.Certificate{id.certificate},
		NextProtos:             names,
		MinVersion:             tls.VersionTLS13,
		ClientAuth:             tls.RequireAnyClientCert,
		InsecureSkipVerify:     true, // there is no chain; VerifyConnection checks the key
		SessionTicketsDisabled: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			key := peerKey(state)
			switch {
			case key == nil:
				return errors.New("the certificate holds no Ed25519 key")
			case pin != nil && !pin.Equal(key):
				return ErrWrongKey
			}
			return nil
		},
	}
}

func peerKey(state tls.ConnectionState) ed25519.PublicKey {
	if len(state.PeerCertificates) == 0 {
		return nil
	}
	key, _ := state.PeerCertificates[0].PublicKey.(ed25519.PublicKey)
	return key
}
