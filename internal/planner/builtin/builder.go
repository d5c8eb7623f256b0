package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/plan"
)

// A builder lowers a meaning to steps. Each method gives the name of the step or layer that holds its result.
type builder struct {
	*parser
	steps []plan.Step
}

// step adds a step under a name that nothing else has, or finds the same step already there.
func (b *builder) step(name, op string, params map[string]any, inputs ...string) string {
	for _, s := range b.steps {
		if s.Op == op && slices.Equal(s.Inputs, inputs) && fmt.Sprint(s.Params) == fmt.Sprint(params) {
			return s.Name
		}
	}
	base := slug(name)
	name = base
	for n := 2; slices.ContainsFunc(b.steps, func(s plan.Step) bool { return s.Name == name }) ||
		slices.ContainsFunc(b.layers, func(l *layer) bool { return l.name == name }); n++ {
		if name = fmt.Sprintf("%s_%d", base, n); n == 2 {
			name = "the_" + base
		}
	}
	b.steps = append(b.steps, plan.Step{Name: name, Op: op, Inputs: inputs, Params: params})
	return name
}

// slug makes a short plain name for a step or a column.
func slug(text string) string {
	parts := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !isASCIIDigit(r) && (r < 'a' || r > 'z') })
	if len(parts) == 0 || startsWith(parts[0], isASCIIDigit) {
		parts = append([]string{"the"}, parts...)
	}
	return strings.Join(parts[:min(len(parts), 4)], "_")
}

func (b *builder) aggregate(name, rows, by string, values plan.Map) string {
	params := map[string]any{"values": values}
	if by != "" {
		params["by"] = by
	}
	return b.step(name, "aggregate", params, rows)
}

func (b *builder) compute(name, rows string, fields plan.Map, others ...string) string {
	return b.step(name, "compute", map[string]any{"fields": fields}, append([]string{rows}, others...)...)
}

func (b *builder) where(name, rows, where string) string {
	return b.step(name, "select", map[string]any{"where": where}, rows)
}

func (b *builder) sort(rows, by string, r *ranking) string {
	params, name := map[string]any{"by": by, "descending": r.descending}, "ranked"
	if r.limit > 0 {
		params["limit"], name = r.limit, map[bool]string{true: "highest", false: "lowest"}[r.descending]
	}
	rows = b.step(name, "sort", params, rows)
	if r.only {
		return b.step("last_of_those", "sort", map[string]any{"by": by, "descending": !r.descending, "limit": 1}, rows)
	}
	return rows
}

// unsupported records a meaning that has no steps.
func (b *builder) unsupported(what string) {
	b.refuse(plan.Errorf(plan.CodeNotUnderstood, "the built-in planner cannot plan %s", what).
		WithHint("Ask it in simpler parts, or write the plan by hand; `geoplan ops` lists the operations."))
	b.blameWording()
}

// set adds the steps that give a set's rows.
func (b *builder) set(s *set) string {
	if s.each {
		b.unsupported(`"each" in that place`)
	}
	if s.isLand() {
		return b.land(s)
	}
	return b.reshape(b.pick(b.filter(b.source(s), s, s.conditions), s), s.reshapes)
}

func (b *builder) source(s *set) string {
	switch {
	case s.rows != "":
		return s.rows
	case s.literal != nil:
		return b.step(s.literal.name, "geometry", s.literal.params)
	case s.parts != nil:
		var inputs []string
		for _, part := range s.parts {
			rows := b.set(part)
			b.allowEmptySince("", rows)
			inputs = append(inputs, rows)
		}
		name := s.noun()
		if s.parts[0].said != s.parts[1].said {
			name = s.parts[0].noun() + " or " + s.parts[1].noun()
		}
		return b.step(name, "merge", nil, inputs...)
	}
	if s.layer.describe().typ.Kind == plan.Raster {
		b.unsupported("questions about the raster " + s.layer.name)
	}
	return s.layer.name
}

func (b *builder) reshape(rows string, reshapes []reshape) string {
	names := map[string]string{"centroid": "centroids", "boundary": "outline", "buffer": "core", "simplify": "simplified",
		"repair": "repaired", "voronoi": "cells", "explode": "parts"}
	for _, r := range reshapes {
		if r.op != "" {
			rows = b.step(names[r.op], r.op, r.params, rows)
		}
	}
	return rows
}

