package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/expr"
	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

// query adds the steps that answer a query, and restates it.
func (b *builder) query(q *query) (result, understood string, ok bool) {
	if a, ok := q.analysis.(answerer); ok {
		result, understood = a.answer(b, q)
		return result, understood, true
	}
	b.cutToReach(q)
	rows := b.subject(q)
	if q.analysis != nil {
		result, text, ok := q.analysis.lower(b, q, rows)
		return result, text + " of " + q.subject.String(), ok
	}
	if q.contest != nil {
		result, understood = b.contest(q, rows)
		return result, understood, true
	}
	if q.tagged != nil {
		return b.step("tagged", "spatial_join", nil, b.set(q.tagged), rows), "a row for each of " + q.tagged.nested() + " and each that it touches of " + q.subject.nested(), true
	}
	if q.target != nil && b.travel != nil {
		rows = b.trips(q, rows)
	} else if q.target != nil {
		params := map[string]any{}
		if q.nearest > 1 {
			params["k"] = q.nearest
		}
		rows = b.step("nearest", "nearest", params, rows, b.set(q.target))
	}
	switch {
	case q.within != nil && q.group == nil:
		return b.bestRows(q, rows), q.String(), true
	case q.share > 0:
		rows = b.share(q, rows)
	case slices.ContainsFunc(q.measures, func(m *measure) bool { return m.aggregate != "" }):
		rows = b.totals(q, rows)
	default:
		rows = b.rowByRow(q, rows)
	}
	return b.finish(q, rows), q.String(), true
}

// subject gives the rows to measure: selected, picked, cut to the parts asked about, and reshaped.
func (b *builder) subject(q *query) string {
	s, o := q.subject, q.options
	if s.isLand() {
		return b.land(s)
	}
	var first, names, cuts []clause
	for _, c := range s.conditions {
		t, _ := c.condition.(*test)
		switch {
		case b.cuts(q, c):
			cuts = append(cuts, c)
		case len(o.before) > 0 && o.before[len(o.before)-1].op == "voronoi" && t != nil && t.field != nil && t.use() == nameUse:
			names = append(names, c)
		default:
			first = append(first, c)
		}
	}
	b.checkSpread(q)
	rows := b.source(s)
	if o.centroid {
		rows = b.reshape(rows, []reshape{centroids})
	}
	rows = b.filter(b.reshape(b.filter(rows, s, first), o.before), s, names)
	rows = b.reshape(b.filter(b.pick(rows, s), s, s.afterPick), s.reshapes)
	for _, c := range cuts {
		rows = b.clip(rows, c.condition)
	}
	if o.crs != "" {
		rows = b.step("projected", "reproject", map[string]any{"crs": o.crs}, rows)
	}
	if o.weighted && (q.group == nil || q.group.zones == nil) && q.spreadOver() == nil {
		b.unsupported("sharing out by area without zones to share among")
	}
	return b.merge(q, rows)
}

// cuts reports whether a length or area is asked of only the parts that meet a condition.
func (b *builder) cuts(q *query, c clause) bool {
	placed, ok := c.condition.(placement)
	if options, isAny := c.condition.(anyOf); isAny {
		placed, ok = options[0].(placement)
	}
	m := q.last()
	if !ok || m == nil || m.expression != "$area" && m.expression != "$length" || m.per != nil || q.options.whole || q.subject.pick != nil {
		return false
	}
	if placed.distance.isTravelled() {
		return b.cutsByTravel(q, c)
	}
	if verb := b.token(c.at + 1); (q.subject.plural || b.token(c.at-1).plural()) && (verb.word == "is" || verb.plural() && isListed("fall lie run", verb.word)) {
		placed.relative = false // in "the length of the pipes that falls inside", it is the length that does
	}
	afterVerb := q.pivot > 0 && c.at >= q.pivot-1
	through := placed.relation == "crosses" && !placed.negate && (b.matchAt("run|pass|go|flow", c.at) > 0 || !placed.relative && !q.subject.plural && !q.subject.particular()) && placed.other.geometry() == plan.Polygon
	cut := q.options.clip || through || placed.inside && b.mentions("buffer|setback|corridor") && !placed.relative || placed.inside && (q.share > 0 || q.subject.particular() && placed.relation == "within_distance" || !placed.relative && (afterVerb || !q.subject.plural || m.expression == "$length" || placed.relation == "intersects"))
	if cut {
		b.forgetAnyPart(placed)
		b.assume("only the parts %s are measured", strings.NewReplacer("touching or ", "", "crossing", "inside").Replace(c.String()))
	} else {
		b.assume("features %s are measured whole", c)
	}
	return cut
}

