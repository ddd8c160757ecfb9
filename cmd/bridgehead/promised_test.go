package main

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"bridgehead/cmd/bridgehead/internal/arch"
)

var promisedCommands = arch.Promises{Dir: "internal/arch/testdata", Name: "commands.txt"}

// commandLines describes a command and those under it, with each flag's name, type and default.
func commandLines(c *cobra.Command) []string {
	lines := []string{c.CommandPath()}
	describe := func(f *pflag.Flag) {
		usual := fmt.Sprintf("%q", f.DefValue)
		if f.Name == "jobs" && f.DefValue == fmt.Sprint(min(runtime.GOMAXPROCS(0), maxJobs)) {
			usual = "one for each processor"
		}
		lines = append(lines, fmt.Sprintf("%s --%s %s = %s", c.CommandPath(), f.Name, f.Value.Type(), usual))
		if f.Shorthand != "" {
			lines = append(lines, fmt.Sprintf("%s -%s is --%s", c.CommandPath(), f.Shorthand, f.Name))
		}
	}
	c.InitDefaultVersionFlag()
	c.LocalFlags().VisitAll(describe)
	c.InheritedFlags().VisitAll(describe)
	for _, sub := range c.Commands() {
		lines = append(lines, commandLines(sub)...)
	}
	return lines
}

func TestCommandsAndFlagsAreThePromisedOnes(t *testing.T) {
	for _, problem := range promisedCommands.Check(commandLines(new(app).rootCommand())) {
		t.Error(problem)
	}
}

func TestAChangedCommandOrFlagBreaksThePromise(t *testing.T) {
	for broken, change := range map[string]func(host *cobra.Command){
		`"bridgehead host"`:                     func(host *cobra.Command) { host.Use = "serve" },
		`"bridgehead host --private bool`:       func(host *cobra.Command) { host.Flag("private").Name = "secret" },
		`"bridgehead host --speed int = \"1\""`: func(host *cobra.Command) { host.Flag("speed").DefValue = "2" },
		`"bridgehead host --lan bool`:           func(host *cobra.Command) { host.Flag("lan").Value = host.Flag("name").Value },
	} {
		root := new(app).rootCommand()
		host, _, err := root.Find([]string{"host"})
		must(t, err)
		change(host)
		problems := promisedCommands.Check(commandLines(root))
		if !slices.ContainsFunc(problems, func(err error) bool { return strings.HasPrefix(err.Error(), broken) }) {
			t.Errorf("changing %s gave %v", broken, problems)
		}
	}
}
