package proof

import "crypto/ed25519"

func (l layout) sign(key ed25519.PrivateKey) Signature { return Signature(ed25519.Sign(key, l)) }

func (l layout) signedBy(key Key, sig Signature) bool {
	return !key.Weak() && ed25519.Verify(key[:], l, sig[:])
}