// forgetAnyPart withdraws the assumption that a feature which touches a place is in it.
func (b *builder) forgetAnyPart(placed placement) {
	b.notes = slices.DeleteFunc(b.notes, func(n note) bool { return n.assumption == fmt.Sprintf(anyPartCounts, placed.other.nested()) })
}

func (b *builder) merge(q *query, rows string) string {
	op := q.options.merge
	if q.options.once && op == "" {
		op = "dissolve"
	}
	if op == "" {
		return rows
	}
	params := map[string]any{}
	if g := q.group; g != nil && g.zones == nil && g.field != nil {
		params["by"] = g.field.Name
	}
	if slices.ContainsFunc(q.measures, func(m *measure) bool { return m.field != nil || m.isCount() }) || q.group != nil && len(params) == 0 && op != "dissolve" {
		b.unsupported("that measure of merged shapes")
	}
	return b.step(map[string]string{"dissolve": "merged", "convex_hull": "hulls"}[op], op, params, rows)
}

func converted(expression string, u measureUnit) string {
	if u.symbol == "" {
		return expression
	}
	return "convert(" + expression + ", '" + u.symbol + "')"
}

func scaled(expression string, scale float64) string {
	if scale == 1 {
		return expression
	}
	return formatNumber(scale) + " * " + expression
}

// column names a measure's column so that it replaces no field of the set.
func (b *builder) column(m *measure, s *set) string {
	name := m.name
	if word := aggregateWords[m.aggregate]; word != "" && m.per == nil && (m.field != nil || m.aggregate != "sum") {
		name = strings.Fields(word)[0] + "_" + name
	}
	if m.per != nil {
		name += "_per_" + m.per.unit.symbol
		if m.per.field != nil {
			name += strings.TrimPrefix(formatNumber(m.scale)+"_", "1_") + m.per.name
		}
	}
	if name = slug(name); s != nil && s.layer != nil {
		if _, taken := s.layer.typ.Field(name); taken {
			return "measured_" + name
		}
	}
	return name
}

func (b *builder) rowValue(m *measure, s *set) string {
	value := converted(m.expression, m.unit)
	if m.per == nil {
		return value
	}
	if m.per.field != nil && m.per.field.layer != s.layer || m.per.field == nil && s.geometry() != plan.Polygon {
		b.unsupported(m.String() + " for each row")
	}
	return scaled(value, m.scale) + " / " + converted(m.per.expression, m.per.unit)
}

// total is the measure as an aggregate, without its denominator.
func (m *measure) total() string {
	value := m.expression
	if m.guard != "" {
		value = "CASE WHEN " + m.guard + " THEN " + value + " END"
	}
	if w := m.weight; w != nil {
		return converted(fmt.Sprintf("sum(%s * %s) / sum(CASE WHEN %[1]s IS NOT NULL THEN %[2]s END)", value, w.expression), m.unit)
	}
	if m.argument != "" {
		value += ", " + m.argument
	}
	return converted(m.aggregate+"("+value+")", m.unit)
}

func (b *builder) rowByRow(q *query, rows string) string {
	var fields plan.Map
	for _, m := range q.measures {
		if m.per != nil || m.derived || m.unit.symbol != "" || strings.HasPrefix(m.expression, "$") {
			fields = append(fields, plan.Entry{Key: b.column(m, q.subject), Value: b.rowValue(m, q.subject)})
		}
	}
	if fields != nil {
		return b.compute("measured", rows, fields)
	}
	if len(b.steps) == 0 { // a plan needs a step, even to list a whole layer
		return b.where("all_"+rows, rows, "TRUE")
	}
	b.allowEmpty(rows)
	return rows
}

