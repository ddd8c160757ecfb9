// Package arch holds the tests of the house rules: which package may import
// which, what the simulation may not do, and what was promised to programs and
// scripts. Only tests import it.
package arch
