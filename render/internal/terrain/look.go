package terrain

import (
	"image/color"

	"bridgehead/render/internal/paint"
)

// A look is a season's colours and plants. A name that is listed twice is twice as common.
type look struct {
	grass, lush, dry, woods color.RGBA
	lane, bank              color.RGBA
	shallows, deep, foam    color.RGBA
	foliage                 [3]paint.Dye
	trees, litter           []string
	reeds, lilies           float64 // the share of suitable places that have them
}

var hex = paint.Hex

// foliage dyes leaves, their shade, their highlight, and tufts of grass.
func foliage(leaf, shade, light, tuft uint32) paint.Dye {
	return paint.Dye{0x4f9a48: hex(leaf), 0x3a7a40: hex(shade), 0x7cbc55: hex(light), 0x6f9c47: hex(tuft)}
}

var looks = map[string]*look{
	"meadow": {
		grass: hex(0x8fb45e), lush: hex(0x85ac58), dry: hex(0x9aba63), woods: hex(0x517d45),
		lane: hex(0xcdb47e), bank: hex(0x86603f),
		shallows: hex(0x6cc0c9), deep: hex(0x4a9fbc), foam: hex(0xd9f3ec),
		foliage: [3]paint.Dye{
			foliage(0x4f9148, 0x3a7340, 0x74ae55, 0x729c4b),
			foliage(0x679c45, 0x4a7d3e, 0x8fb957, 0x7aa34e),
			foliage(0x43854e, 0x326846, 0x62a35c, 0xa9c873),
		},
		trees:  []string{"oak", "oak", "fir", "birch"},
		litter: []string{"tuft", "tuft", "blades", "blades", "blades", "blades", "daisies"},
		reeds:  0.1, lilies: 0.04,
	},
	"marsh": {
		grass: hex(0x7d9f6b), lush: hex(0x719666), dry: hex(0x89a66d), woods: hex(0x42664f),
		lane: hex(0xaa9d74), bank: hex(0x5f4e3a),
		shallows: hex(0x62a59b), deep: hex(0x40807f), foam: hex(0xbfdcc4),
		foliage: [3]paint.Dye{
			foliage(0x5c8c5c, 0x3f6b4c, 0x86ad72, 0x5f8659),
			foliage(0x477d62, 0x335f50, 0x6a9c78, 0x668c58),
			foliage(0x73925a, 0x52713f, 0x9db474, 0x9bb682),
		},
		trees:  []string{"willow", "willow", "willow", "fir", "birch"},
		litter: []string{"tuft", "tuft", "tuft", "blades", "blades", "blades", "pebbles"},
		reeds:  0.4, lilies: 0.25,
	},
	// Autumn stays duller than the orange team, which must stand out against it.
	"autumn": {
		grass: hex(0xaaa962), lush: hex(0x9da25c), dry: hex(0xb6af68), woods: hex(0x756b3e),
		lane: hex(0xd6bd8e), bank: hex(0x7d563b),
		shallows: hex(0x70aebb), deep: hex(0x4f8aa8), foam: hex(0xe2eee4),
		foliage: [3]paint.Dye{
			foliage(0xb5763a, 0x8d5733, 0xd09a4c, 0x8d8f4a),
			foliage(0xc2a043, 0x977a38, 0xdcc262, 0x96904a),
			foliage(0x9e523c, 0x783d36, 0xbb7048, 0xc6c07c),
		},
		trees:  []string{"oak", "oak", "birch", "birch", "fir"},
		litter: []string{"tuft", "tuft", "blades", "blades", "blades", "leaves", "leaves"},
		reeds:  0.12, lilies: 0,
	},
}
