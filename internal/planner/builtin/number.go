package builtin

import (
	"math"
	"strings"
)

type dimension uint8

const (
	lengthDimension dimension = iota + 1
	areaDimension
	durationDimension
	otherDimension
)

// A measureUnit is a unit of length or area by the symbol that plans use.
type measureUnit struct {
	symbol    string
	dimension dimension
	si        float64
	pattern   string
}

var (
	metres   = measureUnit{"m", lengthDimension, 1, "meter|m"}
	miles    = measureUnit{"mi", lengthDimension, 1609.344, "mile|mi"}
	acres    = measureUnit{"acre", areaDimension, 4046.8564224, "acre|ac"}
	hectares = measureUnit{"ha", areaDimension, 1e4, "hectare|ha"}
	squareKm = measureUnit{"km2", areaDimension, 1e6, "square (kilometer|km|kms)|km 2"}
)

// measureUnits has areas first, since "km 2" starts like "km".
var measureUnits = []measureUnit{
	squareKm, acres,
	{"m2", areaDimension, 1, "square (meter|m)|m 2"},
	{"mi2", areaDimension, 2589988.110336, "square (mile|mi)|mi 2"},
	{"ft2", areaDimension, 0.09290304, "square (foot|ft|footage)|ft 2"},
	hectares,
	{"nmi", lengthDimension, 1852, "nautical mile|nmi"},
	metres, miles,
	{"km", lengthDimension, 1000, "kilometer|km|kms"},
	{"ft", lengthDimension, 0.3048, "foot|ft"},
	{"yd", lengthDimension, 0.9144, "yard|yd|yds"},
	{"in", lengthDimension, 0.0254, "inch"},
}

// An amount is a number with, perhaps, a unit of length or area.
type amount struct {
	value float64
	unit  measureUnit
}

func (a amount) String() string {
	return strings.TrimSpace(formatNumber(a.value) + " " + a.unit.symbol)
}

func (p *parser) unit() (measureUnit, bool) {
	for _, u := range measureUnits {
		if p.eat(u.pattern) {
			return u, true
		}
	}
	return measureUnit{}, false
}

// amount reads a number and the unit after it, if there is one.
func (p *parser) amount() (amount, bool) {
	value, ok := p.number()
	if !ok {
		return amount{}, false
	}
	u, _ := p.unit()
	return amount{value, u}, true
}

// length reads a length such as "200 m", "a mile" or "half a kilometre".
func (p *parser) length() (a amount, ok bool) {
	ok = p.try(func() bool {
		if t := p.next(); t.kind == numberToken && p.token(p.pos+1).raw == "M" && !t.money {
			p.pos += 2 // where a length is due, "200M" is not 200 million
			a = amount{t.value, metres}
			return true
		}
		var found bool
		if a, found = p.amount(); !found && p.eat("a|an") {
			a.value = 1
			a.unit, _ = p.unit()
		}
		return a.unit.dimension == lengthDimension && a.value >= 0
	})
	return a, ok
}

// number reads digits, number words and fractions, with any scale word after them.
func (p *parser) number() (float64, bool) {
	money := p.next().money
	value, ok := p.plainNumber()
	if !ok {
		return 0, false
	}
	for scale := p.scale(money); scale != 1; scale = p.scale(false) {
		value = math.Round(value*scale*1e6) / 1e6
	}
	p.eat("dollar|usd|euro")
	return value, !math.IsInf(value, 0)
}

func (p *parser) plainNumber() (float64, bool) {
	switch {
	case p.eat("[a|1] half [of] [a|an]"):
		return 0.5, true
	case p.eat("3 quarter [of] [a|an]"):
		return 0.75, true
	case p.eat("[a|1] quarter [of] [a|an]"):
		return 0.25, true
	case p.eat("[a] dozen"):
		return 12, true
	case p.at("a (hundred|thousand|million|billion)"):
		p.pos++
		return 1, true
	case p.next().kind != numberToken:
		return 0, false
	}
	first := p.next()
	p.pos++
	switch second, third := p.next(), p.token(p.pos+1); {
	case p.eat("and a half"):
		return first.value + 0.5, true
	case second.word == "/" && third.kind == numberToken && third.value > first.value && third.value <= 16 && first.value > 0:
		p.pos += 2
		p.eat("[of] a")
		return first.value / third.value, true
	case spelt(first) && spelt(second) && first.value >= 20 && second.value < 10:
		p.pos++
		return first.value + second.value, true
	}
	return first.value, true
}

func spelt(t token) bool { return t.kind == numberToken && !endsWith(t.raw, isASCIIDigit) }

func (p *parser) scale(money bool) float64 {
	switch {
	case p.eat("hundred"):
		return 100
	case p.eat("thousand|k"):
		return 1e3
	case p.eat("million|mn|mil"), (money || p.next().raw == "M") && p.eat("m"):
		return 1e6
	case p.eat("billion|bn"), money && p.eat("b"):
		return 1e9
	}
	return 1
}

// maxCount bounds the N of "top N", which keeps years from being read as one.
const maxCount = 1000