// allowEmpty lets a selection come out empty where only counting or sorting follows it.
func (b *builder) allowEmpty(rows string) {
	if last := len(b.steps) - 1; last >= 0 && b.steps[last].Name == rows && ((strings.HasPrefix(b.steps[last].Op, "select") || b.steps[last].Op == "reach") || b.steps[last].Op == "merge" || b.steps[last].Params["keep"] == "matched") {
		b.steps[last].AllowEmpty = true
	}
}

// totals gives the measures over all rows or by group, with any rates.
func (b *builder) totals(q *query, rows string) string {
	s := q.subject
	if q.group == nil && len(q.measures) == 1 && q.last().isCount() && q.last().per == nil {
		b.allowEmpty(rows)
		if name := s.segmentedBy(); name != nil {
			b.assume("rows of %s are counted, and one %s may have several", s.layer.name, name.Name)
		}
	}
	var values, rates plan.Map
	var foreign *measure
	for _, m := range q.measures {
		column, value := b.column(m, s), m.total()
		if m.per == nil {
			values = append(values, plan.Entry{Key: column, Value: value})
			continue
		}
		top, bottom := *m, *m.per
		top.per, bottom.aggregate = nil, "sum"
		if !m.isCount() && m.aggregate != "sum" {
			top.aggregate = "sum"
			b.assume("the rate is one total divided by the other")
		}
		zoned := q.group != nil && q.group.zones != nil && q.group.distance.unit.symbol == ""
		ofZones := zoned && (bottom.field == nil && s.geometry() != "" || bottom.field != nil && q.group.field == nil && bottom.field.layer == q.group.zones.layer)
		switch own := bottom.field != nil && bottom.field.layer == s.layer || bottom.field == nil && s.geometry() == plan.Polygon && !m.isCount(); {
		case own && (!ofZones || bottom.field != nil):
			values = append(values, plan.Entry{Key: column, Value: scaled(top.total(), m.scale) + " / " + bottom.total()})
			continue
		case ofZones:
			rates = append(rates, plan.Entry{Key: column, Value: scaled(expr.Ident(b.column(&top, s)), m.scale) + " / " + converted(bottom.expression, bottom.unit)})
		default:
			foreign = &bottom
			rates = append(rates, plan.Entry{Key: column, Value: scaled(expr.Ident(b.column(&top, s)), m.scale) + " / denominator"})
		}
		values = append(values, plan.Entry{Key: b.column(&top, s), Value: top.total()})
	}
	rows = b.tabulate(q, rows, values, "")
	if foreign != nil {
		rows = b.joinDenominator(q, rows, foreign)
	}
	if rates != nil {
		rows = b.compute("rates", rows, rates)
	}
	if rates != nil && q.group == nil && len(q.measures) == 1 {
		return b.aggregate("rate", rows, "", plan.Map{{Key: rates[0].Key, Value: "max(" + expr.Ident(rates[0].Key) + ")"}})
	}
	return rows
}

// joinDenominator adds another layer's total for each group, matched by a field of the same name.
func (b *builder) joinDenominator(q *query, rows string, m *measure) string {
	g := q.group
	if m.field != nil && g != nil && g.field != nil && g.zones == nil && g.part == "" {
		if key, ok := m.field.layer.typ.Field(g.field.Name); ok {
			b.assume("%s is the total over all of %s for each %s", m.name, m.field.layer.name, key.Name)
			totals := b.aggregate("denominators", m.field.layer.name, key.Name, plan.Map{{Key: "denominator", Value: m.total()}})
			return b.step("both", "join", map[string]any{"on": key.Name}, rows, totals)
		}
	}
	if g == nil {
		if whole := b.placeAsked(q, m); whole != "" {
			total := b.aggregate("denominators", whole, "", plan.Map{{Key: "denominator", Value: m.total()}})
			return b.compute("both", rows, plan.Map{{Key: "denominator", Value: total + ".denominator"}}, total)
		}
	}
	b.unsupported("a rate per " + m.name + " without groups that both layers share")
	return rows
}

