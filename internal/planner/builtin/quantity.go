package builtin

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/internal/unit"
	"github.com/geoplan/geoplan/plan"
)

// unitSuffixes are the endings of a field's name that can only be its unit.
const unitSuffixes = "mm cm km kmh kph mph kg kw mw kwh mwh ppm ppb"

// quantityUnit gives the unit of any kind that the field declares or ends its name with.
func (f *field) quantityUnit() unit.Unit {
	if own, ok := f.unit(); ok {
		return unit.Of(own.symbol)
	}
	if parts := knowledge.SplitName(f.Name); f.Unit == "" && len(parts) > 1 && isListed(unitSuffixes, parts[len(parts)-1]) {
		return unit.Of(parts[len(parts)-1])
	}
	return unit.Of(f.Unit)
}

// boundUnit reads the unit after a bound on a field, if it is no plain length or area, and puts the bound in the field's own.
func (p *parser) boundUnit(f *field, b *bound) bool {
	own, from := f.quantityUnit(), p.pos
	if b.low.unit.symbol != "" {
		if b.low.unit.dimension != lengthDimension || !p.at("/|per|an hour|3") {
			return false
		}
		from-- // the "km" of "km/h"
	} else if p.ownUnit(f) {
		return true
	}
	for end := min(from+7, len(p.tokens)); end > p.pos && !own.IsNone(); end-- {
		if p.token(from).functional() || p.token(end-1).endsNoUnit() || p.token(from).kind == numberToken {
			continue
		}
		said := unit.Of(strings.NewReplacer(" an ", " per ", " a ", " per ").Replace(p.text(from, end)))
		if conversion, err := unit.Between(said, own); err == nil && !said.IsNone() {
			b.low, b.high, p.pos = amount{value: conversion.Exact(b.low.value)}, amount{value: conversion.Exact(b.high.value)}, end
			return true
		}
	}
	return false
}

// fieldsInUnit gives the fields that the unit after a bound could be of.
func (p *parser) fieldsInUnit(l *layer, b bound) (fields []*field) {
	for _, f := range l.describe().fields {
		if b.money && f.isMoney() {
			fields = append(fields, f)
		} else if trial := b; f.Type.Numeric() && p.reach(func() bool { return p.boundUnit(f, &trial) }) > 0 {
			fields = append(fields, f)
		}
	}
	return fields
}

// namedUnits are the units, other than of length or area, that end a field's name.
const namedUnits = "mph kph kmh gpm psi kw mw kv kwh ppm ppb kg cm mm"

// ownUnit reads the unit that a field declares or ends its name with.
func (p *parser) ownUnit(f *field) bool {
	if n := len(f.terms); f.Unit == "" {
		return n > 1 && isListed(namedUnits, f.terms[n-1]) && p.eat(f.terms[n-1])
	}
	if _, spatial := f.unit(); spatial {
		return false
	}
	own := tokenize(f.Unit)
	return f.Unit == "mg/kg" && p.eat("ppm") || f.Unit == "GBP" && p.eat("pound") || f.Unit == "dB" && p.eat("decibel") || len(own) > 0 && p.try(func() bool {
		return !slices.ContainsFunc(own, func(t token) bool {
			p.pos++
			return p.token(p.pos-1).word != t.word
		})
	})
}

const currencies = "USD EUR GBP AUD CAD NZD CHF JPY INR BRL ZAR SEK NOK DKK PLN MXN CNY KES TRY"

func (f *field) isMoney() bool {
	return f.Type.Numeric() && f.role() != plan.Class && (isListed(currencies, f.Unit) || f.Unit == "" && f.hasTerm("price rent fee fare") ||
		slices.ContainsFunc(knowledge.Words(f.Description), func(word string) bool { return isListed("dollar euro", word) }))
}

func (f *field) isDuration() bool {
	return f.Type.Numeric() && isListed("s min h d", unit.Of(f.Unit).String())
}

// ownPeriod reads the "a week" of "$500 a week", where the field is one of a week's worth.
func (p *parser) ownPeriod(f *field) bool {
	return p.try(func() bool {
		period := p.oneOf([]string{"(a|per|each|/) (day|night)", "(a|per|each|/) week", "(a|per|each|/) month", "(a|per|each|/) (year|annum)|annually"})
		said := slices.Concat(knowledge.Words(f.Name), knowledge.Words(f.Description))
		return slices.ContainsFunc(said, func(word string) bool {
			return isListed([]string{"", "daily nightly", "weekly", "monthly", "annual yearly"}[period], word)
		}) || period > 0 && strings.Contains(strings.Join(said, " "), "per "+p.token(p.pos-1).word)
	})
}

// otherUnitClause reads a unit for the answer that is none of the shapes': "in MW", "how many tonnes".
func (p *parser) otherUnitClause(q *query) bool {
	start, l := p.pos, q.subject.layer
	counted := q.last() != nil && q.last().isCount() && q.last().end == start
	counted = counted || p.loose && (len(q.pending) > 0 || p.after("by", start) && q.last() == nil) && !p.at("in") // "median kW"
	if l == nil || q.analysis != nil || q.unit.symbol != "" || !counted && !p.eat("in") {
		return false
	}
	for end := min(p.pos+3, len(p.tokens)); end > p.pos; end-- {
		said := unit.Of(p.text(p.pos, end))
		fields := slices.DeleteFunc(slices.Clone(l.describe().fields), func(f *field) bool { return !f.Type.Numeric() || !converts(unit.Of(f.Unit), said) })
		if m := p.overArea(q, said); m != nil && len(fields) == 0 && !p.next().functional() {
			q.unit, p.pos = measureUnit{symbol: said.String(), dimension: otherDimension}, end
			p.assume("the amount is %s", m.name)
			return p.addMeasure(q, m, start)
		}
		if p.next().functional() || p.token(end-1).functional() || !said.Known() || said.IsNone() || len(fields) == 0 || said.Compatible(unit.Of("%")) {
			continue
		}
		q.unit, p.pos = measureUnit{symbol: said.String(), dimension: otherDimension}, end
		if !counted {
			return true
		}
		// "How many days had ..." counts days, and "how many hours of ..." adds them up.
		f := fields[0]
		q.subject.anchored = true
		return len(fields) == 1 && f.role() != plan.Rate && !said.Compatible(unit.Of("m")) && !said.Compatible(unit.Of("m2")) && !said.Compatible(unit.Of("deg")) &&
			(!said.Compatible(unit.Of("h")) || p.at("of")) && p.addMeasure(q, p.fieldMeasure(f), start)
	}
	return false
}

// overArea gives a yield times the area, where that makes the mass asked for, or nil.
func (p *parser) overArea(q *query, asked unit.Unit) *measure {
	f := q.subject.layer.fieldFor("yield")
	if f == nil {
		f = p.looseFieldFor(q.subject.layer, "yield")
	}
	if f == nil || q.subject.geometry() != plan.Polygon || !converts(unit.Of(f.Unit).Mul(unit.Of("m2")), asked) {
		return nil
	}
	return &measure{name: f.Name + " times area", expression: f.ident() + " * $area", additive: true, unit: measureUnit{symbol: asked.String(), dimension: otherDimension}}
}

// takes reports whether a measure can be given in a unit.
func (m *measure) takes(u measureUnit) bool {
	if m.dimension() == u.dimension || m.unit == u {
		return true
	}
	return m.field != nil && m.per == nil && m.aggregate != "corr" && m.aggregate != "count_distinct" && converts(unit.Of(m.field.Unit), unit.Of(u.symbol))
}
