package builtin

import (
	"strings"

	"github.com/geoplan/geoplan/internal/expr"
	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/plan"
)

// An underlay tests features by the cells under them: a point by its cell, and
// an area by a statistic of its cells or by how much of it passes a test.
type underlay struct {
	test cellTest
	// extent bounds the area, or the percentage, that passes.
	extent *cellBound
	text   string
	negate bool
}

func (u underlay) not() condition {
	u.negate = !u.negate
	return u
}

func (u underlay) String() string {
	if u.negate {
		return "not " + u.text
	}
	return u.text
}

// underlay reads "with a mean slope over 10 degrees", "above 500 m" and "that are more than half forest".
func (p *parser) underlay(s *set) (condition, bool) {
	if s.layer == nil || s.layer.isRaster() || len(p.rasters().bands) == 0 || s.geometry() != plan.Point && s.geometry() != plan.Polygon {
		return nil, false
	}
	start := p.pos
	p.eat("(with|have|has|had|having|on|in|at|exposed to|experiencing|experience|get|receive|receiving) [a|an|the]|the")
	if p.pos > start && !p.after("with have has had having", start+1) && p.reach(func() bool { _, ok := p.cellTest(); return ok }) < 0 {
		p.eat("(ground|land|terrain|spot|place|area|location|site|cell|pixel) [[that|which] (is|are|lie)|lying|where [the]|with [a|an]|of|(mapped|classed|classified) as]")
	}
	u, ok := longest(p, func() (u underlay, ok bool) {
		at := p.pos
		function := p.statisticWord()
		if u.test, ok = p.cellTest(); !ok || u.test.of == nil || u.test.classes != nil && (p.namesAreasAt(at) || s.geometry() == plan.Polygon || at == start || p.token(start).word == "the") {
			return u, false
		}
		if u.test.function = function; function == "" && s.geometry() == plan.Polygon {
			return u, p.unstated(&u, at)
		}
		return u, true
	}, func() (underlay, bool) { return p.coveredBy(s) })
	if u.text = p.text(start, p.pos); p.matchAt("have|has|had", start) > 0 {
		u.text = "with " + p.text(start+1, p.pos)
	}
	return u, ok
}

func (p *parser) namesAreasAt(pos int) bool {
	defer func(back int) { p.pos = back }(p.pos)
	p.pos = pos
	return p.namesAreas()
}

// unstated settles which statistic of an area's cells is tested where none was said.
func (p *parser) unstated(u *underlay, at int) bool {
	switch of := u.test.of; {
	case p.rasters().cellwise || u.test.facing:
		return false
	case themeHolds(of.theme, knowledge.Counts):
		u.test.function = "sum"
	case p.eat("on average"):
		u.test.function = "avg"
	case of.unit() == "%":
		u.test.function = "avg"
		p.assume("an area's %s is the mean of its cells", of.name)
	default:
		lead := map[bool]string{true: "with "}[!p.after("with have has had having a an the whose", at)]
		var choices []plan.Choice
		for _, word := range []string{"mean", "maximum", "minimum"} {
			wording := lead + word + " " + of.name + " " + u.test.bound.String()
			choices = append(choices, plan.Choice{Label: "the " + word + " " + of.name, Question: p.reword(at, p.pos, wording)})
		}
		p.offer(choices, "an area has many values of %s", of.name)
	}
	return true
}

// coveredBy reads "more than 10 ha of forest" and "over 20% of their area steeper than 30 degrees".
func (p *parser) coveredBy(s *set) (u underlay, ok bool) {
	extent, ok := p.cellBound()
	if p.after("half", p.pos) || p.after("half", p.pos-1) && p.after("of", p.pos) {
		extent.low.value, extent.symbol = 50, "%"
	}
	if !ok || extent.bare || s.geometry() != plan.Polygon || extent.symbol != "%" && extent.low.unit.dimension != areaDimension {
		return u, false
	}
	p.eat("[of] [their|its] [area|land] [covered (by|in)|in|that is|with [a]]")
	u.extent = &extent
	u.test, ok = p.cellCondition()
	return u, ok && u.test.surfaces()[0] != nil && !p.namesAreasAt(u.test.at)
}

// underlying keeps the rows that pass, with the figure that was tested as a new field.
func (b *builder) underlying(rows string, s *set, u underlay) string {
	whole := &set{layer: s.layer, reshapes: s.reshapes}
	c := &cellBuilder{builder: b, q: &cellQuery{zones: whole, tests: []cellTest{u.test}}}
	var where string
	if u.extent != nil {
		rows, where = c.extentIn(rows, u)
	} else {
		rows, where = c.valueIn(rows, u.test)
	}
	if u.negate {
		where = "NOT (" + where + ")"
	}
	return b.where("by_cells", rows, where)
}

func (b *cellBuilder) extentIn(zones string, u underlay) (rows, where string) {
	tests := []cellTest{u.test}
	part, _ := b.masked(nil, tests, nil)
	rows = b.summarize(zones, part.rows, plan.Map{{Key: "covered", Value: "sum($area)"}})
	if u.extent.symbol != "%" {
		return rows, u.extent.applied("covered")
	}
	whole, _ := b.masked(nil, nil, tests)
	b.assume("the percentage is of the part of each area that has data")
	rows = b.summarize(rows, whole.rows, plan.Map{{Key: "with_data", Value: "sum($area)"}})
	return b.compute("share", rows, plan.Map{{Key: "percent_covered", Value: "100 * covered / with_data"}}), u.extent.applied("percent_covered")
}

func (b *cellBuilder) valueIn(features string, t cellTest) (rows, where string) {
	c := b.cells(t.of, t.bound.symbol != "")
	name := b.freeName(slug(c.name))
	if b.atPoints() {
		c = b.settled(c, t.function)
		rows = b.step("sampled", "sample", map[string]any{"name": name}, features, c.rows)
	} else {
		function := t.function
		if c.timed {
			c, function = b.reduced(c, []string{function})
		}
		b.checkFunction(cellColumn{cells: c, function: function})
		name = b.freeName(slug(strings.Fields(functionWord(function))[0] + " " + c.name))
		rows = b.summarize(features, c.rows, plan.Map{{Key: name, Value: aggregateOf(function, c.value())}})
	}
	if where, _ = b.comparison(t, c, expr.Ident(name)); t.negate {
		where = "NOT (" + where + ")"
	}
	return rows, where
}
