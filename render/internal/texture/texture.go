// Package texture hands out the large square pages that sprites are packed on,
// and keeps a few that have been given back.
//
// A software renderer takes a texture's memory from the C heap. When a page of
// 16 MB is freed there, smaller things soon settle in the hole, and the next
// page makes the heap grow. So each match takes over the pages of the last.
package texture

import (
	"image"
	"slices"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
)

// maxSpare is the number of pages that one arena uses.
const maxSpare = 2

var spare struct {
	sync.Mutex
	pages []*ebiten.Image // oldest first
}

// NewPage returns a clear page.
func NewPage(side int) *ebiten.Image {
	spare.Lock()
	defer spare.Unlock()
	i := slices.IndexFunc(spare.pages, func(page *ebiten.Image) bool { return page.Bounds().Dx() == side })
	if i < 0 {
		return ebiten.NewImageWithOptions(image.Rect(0, 0, side, side), &ebiten.NewImageOptions{Unmanaged: true})
	}
	page := spare.pages[i]
	spare.pages = slices.Delete(spare.pages, i, i+1)
	page.Clear()
	return page
}

// Release gives a page back. It must not be used again.
func Release(page *ebiten.Image) {
	spare.Lock()
	defer spare.Unlock()
	spare.pages = append(spare.pages, page)
	if len(spare.pages) > maxSpare {
		spare.pages[0].Deallocate()
		spare.pages = slices.Delete(spare.pages, 0, 1)
	}
}