func (b *builder) pick(rows string, s *set) string {
	if s.pick == nil {
		return rows
	}
	m := s.pick.by
	if m.guard != "" {
		rows = b.where("known", rows, m.guard)
	}
	if m.field != nil && m.field.Type != plan.Text && m.per == nil {
		return b.sort(rows, m.field.Name, s.pick)
	}
	if m.expression == "$x" || m.expression == "$y" {
		rows = b.lonLat(rows, s)
	}
	column := b.column(m, s)
	return b.sort(b.compute("measured", rows, plan.Map{{Key: column, Value: b.rowValue(m, s)}}), column, s.pick)
}

func (b *builder) lonLat(rows string, s *set) string {
	if s.layer != nil && s.layer.typ.CRS == lonLatCRS {
		return rows
	}
	return b.step("in_degrees", "reproject", map[string]any{"crs": lonLatCRS}, rows)
}

// filter applies the tests in one step, then each spatial condition.
func (b *builder) filter(rows string, s *set, conditions []clause) string {
	var terms []string
	var rest []condition
	label := ""
	for _, c := range conditions {
		if apart, ok := c.condition.(apartFrom); ok {
			f := apart.itself.field
			c.condition, rest = &test{where: "(" + f.ident() + " IS NULL OR NOT (" + apart.itself.where + "))", label: "other"}, append(rest, apart.placement)
		}
		if t, ok := asTest(c.condition); !ok {
			rest = append(rest, c.condition)
		} else if !slices.Contains(terms, t.expression()) {
			if terms = append(terms, t.expression()); label == "" {
				label = t.label
			}
		}
	}
	if len(terms) > 0 {
		rows = b.where(label, rows, strings.Join(terms, " AND "))
	}
	// A side changes the frame, so it comes after whatever needs the layer's own.
	slices.SortStableFunc(rest, func(x, y condition) int {
		_, xSide := x.(side)
		_, ySide := y.(side)
		return map[bool]int{true: 1}[xSide] - map[bool]int{true: 1}[ySide]
	})
	for _, c := range rest {
		rows = b.apply(rows, s, c)
	}
	return rows
}

func (b *builder) apply(rows string, s *set, c condition) string {
	switch c := c.(type) {
	case placement:
		return b.place(rows, s, c)
	case side:
		return b.where("by_"+axisWords[c.axis], b.lonLat(rows, s), "$"+c.axis+" "+c.op+" "+formatNumber(c.degrees))
	case underlay:
		return b.underlying(rows, s, c)
	case tally:
		where := c.bound.applied("tally")
		if c.negate {
			where = "NOT (" + where + ")"
		}
		counted := b.inZones(rows, s, b.set(c.other), c.distance, plan.Map{{Key: "tally", Value: "count()"}}, false)
		return b.where("with_"+c.other.noun(), counted, where)
	case rivalry:
		return b.outdo(rows, s, c)
	case nearestOne:
		return b.closestTo(rows, c)
	case centredIn:
		return b.centredIn(rows, s, c)
	case allOf:
		for _, each := range c {
			rows = b.filter(rows, s, []clause{{condition: each}})
		}
	case anyOf:
		return b.either(rows, s, c)
	}
	return rows
}

// either keeps the rows that meet any option. Each branch takes only what earlier ones left, so no row comes twice.
func (b *builder) either(rows string, s *set, options anyOf) string {
	if len(options) == 1 {
		if _, isEdition := options[0].(edition); isEdition {
			b.unsupported("a year that is left out")
		}
		return b.filter(rows, s, []clause{{condition: options[0]}})
	}
	var branches []string
	all := rows
	for i, option := range options {
		branches = append(branches, b.filter(rows, s, []clause{{condition: option}}))
		b.allowEmptySince(all, branches[i])
		remainder := option.not()
		if t, ok := asTest(option); ok {
			remainder = &test{where: "CASE WHEN " + t.expression() + " THEN 0 ELSE 1 END = 1", label: "rest"}
		}
		if i < len(options)-1 {
			rows = b.filter(rows, s, []clause{{condition: remainder}})
		}
	}
	return b.step("either", "merge", nil, branches...)
}

func (b *builder) place(rows string, s *set, c placement) string {
	if c.distance.isTravelled() {
		return b.withinReach(rows, s, c)
	}
	other := b.set(c.other)
	name := map[string]string{"within_distance": "near", "intersects": "in", "within": "wholly_in", "contains": "containing",
		"touches": "bordering", "crosses": "crossing"}[c.relation]
	if c.relation == "intersects" && !c.inside {
		name = "meeting"
	}
	if c.negate {
		name = "not_" + name
	}
	name += "_" + other
	if c.relation == "within_distance" && s.layer != nil && s.layer == c.other.layer && !c.other.particular() {
		paired := b.step("nearest_other", "nearest", map[string]any{"max_distance": c.distance.String()}, rows, other)
		return b.where(name, paired, "distance IS "+map[bool]string{true: "NULL", false: "NOT NULL"}[c.negate])
	}
	params := map[string]any{"relation": c.relation}
	if c.relation == "within_distance" {
		params["distance"] = c.distance.String()
	}
	if c.negate {
		params["negate"] = true
	}
	return b.step(name, "select_by_location", params, rows, other)
}

