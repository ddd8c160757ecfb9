package model

import "testing"

func TestAnyAnswerEndsTheAskingForAName(t *testing.T) {
	if newDecks(t, Choices{Name: "Ash"}).Prefs.NeedsName() {
		t.Error("a name from the command line is not enough")
	}
	for _, answer := range []string{SuggestName(), "Player"} {
		decks := newDecks(t, Choices{})
		prefs := LoadPreferences(decks.Home, Choices{}, new(Tasks), decks.Toasts)
		asked := prefs.NeedsName()
		prefs.AnswerName(answer)
		prefs.Close()
		next := LoadPreferences(decks.Home, Choices{}, new(Tasks), decks.Toasts)
		next.Close()
		if !asked || next.NeedsName() || next.Name() != answer {
			t.Errorf("asked %v, answered %q, and the next start has %q", asked, answer, next.Settings.Name)
		}
	}
}
