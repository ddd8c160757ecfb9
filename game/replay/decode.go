package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"bridgehead/game/internal/disk"
	"bridgehead/net/proof"
	"bridgehead/sim"
	"bridgehead/sim/pack"
)

// The limits on a replay or a report. A standard match is about 12 KB, and a
// void horde match with its evidence under 2 MB.
const (
	MaxSize   = 16 << 20
	maxDepth  = 16
	maxValues = 400_000
)

// ErrNewer is wrapped by the error for a file that only a later build can read.
var ErrNewer = errors.New("it needs a newer build of Bridgehead")

// FalseError is the error for a file that has the form of a replay but says
// something that cannot be so.
type FalseError struct{ Cause string }

func (e *FalseError) Error() string { return "the replay is false: " + e.Cause }

func lie(cause string) error { return &FalseError{cause} }

// Document is what a file or a share code holds.
type Document struct {
	Replay *Replay // nil in a report made outside a match
	Report *Report // nil unless it is a bug report
}

// Open reads a replay or a bug report from a path, or takes a share code.
func Open(source string) (Document, error) {
	if _, err := os.Stat(source); err != nil && IsCode(source) {
		r, err := ParseCode(source)
		return Document{Replay: r}, err
	}
	data, err := disk.Read(source, MaxSize)
	if err != nil {
		return Document{}, err
	}
	doc, err := Decode(data)
	if err != nil {
		err = fmt.Errorf("cannot use %q: %w", source, err)
	}
	return doc, err
}

// Decode reads a replay, a bug report or a share code from a file's bytes.
func Decode(data []byte) (Document, error) {
	if len(data) > MaxSize {
		return Document{}, fmt.Errorf("it is larger than the limit of %d KiB", MaxSize>>10)
	}
	data = bytes.TrimRight(disk.Text(data), "\x00\x1a \t\r\n")
	if IsCode(string(data[:min(len(data), 200)])) {
		r, err := ParseCode(string(data))
		return Document{Replay: r}, err
	}
	if err := vet(data); err != nil {
		return Document{}, err
	}
	var head struct{ Format, Report, Rules *int }
	if err := json.Unmarshal(data, &head); err != nil {
		return Document{}, explainJSON(data, err)
	}
	switch {
	case head.Report != nil:
		return decodeReport(data, *head.Report)
	case head.Format == nil || head.Rules == nil && *head.Format <= Format:
		return Document{}, errors.New(`it is JSON, but not a Bridgehead replay: it has no "format" and "rules"`)
	case *head.Format > Format:
		return Document{}, fmt.Errorf("it has format %d and this build reads %d, so %w", *head.Format, Format, ErrNewer)
	case *head.Rules > sim.RulesVersion:
		return Document{}, newerRules(*head.Rules)
	}
	var f file
	if err := json.Unmarshal(data, &f); err != nil {
		return Document{}, explainJSON(data, err)
	}
	r, err := f.compile()
	return Document{Replay: r}, err
}

func newerRules(version int) error {
	return fmt.Errorf("it was played under rules %d and this build has %d, so %w", version, sim.RulesVersion, ErrNewer)
}

// vet refuses what would cost much to parse, before anything is built from it.
func vet(data []byte) (err error) {
	switch trimmed := bytes.TrimSpace(data); {
	case len(trimmed) == 0:
		return errors.New("it is empty")
	case trimmed[0] != '{':
		return errors.New("it is not a Bridgehead replay, which is JSON that starts with {")
	}
	values := 0
	walkJSON(data, func(c byte, level int, structural bool) bool {
		if structural && c == ',' {
			values++
		}
		if level > maxDepth {
			err = fmt.Errorf("it is nested more than %d deep, which no replay is", maxDepth)
		} else if values > maxValues {
			err = fmt.Errorf("it holds more than %d values, which no replay does", maxValues)
		}
		return err == nil
	})
	return err
}

func explainJSON(data []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte{'\n'}) }
	if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
		if strings.Contains(syntax.Error(), "unexpected end") {
			return fmt.Errorf("it is cut off after line %d; get the whole file again", line(syntax.Offset))
		}
		return fmt.Errorf("line %d is not valid JSON: %w", line(syntax.Offset), err)
	}
	if wrong := new(json.UnmarshalTypeError); errors.As(err, &wrong) {
		return fmt.Errorf("line %d: %.60q cannot hold that %.40q", line(wrong.Offset), wrong.Field, wrong.Value)
	}
	return fmt.Errorf("it is damaged: %.200q", err.Error())
}

func (f *file) compile() (*Replay, error) {
	if f.Format < 1 || f.Rules < 1 || len(f.Players) != 2 || f.Result == nil || f.Inputs == nil || f.Checkpoints == nil {
		return nil, errors.New(`it is incomplete: a replay has a format, rules, two players, inputs, checkpoints and a result`)
	}
	r := &Replay{Checkpoints: f.Checkpoints, Result: *f.Result, Proof: f.Proof, Evidence: f.Evidence}
	r.Date, _ = time.Parse(time.RFC3339, f.Date) // it proves nothing, so one that is garbled is no date
	var err error
	if r.Setup, err = f.setup(); err != nil {
		return nil, err
	}
	for seat, p := range f.Players {
		r.Names[seat], r.Levels[seat] = p.Name, p.Level
		if len(p.Deck) != sim.DeckSize {
			return nil, lie(fmt.Sprintf("seat %d's deck has %d slots", seat, len(p.Deck)))
		}
		for slot, id := range p.Deck {
			if id == nil {
				continue
			}
			if r.Decks[seat][slot], err = r.Pack.Card(*id); err != nil {
				return nil, lie(fmt.Sprintf("in seat %d's deck, %v", seat, err))
			}
		}
	}
	for i, in := range f.Inputs {
		if len(in) != 5 {
			return nil, lie(fmt.Sprintf("input %d is not [tick, player, deck index, x, y]", i+1))
		}
		r.Inputs = append(r.Inputs, sim.Input{Tick: sim.Tick(in[0]), Seat: sim.Seat(in[1]), Slot: in[2], X: in[3], Y: in[4]})
	}
	if err := r.check(); err != nil {
		return nil, err
	}
	return r, nil
}

