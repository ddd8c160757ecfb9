package pack

import (
	"fmt"

	"bridgehead/sim/pack/internal/doc"
)

// lookUp finds an entry by id or name, ignoring case, spaces and punctuation.
func lookUp[T Info | Mode | Deck | *Map](noun, typed string, entries []T, info func(T) Info) (found T, err error) {
	var ids []string
	folded := doc.Fold(typed)
	for _, e := range entries {
		if id := info(e).ID; id == typed && id != "" {
			return e, nil
		}
	}
	for _, e := range entries {
		i := info(e)
		if i.ID == "" {
			continue
		}
		if folded != "" && (doc.Fold(i.ID) == folded || doc.Fold(i.Name) == folded) {
			return e, nil
		}
		ids = append(ids, i.ID)
	}
	return found, fmt.Errorf("there is no %s called %.60q%s", noun, typed, doc.Hint(typed, ids))
}

// Choose finds what a person typed among some names, as this package does for
// its own, and suggests the nearest if it is none of them.
func Choose(noun, typed string, names []string) (string, error) {
	entries := make([]Info, len(names))
	for i, name := range names {
		entries[i].ID = name
	}
	found, err := lookUp(noun, typed, entries, self)
	return found.ID, err
}

func self(i Info) Info { return i }
