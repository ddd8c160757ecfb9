package proof

import (
	"slices"
	"strings"
	"testing"
)

func TestCleanName(t *testing.T) {
	for name, want := range map[string]string{
		"  Åsa 林  ": "Åsa 林", "a\nb\x1b\u009b\u202e\xff": "a b", "\u200b": "Player",
		strings.Repeat("é", 31) + " xyz": strings.Repeat("é", 31),
	} {
		if got := CleanName(name); got != want || CleanName(got) != got {
			t.Errorf("%q became %q", name, got)
		}
	}
}

func TestThePhraseIsTheSameFromBothEndsAndDependsOnBothKeys(t *testing.T) {
	a, b, c := Key{1}, Key{2}, Key{3}
	if Phrase(a, b) != Phrase(b, a) || Phrase(a, b) == Phrase(a, c) || Phrase(a, b) == Phrase(c, b) {
		t.Errorf("got %q, %q and %q", Phrase(a, b), Phrase(a, c), Phrase(c, b))
	}
	if words := slices.Compact(slices.Sorted(strings.FieldsSeq(phraseWords))); len(words) != 128 {
		t.Errorf("there are %d different words", len(words))
	}
}
