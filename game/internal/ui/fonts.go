package ui

import (
	"bytes"
	"os"
	"strings"
	"sync"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
)

// fonts holds the Go fonts, which cover Latin, Greek and Cyrillic. For a name
// in another script it borrows from the system's fonts, if it has any.
type fonts struct {
	regular, bold *text.GoTextFaceSource
	borrowed      func() []*text.GoTextFaceSource
}

func newFonts() fonts {
	load := func(ttf []byte) *text.GoTextFaceSource {
		source, err := text.NewGoTextFaceSource(bytes.NewReader(ttf))
		if err != nil {
			panic("ui: a Go font does not parse: " + err.Error())
		}
		return source
	}
	return fonts{load(goregular.TTF), load(gobold.TTF), sync.OnceValue(systemFonts)}
}

func systemFonts() (sources []*text.GoTextFaceSource) {
	windows := os.Getenv("WINDIR") + `\Fonts\`
	for _, path := range []string{
		"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
		"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc", "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
		"/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
		windows + "segoeui.ttf", windows + "msyh.ttc", windows + "malgun.ttf",
	} {
		if f, err := os.Open(path); err == nil {
			if found, err := text.NewGoTextFaceSourcesFromCollection(f); err == nil && len(found) > 0 {
				sources = append(sources, found[0])
			}
			_ = f.Close() // it was only read
		}
	}
	return sources
}

func foreign(r rune) bool {
	return r > 0x17f && (r < 0x384 || r > 0x45f) && (r < 0x2010 || r > 0x25ff)
}

func (f *fonts) face(line string, bold bool, pixels float64) text.Face {
	face := &text.GoTextFace{Source: f.regular, Size: pixels}
	if bold {
		face.Source = f.bold
	}
	if !strings.ContainsFunc(line, foreign) {
		return face
	}
	faces := []text.Face{face}
	for _, source := range f.borrowed() {
		faces = append(faces, &text.GoTextFace{Source: source, Size: pixels})
	}
	if multi, err := text.NewMultiFace(faces...); err == nil {
		return multi
	}
	return face
}
