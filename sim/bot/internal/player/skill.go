package player

import (
	"bridgehead/sim"
	"bridgehead/sim/fixed"
)

// Style is a way to decide.
type Style int

// The styles.
const (
	Thinker Style = iota // tries plays in a sketch of the battle
	Random
	Dumper
)

// Skill is all that sets one bot apart from another.
type Skill struct {
	Style    Style
	Reaction sim.Tick  // from seeing a reason to making the play
	Look     sim.Tick  // between looks at the field
	AimError fixed.Num // how far a play may land from where it was meant, along each axis

	Rest sim.Tick // after each play

	Step      sim.Tick // of its sketches
	Breadth   int      // places at which it tries every defender
	Places    int      // places at which it tries the best defender
	Nudges    int      // rounds of trying the places around the best so far
	Finalists int      // plays that it then tries in the real simulation
	Plans     bool     // it counts the enemy's energy and cards, looks ahead on attack, and minds the clock
	Raids     bool     // it raids a lane that the enemy leaves empty
	Alone     bool     // it ignores its teammates; a yardstick for team play
	Weights
}

// Weights are what a bot values. The tag of each is the size of a step in tuning.
type Weights struct {
	OwnTower    int64 `step:"3000"` // the whole health of one of its towers
	OwnFall     int64 `step:"4000"` // that the tower stands, besides
	FoeTower    int64 `step:"2500"` // the same two for the enemy's
	FoeFall     int64 `step:"3000"`
	OwnArmy     int64 `step:"12"`   // percent of their cost that its forces are worth
	FoeArmy     int64 `step:"15"`   // and the enemy's
	Price       int64 `step:"12"`   // percent of its cost that a card is charged
	RichPrice   int64 `step:"15"`   // the same when the bar is full
	Impatience  int64 `step:"200"`  // what it costs to put a play off by a second
	Danger      int64 `step:"600"`  // the least harm that calls for a defence
	Alarm       int64 `step:"1500"` // how far beyond the river a foe is a threat, in 1/1024 tiles
	Headroom    int64 `step:"400"`  // how far below a full bar it starts an attack
	Push        int64 `step:"1000"` // the least worth of a push that it supports
	Reserve     int64 `step:"1000"` // energy that it keeps back when it supports one
	Caution     int64 `step:"2000"` // the enemy's lead in forces at which it prepares to defend
	Rear        int64 `step:"2000"` // the X at which it starts a slow push, in 1/1024 tiles
	Hunt        int64 `step:"2500"` // how much it likes to start with a card that hunts buildings
	Counterhunt int64 `step:"3000"` // the same while it prepares to defend

	// These are for a skill that plans.
	Foresight      int64 `step:"40" plans:""`   // ticks beyond the usual horizon that it follows an answer for
	OwnWeakest     int64 `step:"4000" plans:""` // the whole health of its weakest tower, beyond OwnTower
	FoeWeakest     int64 `step:"4000" plans:""`
	TieBreak       int64 `step:"12000" plans:""` // more for both of those, as time runs out with the score level
	Calm           int64 `step:"1500" plans:""`  // the most that an enemy push may be worth while it plans an attack
	Ambition       int64 `step:"30" plans:""`    // percent of their usual worth that enemy towers have in a plan
	FoePrice       int64 `step:"20" plans:""`    // percent of its cost that a reply is charged
	AttackGain     int64 `step:"900" plans:""`   // the least that an attack must gain against the best reply
	RichAttackGain int64 `step:"900" plans:""`   // the same when the bar is full
}

// normalWeights are rounded from a run of "botlab tune normal --blind", with
// Alarm lowered, which saves processor time.
func normalWeights() Weights {
	return Weights{
		OwnTower: 14000, OwnFall: 17000, FoeTower: 5500, FoeFall: 4000, OwnArmy: 76, FoeArmy: 102, Price: 120, RichPrice: 80,
		Impatience: -200, Danger: 1000, Alarm: 1500, Headroom: 100, Push: 4900, Reserve: 1250, Caution: 3000,
		Rear: 1024, Hunt: 5000, Counterhunt: 3500,
	}
}

// Named returns the skill of a built-in bot. For any other name it returns that of "normal", and false.
func Named(level string) (Skill, bool) {
	switch level {
	case "random":
		return Skill{Style: Random, Look: 10}, true
	case "dumper":
		return Skill{Style: Dumper, Look: 10}, true
	case "easy":
		return Skill{Reaction: 40, Look: 24, AimError: 2 * tile, Rest: 180, Step: 12, Breadth: 1, Places: 1, Weights: normalWeights()}, true
	case "hard":
		return Skill{Reaction: 8, Look: 12, Step: 10, Breadth: 2, Places: defencePlaces, Nudges: 1, Finalists: 2, Raids: true, Weights: normalWeights()}, true
	case "master":
		return Skill{
			Reaction: 8, Look: 4, Step: 10, Breadth: 4, Places: defencePlaces, Nudges: 1, Finalists: 8, Raids: true, Plans: true,
			Weights: masterWeights(),
		}, true
	}
	return Skill{Reaction: 10, Look: 22, Step: 18, Breadth: 1, Places: 4, Raids: true, Weights: normalWeights()}, level == "normal"
}
