package builtin

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/plan"
)

// A measure is a number asked of rows or of groups of them.
type measure struct {
	// name heads its column; expression is its value for one row, and empty for a count.
	name, expression string
	field            *field
	// aggregate combines rows. If it is empty the measure is given row by row.
	aggregate string
	// additive says that a total is meant when no aggregate is named.
	additive bool
	// derived is set where the value is worked out from several fields.
	derived bool
	unit    measureUnit
	// per divides the measure, which is first multiplied by scale.
	per   *measure
	scale float64
	guard string
	// weight is what an average is weighted by, or nil.
	weight *measure
	// argument is the aggregate's second, if it takes two.
	argument string
	// at and end are where it was said.
	at, end int
}

var aggregateWords = map[string]string{
	"sum": "total", "avg": "average", "median": "median", "max": "maximum", "min": "minimum", "stddev": "standard deviation of",
	"count_distinct": "number of different",
}

var aggregatePatterns = []struct{ function, pattern string }{
	{"sum", "total|totaled|totalled|sum|summed|combined|altogether|in total"},
	{"avg", "average|mean|averaged|on average"},
	{"median", "median"},
	{"max", "maximum"},
	{"min", "minimum"},
	{"stddev", "standard deviation|stddev|stdev"},
}

func countMeasure() *measure { return &measure{name: "count", aggregate: "count"} }
func areaMeasure() *measure  { return &measure{name: "area", expression: "$area", additive: true} }

func (m *measure) isCount() bool { return m.aggregate == "count" }

func (m *measure) dimension() dimension {
	switch m.expression {
	case "$area":
		return areaDimension
	case "$length", "$perimeter", "distance":
		return lengthDimension
	}
	if m.field != nil && m.field.Unit != "" {
		u, _ := m.field.unit()
		return u.dimension
	}
	return 0
}

func (m *measure) String() string {
	text := strings.TrimSpace(aggregateWords[m.aggregate] + " " + m.name)
	if m.unit.symbol != "" {
		text += " in " + m.unit.symbol
	}
	switch {
	case m.weight != nil:
		return text + ", weighted by " + m.weight.name + ","
	case m.per == nil:
		return text
	case m.per.field == nil:
		return text + " per " + m.per.unit.symbol
	case m.scale != 1:
		return text + " per " + formatNumber(m.scale) + " " + m.per.name
	}
	return text + " per " + m.per.name
}

func (p *parser) fieldMeasure(f *field) *measure {
	return &measure{name: f.Name, expression: f.number(), field: f, additive: f.role() == plan.Count, guard: p.guard(f)}
}

// sizeOf gives the area of areas and the length of lines, or nil.
func (p *parser) sizeOf(s *set) *measure {
	switch s.geometry() {
	case plan.Polygon:
		return areaMeasure()
	case plan.Point:
		if p.mentions("voronoi|thiessen|convex hull") {
			return areaMeasure()
		}
	case plan.Line:
		return &measure{name: "length", expression: "$length", additive: true}
	}
	return nil
}

// addMeasure records a measure. It replaces a count just before it, as in "how many kilometres".
func (p *parser) addMeasure(q *query, m *measure, start int) bool {
	m.at, m.end = start, p.pos
	if last := q.last(); last != nil && last.isCount() && last.per == nil && p.onlyNouns(last.end, start) {
		q.measures = q.measures[:len(q.measures)-1]
		m.additive = m.additive || m.field != nil && m.field.role() != plan.Rate
	}
	if len(q.pending) == 0 || m.isCount() {
		q.measures = append(slices.Clip(q.measures), m)
		return true
	}
	for _, aggregate := range q.pending {
		each := *m
		each.aggregate = aggregate
		q.measures = append(slices.Clip(q.measures), &each)
	}
	q.pending = nil
	return true
}

// onlyNouns reports whether tokens from:to could all belong to one noun phrase.
func (p *parser) onlyNouns(from, to int) bool {
	return !slices.ContainsFunc(p.tokens[from:to], func(t token) bool { return t.functional() && !isListed("of the", t.word) })
}

func (p *parser) aggregateClause(q *query) bool {
	if q.analysis == nil && p.eat("range (of|in)") {
		q.pending = append(slices.Clip(q.pending), "min", "max")
		return true
	}
	for _, a := range aggregatePatterns {
		if p.eat(a.pattern) {
			q.pending = append(slices.Clip(q.pending), a.function)
			return true
		}
	}
	return false
}

