// Package impure breaks each rule of the simulation.
package impure

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2" // ambient randomness
	"os"           // I/O
	"runtime"      // unvetted import
	"slices"
	"time" // clock
)

var calls int // mutable global

type table map[int]int

func sins(t table, id string) (n int) {
	n += int(math.Pow(2, 3)) // float
	for k := range t {       // map iteration
		n += k
	}
	n += slices.Collect(maps.Keys(t))[0] // map iteration
	n += slices.Sorted(maps.Keys(t))[0]
	go sins(t, id)       // goroutine
	fmt.Println(n)       // I/O
	println(n)           // I/O
	if id == "be"+"ar" { // content id
		n++
	}
	return n + calls + rand.Int() + os.Getpid() + runtime.NumCPU() + time.Now().Second()
}
