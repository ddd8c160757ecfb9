package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"bridgehead/game/match"
	"bridgehead/game/replay"
	"bridgehead/sim"
	"bridgehead/sim/bot"
	"bridgehead/sim/pack"
)

// matchFlags are the flags that several commands share.
type matchFlags struct {
	pack, mapName, mode string
	levels              []int
	deck, name, record  string
	bot                 string
	headless            bool
	desyncAt            int32
}

func offer(c *cobra.Command, flag string, choices []string, files cobra.ShellCompDirective) {
	if err := c.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, files)); err != nil {
		panic(err)
	}
}

func (m *matchFlags) addPack(c *cobra.Command) {
	c.Flags().StringVar(&m.pack, "pack", "", "a card pack `FILE`, in place of the standard one")
}

// addContent adds the flags that say what is played, and where.
func (m *matchFlags) addContent(c *cobra.Command) {
	m.addPack(c)
	c.Flags().StringVar(&m.mode, "mode", "", "standard, rush or horde")
	c.Flags().StringVar(&m.mapName, "map", "", "a map's name or file, or random")
	c.Flags().IntSliceVar(&m.levels, "levels", nil, "a handicap as `A,B`, each 1 to 10: yours first, or by seat (default 5,5)")
	offer(c, "mode", []string{"standard", "rush", "horde"}, cobra.ShellCompDirectiveNoFileComp)
	offer(c, "map", []string{"crossing", "narrows", "quarry", pack.RandomMap}, cobra.ShellCompDirectiveDefault)
}

// addSeat adds the flags of someone who takes a seat.
func (m *matchFlags) addSeat(c *cobra.Command) {
	c.Flags().StringVar(&m.deck, "deck", "", "a deck's name or code")
	c.Flags().StringVar(&m.name, "name", "", "your name in the match")
	m.addRecord(c)
	offer(c, "deck", []string{"heavy", "cycle", "air", "siege", "swarm", "control"}, cobra.ShellCompDirectiveNoFileComp)
}

func (m *matchFlags) addRecord(c *cobra.Command) {
	c.Flags().StringVar(&m.record, "record", "", "the `FILE` for the replay, in place of one in the home folder")
}

func (m *matchFlags) addBot(c *cobra.Command, usage string) {
	c.Flags().StringVar(&m.bot, "bot", "", usage+": `LEVEL` is random, easy, normal or hard")
	offer(c, "bot", botNames(), cobra.ShellCompDirectiveNoFileComp)
}

func (m *matchFlags) addHeadless(c *cobra.Command) {
	c.Flags().BoolVar(&m.headless, "headless", false, "open no window, and end after one match")
}

func (m *matchFlags) addDesync(c *cobra.Command) {
	c.Flags().Int32Var(&m.desyncAt, "inject-desync", 0, "the deliberate bug: on this `TICK`, take one hit point from a tower on this side only")
}

func (m *matchFlags) desyncTick(c *cobra.Command) (sim.Tick, error) {
	if c.Flags().Changed("inject-desync") && m.desyncAt < 1 {
		return 0, fmt.Errorf("--inject-desync needs a tick of 1 or more, not %d", m.desyncAt)
	}
	return sim.Tick(m.desyncAt), nil
}

func botNames() (names []string) {
	for _, level := range bot.Levels() {
		names = append(names, string(level))
	}
	return names
}

func botLevel(typed string) (bot.Level, error) {
	name, err := pack.Choose("bot", cmp.Or(typed, string(bot.Normal)), botNames())
	return bot.Level(name), err
}

func loadFile[T pack.Pack | pack.Map](path string, parse func([]byte) (*T, error)) (*T, error) {
	data, err := match.ReadContent(path)
	if err != nil {
		return nil, err
	}
	parsed, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("cannot use %q, %w; the check command lists every problem", path, err)
	}
	return parsed, nil
}

func (m *matchFlags) loadPack() (*pack.Pack, error) {
	if m.pack == "" {
		return pack.Standard(), nil
	}
	return loadFile(m.pack, pack.Parse)
}

func (m *matchFlags) loadMap() (*pack.Map, error) {
	found, err := pack.BuiltinMap(cmp.Or(m.mapName, pack.DefaultMap))
	if _, statErr := os.Stat(m.mapName); filepath.Ext(m.mapName) != "" || strings.ContainsAny(m.mapName, `/\`) || err != nil && statErr == nil {
		return loadFile(m.mapName, pack.ParseMap)
	}
	return found, err
}

// terms resolves the content flags.
func (m *matchFlags) terms() (t match.Terms, err error) {
	if t.Pack, err = m.loadPack(); err != nil {
		return t, err
	}
	if t.Map, err = m.loadMap(); err != nil {
		return t, err
	}
	if t.Mode, err = t.Pack.Mode(cmp.Or(m.mode, pack.DefaultMode)); err != nil && m.mode == "" {
		t.Mode, err = t.Pack.Modes[0], nil
	}
	t.Levels = [2]int32{pack.DefaultLevel, pack.DefaultLevel}
	for i, level := range m.levels {
		if len(m.levels) != 2 || level < 1 || level > pack.MaxLevel {
			return t, fmt.Errorf("--levels needs two numbers from 1 to %d, such as 5,7", pack.MaxLevel)
		}
		t.Levels[i] = int32(level)
	}
	return t, err
}

// findDeck looks among the player's saved decks too.
func (a *app) findDeck(p *pack.Pack, typed string) (sim.Deck, error) {
	deck, err := p.Deck(typed, a.savedDecks(p, typed != "" && !pack.IsDeckCode(typed))...)
	return deck.Cards, err
}

func (a *app) savedDecks(p *pack.Pack, wanted bool) []pack.Deck {
	home, err := a.home()
	if err != nil || !wanted {
		return nil
	}
	decks, err := home.Decks(p)
	if err != nil {
		a.complain(err)
	}
	return decks
}

// openReplay opens a replay, the replay in a report, or a share code.
func openReplay(source string) (replay.Document, error) {
	doc, err := replay.Open(source)
	if err == nil && doc.Replay == nil {
		err = replay.ErrNoMatch
	}
	return doc, err
}

// joined puts back together a code that was pasted unquoted with spaces in it.
func joined(args []string, isCode func(string) bool) []string {
	for _, later := range args[1:] {
		if _, err := os.Stat(later); err == nil || isCode(later) || strings.ContainsAny(later, `./\`) {
			return args
		}
	}
	if whole := strings.Join(args, ""); isCode(whole) {
		return []string{whole}
	}
	return args
}
