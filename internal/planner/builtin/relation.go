package builtin

import (
	"slices"

	"github.com/geoplan/geoplan/plan"
)

const wholly = "entirely|wholly|completely|fully|totally|100 percent"

// topologicalRelations has each relation's wordings. "in" and "borders" depend on the shapes related.
var topologicalRelations = []struct{ relation, pattern string }{
	{"within", "(" + wholly + ") (in|inside [of]|within|(covered|contained|enclosed) (by|in|within))"},
	{"outside", "[" + wholly + "] (outside [of]|out of|clear of)"},
	{"in", "[partly|partially|at least partly] (in|inside [of]|within|covered by|contained (in|by|within))"},
	{"borders", "(border|bordering) [on|with]|(adjacent|next) to|adjoin|adjoining|abut|abutting|neighbor|neighboring|(share|sharing) a (border|boundary) with"},
	{"touch", "touch|touching"},
	{"intersects", "(intersect|intersecting|overlap|overlapping) [with]|x|(hit|touched|crossed|intersected|affected) by"},
	{"crosses", "cross|crossing|(pass|passing|run|running|go|going|flow|flowing) (through|across)"},
	{"contains", "contain|containing"},
}

// spatial reads a relation to another noun phrase.
func (p *parser) spatial(s *set, relative bool) (condition, bool) {
	c, ok := longest(p,
		func() (condition, bool) { return p.side(s) },
		func() (condition, bool) { return p.proximity(s) },
		func() (condition, bool) { return p.reachedFrom(s) },
		func() (condition, bool) { return p.topology(s) },
		func() (condition, bool) { return p.closestTo(s) },
		func() (condition, bool) { return p.possession(s) },
		func() (condition, bool) { return p.inverted(s) },
		func() (condition, bool) { return p.vagueNearness(s) })
	if placed, is := c.(placement); is {
		placed.relative = relative
		c = placed
	}
	if ok {
		p.needShapes(s)
	}
	return c, ok
}

func (p *parser) needShapes(s *set) {
	if s.layer != nil && s.layer.describe().broken == nil && s.layer.typ.Kind == plan.Table {
		p.charge(1)
		p.refuse(unanswerable("%s has no shapes, so it cannot say what lies where", s.layer.name).
			WithHint("Add a layer with these rows' shapes, or name its coordinate columns in geoplan.yaml."))
	}
}

func (p *parser) side(s *set) (condition, bool) {
	if hemisphere := p.oneOf([]string{"in the northern hemisphere", "in the southern hemisphere"}); hemisphere > 0 {
		return p.sideOf(s, side{"y", []string{">", "<"}[hemisphere-1], 0}), true
	}
	way := p.oneOf([]string{"north of|above", "south of|below", "east of", "west of"})
	if way == 0 {
		return nil, false
	}
	degrees, axis, ok := p.graticule()
	return p.sideOf(s, side{axis, []string{">", "<"}[(way-1)%2], degrees}), ok && (axis == "y") == (way <= 2)
}

func (p *parser) sideOf(s *set, c side) side {
	if s.geometry() != plan.Point {
		p.assume("each feature's %s is that of its centroid", axisWords[c.axis])
	}
	return c
}

// proximity reads "within 200 m of X", "more than a mile from X" and their like.
func (p *parser) proximity(s *set) (condition, bool) {
	lead := p.eat("(within|inside|in|closer than|nearer than) [a (distance|radius) of]")
	p.try(func() bool { return p.eat("a|an|the") && p.next().kind == numberToken })
	op, compared := p.comparator()
	far := op == ">" || op == ">=" || !lead && !compared && p.eat("farther than|beyond")
	between := !lead && !compared && p.eat("between")
	var b bound
	if between {
		p.pos--
		b, _ = p.bound()
	}
	d, ok := b.high, b.high.unit.dimension == lengthDimension
	if !between {
		d, ok = p.distance()
	}
	switch {
	case !ok || op == "=" || op == "<>":
		return nil, false
	case p.eat("(buffer|radius) (of|around|from|round)|[on] (either|each) side of|around"):
	case (lead || compared || far || between) && p.eat("[away] (of|from)|to"):
	default:
		return nil, false
	}
	near := placement{relation: "within_distance", distance: d, inside: true}
	c, ok := p.related(s, near, far)
	if outer, one := c.(placement); between && one {
		inner := outer
		inner.distance = b.low
		return allOf{outer, inner.not()}, true
	}
	return c, ok && !between
}

