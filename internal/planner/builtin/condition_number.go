package builtin

import (
	"slices"
	"strconv"
	"time"

	"github.com/geoplan/geoplan/internal/unit"
	"github.com/geoplan/geoplan/plan"
)

func (p *parser) numberTest(f *field) (condition, bool) {
	start := p.pos
	b, ok := p.bound()
	if !ok || !f.numeric() || b.bare && (isYear(p.token(start)) && f.year != 0 || !p.after("of is : id number", start) && p.at("percent|per")) {
		return nil, false
	}
	if b.bare && b.low.unit.symbol == "" && (p.next().hyphen || p.reach(func() bool { other, ok := p.bareField(f.layer); return ok && other.numeric() && other != f }) > 0) {
		return nil, false // "the price of 3 bedroom houses"
	}
	p.boundUnit(f, &b)
	if b.low.unit.dimension == lengthDimension && p.at("from|of|away") && !p.after("million", p.pos) {
		return nil, false
	}
	if b.average != "" {
		p.averageOver(f.layer)
	}
	if f.Unit == "" && f.hasTerm("rate percent share") && p.eat("percent") {
		if f.profile().Max <= 1 {
			p.refuse(unanswerable("%s is never above 1, so it may be a fraction or a percentage", f.Name).WithHint("Give a plain number, or set the field's unit in geoplan.yaml."))
		}
		p.assume("%s is in per cent", f.Name)
	}
	p.ownPeriod(f)
	p.openEnd(&b)
	return p.compare(f, b), true
}

// ratioTest reads the rest of "pupils per teacher over 45".
func (p *parser) ratioTest(f *field) (condition, bool) {
	if !f.numeric() || !p.eat("per") {
		return nil, false
	}
	per, ok := p.bareField(f.layer)
	p.eat("is")
	b, bounded := p.bound()
	if !ok || !bounded || !per.numeric() || per == f || b.bare || b.average != "" || b.low.unit.symbol != "" || f.Unit+per.Unit != "" {
		return nil, false
	}
	return &test{where: b.applied(f.number() + " / " + per.number()), guard: per.number() + " > 0", text: f.Name + " per " + per.Name + " is " + b.String(), label: f.Name}, true
}

// averageOver reads the "of all the regions" after "the average".
func (p *parser) averageOver(l *layer) {
	p.assume("the average is taken over every row of %s, unweighted", l.name)
	p.try(func() bool {
		if !p.eat("(of|for|across) all [the]") {
			return false
		}
		if p.next().kind == numberToken && int64(p.next().value) == l.typ.Estimate.Rows {
			p.pos++
		}
		p.head(l)
		return true
	})
}

// compare tests a numeric field against a bound, converting the bound to the field's unit.
func (p *parser) compare(f *field, b bound) *test {
	text := f.Name + " is " + b.String()
	if given := b.low.unit; given.symbol != "" {
		own, known := f.unit()
		switch {
		case known && own.dimension == given.dimension:
		case converts(f.quantityUnit(), unit.Of(given.symbol)):
			own = measureUnit{si: unit.Quantity{Value: 1, Unit: f.quantityUnit()}.SI()}
		case !known && f.Unit == "" && given == metres:
			own = metres
			p.assume("%s, which declares no unit, is in metres", f.Name)
		default:
			own = given
			p.refuse(unanswerable("%s of %s is not known to be in %s", f.Name, f.layer.name, given.symbol).
				WithHint("Give a plain number, or set the field's unit in geoplan.yaml."))
		}
		b = b.in(own)
	}
	return &test{where: b.applied(f.number()), guard: p.guard(f), text: text, label: f.Name}
}

// amountOfField reads "more than 50 dwelling units" and "30 m tall".
func (p *parser) amountOfField(l *layer) (condition, bool) {
	first, start := p.next(), p.pos
	b, ok := p.bound()
	if !ok {
		return nil, false
	}
	exact := !isYear(first) && (p.after("with have has having a an of for", start) || p.next().hyphen)
	united, unitAt := p.fieldsInUnit(l, b), p.pos
	if b.money && len(united) > 0 {
		p.ownPeriod(united[0])
	}
	if trial := b; len(united) > 0 {
		p.boundUnit(united[0], &trial)
	}
	var f *field
	if !p.try(func() bool {
		p.eat("in|of")
		f, ok = p.bareField(l)
		return ok
	}) && len(united) == 1 {
		f = united[0] // "over 40 mph" can be only one field
	}
	if p.openEnd(&b); f == nil || !f.numeric() || b.bare && !exact || united != nil && !b.money && !slices.Contains(united, f) {
		return nil, false
	}
	p.reach(func() bool { p.pos = unitAt; return p.boundUnit(f, &b) })
	p.ownPeriod(f)
	return p.compare(f, b), true
}

// openEnd reads an "or more" that stands apart from its number, as in "5 storeys or more".
func (p *parser) openEnd(b *bound) {
	if !b.bare || p.at("or (more|less|fewer|greater|higher|lower) than") {
		return
	}
	if p.eat("or (more|greater|higher|above|over)") {
		b.op, b.bare = ">=", false
	} else if p.eat("or (less|fewer|lower|below|under)") {
		b.op, b.bare = "<=", false
	}
}

