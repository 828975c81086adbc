package cli

import "testing"

func TestASuggestedOrderIsWordedAsFlags(t *testing.T) {
	got := orderAsFlags.Replace("with ?inputs=a,b&actions=left,straight,right (or with ?actions=straight,right,left )")
	if want := "with --inputs a,b --actions left,straight,right (or with --actions straight,right,left )"; got != want {
		t.Errorf("got %q", got)
	}
}