func (p *parser) countClause(q *query) bool {
	start := p.pos
	if p.eat("how much") {
		q.amount = true
		return true
	}
	if !p.eat("how many|number of|count [of]|tally") {
		return false
	}
	if q.subject.layer != nil && p.try(func() bool {
		distinct := p.eat("different|distinct|unique")
		f, ok := p.field(q.subject.layer)
		if !ok || !distinct && !p.namesCategories(f) {
			return false
		}
		q.subject.anchored = true
		p.charge(3)
		return p.addMeasure(q, &measure{name: f.Name, expression: f.ident(), aggregate: "count_distinct"}, start)
	}) {
		return true
	}
	if q.last() != nil && q.rank != nil { // "... and how many does each have?"
		p.eat("(do|does|did) (each|they|it) have")
		return p.next().kind == markToken
	}
	return slices.ContainsFunc(q.measures, (*measure).isCount) || p.addMeasure(q, countMeasure(), start)
}

// namesCategories reports whether the plural just read, such as "boroughs", counts a field's different values.
func (p *parser) namesCategories(f *field) bool {
	said := p.token(p.pos - 1)
	return said.plural() && !f.numeric() && !f.layer.ofExtract() && f.layer.names[said.word] == 0 && (f.use() == placeUse || f.use() == classUse)
}

// sizeTerms measure a thing, and so are not what its noun alone names.
const sizeTerms = "height depth width diameter length weight area price value age elevation speed duration year"

func (p *parser) fieldClause(q *query) bool {
	start := p.pos
	if q.subject.layer == nil {
		return false
	}
	f, ok := p.bareField(q.subject.layer)
	if !ok {
		return false
	}
	if !f.numeric() { // every field is in the answer already
		q.shown = true
		return p.at("of|for|at") && p.after("the their its and", start) || p.after("their its", start)
	}
	// "How many buildings" does not ask for their height.
	if last := q.last(); last != nil && last.isCount() && p.onlyNouns(last.end, start) && slices.ContainsFunc(f.terms, func(term string) bool {
		return isListed(sizeTerms, term) && !slices.Contains(p.terms(knowledge.Words(p.text(start, p.pos))), term)
	}) && f.role() != plan.Count {
		return false
	}
	if q.subject.anchored = true; f.layer.timeField(false) == nil {
		p.ownPeriod(f)
	}
	if p.repeatsField(q, f, start) {
		return true
	}
	m := p.fieldMeasure(f)
	if p.token(start).word == "total" && f.role() != plan.Rate {
		m.additive = true
	}
	m.additive = m.additive && !p.after("their its", start) && !p.after("their its", start-1)
	return p.addMeasure(q, m, start)
}

// repeatsField reports whether the words from start only name a field again, and so ask for nothing new:
// as the unit of its own bound ("capacity over 500 gallons"), or as the rest of its name ("homes were affected").
func (p *parser) repeatsField(q *query, f *field, start int) bool {
	if n := len(q.subject.conditions); n > 0 && start > 0 && p.token(start-1).kind == numberToken {
		if t, ok := q.subject.conditions[n-1].condition.(*test); ok && strings.HasPrefix(t.where, f.ident()+" ") {
			return true
		}
	}
	last := q.last()
	return last != nil && last.field == f && last.aggregate == "" && last.per == nil && len(q.pending) == 0 && (p.after("is are was were", start) || p.onlyNouns(last.end, start))
}

func (p *parser) sizeClause(q *query) bool {
	start, s := p.pos, q.subject
	m := p.sizeOf(s)
	switch {
	case m == nil, p.at("size") && q.last() != nil && q.last().field != nil && q.last().end == start, p.next().plural() && p.matchAt("of", p.pos+1) < 0 && !p.after("their", start):
		return false
	case m.expression == "$area" && p.eat("[true|surface|land|core] (area|size|acreage)|how (big|large)"):
		if p.after("acreage", p.pos) {
			q.unit = acres
		}
		p.noteMeasured(s, m)
	case s.geometry() == plan.Polygon && p.eat("[how long is the|length of the] (perimeter|outline|coastline|shoreline|boundary length)"):
		if slices.ContainsFunc(p.layers, func(l *layer) bool { return l.names[p.token(p.pos-1).word] == properName && l.geometry() == plan.Line }) {
			return false // a layer of shorelines is what is meant
		}
		m.name, m.expression = "perimeter", "$perimeter"
		if p.after("coastline", p.pos) {
			p.assume("the coastline is the whole outline, any land border included")
		}
	case s.geometry() == plan.Line && p.eat("length|how long|mileage"):
		if p.after("mileage", p.pos) {
			q.unit = miles
		}
	default:
		return false
	}
	m.additive = !p.after("their its", start)
	return p.addMeasure(q, m, start)
}

// unitClause reads a unit for the answer. With nothing else asked, it asks for a length, an area or a distance.
func (p *parser) unitClause(q *query) bool {
	start := p.pos
	p.eat("in")
	u, ok := p.unit()
	if !ok || q.unit.symbol != "" && q.unit != u {
		return false
	}
	q.unit = u
	if slices.ContainsFunc(q.measures, func(m *measure) bool { return m.dimension() == u.dimension }) {
		return true
	}
	if m := p.sizeOf(q.subject); m != nil && m.dimension() == u.dimension && p.token(start).word != "in" && !p.at("from|to") {
		p.noteMeasured(q.subject, m)
		return p.addMeasure(q, m, start)
	}
	if u.dimension == lengthDimension && p.at("[as the crow flies] (from|to|between)|as the crow flies") {
		return p.addMeasure(q, distanceMeasure(), start)
	}
	return true
}

