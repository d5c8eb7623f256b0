package builtin

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/plan"
)

var (
	minutes       = measureUnit{"min", durationDimension, 60, "minute"}
	durationUnits = []measureUnit{minutes, {"h", durationDimension, 3600, "hour|hr|hrs|h"}, {"s", durationDimension, 1, "second|sec"}}
)

func (p *parser) durationUnit() (measureUnit, bool) {
	if isListed("min mins", strings.ToLower(p.next().raw)) { // as a word, these stand for "minimum"
		p.pos++
		return minutes, true
	}
	for _, u := range durationUnits {
		if p.eat(u.pattern) {
			return u, true
		}
	}
	return measureUnit{}, false
}

// duration reads "10 minutes" or "half an hour".
func (p *parser) duration() (a amount, ok bool) {
	ok = p.try(func() bool {
		value, counted := p.number()
		if !counted && p.eat("a|an") {
			value = 1
		}
		u, found := p.durationUnit()
		a = amount{value: value, unit: u}
		p.eat("'s")
		return found && value > 0
	})
	return a, ok
}

// distance reads how far apart things are: a length or, in a question about travel, a duration.
func (p *parser) distance() (amount, bool) {
	if p.travel == nil {
		return p.length()
	}
	first := p.next().start
	if a, ok := p.duration(); ok {
		a.unit = a.unit.travelled()
		return a, true
	}
	a, ok := p.length()
	if slices.Contains(p.travel.lengths, first) {
		a.unit = a.unit.travelled()
	} else if ok {
		p.assume("%s is in a straight line", a)
	}
	return a, ok
}

// ofTravel ends the symbol of a unit that is measured along a network. No step
// accepts such a unit, so a travelled distance cannot become a straight one by oversight.
const ofTravel = " of travel"

func (u measureUnit) travelled() measureUnit {
	u.symbol += ofTravel
	return u
}

func (a amount) isTravelled() bool { return strings.HasSuffix(a.unit.symbol, ofTravel) }

// limit is a travelled amount as a step takes it.
func (a amount) limit() string { return strings.TrimSuffix(a.String(), ofTravel) }

// reachedFrom reads "from the depot within 10 minutes" and "the 800 m service area of the depot".
func (p *parser) reachedFrom(s *set) (condition, bool) {
	if p.travel == nil {
		return nil, false
	}
	near := placement{relation: "within_distance", inside: true}
	var ok bool
	if p.eat("from") {
		if near.other, ok = p.nounPhrase(); !ok || !p.eat("within|in [under|less than|at most]") {
			return nil, false
		}
		near.distance, ok = p.distance()
		p.eat("or less")
		p.needShapes(near.other)
		return p.place(s, near), ok && near.distance.isTravelled()
	}
	if p.eat("between") {
		return p.reachedBetween(s)
	}
	outside := p.eat("outside [of] [a|the]")
	p.eat("[in|inside|within] [a|the]")
	if near.distance, ok = p.distance(); !ok || !near.distance.isTravelled() || !p.eat("("+serviceAreas+"|"+reachNouns+") (of|from|around|round|for)") && (!outside || !p.eat("of|from")) {
		return nil, false
	}
	return p.related(s, near, outside)
}

// reachedBetween reads the rest of "between 5 and 10 minutes from a station".
func (p *parser) reachedBetween(s *set) (condition, bool) {
	low, ok := p.duration()
	if !ok {
		low, ok = p.amount()
	}
	if !ok || !p.eat("and") {
		return nil, false
	}
	high, ok := p.distance()
	if low.unit = low.unit.travelled(); low.unit.dimension == 0 {
		low.unit = high.unit
	}
	if !ok || !high.isTravelled() || low.unit.dimension != high.unit.dimension || !p.eat("[away] (of|from)") {
		return nil, false
	}
	c, _ := p.related(s, placement{relation: "within_distance", distance: high, inside: true}, false)
	outer, ok := c.(placement)
	inner := outer
	inner.distance = low
	return allOf{outer, inner.not()}, ok
}

// tripClause reads the ends of a trip where they come before the words that ask for its length.
func (p *parser) tripClause(q *query) bool {
	start := p.pos
	if p.travel == nil || q.target != nil || q.nearest > 0 || q.last() != nil || !q.subject.isLand() || len(q.subject.conditions) > 0 {
		return false
	}
	return p.mentions("distance|how far") && !p.at("[the] (nearest|closest)") && p.endpoints(q) && p.addMeasure(q, distanceMeasure(), start)
}

