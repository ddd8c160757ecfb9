package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"bridgehead/sim/pack"
)

func completeFlag(c *cobra.Command, flag string, complete cobra.CompletionFunc) {
	if err := c.RegisterFlagCompletionFunc(flag, complete); err != nil {
		panic(err)
	}
}

// oneOf completes a name from a list, which is made only when a shell asks.
func oneOf(names func() []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return slices.DeleteFunc(names(), func(name string) bool { return !strings.HasPrefix(name, typed) }), cobra.ShellCompDirectiveNoFileComp
	}
}

// twoOf is like oneOf, for two names with a comma between them.
func twoOf(names func() []string) cobra.CompletionFunc {
	return func(c *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		first, second, atSecond := strings.Cut(typed, ",")
		if !atSecond {
			found, directive := oneOf(names)(c, args, first)
			for i := range found {
				found[i] += ","
			}
			return found, directive | cobra.ShellCompDirectiveNoSpace
		}
		found, directive := oneOf(names)(c, args, second)
		for i := range found {
			found[i] = first + "," + found[i]
		}
		return found, directive
	}
}

// completeMap leaves the shell to offer files when no built-in map fits.
func completeMap(c *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	found, _ := oneOf(func() (ids []string) {
		for _, m := range pack.Maps() {
			ids = append(ids, m.ID)
		}
		return ids
	})(c, args, typed)
	return found, cobra.ShellCompDirectiveDefault
}

func (m *matchFlags) modeNames() (ids []string) {
	if p, err := m.loadPack(); err == nil {
		for _, mode := range p.Modes {
			ids = append(ids, mode.ID)
		}
	}
	return ids
}

func (m *matchFlags) deckNames() (ids []string) {
	if p, err := m.loadPack(); err == nil {
		for _, deck := range p.Decks {
			ids = append(ids, deck.ID)
		}
	}
	return ids
}

// finishCompletion offers files only to the commands that take them, and gives
// cobra's own commands an example, as every other has.
func finishCompletion(root *cobra.Command) {
	for _, c := range root.Commands() {
		if !strings.Contains(c.Use, "FILE") {
			c.ValidArgsFunction = cobra.NoFileCompletions
		}
	}
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	for _, c := range root.Commands() {
		switch c.Name() {
		case "completion":
			c.Example = "  bridgehead completion bash > bridgehead.bash && source bridgehead.bash"
		case "help":
			c.Example = "  bridgehead help host"
		}
	}
}