// perClause reads the denominator of a rate: "per km2", "per 100,000 residents", "density".
func (p *parser) perClause(q *query) bool {
	start := p.pos
	per, scale := areaMeasure(), 1.0
	switch {
	case p.eat("density"):
		per.unit = squareKm
		if last := q.last(); last != nil && last.per != nil {
			return true
		}
	case p.eat("per capita|per head"):
		if per = p.population(q, "population"); per == nil {
			return false
		}
	case p.eat("per|/|divided by"):
		if n, ok := p.number(); ok {
			scale = n
		} else {
			scale = p.scale(false)
		}
		if u, ok := p.unit(); ok && u.dimension == areaDimension && scale == 1 {
			per.unit = u
		} else if !ok && scale == 1 && !p.after("per", p.pos) && q.subject.geometry() == plan.Polygon && p.eat("[its|their|the] area") {
			per.unit = hectares
		} else if per = p.denominator(q, scale != 1 || p.loose); ok || per == nil {
			return false
		}
	default:
		return false
	}
	if last := q.last(); last == nil || last.per != nil && last.per.field != nil {
		if p.token(start).word == "density" && p.at("of") && p.reach(func() bool { p.pos++; return p.fieldClause(&query{subject: &set{layer: q.subject.layer}}) }) > 0 {
			p.pos++
			p.fieldClause(q)
		} else {
			p.addMeasure(q, countMeasure(), start)
		}
	}
	if q.last() == nil {
		return false
	}
	rate := *q.last()
	rate.per, rate.scale, rate.end = per, scale, p.pos
	q.measures = append(slices.Clone(q.measures[:len(q.measures)-1]), &rate)
	return true
}

// redefinitionClause reads "as total pop over total area_km2", which says how the last measure is made.
func (p *parser) redefinitionClause(q *query) bool {
	if q.last() == nil || q.subject.layer == nil || !p.eat("(as|defined as) [total]") {
		return false
	}
	top, ok := p.bareField(q.subject.layer)
	if !ok || !p.eat("(over|divided by|/) [total]") {
		return false
	}
	bottom, ok := p.bareField(q.subject.layer)
	if !ok || !top.numeric() || !bottom.numeric() {
		return false
	}
	rate := p.fieldMeasure(top)
	rate.per, rate.scale, rate.at, rate.additive = p.fieldMeasure(bottom), 1, q.last().at, true
	q.measures = append(slices.Clone(q.measures[:len(q.measures)-1]), rate)
	return true
}

// denominator reads a count field of the subject's layer or, failing that, of another.
// Where a rate is surely meant, any field that may be added up will do.
func (p *parser) denominator(q *query, surely bool) (m *measure) {
	try := func(l *layer) bool {
		return l != nil && p.try(func() bool {
			f, ok := p.bareField(l)
			if ok = ok && f.Type.Numeric() && (f.role() == plan.Count || surely && f.role() == "" && f.numeric()); ok {
				m = p.fieldMeasure(f)
			}
			return ok
		})
	}
	if g := q.group; try(q.subject.layer) || g != nil && g.zones != nil && try(g.zones.layer) {
		return m
	}
	if surely || p.graph.Measure(p.next().word) != nil {
		_ = slices.ContainsFunc(p.searchable(), try)
	}
	return m
}

func (p *parser) population(q *query, term string) *measure {
	for _, l := range append([]*layer{q.subject.layer}, p.searchable()...) {
		if l != nil && l.fieldFor(term) != nil {
			return p.fieldMeasure(l.fieldFor(term))
		}
	}
	return nil
}

func distanceMeasure() *measure { return &measure{name: "distance", expression: "distance"} }

// dateClause reads "the latest onset date" and "the earliest date".
func (p *parser) dateClause(q *query) bool {
	start, l := p.pos, q.subject.layer
	way := p.oneOf([]string{"earliest|first", "latest|last|most recent"})
	if way == 0 || l == nil || q.analysis != nil || q.subject.headed {
		return false
	}
	f, ok := p.bareField(l)
	if exact := ok && p.text(start+1, p.pos) == f.Name && p.at("of"); !exact && !p.after("date time", p.pos) && !p.eat("date") {
		return false
	}
	if !ok {
		f = l.timeField(false)
	}
	if f == nil || !f.Type.Temporal() {
		return false
	}
	q.subject.anchored = q.subject.anchored || ok || p.at("by|for each")
	return p.addMeasure(q, &measure{name: f.Name, expression: f.ident(), field: f, aggregate: []string{"min", "max"}[way-1]}, start)
}
