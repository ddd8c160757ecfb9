package render

import (
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
)

// copyShader moves pixels and does nothing else. Software rendering pays for
// every pixel, and the general shader does much more for each.
var copyShader = sync.OnceValue(func() *ebiten.Shader {
	shader, err := ebiten.NewShader([]byte(`//kage:unit pixels
package main
func Fragment(_ vec4, at vec2) vec4 { return imageSrc0UnsafeAt(at) }`))
	if err != nil {
		panic("render: " + err.Error())
	}
	return shader
})

// Surface is an image or the final screen.
type Surface interface {
	DrawRectShader(width, height int, shader *ebiten.Shader, options *ebiten.DrawRectShaderOptions)
}

// Copy puts a large picture on a surface, unscaled and unblended, as cheaply as can be.
func Copy(dst Surface, src *ebiten.Image, place ebiten.GeoM) {
	size := src.Bounds().Size()
	dst.DrawRectShader(size.X, size.Y, copyShader(), &ebiten.DrawRectShaderOptions{GeoM: place, Blend: ebiten.BlendCopy, Images: [4]*ebiten.Image{src}})
}
