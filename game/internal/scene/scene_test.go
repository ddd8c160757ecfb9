package scene

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"bridgehead/game/profile"
	"bridgehead/game/replay"
	"bridgehead/render/sound"
)

// The screens themselves are tested in a real window, with the command.

func TestADroppedFileIsReadAsAReplay(t *testing.T) {
	references, _ := replay.References()
	if doc, err := readDropped(fstest.MapFS{"m.json": {Data: references[0].Encode()}}); err != nil || doc.Replay.Seed != references[0].Seed {
		t.Errorf("got %v", err)
	}
	for want, files := range map[string]fstest.MapFS{
		"not a Bridgehead replay": {"cat.png": {Data: []byte("\x89PNG")}}, "cannot be read": {},
		"larger than": {"big.json": {Data: make([]byte, replay.MaxSize+1)}},
	} {
		if _, err := readDropped(files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestBindingAKeyThatIsTakenSwapsTheTwo(t *testing.T) {
	a := &App{sound: sound.Silent(), saves: make(chan func(*profile.Settings), 1)}
	if a.bind(pause, ebiten.KeySpace); a.key(pause) != ebiten.KeySpace || a.key(place) != ebiten.KeyP || len(a.settings.Keys) != 2 {
		t.Errorf("the keys are now %v", a.settings.Keys)
	}
	if a.settings.Keys["pause"], a.settings.Keys["place"] = "Escape", "NoSuchKey"; a.key(pause) != ebiten.KeyP || a.key(place) != ebiten.KeySpace {
		t.Error("a reserved or unknown key in the settings file was taken up")
	}
}
