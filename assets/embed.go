// Package assets embeds the card packs and the art. It holds data only.
package assets

import "embed"

// Files holds packs/ (card packs as TOML) and art/ (SVG drawings).
//
//go:embed packs art
var Files embed.FS