// region gives the areas that a condition picks out, which may overlap.
func (b *builder) region(c condition) string {
	switch c := c.(type) {
	case placement:
		if c.distance.isTravelled() {
			return b.landInReach(c)
		}
		other := b.set(c.other)
		if c.relation == "within_distance" {
			return b.step("around_"+other, "buffer", map[string]any{"distance": c.distance.String()}, other)
		}
		if c.other.geometry() == plan.Polygon {
			return other
		}
	case anyOf:
		var regions []string
		for _, option := range c {
			if placed, ok := option.(placement); !ok || placed.negate {
				b.unsupported("the land " + c.String())
			}
			regions = append(regions, b.region(option))
		}
		return b.step("either", "merge", nil, regions...)
	}
	b.unsupported("the land " + c.String())
	return ""
}

// clip keeps the parts of the rows that meet a condition.
func (b *builder) clip(rows string, c condition) string {
	if placed, ok := c.(placement); ok && placed.negate {
		region := b.region(c)
		return b.step("outside_"+region, "clip", map[string]any{"outside": true}, rows, region)
	}
	region := b.region(c)
	return b.step("inside_"+region, "clip", nil, rows, region)
}

// land starts from the first area that is asked for and cuts it down by the other conditions.
func (b *builder) land(s *set) string {
	first := slices.IndexFunc(s.conditions, func(c clause) bool {
		placed, ok := c.condition.(placement)
		return !ok || !placed.negate
	})
	if first < 0 {
		b.refuse(unanswerable("the land outside something has no outer edge").WithHint(`Name an area to stay within, as in "land in the city that is ...".`))
		return ""
	}
	rows := b.step("land", "dissolve", nil, b.region(s.conditions[first].condition))
	for i, c := range s.conditions {
		if i != first {
			rows = b.clip(rows, c.condition)
		}
	}
	return rows
}

// inZones gives every zone with values over the rows in it or, with a distance, near it.
func (b *builder) inZones(zones string, s *set, rows string, distance amount, values plan.Map, weighted bool) string {
	name := "per_" + strings.Join(knowledge.Words(s.noun()), "_")
	if distance.unit.symbol == "" {
		params := map[string]any{"values": values}
		if weighted {
			params["weight"] = "area"
		}
		return b.step(name, "summarize", params, zones, rows)
	}
	key := -1
	if s.layer != nil {
		key = slices.IndexFunc(s.layer.fields, (*field).identifies)
	}
	if key < 0 || weighted || strings.Contains(fmt.Sprint(values), "$") {
		b.unsupported("that measure of what is near each of " + s.String() + ", or they have no field that tells them apart")
		return zones
	}
	keyed := b.compute("keyed", zones, plan.Map{{Key: "near_key", Value: s.layer.fields[key].ident()}})
	var pairs string
	switch {
	case distance == toNearest:
		pairs = b.toNearest(rows, keyed)
	case distance.isTravelled():
		pairs = b.tripsWithin(keyed, rows, distance)
	default:
		pairs = b.step("pairs", "spatial_join", map[string]any{"relation": "within_distance", "distance": distance.String()}, rows, keyed)
	}
	joined := b.step("joined", "join", map[string]any{"on": "near_key"}, keyed, b.aggregate("nearby", pairs, "near_key", values))
	var zeros plan.Map
	for _, v := range values {
		if text := fmt.Sprint(v.Value); strings.HasPrefix(text, "count(") || strings.HasPrefix(text, "sum(") {
			zeros = append(zeros, plan.Entry{Key: v.Key, Value: `coalesce("` + v.Key + `", 0)`})
		}
	}
	if zeros == nil {
		return joined
	}
	return b.compute(name, joined, zeros)
}

// allowEmptySince lets every step that leads from one set of rows to another come out empty.
func (b *builder) allowEmptySince(from, rows string) {
	i := slices.IndexFunc(b.steps, func(s plan.Step) bool { return s.Name == rows })
	if i < 0 || rows == from || len(b.steps[i].Inputs) == 0 {
		return
	}
	b.steps[i].AllowEmpty = true
	b.allowEmptySince(from, b.steps[i].Inputs[0])
}
