// Package pack turns the text of card packs and maps into validated rules for
// package sim, and owns the names of things: cards, traits, modes, decks and
// maps. It also makes digests, deck codes and generated maps. It reads no files
// but the embedded ones.
package pack
