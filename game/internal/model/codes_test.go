package model

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"bridgehead/game/replay"
	"bridgehead/net/link"
)

func texts(codes []Code) (texts []string) {
	for _, code := range codes {
		texts = append(texts, code.Text)
	}
	return texts
}

func TestTheCodesToChooseFromAreTheDifferentSoundOnes(t *testing.T) {
	var r []string
	for i := range 7 {
		r = append(r, link.Reply(fmt.Append(nil, "the half of a way through routers, number ", i)))
	}
	for _, c := range []struct {
		text string
		want []string
	}{
		{"try `" + r[0] + "`. no wait,\n\"RE\u200b" + strings.ToLower(r[1][2:]) + "\"", r[:2]},
		{r[0] + " and again " + r[0], r[:1]},
		{r[0][:40] + " was cut, so " + r[1] + " or " + r[2], r[1:3]},
		{strings.Join(r, " "), r[2:]},
		{r[0] + r[1] + strings.Repeat(" ", MaxPasted), nil},
	} {
		if got := texts(Replies(c.text)); !slices.Equal(got, c.want) {
			t.Errorf("%.200q gives %q", c.text, got)
		}
	}
}

func TestAFieldHoldsMoreThanTheParsersTake(t *testing.T) {
	code := link.Reply([]byte("the half of a way through routers"))
	for length, fits := range map[int]bool{MaxPasted - 1: true, MaxPasted: false} {
		if _, err := link.ParseReply(code + strings.Repeat(" ", length-len(code))); (err == nil) != fits {
			t.Errorf("a text of %d characters gives %v", length, err)
		}
	}
}

func TestADroppedChatLogGivesItsCodeOrAChoice(t *testing.T) {
	references, _ := replay.References()
	first, _ := references[0].Code()
	second, _ := references[1].Code()
	dropped := func(text string) fstest.MapFS { return fstest.MapFS{"chat.txt": {Data: []byte(text)}} }
	if doc, _, err := ReadDropped(dropped("look at this: `" + first + "`!\r\n")); err != nil || doc.Replay.Seed != references[0].Seed {
		t.Errorf("one code gives %v", err)
	}
	if _, codes, _ := ReadDropped(dropped(first + "\nand\n" + second)); !slices.Equal(texts(codes), []string{first, second}) {
		t.Errorf("two codes give %v", codes)
	}
}
