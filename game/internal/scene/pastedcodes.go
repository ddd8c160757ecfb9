package scene

import (
	"fmt"

	"bridgehead/game/internal/model"
	"bridgehead/game/internal/ui"
	"bridgehead/game/internal/view"
)

// codeField returns a field that takes a code with any amount of chat round it.
func codeField(id, hint string, private bool) ui.Field {
	return ui.Field{ID: id, Hint: hint, Limit: model.MaxPasted, Private: private}
}

// whichCode passes pasted text on to use, whose parser will find the code in it.
// If several codes were found, it first asks which, and passes on that one alone.
func whichCode(p *view.Painter, nav *navigator, text string, codes []model.Code, use func(string)) {
	if len(codes) < 2 {
		use(text)
		return
	}
	const rowHeight, gap = 46, 4
	nav.openDialog(func() {
		r := p.Dialog("Which one do you mean?", 820, 190+float64(len(codes))*(rowHeight+gap))
		p.Text(r.Top(24, 12), "There is more than one code in that text. The newest message is usually the last.", ui.Body.In(ui.Dim))
		for i, code := range codes {
			id := fmt.Sprint("code ", i+1)
			p.Prefer(id)
			row, picked := p.ListRow(id, r.Top(rowHeight, gap))
			p.Text(row.Left(20, 6), fmt.Sprint(i+1), ui.Strong.In(ui.Gold))
			p.Text(row.Left(270, 12), p.Private(code.Short()), ui.Strong.Sized(16))
			p.Text(row, p.Private(code.About), ui.Small)
			if picked {
				nav.closeDialog()
				use(code.Text)
			}
		}
		foot := r.Bottom(46, 0)
		if p.Button(foot.Left(130, 0), "Cancel") || p.In.Back() {
			nav.closeDialog()
		}
	})
}
