package scene

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bridgehead/game/internal/ui"
	"bridgehead/game/match"
	"bridgehead/game/replay"
	"bridgehead/net/proof"
)

// browser lists the recorded matches. It reads only the files on the page in view.
type browser struct {
	*App
	files  []string
	rows   map[string]*listing // nil while one is being read
	pageOn int
	pasted string
}

// listing is one file's line in the browser.
type listing struct {
	date, result, length string
	players              [2]string
	err                  error
}

func newBrowser(a *App) *browser {
	b := &browser{App: a, rows: map[string]*listing{}}
	entries, _ := os.ReadDir(a.home.ReplayDir()) // no folder means no replays
	// Names begin with the date, so this is newest first.
	for _, e := range slices.Backward(entries) {
		if strings.EqualFold(filepath.Ext(e.Name()), ".json") {
			b.files = append(b.files, filepath.Join(a.home.ReplayDir(), e.Name()))
		}
	}
	return b
}

func (*browser) close() {}

func list(path string) *listing {
	doc, err := replay.Open(path)
	if err == nil && doc.Replay == nil {
		err = replay.ErrNoMatch
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause // without the path, which the row has no room for
	}
	if err != nil {
		return &listing{err: err}
	}
	r := doc.Replay
	l := &listing{
		players: r.Labels(), length: replay.Clock(r.Result.Ticks),
		result: lookOf(r.Result, r.Labels(), 0, true).title,
	}
	if !r.Date.IsZero() {
		l.date = r.Date.Local().Format("2 Jan 2006, 15:04")
	}
	return l
}

func (b *browser) frame() {
	const perPage = 9
	r, foot := b.page("Replays", 980, 580, b.pop)
	first, until := b.Pager(ui.Rect{X: r.X + r.W - 170, Y: r.Y - 48, W: 170, H: 36}, &b.pageOn, len(b.files), perPage)
	watch := foot.Right(110, 8)
	if len(b.files) == 0 {
		b.Paragraph(r.Centred(520, 60), "Every match you play is recorded here. You can also drop a replay file on this window.", ui.Body.Centre())
	}
	for i, path := range b.files[first:until] {
		if i == 0 {
			b.Prefer(path)
		}
		b.row(r.Top(43, 4), path)
	}
	_, entered := b.Edit(foot, ui.Field{Hint: "Paste a match's code, or a file's path", Limit: 64 << 10}, &b.pasted)
	if (b.Button(watch, "Watch") || entered) && strings.TrimSpace(b.pasted) != "" {
		b.open(replay.Open(strings.Trim(b.pasted, `" `)))
	}
}

func (b *browser) row(r ui.Rect, path string) {
	l, asked := b.rows[path]
	if !asked {
		b.rows[path] = nil
		b.background(func() func() {
			l := list(path)
			return func() { b.rows[path] = l }
		})
	}
	t := b.Touch(path, r)
	b.Ring(t, r, 8)
	b.Fill(r, 8, either(t.Hovered, ui.Timber, ui.Well))
	switch r = r.Centred(r.W-28, r.H); {
	case l == nil:
	case l.err != nil:
		b.icon(r.Left(22, 10).Centred(22, 22), "warning")
		b.Text(r.Left(270, 12), proof.CleanName(filepath.Base(path)), ui.Body.In(ui.Dim))
		b.Text(r, "Broken. "+match.Sentence(l.err), ui.Small.In(ui.Blush))
	default:
		b.Text(r.Left(170, 8), l.date, ui.Small)
		b.Text(r.Right(50, 12), l.length, ui.Body.Right())
		b.Text(r.Right(230, 12), l.result, ui.Body.In(ui.Gold))
		b.Text(r.Centred(30, r.H), "vs", ui.Small.Centre())
		b.Text(r.Column(0, 2, 36), l.players[0], ui.Strong.Sized(17).Right())
		b.Text(r.Column(1, 2, 36), l.players[1], ui.Strong.Sized(17))
	}
	if t.Used {
		b.open(replay.Open(path))
	}
}
