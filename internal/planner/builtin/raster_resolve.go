package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/plan"
)

// cellReading reads the question as one about cells. It gives nil if it is not
// one, or if a reading about features names their layer and leaves no doubt.
func (p *parser) cellReading(rivals []candidate, notes []note) *Reading {
	index := p.rasters()
	if len(index.bands) == 0 && !p.mentions(densityWords+"|"+rasterizeWords+"|"+proximityWords) || slices.ContainsFunc(rivals, candidate.isOfFeatures) || slices.ContainsFunc(rivals, p.outranksCells) {
		return nil
	}
	// Noun phrases are read afresh, among the layers that have features.
	lex := *p.lexicon
	lex.layers = slices.DeleteFunc(slices.Clone(p.layers), func(l *layer) bool { return l.isRaster() || l.describe().typ.Kind == plan.Table })
	reader := newParser(&lex, p.question)
	index.cellwise = true
	defer func() { index.cellwise, p.furthest = false, max(p.furthest, reader.furthest) }()
	for _, method := range append(cellMethods(), nil) {
		if method != nil && !p.mentions(method.trigger) {
			continue
		}
		if q, ok := reader.cellQuery(method); ok {
			reader.lexicon, reader.notes = p.lexicon, slices.Concat(notes, reader.notes)
			if reading := reader.lowerCells(q); reading != nil {
				return reading
			}
			reader.lexicon = &lex
		}
	}
	return nil
}

func (c candidate) isOfFeatures() bool {
	s := c.query.subject
	if s.layer == nil || s.layer.isRaster() || !s.headed || doubtIn(c.notes) != nil {
		return false
	}
	zones := c.query.group != nil && c.query.group.zones != nil && c.query.group.zones.layer != nil
	return !zones || !c.query.group.zones.layer.isRaster()
}

// outranksCells reports whether a reading about features, though it names no layer, has the question's very words
// among its fields or values while the rasters have only their kin, or asks for a named row's own figure.
func (p *parser) outranksCells(c candidate) bool {
	q, s := c.query, c.query.subject
	if s.layer == nil || s.layer.isRaster() || doubtIn(c.notes) != nil || p.mentions(rasterNouns+"|cell|pixel") {
		return false
	}
	own := func(phrase string) bool {
		key := knowledge.KeyOf(phrase)
		return key != "" && p.mentions(strings.Join(knowledge.Words(phrase), " ")) && !slices.ContainsFunc(p.rasters().bands, func(b *band) bool {
			return strings.Contains(knowledge.KeyOf(fmt.Sprint(b.layer.name, " ", b.layer.source.Description, b.layer.source.Concepts, b.Codes)), key)
		})
	}
	if t := s.valueTest(classUse); t != nil && own(t.values[0]) || q.group != nil && q.group.field != nil && q.group.field.use() == classUse && own(q.group.field.Name) {
		return true
	}
	return s.particular() && len(s.conditions) == 1 && q.last() != nil && q.last().field != nil && q.last().field.role() == plan.Count
}

func (p *parser) lowerCells(q *cellQuery) *Reading {
	b := &cellBuilder{builder: &builder{parser: p}, q: q, when: q.span}
	var result, text string
	ok := doubtIn(p.notes) == nil
	if ok {
		result, text, ok = b.answer()
	}
	if d := doubtIn(p.notes); d != nil {
		return d.reading()
	}
	if ok && len(b.steps) == 0 && p.mapping { // a plan needs a step, even to show a whole raster
		result = b.where("all_"+result, result, "TRUE")
	}
	if !ok || len(b.steps) == 0 {
		return nil
	}
	made := &plan.Plan{Version: plan.Version, Steps: b.steps, Result: result}
	for _, n := range p.notes {
		if n.assumption != "" && !slices.Contains(made.Assumptions, n.assumption) {
			made.Assumptions = append(made.Assumptions, n.assumption)
		}
	}
	return &Reading{Plan: made, Understood: text, Noun: b.noun}
}

