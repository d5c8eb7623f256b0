package builtin

import "github.com/geoplan/geoplan/plan"

// toNearest stands in for the distance of a grouping in which each row goes to its nearest zone.
var toNearest = amount{unit: measureUnit{symbol: "to the nearest"}}

// nearestGrouping reads the "nearest library" of "rentals by nearest library".
func (p *parser) nearestGrouping(q *query) (*grouping, bool) {
	if !p.after("by per", p.pos) || !p.at("[the] (nearest|closest)") {
		return nil, false
	}
	zones, ok := p.nounPhrase()
	if !ok || zones.layer == nil || zones.layer == q.subject.layer || zones.particular() {
		return nil, false
	}
	p.charge(1)
	return &grouping{zones: zones, distance: toNearest}, true
}

// A nearestOne keeps the rows whose nearest of a layer is one that has a name.
type nearestOne struct {
	name   *test
	negate bool
}

func (c nearestOne) not() condition {
	c.negate = !c.negate
	return c
}

func (c nearestOne) String() string {
	return "whose nearest of " + c.name.field.layer.name + map[bool]string{false: " is ", true: " is not "}[c.negate] + c.name.label
}

// closestTo reads "closer to A than to any other library", "whose nearest library is A" and "have A as the nearest library".
func (p *parser) closestTo(s *set) (condition, bool) {
	form := p.oneOf([]string{"(closer|nearer) to", "have|has|with"})
	if form == 0 && (!p.after("whose", p.pos) || !p.at("nearest|closest")) {
		return nil, false
	}
	first, ok := p.nounPhrase()
	if !ok || !p.eat([]string{"is", "than [to] (any|every) other", "as [the|their|its] (nearest|closest)"}[form]) {
		return nil, false
	}
	named, kind := first, &set{layer: first.layer}
	if form == 0 {
		named, ok = p.nounPhrase()
		kind = first
	} else if ok = first.layer != nil; ok {
		p.head(first.layer)
	}
	if !ok || named.layer == nil || named.layer != kind.layer || named.layer == s.layer || len(named.conditions) != 1 || len(kind.conditions) > 0 {
		return nil, false
	}
	p.needShapes(named)
	return nearestOne{name: named.valueTest(nameUse)}, named.valueTest(nameUse) != nil
}

func (b *builder) closestTo(rows string, c nearestOne) string {
	named := b.compute("marked", c.name.field.layer.name, plan.Map{{Key: "is_named", Value: "CASE WHEN " + c.name.where + " THEN 1 ELSE 0 END"}})
	return b.where("nearest_"+c.name.label, b.toNearest(rows, named), "is_named = "+map[bool]string{false: "1", true: "0"}[c.negate])
}

func (b *builder) toNearest(rows, others string) string {
	if b.travel == nil {
		return b.step("allocated", "nearest", nil, rows, others)
	}
	network, params := b.tripNetwork("which is nearest")
	return b.step("allocated", "nearest", params, rows, others, network)
}
