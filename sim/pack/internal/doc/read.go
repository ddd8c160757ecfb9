package doc

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Present reports whether the file has the value. An absent one reads as zero.
func (v *Value) Present() bool { return v.kind != unstable.Invalid }

func (v *Value) is(kind unstable.Kind, noun string) bool {
	if v.kind != kind && v.Present() {
		v.Fail("must be " + noun)
	}
	return v.kind == kind
}

// Get returns a table's value for an optional key.
func (v *Value) Get(key string) *Value {
	v.asked = append(v.asked, key)
	if v.is(unstable.Table, "a table") && v.fields[key] != nil {
		return v.fields[key]
	}
	return &Value{file: v.file, path: v.child(key), line: v.line}
}

// Need is like Get for a key that a table must have if it is there at all.
func (v *Value) Need(key string) *Value {
	field := v.Get(key)
	if v.kind == unstable.Table && !field.Present() {
		field.Fail("is missing")
	}
	return field
}

// Keys returns a table's keys in sorted order, so that the file's order is of no account.
func (v *Value) Keys() []string {
	v.is(unstable.Table, "a table")
	return slices.Sorted(maps.Keys(v.fields))
}

// RefuseUnknown reports every key at or under v that nothing asked for.
func (v *Value) RefuseUnknown() {
	for _, key := range slices.Sorted(maps.Keys(v.fields)) {
		if slices.Contains(v.asked, key) {
			v.fields[key].RefuseUnknown()
		} else if len(v.asked) > 0 {
			v.fields[key].Fail("is not a key here" + Hint(key, slices.Compact(slices.Sorted(slices.Values(v.asked)))))
		}
	}
	for _, item := range v.items {
		item.RefuseUnknown()
	}
}

// Items returns an array's values, of which there must be from least to most.
func (v *Value) Items(least, most int) []*Value {
	if !v.is(unstable.Array, "a list in square brackets") {
		return nil
	}
	if n := len(v.items); n < least || n > most {
		if least == most {
			v.Fail(fmt.Sprintf("must have %d entries, not %d", least, n))
		} else {
			v.Fail(fmt.Sprintf("must have from %d to %d entries, not %d", least, most, n))
		}
		return nil
	}
	return v.items
}

// Bool returns true or false.
func (v *Value) Bool() bool { return v.is(unstable.Bool, "true or false") && v.text == "true" }

// Text returns a string as it stands.
func (v *Value) Text() string {
	if !v.is(unstable.String, "text in quotes") {
		return ""
	}
	return v.text
}

// Label returns one line of text for people to read, or else fallback.
func (v *Value) Label(fallback string, most int) string {
	text := strings.TrimSpace(v.Text())
	switch {
	case text == "":
		return fallback
	case utf8.RuneCountInString(text) > most:
		v.Fail(fmt.Sprintf("is longer than %d characters", most))
	case printable(text) != text:
		v.Fail("holds a control character")
	}
	return text
}

// Choice returns the index of the string among the choices, or -1.
func (v *Value) Choice(choices []string) int {
	i := slices.Index(choices, v.Text())
	if i < 0 && v.kind == unstable.String {
		v.Fail(fmt.Sprintf("names %q, which is unknown%s", printable(v.text), Hint(v.text, choices)))
	}
	return i
}

// Range is the numbers that a key allows, and their scale once compiled.
type Range struct {
	Least, Most string // decimals
	Mul, Div    int64  // the compiled value is the written one ×Mul÷Div, rounded
	Step        string // if set, the compiled value must be exact, and this says so
}

// Number returns a number in its compiled scale, or 0 if it is absent.
func (v *Value) Number(r Range) int32 { return v.NumberOr(r, 0) }

// NumberOr is like Number with another value for an absent key.
func (v *Value) NumberOr(r Range, absent int32) int32 {
	if !v.Present() {
		return absent
	}
	least, most := decimal(r.Least), decimal(r.Most)
	n := decimal(v.text)
	switch {
	case v.kind != unstable.Integer && v.kind != unstable.Float || n == nil:
		v.Fail("must be a plain number, such as 3 or 1.5")
		n = least
	case n.Cmp(least) < 0 || n.Cmp(most) > 0:
		v.Fail(fmt.Sprintf("is %s, but must be from %s to %s", v.text, r.Least, r.Most))
		n = least
	}
	n.Mul(n, big.NewRat(r.Mul, r.Div))
	if r.Step != "" && !n.IsInt() {
		v.Fail(fmt.Sprintf("is %s, but must be %s", v.text, r.Step))
	}
	n.Add(n, big.NewRat(int64(n.Sign()), 2))
	return int32(new(big.Int).Quo(n.Num(), n.Denom()).Int64())
}

// decimal parses digits with a sign and a point. It refuses exponents, with
// which a few bytes could ask for an enormous number.
func decimal(text string) *big.Rat {
	text = strings.ReplaceAll(text, "_", "")
	if len(text) > 24 || strings.Trim(text, "+-.0123456789") != "" {
		return nil
	}
	n, _ := new(big.Rat).SetString(text)
	return n
}