// resolveCells settles what the clauses left open. It reports false if they do not add up to a question.
func (p *parser) resolveCells(q *cellQuery) bool {
	if q.method != nil && q.method.prepare != nil && !q.method.prepare(p, q) {
		return false
	}
	if !p.resolveCellRank(q) || !p.resolveCellTests(q) || !p.resolveChange(q) {
		return false
	}
	if q.method != nil && q.method.lower != nil {
		return q.share == 0 && !q.byClass && !q.locate
	}
	return p.resolveCellMeasures(q) && (q.rank == nil || len(q.measures) <= 1) && (q.grouped() || q.rank == nil) &&
		(!q.locate || len(q.measures) == 0 && q.size == "" || len(q.measures) == 1 && !q.grouped() && q.zones == nil)
}

func (q *cellQuery) grouped() bool { return q.zones != nil && !q.pooled || q.byClass || q.by != "" }

// resolveCellRank makes the first superlative rank the groups that were asked for.
func (p *parser) resolveCellRank(q *cellQuery) bool {
	i := slices.IndexFunc(q.statistics, func(st cellStatistic) bool { return st.superlative })
	for _, st := range q.statistics {
		if st.of != nil && !slices.ContainsFunc(q.surfaces, func(s *surface) bool { return s.overlaps(st.of) && !s.namesSource() }) {
			st.of.at = st.end
			q.surfaces = appended(q.surfaces, st.of)
		}
	}
	if q.asked && i >= 0 {
		p.checkHighest(q, q.statistics[i])
		q.rank = &ranking{descending: q.statistics[i].function == "max"}
		q.statistics = slices.Delete(slices.Clone(q.statistics), i, i+1)
	}
	if q.rank == nil {
		return !q.asked && q.limit == 0 || q.method != nil && q.method.trigger == patchWords
	}
	if q.rank.limit = q.limit; q.limit == 0 && !q.plural {
		q.rank.limit = 1
	}
	return true
}

// checkHighest offers both readings of an area's "highest elevation".
func (p *parser) checkHighest(q *cellQuery, st cellStatistic) {
	if len(q.statistics) > 1 || q.zones == nil || q.zones.geometry() != plan.Polygon || p.matchAt("elevation|altitude", st.end) < 0 {
		return
	}
	p.offer([]plan.Choice{
		{Label: "by the mean elevation", Question: p.reword(st.end, st.end, "mean")},
		{Label: "by the " + p.text(st.at, st.end) + " point", Question: p.reword(st.end, st.end+1, "point")},
	}, "an area has many elevations")
}

// resolveCellTests gives each loose bound its surface, and lets a range of aspects say what "facing" means.
func (p *parser) resolveCellTests(q *cellQuery) bool {
	q.tests = slices.Clone(q.tests)
	for i, t := range q.tests {
		if t.of != nil || t.either != nil {
			continue
		}
		before := slices.DeleteFunc(slices.Clone(q.surfaces), func(s *surface) bool { return s.at > t.at || s.stored() && s.role <= placeRole })
		if named := slices.DeleteFunc(slices.Clone(before), (*surface).namesSource); len(named) > 0 {
			before = named
		}
		switch {
		case i > 0 && q.tests[i-1].bound.op != "" && p.after("and but", t.at):
			q.tests[i].of = q.tests[i-1].of
		case len(before) == 1:
			if q.tests[i].of = before[0]; len(q.statistics) == 0 || q.sized() {
				q.surfaces = slices.DeleteFunc(slices.Clone(q.surfaces), func(s *surface) bool { return s == before[0] })
			}
		default:
			if q.tests[i].of = p.surfaceInUnit(t.bound.symbol); q.tests[i].of == nil || len(before) > 0 {
				return false
			}
		}
	}
	// "The depth of the water at each mooring" does not blank the moorings that are in another class.
	if q.zones != nil && q.zones.geometry() == plan.Point && len(q.statistics) == 0 && slices.ContainsFunc(q.tests, func(t cellTest) bool { return t.classes != nil }) {
		return false
	}
	defined := slices.IndexFunc(q.tests, func(t cellTest) bool {
		return !t.facing && t.bound.op == "between" && t.of.theme == knowledge.SurfaceNamed("aspect")
	})
	if defined >= 0 {
		middle := (q.tests[defined].bound.low.value + q.tests[defined].bound.high.value) / 2
		q.tests = slices.DeleteFunc(q.tests, func(t cellTest) bool {
			return t.facing && !t.negate && t.bound.low.value <= middle && middle <= t.bound.high.value
		})
	}
	return true
}

