// Package render draws a match: the arena, the bodies in it, their shots and
// spells, and the preview of a play. It reads a [sim.State] and never changes
// it, and nothing here is safe for concurrent use.
//
// The ground is seen at a slant, so a row of tiles is lower on the screen than
// a column is wide. Convert with [Field.ToScreen] and [Field.ToArena].
package render
