package model

import (
	"slices"
	"testing"
	"time"
)

func TestWarningsOutlastGoodNewsAndThenPass(t *testing.T) {
	var toasts Toasts
	now := time.Unix(1e9, 0)
	toasts.Error(nil)
	toasts.Info("copied")
	for _, text := range []string{"one", "two", "three", "two", "four"} {
		toasts.Warn(text)
	}
	var texts []string
	for _, toast := range toasts.Visible(now) {
		texts = append(texts, toast.Text)
	}
	if !slices.Equal(texts, []string{"three", "two", "four"}) || len(toasts.Visible(now.Add(3*time.Second))) != 0 {
		t.Errorf("the toasts were %q", texts)
	}
}