// sized reports whether an area or a number of cells is asked for.
func (q *cellQuery) sized() bool {
	return q.size != "" || slices.ContainsFunc(measureUnits, func(u measureUnit) bool { return u.symbol == q.unit && u.dimension == areaDimension })
}

// resolveChange dates the classes that cells were and became.
func (p *parser) resolveChange(q *cellQuery) bool {
	to := slices.IndexFunc(q.tests, func(t cellTest) bool { return t.becomes })
	if (q.change || to >= 0 || q.turnover != "") && !q.span.start.IsZero() && q.span.end.IsZero() && p.mentions("since") {
		p.untilLatest(q)
	}
	if to < 0 && q.turnover == "" {
		dated := slices.DeleteFunc(slices.Clone(q.tests), func(t cellTest) bool { return t.when == period{} })
		return len(dated) == 0 || len(dated) == 2 && !q.change
	}
	from := slices.IndexFunc(q.tests, func(t cellTest) bool { return t.classes != nil && !t.becomes })
	if from < 0 && to < 0 || q.change || q.turnover != "" && (to >= 0 || from < 0) {
		return false
	}
	if opposite := q.tests[max(from, to)]; from < 0 || to < 0 {
		opposite.negate, opposite.becomes = !opposite.negate, !opposite.becomes
		q.tests = appended(q.tests, opposite)
		switch last := len(q.tests) - 1; {
		case from < 0:
			from, q.tests[last].when = last, period{}
		case q.turnover == "gained":
			from, to = last, from
		default:
			to = last
		}
		if q.turnover != "" {
			q.tests[len(q.tests)-1].at = len(p.tokens)
			p.assume("what was %s is counted in full, not net of the opposite change", q.turnover)
		}
	}
	if first, last, ok := q.span.ends(); ok && q.tests[from].when == (period{}) && q.tests[to].when == (period{}) {
		q.tests[from].when, q.tests[to].when, q.span = first, last, period{}
	}
	if !q.tests[from].when.start.Before(q.tests[to].when.start) || q.tests[from].when == (period{}) || q.span != (period{}) {
		p.refuseUndatedChange()
	}
	return true
}

// untilLatest ends a change "since" some year at the latest raster of a single date.
func (p *parser) untilLatest(q *cellQuery) {
	latest := 0
	for _, s := range q.allSurfaces() {
		for _, b := range s.bands {
			if b.dates() != nil && !b.timed() {
				latest = max(latest, b.dates().End.Year())
			}
		}
	}
	if latest > 0 {
		q.span.end = date{year: latest}.period().end
		p.assume("the change runs to %d, the latest there is", latest)
	}
}

func (p *parser) refuseUndatedChange() {
	p.refuse(unanswerable("a change needs an earlier and a later date").WithHint(`Add, say, "between 2000 and 2020".`))
}

// subjects sets aside the phrases that only say which raster to use, and gives the rest.
func (p *parser) subjects(q *cellQuery, needed bool) []*surface {
	var subjects, sources []*surface
	for _, s := range q.surfaces {
		listed := s.role > placeRole && (p.after("and", s.at) || p.token(s.end).word == "and") && len(q.surfaces) > 1
		if s.namesSource() && !listed {
			sources = append(sources, s)
		} else {
			subjects = append(subjects, s)
		}
	}
	if len(subjects) == 0 && needed && len(sources) > 0 {
		subjects = []*surface{slices.MaxFunc(sources, func(a, b *surface) int { return int(a.role) - int(b.role) })}
	}
	q.sources, q.surfaces = slices.Concat(q.sources, sources), subjects
	return subjects
}