// vagueNearness reads "near X", and offers distances since it gives none.
func (p *parser) vagueNearness(s *set) (condition, bool) {
	start := p.pos
	far := p.eat("far [away] from|away from")
	on := !far && s.geometry() != plan.Line && p.eat("on|fronting [on]")
	if !far && !on && !p.eat("near [to]|close to|nearby|along|beside") {
		return nil, false
	}
	end := p.pos
	c, ok := p.related(s, placement{relation: "within_distance", distance: amount{1, metres}}, far)
	var choices []plan.Choice
	distances := []string{"100 m", "500 m", "1 km"}
	if on {
		placed, _ := c.(placement)
		distances, ok = []string{"10 m", "25 m", "50 m"}, ok && placed.other != nil && placed.other.geometry() == plan.Line
		p.charge(4)
	}
	for _, d := range distances {
		wording := map[bool]string{false: "within " + d + " of", true: "more than " + d + " from"}[far]
		choices = append(choices, plan.Choice{Label: wording, Question: p.reword(start, end, wording)})
	}
	if p.offer(choices, "%q gives no distance", p.text(start, end)); p.token(start).word == "on" {
		p.blameWording() // "on the lanes" may say how a trip is made
	}
	return c, ok
}

func (p *parser) topology(s *set) (condition, bool) {
	if s.layer != nil && p.reach(func() bool { return p.layerMention(s.layer) }) > 0 {
		return nil, false
	}
	without := p.eat("without")
	if p.loose && !without && p.after("sit sitting lie lying stand standing located situated built", p.pos) && p.eat("over|on [top of]|atop") {
		return p.related(s, placement{relation: "in"}, false)
	}
	for _, r := range topologicalRelations {
		if p.eat(r.pattern) {
			return p.related(s, placement{relation: r.relation}, without != (r.relation == "outside"))
		}
	}
	return nil, false
}

// inverted reads the "does the equator pass through" of a question that starts with its object.
func (p *parser) inverted(s *set) (condition, bool) {
	if !p.after("does do did is are that which", p.pos) || !s.headed {
		return nil, false
	}
	other, ok := p.nounPhrase()
	if !ok || !p.eat("(pass|run|go|flow) (through|across)|cross|touch|intersect|overlap|[lie|fall|located] in") || p.next().kind != markToken {
		return nil, false
	}
	return p.place(s, placement{relation: "intersects", other: other}), true
}

// possession reads "with a station", "with no park within 1 km" and "having more than 3 schools".
func (p *parser) possession(s *set) (condition, bool) {
	if c, ok := longest(p, func() (condition, bool) { return p.nearestIs(s) }); ok {
		return c, true
	}
	negate := p.eat("without|(with|have|has|had|having|contain|containing) (no|0)")
	if !negate && !p.eat("(with|have|has|had|having|contain|containing) [both]") {
		if !p.stillHaving(s) {
			return nil, false
		}
		negate = p.eat("no")
	}
	p.eat("a match in|at least 1")
	var b bound
	var counted bool
	if p.next().kind != numberToken || p.token(p.pos+1).start > p.next().end || p.token(p.pos+1).kind != wordToken { // the 5 of "5G" is no count
		b, counted = p.bound()
	}
	other, ok := p.nounPhrase()
	if !ok || counted && (b.low.unit.symbol != "" || b.average != "") || other.particular() && other.geometry() == plan.Polygon {
		return nil, false
	}
	p.needShapes(other)
	var d amount
	near := p.try(func() bool {
		found := p.eat("within|closer than|less than")
		d, ok = p.distance()
		p.eat("away|of (it|them)")
		return found && ok
	})
	if !near {
		d = amount{}
		if p.eat("(in|inside|within|on) (it|them)"); s.geometry() != plan.Polygon || other.layer == s.layer {
			return nil, false
		}
	}
	// In "fields that had a report within 150 m in June", the time is the report's.
	if start := p.pos; other.layer != nil && other.layer.timeField(false) != nil {
		if dated, ok := longest(p, func() (condition, bool) { return p.when(other.layer) }); ok {
			other.add(dated, start)
		}
	}
	var c condition = tally{other: other, bound: b, distance: d}
	switch {
	case counted:
	case near:
		c = p.place(s, placement{relation: "within_distance", distance: d, other: other})
	default:
		c = p.place(s, placement{relation: "intersects", other: other})
	}
	if negate {
		c = c.not()
	}
	return c, true
}

// stillHaving reports whether a "with" or "have" carries over an "and": "with a school but no park".
func (p *parser) stillHaving(s *set) bool {
	if len(s.conditions) == 0 || !p.after("and but ,", p.pos) || !p.at("no|a|an|at least|(more|fewer|less) than") {
		return false
	}
	return slices.ContainsFunc(p.tokens[:min(s.conditions[len(s.conditions)-1].at+2, p.pos)], func(t token) bool {
		return isListed("with have has had having contain containing", t.word)
	})
}

// nearestIs reads "whose nearest park is more than 1 km away".
func (p *parser) nearestIs(s *set) (condition, bool) {
	if !p.after("whose", p.pos) || !p.at("nearest|closest") {
		return nil, false
	}
	other, ok := p.nounPhrase()
	if !ok || !p.eat("is") {
		return nil, false
	}
	op, _ := p.comparator()
	far := op == ">" || op == ">=" || op == "" && p.eat("farther [away] than|beyond")
	ok = far || op == "<" || op == "<=" || op == "" && p.eat("within|(closer|nearer) than")
	d, found := p.distance()
	p.eat("away")
	return placement{relation: "within_distance", distance: d, other: other, negate: far}, ok && found
}

