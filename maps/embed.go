// Package maps embeds the built-in arenas. It holds data only.
package maps

import "embed"

// Files holds one TOML file a map. A released map never changes, since replays
// name it: an altered arena is a new map.
//
//go:embed *.toml
var Files embed.FS