// mainSurface gives the one surface that a method works on, or nil.
func (p *parser) mainSurface(q *cellQuery) *surface {
	if subjects := p.subjects(q, true); len(subjects) == 1 {
		return subjects[0]
	}
	return nil
}

// resolveCellMeasures decides between the size of some cells, statistics of surfaces, and a surface itself.
func (p *parser) resolveCellMeasures(q *cellQuery) bool {
	statistics := slices.DeleteFunc(slices.Clone(q.statistics), func(st cellStatistic) bool { return st.function == "sum" })
	sized := q.sized() && !slices.ContainsFunc(q.surfaces, func(s *surface) bool { return s.unit() == "m2" })
	if len(statistics) < len(q.statistics) && !sized && p.mentions("value|code|(sum|total|add up) [of] [the]") && p.mentions("value|code|class") && len(q.tests) == 0 { // the sum of classes is refused, not read as their area
		statistics = q.statistics
	}
	subjects := p.subjects(q, !sized && (len(statistics) > 0 || len(q.tests) == 0 && !q.byClass))
	classed := len(subjects) == 1 && (subjects[0].op == "reclassify" || subjects[0].op == "rasterize" ||
		subjects[0].stored() && subjects[0].bands[0].holds() == knowledge.Classes)
	asked := q.amount || q.share > 0 || q.change || q.turnover != "" || q.grouped() || len(q.statistics) > 0
	if sized || len(statistics) == 0 && asked && (len(subjects) == 0 || classed && (q.zones == nil || q.zones.geometry() == plan.Polygon)) {
		if q.size == "" {
			q.size = "area"
		}
		q.byClass = q.byClass || classed && len(q.tests) == 0 && subjects[0].op != "rasterize" && q.size == "area"
		whole := slices.ContainsFunc(q.sources, func(s *surface) bool { return s.whole })
		return len(statistics) == 0 && (sized || !q.counted) && (classed || len(subjects) == 0 && (len(q.tests) > 0 || q.byClass || whole || q.change))
	}
	q.size, q.mapped = "", p.mapping || p.mentions("map")
	for i, s := range subjects {
		own := slices.DeleteFunc(slices.Clone(q.statistics), func(st cellStatistic) bool {
			return i > 0 && st.at < subjects[i-1].at || i < len(subjects)-1 && st.at > s.at
		})
		if i > 0 && !p.mentions("and") {
			return false
		}
		if len(own) == 0 && i > 0 {
			own = q.statistics
		}
		if !q.addMeasures(s, own) {
			return false
		}
	}
	if q.every != "" && q.by == "" && q.zones == nil && !slices.ContainsFunc(statistics, func(st cellStatistic) bool { return st.at < q.everyAt || st.function == "avg" }) {
		q.by = q.every
	}
	return len(subjects) > 0 || len(q.tests) > 0 && len(q.statistics) == 0 && q.zones == nil && q.unit == ""
}

// addMeasures adds a measure for each of a list of statistics, or one for those that nest. What follows the surface is taken last.
func (q *cellQuery) addMeasures(s *surface, statistics []cellStatistic) bool {
	if len(statistics) > 1 && !slices.ContainsFunc(statistics[1:], func(st cellStatistic) bool { return !st.listed }) {
		for _, st := range statistics {
			q.measures = appended(q.measures, cellMeasure{s, []string{st.function}})
		}
		return true
	}
	var functions []string
	for _, st := range statistics {
		switch {
		case st.listed:
			return false
		case slices.Contains(functions, st.function):
		case st.at > s.at:
			functions = slices.Insert(functions, 0, st.function)
		default:
			functions = append(functions, st.function)
		}
	}
	q.measures = appended(q.measures, cellMeasure{s, functions})
	return len(functions) <= 2
}
