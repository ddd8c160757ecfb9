// Package arch holds the tests of the house rules: which package may import
// which, and what the simulation may not do. It has no code of its own.
package arch