// ageTest reads "over 100 years old" and "older than 50 years", from a field of ages or else the year of building.
func (p *parser) ageTest(l *layer) (condition, bool) {
	var b bound
	var ok, said bool
	start, own := p.pos, l.fieldFor("age")
	p.eat("aged")
	if way := p.oneOf([]string{"older than", "(newer|younger) than"}); way > 0 {
		b.op = []string{">", "<"}[way-1]
		b.low, ok = p.amount()
		said = p.eat("year [old]") || own != nil
	} else if b, ok = p.bound(); ok && b.average == "" {
		said = p.eat("year (old|of age)")
		if way := p.oneOf([]string{"(or|and) older", "(or|and) younger"}); way > 0 && b.bare {
			b.op, b.bare, said = []string{">=", "<="}[way-1], false, true
		} else if way > 0 {
			return nil, false
		}
		// "Patients over 80" can only be of their age.
		said = said || p.loose && own != nil && !b.bare && !b.money && b.low.value < 120 && p.next().functional() && !p.at("of|per") && (p.token(start-1).plural() || p.after("are were", start))
	}
	if !ok || !said || b.low.unit.symbol != "" {
		return nil, false
	}
	if own != nil {
		p.assume("age is %s", own.Name)
		return p.compare(own, b), own.Unit == "" || own.Unit == "yr"
	}
	i := slices.IndexFunc(l.describe().fields, (*field).isYearOfOrigin)
	if i < 0 {
		return nil, false
	}
	f, now := l.fields[i], strconv.Itoa(time.Now().Year())
	p.assume("age is %s less %s", now, f.Name)
	return &test{where: b.applied(now + " - " + f.ident()), guard: p.guard(f), text: "age is " + b.String(), label: "aged"}, true
}

// sizeTest reads "larger than 20 ha", "over 2 km long" and "taller than 30 m".
func (p *parser) sizeTest(s *set) (condition, bool) {
	var m *measure
	var b bound
	start := p.pos
	a, comparative := p.adjective(comparativeForm)
	if comparative {
		low, ok := amount{}, p.eat("than")
		if ok {
			low, ok = p.amount()
		}
		if m = p.measureOf(s, &a); !ok || m == nil || m.per != nil || m.field != nil && m.field.isAttributeYear() && low.value < 1000 {
			return nil, false
		}
		b = bound{op: map[bool]string{true: ">", false: "<"}[a.descending], low: low}
		if m.field != nil {
			p.boundUnit(m.field, &b)
		}
	} else {
		named, vertical := p.eat("(area|size|length) [is|of]"), p.at("above|below") || p.at("over|under") && s.geometry() == plan.Point
		vertical = vertical && !named
		var ok bool
		if b, ok = p.bound(); !ok || b.bare || p.at("from|away|of|to|in from|(either|each) side") && !p.at("of area") {
			return nil, false
		}
		if vertical && b.low.unit.dimension == lengthDimension {
			if height := p.heightMeant(s.layer, start); height != nil {
				return p.compare(height, b), true
			}
		}
		if named = p.eat("long|in (area|size|length)") || named; b.average != "" && named || b.low.unit.dimension == areaDimension || named || s.geometry() == plan.Line && b.low.unit.symbol != "in" {
			m = p.sizeOf(s)
		}
		if m == nil && p.after("long length", p.pos) {
			m = p.measureOf(s, &adjective{terms: "length"})
		}
	}
	switch {
	case m == nil:
		return nil, false
	case m.field != nil:
		return p.compare(m.field, b), true
	case b.average == "" && b.low.unit.dimension != m.dimension():
		return nil, false
	}
	p.noteMeasured(s, m)
	return &test{where: b.applied(m.expression), text: m.name + " is " + b.String(), label: "sized"}, true
}

// heightMeant gives the field that a bare "above 50 m" tests, or nil. A thing with a height of its own is not measured from the sea unless that is said.
func (p *parser) heightMeant(l *layer, start int) *field {
	own, ground := l.fieldFor("height"), l.fieldFor("elevation")
	switch {
	case own == nil || p.at("above sea level"):
		if ground != nil {
			p.eat("above sea level")
		}
		return ground
	case ground != nil:
		var choices []plan.Choice
		for _, f := range []*field{own, ground} {
			choices = append(choices, plan.Choice{Label: "the field " + f.Name, Question: p.reword(start, start, "with "+f.Name)})
		}
		p.offer(choices, "%q may be a height or an elevation", p.text(start, p.pos))
	default:
		p.assume("%q is of %s", p.text(start, p.pos), own.Name)
	}
	return own
}

// noteMeasured says that an area comes from the shapes where a field also gives one.
func (p *parser) noteMeasured(s *set, m *measure) {
	if s.layer == nil || m.expression != "$area" {
		return
	}
	if i := slices.IndexFunc(s.layer.fields, func(f *field) bool { return f.Type.Numeric() && f.hasTerm("area acre acreage") && !f.hasTerm("shape") }); i >= 0 {
		p.assume("area is measured from the shapes, not read from %s", s.layer.fields[i].Name)
	}
}