// tabulate gives the values for each of the query's groups. Zones take them onto an earlier table, if one is given.
func (b *builder) tabulate(q *query, rows string, values plan.Map, onto string) string {
	g := q.group
	switch {
	case g == nil && q.options.weighted && q.spreadOver() != nil:
		return b.sharedOut(q, rows, values)
	case g == nil:
		return b.aggregate("total", rows, "", values)
	case g.then != nil:
		return b.crossTabulate(q, rows, values)
	case g.zones == nil && g.part != "":
		rows = b.compute("dated", rows, plan.Map{{Key: g.column(), Value: g.part + "(" + g.field.ident() + ")"}})
		fallthrough
	case g.zones == nil:
		return b.aggregate("by_"+g.column(), rows, g.column(), values)
	}
	zones := b.set(g.zones)
	if key := sharedKey(q.subject.layer, g.zones.layer); key != nil {
		b.assume("%s and %s are matched by %s", q.subject.layer.name, g.zones.layer.name, key.Name)
		on := map[string]any{"on": key.Name, "keep": "matched"}
		if g.field != nil {
			return b.aggregate("by_"+g.column(), b.step("joined", "join", on, rows, zones), g.column(), values)
		}
		return b.step("joined", "join", on, b.aggregate("by_"+key.Name, rows, key.Name, values), zones)
	}
	b.needShapes(q.subject)
	if g.zones.geometry() != plan.Polygon && g.distance.unit.symbol == "" {
		b.unsupported("totals inside " + g.zones.String() + ", which are not areas")
	}
	if onto != "" {
		zones = onto
	} else if g.field != nil {
		zones = b.step("zones", "dissolve", map[string]any{"by": g.field.Name}, zones)
	}
	return b.inZones(zones, g.zones, b.placed(q, rows), g.distance, values, q.options.weighted)
}

// placed keeps a feature that straddles zones from adding its whole value to each.
func (b *builder) placed(q *query, rows string) string {
	o := q.options
	if q.subject.geometry() == plan.Point || o.centroid || o.weighted || q.group.distance.unit.symbol != "" ||
		slices.ContainsFunc(q.measures, func(m *measure) bool { return strings.HasPrefix(m.expression, "$") }) {
		return rows
	}
	if o.whole || !slices.ContainsFunc(q.measures, func(m *measure) bool { return m.aggregate == "sum" }) {
		b.assume("a feature that lies in several zones counts in each")
		return rows
	}
	b.assume(`each feature counts in the zone that holds its centroid; say "area-weighted" to share it out`)
	return b.reshape(rows, []reshape{centroids})
}

func (g *grouping) column() string {
	if g.part != "" {
		return slug(g.field.Name) + "_" + g.part
	}
	return g.field.Name
}

