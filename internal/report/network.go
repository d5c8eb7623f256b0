package report

import (
	"fmt"

	"github.com/geoplan/geoplan/internal/network"
	"github.com/geoplan/geoplan/internal/op"
	"github.com/geoplan/geoplan/internal/words"
)

// rowsFrom gives the input whose features a step's rows are. Trips are not their origins, so they have none but the network.
func rowsFrom(b op.Bound) int {
	if b.Op.Name == "reach" {
		return b.Subject
	}
	return 0
}

func isTrips(b op.Bound) bool {
	return b.Op != nil && (b.Op.Name == "route" || b.Op.Name == "od_matrix")
}

// tripField names the field that a step's paths make least, which is the distance where it has no network.
func tripField(b op.Bound) string {
	if b.Minimizes() == network.Duration {
		return "duration"
	}
	return "distance"
}

// oneTrip words a result that is a single trip.
func (a *Answer) oneTrip(b op.Bound) string {
	text := fmt.Sprintf("%s is %s long", words.Capital(b.Text), a.cell(a.Table.Column("distance"), 0))
	if c := a.Table.Column("duration"); c != nil && !c.IsNull(0) {
		text += " and takes " + durationWords(c.Float(0))
	}
	return text
}

func durationWords(seconds float64) string {
	if seconds < 120 {
		return words.Number(seconds) + " s"
	}
	return words.Number(seconds/60) + " min"
}

// within words the limit of a reach: "within 10 min of stations along roads".
func (a *Answer) within(b op.Bound) string {
	return fmt.Sprintf("within %v of %s along %s", b.Params["limit"], a.subjectOf(b.Inputs[1], "").phrase(), b.Inputs[0])
}

// reached describes the features that a reach keeps.
func (a *Answer) reached(b op.Bound, noun string) subject {
	s, verb := a.subjectOf(b.Inputs[b.Subject], noun), "are "
	if b.Flag("negate") {
		verb = "are not "
	}
	s.verbs = append(s.verbs, verb+a.within(b))
	return s
}

// networkNoun names the rows of a step that makes a network, trips or the ground within reach.
func (a *Answer) networkNoun(b op.Bound) string {
	switch {
	case b.Op.Name == "network":
		return "network lines"
	case b.Op.Name == "route":
		return "routes"
	case b.Op.Name == "od_matrix":
		return "trips"
	case b.Word("as") == "area":
		return "areas " + a.within(b)
	}
	return "lines " + a.within(b)
}
