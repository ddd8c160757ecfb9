package proof

import (
	"bytes"
	"strings"
)

// Phrase returns six words that two players can read to each other. They match
// only if each is talking to the other's key, with nobody in between.
func Phrase(a, b Key) string {
	if bytes.Compare(a[:], b[:]) > 0 {
		a, b = b, a
	}
	return wordsFor(tagged("phrase").raw(a[:]).raw(b[:]).digest())
}

// CommitNonce returns the host's commitment to its nonce for [FreshPhrase].
func CommitNonce(host Key, nonce Digest) Digest {
	return tagged("nonce").raw(host[:]).raw(nonce[:]).digest()
}

// FreshPhrase is protocol 2's [Phrase]. The host commits to its nonce before it
// sees the guest's, so someone in between cannot search for keys that give both
// players the same words.
func FreshPhrase(host, guest Key, hostNonce, guestNonce Digest) string {
	return wordsFor(tagged("fresh-phrase").raw(host[:]).raw(guest[:]).raw(hostNonce[:]).raw(guestNonce[:]).digest())
}

func wordsFor(sum Digest) string {
	words := strings.Fields(phraseWords)
	phrase := make([]string, 6)
	for i := range phrase {
		phrase[i] = words[int(sum[i])%len(words)]
	}
	return strings.Join(phrase, " ")
}

// phraseWords holds 128 words that sound unlike each other.
const phraseWords = `acorn alder amber antler apple aspen autumn badger barley basket beacon beaver berry birch
blossom boulder bramble breeze brook burrow candle canoe canyon cedar cherry chestnut cinder clover cobweb
comet copper cricket crystal daisy dawn dewdrop dragon drizzle eagle echo ember falcon feather fern fiddle
firefly fjord forest fossil foxglove frost garlic ginger glacier goose granite harvest hazel hedge heron
hollow honey hornet icicle island ivy jackdaw juniper kestrel kettle lagoon lantern lichen lily lizard
magpie maple marble meadow midnight minnow moss mushroom nectar nettle nutmeg oak orchard otter paddle
parsley pebble pepper pigeon pine plum poppy pumpkin quarry quill rabbit rainbow raven ripple robin saffron
salmon shadow silver sparrow spider spruce squirrel summit thistle thunder timber toad tulip turnip valley
velvet violet walnut weasel willow winter yarrow`