func (f *file) setup() (Setup, error) {
	s, err := Content{f.Pack.ID, f.Pack.Version, f.Pack.Text, f.Map.ID, f.Map.Text, f.Mode}.Load()
	if err != nil {
		return s, err
	}
	s.RulesVersion, s.Seed, s.Map = f.Rules, f.Seed, s.Map.For(f.Seed)
	if s.Pack.Digest != f.Pack.Digest {
		return s, lie("its card pack does not have the digest that it gives")
	}
	if s.Map.Digest != f.Map.Digest {
		return s, lie("its map does not have the digest that it gives")
	}
	return s, nil
}

// Content names the pack, the map and the mode of a match. The texts are empty
// for what is built in.
type Content struct {
	PackID      string
	PackVersion int
	PackText    string
	MapID       string
	MapText     string
	Mode        string
}

// Load returns a Setup with the content compiled. A generated map awaits its seed.
func (c Content) Load() (s Setup, err error) {
	s.RulesVersion = sim.RulesVersion
	if c.PackText != "" {
		if s.Pack, err = pack.Parse([]byte(c.PackText)); err != nil {
			return s, fmt.Errorf("its card pack is unusable: %w", err)
		}
	} else if s.Pack = pack.Builtin(c.PackID, c.PackVersion); s.Pack == nil {
		return s, fmt.Errorf("it uses version %d of the pack %.40q, so %w", c.PackVersion, c.PackID, ErrNewer)
	}
	if c.MapText != "" {
		if s.Map, err = pack.ParseMap([]byte(c.MapText)); err != nil {
			return s, fmt.Errorf("its map is unusable: %w", err)
		}
	} else if s.Map, err = pack.BuiltinMap(c.MapID); err != nil {
		return s, fmt.Errorf("it uses the map %.40q, so %w", c.MapID, ErrNewer)
	}
	if s.Mode, err = s.Pack.Mode(c.Mode); err != nil || s.Mode.ID != c.Mode {
		return s, lie(fmt.Sprintf("its pack has no mode %.40q", c.Mode))
	}
	return s, nil
}

// check holds a replay to what can be seen without simulating it. What passes
// is safe to simulate and to show.
func (r *Replay) check() error {
	for seat, name := range r.Names {
		if name != proof.CleanName(name) {
			return lie(fmt.Sprintf("seat %d's name %.40q is not one that the game allows", seat, name))
		}
		if level := r.Levels[seat]; level < 1 || level > pack.MaxLevel {
			return lie(fmt.Sprintf("seat %d has level %d", seat, level))
		}
		if err := r.Pack.Content.CheckDeck(r.Decks[seat]); err != nil {
			return lie(fmt.Sprintf("seat %d's deck holds %v", seat, err))
		}
	}
	end := r.Result
	if !slices.Contains([]Outcome{Win, Draw, Void, Unfinished}, end.Outcome) || !slices.Contains(reasons, end.Reason) ||
		(end.Outcome == Win) != (end.Winner != nil) || end.Winner != nil && *end.Winner&^1 != 0 ||
		end.Ticks < 0 || end.Ticks > r.Mode.Rules.Ticks+r.Mode.Rules.OvertimeTicks {
		return lie("its result is not one that a match can have")
	}
	for i, c := range r.Checkpoints {
		if c.Tick < 0 || c.Tick > end.Ticks || i > 0 && c.Tick <= r.Checkpoints[i-1].Tick {
			return lie(fmt.Sprintf("the checkpoint at tick %d is out of order or after the end", c.Tick))
		}
	}
	return r.checkInputs()
}

func (r *Replay) checkInputs() error {
	for i, in := range r.Inputs {
		var cause string
		switch crowd := i - sim.MaxPlaysPerTick; {
		case !in.WellFormed():
			cause = "is out of range"
		case i > 0 && sim.CompareInputs(r.Inputs[i-1], in) > 0:
			cause = "is out of order"
		case in.Tick >= r.Result.Ticks:
			cause = "comes after the end"
		case crowd >= 0 && r.Inputs[crowd].Tick == in.Tick && r.Inputs[crowd].Seat == in.Seat:
			cause = "is one too many for its tick"
		case in.Slot != sim.Resign && r.Decks[in.Seat][in.Slot].Kind == 0:
			cause = "plays a slot that the deck leaves unopened"
		default:
			continue
		}
		return lie(r.nameInput(i) + " " + cause)
	}
	if r.Until(r.Result.Ticks, "").Decks != r.Decks {
		return lie("a deck shows a card that was never played")
	}
	return nil
}

func (r *Replay) nameInput(i int) string {
	in := r.Inputs[i]
	return fmt.Sprintf("input %d [%d,%d,%d,%d,%d]", i+1, in.Tick, in.Seat, in.Slot, in.X, in.Y)
}
