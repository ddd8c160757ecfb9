package display

import (
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

// Screenshot writes a picture into the folder that BRIDGEHEAD_SHOTS names, if any.
func Screenshot(t *testing.T, name string, img image.Image) {
	t.Helper()
	folder := os.Getenv("BRIDGEHEAD_SHOTS")
	if folder == "" {
		return
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		t.Fatal(err)
	}
	file, err := os.Create(filepath.Join(folder, name+".png"))
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(png.Encode(file, img), file.Close()); err != nil {
		t.Fatal(err)
	}
}
