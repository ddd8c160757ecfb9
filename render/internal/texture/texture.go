// Package texture hands out the large textures that an arena is drawn from, and
// keeps the last few that were given back.
//
// A software renderer takes a texture's memory from the C heap. Megabytes that
// are freed there stay resident once anything small has settled above them, and
// the heap grows again if something small settles in the hole. So each match
// takes over the textures of the last.
package texture

import (
	"image"
	"slices"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
)

// maxSpare is what one arena uses: its terrain, a page of sprites and a page of figures.
const maxSpare = 3

var spare struct {
	sync.Mutex
	textures []*ebiten.Image // oldest first
}

// New returns a clear texture.
func New(size image.Point) *ebiten.Image {
	spare.Lock()
	defer spare.Unlock()
	i := slices.IndexFunc(spare.textures, func(t *ebiten.Image) bool { return t.Bounds().Size() == size })
	if i < 0 {
		return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
	}
	t := spare.textures[i]
	spare.textures = slices.Delete(spare.textures, i, i+1)
	t.Clear()
	return t
}

// Release gives a texture back. It must not be used again.
func Release(t *ebiten.Image) {
	spare.Lock()
	defer spare.Unlock()
	spare.textures = append(spare.textures, t)
	if len(spare.textures) > maxSpare {
		spare.textures[0].Deallocate()
		spare.textures = slices.Delete(spare.textures, 0, 1)
	}
}
