// Package sim is the rule set of Bridgehead: a pure function from a [State]
// and one tick's [Turn] to the next State.
//
// It must give the same bits on every machine, so it has no floats, map
// iteration, clock, I/O, goroutines, mutable globals or ambient randomness,
// and it knows no card, trait or map by name. Tests enforce each of these.
//
// Each seat's half of the State is stored in that seat's own frame, with its
// keep on the left, and every phase runs the same code for both seats on what
// was true at the start of the phase. Swapping the two Sides of a State is
// therefore the exact mirror of a match. [Flip] converts between the frames.
package sim
