package replay

import (
	"slices"
	"testing"
)

// The release wrote these codes. They are never written again.
func TestGoldenShareCodesAreWrittenAndReadAsReleased(t *testing.T) {
	for _, golden := range []struct{ file, hash, code string }{
		{
			"testdata/rules1-pack1-signed-host.json", "d2504c68a0777960",
			"MATCH1-j2b9erlPLvzJaAVE3ZEjmdpMnL4iAVx71b6GmpFjFQmGMddS4dMAvzKgbiyQkWhMklLjGtVVKzSOJuwDhKQSQoPe2Uu6JgXlu5EaoiX2NWFVRSn350Qb8UQy85BJ2pqUTnDLxJp2FiJ6JrespSBwUtHDuntQXybRGnwlGvPYpaUKBcraH2BZnt1WJQ2F78l2QVX1rWJrMZc00wFMOkmPwXI5im30TOlELeltPpa9tLynbNAjDLFH1ZM4whewdK7Vrr2g8Tr5VYLnygVL2kL0rufeveMNvWGR5MS96pmHcCRiSJ7fcMgpe03k",
		},
		{
			"testdata/rules1-pack1-void-host.json", "4516b84589898ea0",
			"MATCH1-1eVnGGvSFaryL5OtrbPKRgsLHgTFqTLsRh2iJrqGNDQIlGI59pB3t3s6zWzA8ahIB6QSWK1B2PF05aAUVvxmZyguN3g0Wed",
		},
		{
			"reference/rules1-pack1-3-rush.json", "1d6774894a296711",
			"MATCH1-wZUTt3N93grS9gkMchPPty1uYe6DCBJcLBMWgGf5HSCWnArz8pPHJgZ6NRVF28gtVcOyaNKCNU1ibLtKyHuTlhhOc2QpamQbmAvkgnA18cNKi6DR5LimtczEetlljq1Yz1K5TMqwm6I0aTozY8dR2R3qkntRlxzPX3kumu8AzHZJ2afzuUezqWgtGAyo9iddeQIzt1gAZDLL7aSRpOTCk1z01QFoiSrMWBRNwqD10usw6PuDGj",
		},
	} {
		file, err := Open(golden.file)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := file.Replay.Code(); err != nil || got != golden.code {
			t.Errorf("%s is now written as %s, %v", golden.file, got, err)
		}
		shared, err := Open(golden.code)
		if err != nil {
			t.Fatal(err)
		}
		if v := shared.Verify(); v.Hash.String() != golden.hash || v.Outcome == Invalid || !slices.Equal(shared.Replay.Inputs, file.Replay.Inputs) {
			t.Errorf("the code of %s is now read as %+v", golden.file, v)
		}
	}
}
