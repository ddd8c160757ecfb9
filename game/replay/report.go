package replay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"bridgehead/sim"
)

// reportFormat is the version of the bug report file.
const reportFormat = 1

// Report is what a bug report holds beside its replay.
type Report struct {
	Tick     *sim.Tick `json:"tick"` // nil outside a match, like Hash
	Hash     *sim.Hash `json:"hash"`
	Build    string    `json:"build"`
	Platform string    `json:"platform"`
	Note     string    `json:"note"`
	Log      []string  `json:"log"`
}

type reportFile struct {
	Version int `json:"report"`
	Report
	Replay *file `json:"replay"`
}

// Encode returns the file of a bug report. The replay, which may be nil, must
// stop at the report's tick.
func (rep Report) Encode(r *Replay) []byte {
	f := reportFile{Version: reportFormat, Report: rep}
	if r != nil {
		f.Replay = r.file()
	}
	return layOut(&f, 3)
}

func decodeReport(data []byte, version int) (doc Document, err error) {
	if version > reportFormat {
		return doc, fmt.Errorf("it is a report of format %d, so %w", version, errNewer)
	}
	var f struct {
		Report
		Replay *json.RawMessage `json:"replay"`
	}
	if err := json.Unmarshal(data, &f); err != nil {
		return doc, explainJSON(data, err)
	}
	if f.Replay != nil {
		if doc, err = Decode(*f.Replay); err != nil {
			return Document{}, err
		}
		if doc.Report != nil || f.Tick == nil || f.Hash == nil {
			return Document{}, errors.New("it is a report without a replay, a tick and a hash that belong together")
		}
	}
	doc.Report = &f.Report
	return doc, nil
}

// ErrNoMatch is the error of using a report that was made outside a match as a replay.
var ErrNoMatch = errors.New("the report was made outside a match, so it holds no replay")

// Verify is [Replay.Verify], and for a report also checks that the replay
// reaches the very state that was reported. The Replay must not be nil.
func (d Document) Verify() Verdict {
	v, _ := d.VerifyContext(context.Background(), func(sim.Tick) {})
	return v
}

// VerifyContext is [Document.Verify] for a replay that may be slow to simulate.
// It tells progress each tick that it reaches, and fails only if the context ends.
func (d Document) VerifyContext(ctx context.Context, progress func(sim.Tick)) (Verdict, error) {
	v := d.Replay.audit(ctx, progress)
	if err := ctx.Err(); err != nil {
		return Verdict{}, err
	}
	if rep := d.Report; rep != nil && v.Outcome != Invalid && (*rep.Tick != v.Ticks || *rep.Hash != v.Hash) {
		v.Refute(lie(fmt.Sprintf("the report saw %v at tick %d, but its replay gives %v at tick %d", *rep.Hash, *rep.Tick, v.Hash, v.Ticks)))
	}
	return v, nil
}