// share gives the part as a percentage of the whole.
func (b *builder) share(q *query, whole string) string {
	m, g, s := *q.last(), q.group, q.subject
	m.unit = measureUnit{}
	part := whole
	var selections []clause
	for _, c := range q.part {
		if b.cuts(q, c) {
			part = b.clip(part, c.condition)
		} else {
			selections = append(selections, c)
		}
	}
	if g != nil && g.field == nil && g.zones == nil {
		placed, ok := q.part[0].condition.(placement)
		if len(q.part) != 1 || len(selections) > 0 || !ok || placed.negate || m.expression != "$area" {
			b.unsupported("that share for each row")
			return whole
		}
		b.steps = b.steps[:len(b.steps)-1]
		cover := b.step("cover", "dissolve", nil, b.region(placed))
		covered := b.step("covered", "summarize", map[string]any{"values": plan.Map{{Key: "part", Value: "sum($area)"}}}, whole, cover)
		return b.compute("share", covered, plan.Map{{Key: "percent", Value: "convert(part / $area, '%')"}})
	}
	part = b.filter(part, s, selections)
	wholes := b.tabulate(q, whole, plan.Map{{Key: "whole", Value: m.total()}}, "")
	parts := b.tabulate(q, part, plan.Map{{Key: "part", Value: m.total()}}, wholes)
	switch {
	case g == nil:
		return b.aggregate("share", b.compute("both", parts, plan.Map{{Key: "percent", Value: "convert(part / " + wholes + ".whole, '%')"}}, wholes), "",
			plan.Map{{Key: "percent", Value: "max(percent)"}})
	case g.zones == nil:
		parts = b.step("both", "join", map[string]any{"on": g.column()}, wholes, parts)
	case sharedKey(s.layer, g.zones.layer) != nil:
		b.unsupported("a share by the groups of a joined table")
	}
	return b.compute("share", parts, plan.Map{{Key: "percent", Value: "CASE WHEN part IS NULL THEN 0 ELSE convert(part / whole, '%') END"}})
}

// finish filters, ranks or combines the groups.
func (b *builder) finish(q *query, rows string) string {
	column := func(m *measure) string {
		switch {
		case q.share > 0:
			return "percent"
		case m.expression == "distance" && m.aggregate == "":
			return "distance"
		}
		return b.column(m, q.subject)
	}
	if q.having != nil {
		rows = b.where("kept", rows, q.having.applied(expr.Ident(column(q.measures[0]))))
		b.allowEmpty(rows)
	}
	if q.overall != "" {
		name := column(q.measures[0])
		rows = b.aggregate("overall", rows, "", plan.Map{{Key: q.overall + "_" + name, Value: q.overall + "(" + expr.Ident(name) + ")"}})
	}
	if q.within != nil {
		return b.bestOfEach(rows, b.groupColumn(q.within, q.subject), column(q.rank.by), q.rank)
	}
	if q.rank != nil {
		rows = b.sort(rows, column(q.rank.by), q.rank)
	}
	return rows
}

func (q *query) String() string {
	var measures []string
	for _, m := range q.measures {
		measures = append(measures, m.String())
	}
	text := q.subject.String()
	switch {
	case q.share > 0:
		part := set{literal: &literal{text: "the part"}, conditions: q.part}
		text = part.String() + ", as a percentage of the " + measures[0] + " of " + q.subject.nested()
	case q.everyPair:
		text = words.List(measures, "and") + " from " + q.subject.nested() + " to " + q.target.nested()
	case q.target != nil:
		text = words.List(measures, "and") + " from " + q.subject.nested() + " to the " + strings.TrimPrefix(fmt.Sprint(max(q.nearest, 1))+" nearest", "1 ") + " of " + q.target.nested()
	case len(measures) > 0:
		text = words.List(measures, "and") + " of " + text
	}
	for g := q.group; g != nil; g = g.then {
		text += ", " + g.String()
	}
	if q.having != nil {
		text += ", where that is " + q.having.String()
	}
	if q.overall != "" {
		text = "the " + aggregateWords[q.overall] + " of the " + text
	}
	if q.options.centroid {
		text += ", placed by centroid"
	}
	if q.options.weighted {
		text += ", shared out by area"
	}
	if q.options.crs != "" {
		text += ", measured in " + q.options.crs
	}
	if q.rank != nil {
		rank := *q.rank
		if q.share > 0 {
			rank.by = &measure{name: "percentage"}
		}
		text += ", " + rank.String()
	}
	if q.within != nil {
		text += " " + q.within.String()
	}
	return text
}

func (g *grouping) String() string {
	switch {
	case g.field != nil:
		return "for each " + strings.TrimPrefix(g.part+" of ", " of ") + g.field.Name
	case g.zones == nil:
		return "for each"
	case g.distance == toNearest:
		return "by the nearest of " + g.zones.nested()
	case g.distance.unit.symbol != "":
		return "within " + g.distance.String() + " of each of " + g.zones.nested()
	}
	return "for each of " + g.zones.nested()
}