// related reads the object of a relation, which may be a list.
func (p *parser) related(s *set, c placement, negate bool) (condition, bool) {
	both := p.eat("both")
	objects, and := p.objects(s)
	if len(objects) == 0 {
		return nil, false
	}
	if t := objects[0].valueTest(nameUse); both && len(objects) == 1 && t != nil && len(t.items) > 1 {
		l := objects[0].layer
		objects = nil
		for _, item := range t.items {
			objects = append(objects, &set{layer: l, conditions: []clause{{condition: item}}})
		}
	}
	switch separate := both || and && !negate && !objects[0].plural && !objects[0].particular(); {
	case both && len(objects) == 1:
		return nil, false
	case !separate && len(objects) > 1:
		if and && !negate {
			p.assume("any one of %s is enough", unionOf(objects))
		}
		objects = []*set{unionOf(objects)}
	}
	var all allOf
	for _, c.other = range objects {
		if p.needShapes(c.other); (c.relation == "in" || c.relation == "within" || c.relation == "outside") && c.other.geometry() != plan.Polygon && c.other.geometry() != plan.Mixed {
			return nil, false
		}
		if c.other.each && negate && c.relation == "within_distance" && p.mentions("from every") { // far from every one is near none
			c.other.each = false
		}
		placed := p.place(s, c)
		if negate {
			placed = placed.not()
		}
		all = append(all, placed)
	}
	if len(all) == 1 {
		return all[0], true
	}
	return all, true
}

func unionOf(sets []*set) *set { return &set{parts: sets, headed: true, said: sets[0].said} }

// objects reads one noun phrase or a list of them, and says whether "and" joined it.
func (p *parser) objects(s *set) (objects []*set, and bool) {
	if p.at("it|them") {
		for _, c := range slices.Backward(s.conditions) {
			if placed, ok := c.condition.(interface{ object() *set }); ok {
				p.pos++
				return []*set{placed.object()}, false
			}
		}
		return nil, false
	}
	for p.try(func() bool {
		if len(objects) > 0 && (p.single || !p.eat(conjunction) && (!p.mentions(", or|or") || !p.eat(","))) {
			return false
		}
		joinedByAnd := len(objects) > 0 && p.after("and", p.pos)
		start := p.pos
		other, ok := p.nounPhrase()
		if !ok || other.layer == s.layer && !other.particular() && (len(objects) > 0 || !s.anchored && len(other.conditions) == 0 || !s.headed && p.after("in at", start)) {
			return false
		}
		p.checkAttachment(s, other)
		objects, and = append(objects, other), and || joinedByAnd
		return true
	}) {
	}
	return objects, and
}

// checkAttachment offers a choice where a modifier could narrow either the inner set or the outer.
func (p *parser) checkAttachment(outer, inner *set) {
	if inner.loose == 0 {
		return
	}
	end := p.pos
	p.pos = inner.loose
	fits := p.reach(func() bool {
		notes := len(p.notes)
		_, ok := p.condition(outer)
		return ok && doubtIn(p.notes[notes:]) == nil
	}) >= end
	if p.pos = end; fits {
		modifier := p.text(inner.loose, end)
		p.offer([]plan.Choice{
			{Label: "the " + outer.noun() + " are " + modifier, Question: p.reword(inner.loose, inner.loose, "and")},
			{Label: "the " + inner.noun() + " are " + modifier, Question: p.reword(inner.loose, inner.loose, "that is")},
		}, "%q could describe the %s or the %s", modifier, outer.noun(), inner.noun())
	}
}

// place settles what a relation means for the shapes related.
func (p *parser) place(s *set, c placement) condition {
	same := s.layer != nil && s.layer == c.other.layer
	name := c.other.valueTest(nameUse)
	switch said := c.relation; said {
	case "in", "outside":
		c.relation, c.inside = "intersects", true
		if s.geometry() != plan.Point && !s.isLand() {
			p.assume(anyPartCounts, c.other.nested())
		}
	case "borders", "touch":
		if c.relation = "intersects"; same && name == nil {
			c.relation = "touches"
		}
	case "crosses":
		if s.geometry() != plan.Line || c.other.geometry() == plan.Point {
			c.relation = "intersects"
		}
	case "contains":
		if c.other.geometry() == plan.Point {
			c.relation = "intersects"
		}
	}
	if same && name != nil && s.headed && !s.layer.ofExtract() {
		p.assume("%s itself is left out", name.label)
		return apartFrom{c, name}
	}
	return c
}

const anyPartCounts = "a feature is in %s if any part of it touches that, and outside only if none does"

// apartFrom relates a layer to one of its own features, which is left out whether or not the relation is negated.
type apartFrom struct {
	placement
	itself *test
}

func (c apartFrom) not() condition {
	c.negate = !c.negate
	return c
}

func (c placement) object() *set { return c.other }