// trips gives the rows with the length and time of their trips to the query's target.
func (b *builder) trips(q *query, rows string) string {
	t := b.travel
	timed := t.timed && q.unit.symbol == ""
	network, params := b.tripNetwork("the length of a trip")
	for _, m := range q.measures {
		if m.expression != "distance" {
			continue
		}
		if m.aggregate == "min" && q.subject.particular() && !b.mentions("minimum|lowest|smallest|shortest") {
			m.aggregate = "" // places that share a name each get their trip
		}
		if timed {
			m.name, m.expression, m.unit = "travel time", "duration", t.unit
		}
	}
	to := *q.target
	to.each = false
	several := q.target.each || q.target.plural && !q.target.particular()
	switch {
	case q.nearest > 0 || b.mentions("nearest|closest"):
	case several && q.rank == nil, several && q.subject.isOne():
		if name := q.subject.valueTest(nameUse); name != nil && to.layer == q.subject.layer {
			to.add(&test{where: "CASE WHEN " + name.where + " THEN 0 ELSE 1 END = 1", text: "not (" + name.text + ")", label: "others"}, 0)
		}
		q.target, q.everyPair = &to, true
		return b.step("trips", "od_matrix", params, network, rows, b.set(&to))
	case q.subject.isOne() && to.isOne():
		ends := []string{rows, b.set(&to)}
		if b.mentions("from") && !b.mentions("to") { // "how far is B from A"
			slices.Reverse(ends)
			q.subject, q.target = q.target, q.subject
		}
		q.everyPair = true
		return b.step("route", "route", params, network, ends[0], ends[1])
	}
	if q.nearest > 1 {
		params["k"] = q.nearest
	}
	return b.step("nearest", "nearest", params, rows, b.set(&to), network)
}

// tripNetwork gives the network that trips run along, and the parameters that say what they minimise. asked is what they are wanted for.
func (b *builder) tripNetwork(asked string) (network string, params map[string]any) {
	if slices.ContainsFunc(b.steps, func(s plan.Step) bool { return s.Op == "network" }) {
		b.unsupported("both a limit on travel and " + asked)
	}
	if params = map[string]any{}; b.travel.timed {
		params["minimize"] = "duration"
	}
	return b.network(b.travel.timed), params
}

// isOne reports whether the set is meant as a single place.
func (s *set) isOne() bool {
	return s.particular() || s.pick != nil && s.pick.limit == 1 || s.layer != nil && s.layer.describe().typ.Estimate.Rows == 1
}

// reached gives what lies within a travelled distance of another set: the features given or, with none, the network's lines.
func (b *builder) reached(c placement, params map[string]any, features ...string) string {
	network, origins := b.network(c.distance.unit.dimension == durationDimension), b.set(c.other)
	if t := b.travel; t.oneway == obeyOneway || t.oneway == 0 && t.mode != "" && t.mode != "walk" {
		b.assume("trips start at %s, which matters where streets are one-way", c.other.nested())
	}
	params["limit"] = c.distance.limit()
	return b.step("reach_of_"+origins, "reach", params, append([]string{network, origins}, features...)...)
}

func (b *builder) withinReach(rows string, s *set, c placement) string {
	if s.layer != nil && s.layer == c.other.layer && !c.other.particular() {
		b.unsupported("travel between the rows of one layer")
	}
	params := map[string]any{}
	if c.negate {
		params["negate"] = true
		b.assume("what cannot be reached at all counts as beyond %s", c.distance)
	}
	return b.reached(c, params, rows)
}

// tripsWithin pairs each zone with the rows within a travelled distance of it.
func (b *builder) tripsWithin(zones, rows string, d amount) string {
	by := map[bool]string{true: "duration", false: "distance"}[d.unit.dimension == durationDimension]
	trips := b.step("trips", "od_matrix", map[string]any{"minimize": by}, b.network(by == "duration"), zones, rows)
	return b.where("pairs", trips, by+" <= "+d.limit())
}

// cutToReach makes the subject the stretches within reach, where it is the network's own lines.
func (b *builder) cutToReach(q *query) {
	s := q.subject
	i := slices.IndexFunc(s.conditions, func(c clause) bool {
		placed, ok := c.condition.(placement)
		return ok && placed.distance.isTravelled() && !placed.negate
	})
	if i < 0 || s.geometry() != plan.Line || s.layer == nil || s.layer != b.networkLayer() || q.last() != nil && q.last().expression != "$length" {
		return
	}
	s.rows, s.applied = b.reached(s.conditions[i].condition.(placement), map[string]any{}), s.conditions[i].condition
	s.conditions = slices.Delete(slices.Clone(s.conditions), i, i+1)
	b.assume("lines are cut where the limit is reached, and each stretch counts once")
}

// cutsByTravel reports false, since only the network's own lines can be cut at a travelled distance.
func (b *builder) cutsByTravel(q *query, c clause) bool {
	if q.last().expression == "$length" || q.options.clip {
		b.unsupported("the length of only the parts " + c.String())
	}
	b.assume("features %s are measured whole", c)
	return false
}

func (b *builder) landInReach(c placement) string {
	b.assume("the land within reach is that beside the lines that can be reached")
	return b.reached(c, map[string]any{"as": "area"})
}