// count reads a small whole number that has no unit.
func (p *parser) count() (n int, ok bool) {
	ok = p.try(func() bool {
		money := p.next().money
		a, found := p.amount()
		if !found || money || a.unit.symbol != "" || a.value < 1 || a.value > maxCount {
			return false
		}
		n = int(a.value)
		return float64(n) == a.value
	})
	return n, ok
}

// comparators has the longer wordings before those that they start with.
var comparators = []struct{ op, pattern string }{
	{">=", ">=|at least|no (less|fewer|smaller|lower|shorter) than|(greater|more) than or equal to|at or above|a minimum of"},
	{"<=", "<=|at most|no (more|greater|larger|bigger|higher|longer) than|less than or equal to|at or below|up to|a maximum of"},
	{"<>", "<>|other than|different from"},
	{">", ">|(more|greater|higher|larger|bigger) than|over|above|exceed|exceeding|in excess of"},
	{"<", "<|(less|fewer|lower|smaller) than|under|below"},
	{"=", "=|equal [to]|exactly"},
}

var comparatorWords = map[string]string{
	">=": "at least", "<=": "at most", ">": "more than", "<": "less than", "=": "equal to", "<>": "other than",
}

func (p *parser) comparator() (string, bool) {
	for _, c := range comparators {
		if p.eat(c.pattern) {
			return c.op, true
		}
	}
	return "", false
}

// A bound is the right-hand side of a comparison.
type bound struct {
	// op is a comparator or "between", which runs from low to high.
	op        string
	low, high amount
	// average is "avg" or "median" where that stands in place of low.
	average string
	// bare is set for a number with no comparator.
	bare bool
	// money is set where a currency came with the number.
	money bool
}

const averagePattern = "[the] [simple|plain|unweighted|overall] (average|mean|median)"

// bound reads "over 5 ha", "between 3 and 5", "10 or more", "above average" or a bare number.
func (p *parser) bound() (b bound, ok bool) {
	ok = p.try(func() bool {
		if p.eat("multiple") {
			b = bound{op: ">", low: amount{value: 1}}
			return true
		}
		ranged := p.eat("between|from")
		op, compared := p.comparator()
		if compared && p.eat(averagePattern) {
			b = bound{op: op, average: "avg"}
			if p.after("median", p.pos) {
				b.average = "median"
			}
			return true
		}
		if compared && p.next().hyphen { // "under-5" names a kind
			return false
		}
		signed := p.next().money
		low, found := p.amount()
		b = bound{op: op, low: low, money: signed || p.after("dollar usd euro", p.pos)}
		switch {
		case !found:
			return false
		case compared:
		case p.upperEnd(&b, ranged):
		case p.eat("or (more|greater|higher|above|over|larger|bigger|longer)|and (above|over|up)"), p.next().raw == "+" && p.eat("and"):
			b.op = ">="
		case p.eat("or (less|fewer|lower|below|under|smaller|shorter)|and (below|under)"):
			b.op = "<="
		default:
			b.op, b.bare = "=", true
		}
		return !ranged || b.op == "between"
	})
	return b, ok
}

func (p *parser) upperEnd(b *bound, ranged bool) bool {
	return p.try(func() bool {
		if joined := p.next().hyphen || p.eat("to|-") || ranged && p.eat("and"); !joined {
			return false
		}
		high, ok := p.amount()
		low := b.low
		if low.unit.symbol == "" {
			low.unit = high.unit
		}
		// "Between 1 and 2 million" scales both ends.
		if top := p.token(p.pos - 1); ok && isListed("thousand million billion", top.word) && low.value <= p.token(p.pos-2).value {
			low.value *= high.value / p.token(p.pos-2).value
		}
		if !ok || high.unit.dimension != low.unit.dimension || high.value*max(high.unit.si, 0.01) < low.value*max(low.unit.si, 0.01) {
			return false
		}
		b.op, b.low, b.high = "between", low, high
		return true
	})
}

// applied writes the comparison of an expression with the bound.
func (b bound) applied(expression string) string {
	switch {
	case b.average != "":
		return expression + " " + b.op + " " + b.average + "(" + expression + ")"
	case b.op == "between":
		return expression + " BETWEEN " + b.low.String() + " AND " + b.high.String()
	}
	return expression + " " + b.op + " " + b.low.String()
}

func (b bound) String() string {
	switch {
	case b.average != "":
		return comparatorWords[b.op] + " the " + aggregateWords[b.average]
	case b.op == "between":
		return "between " + b.low.String() + " and " + b.high.String()
	}
	return comparatorWords[b.op] + " " + b.low.String()
}

// in gives the bound as plain numbers in a unit.
func (b bound) in(u measureUnit) bound {
	for _, a := range []*amount{&b.low, &b.high} {
		if a.unit.symbol != "" && a.unit != u {
			a.value *= a.unit.si / u.si
		}
		a.unit = measureUnit{}
	}
	return b
}

// ordinal reads "second" to "fifth", or gives 0.
func (p *parser) ordinal() int {
	if n := p.oneOf([]string{"second|2 nd", "third|3 rd", "fourth|4 th", "fifth|5 th"}); n > 0 {
		return n + 1
	}
	return 0
}
