package model

import (
	"math/rand/v2"

	"bridgehead/net/proof"
)

// unnamed is the name in the settings of a player who has never given one.
const unnamed = "Player"

// NeedsName reports whether the player has yet to be asked what others should call them.
func (p *Preferences) NeedsName() bool { return p.choices.Name == "" && p.Settings.Name == unnamed }

// AnswerName stores the answer to that question. "Player" is stored as an empty
// name, which every build shows as "Player", so that it does not look unanswered.
func (p *Preferences) AnswerName(name string) {
	name = proof.CleanName(name)
	if name == unnamed {
		name = ""
	}
	p.SetName(name)
}

// SuggestName returns a name for a player who does not care to think of one.
func SuggestName() string {
	manners := []string{"Bold", "Brisk", "Canny", "Dusky", "Eager", "Gruff", "Hardy", "Jolly", "Keen", "Mossy", "Nimble", "Plucky", "Quiet", "Rusty", "Sly", "Wily"}
	animals := []string{"Crow", "Dormouse", "Finch", "Hare", "Heron", "Lynx", "Marten", "Mole", "Newt", "Otter", "Owl", "Shrew", "Stoat", "Vole", "Weasel", "Wren"}
	return manners[rand.IntN(len(manners))] + " " + animals[rand.IntN(len(animals))]
}
