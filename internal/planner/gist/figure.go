package gist

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/unit"
	"github.com/geoplan/geoplan/plan"
)

// A figure is what is measured of a thing: its number, a field or its size. With none of them, the thing is listed.
type figure struct {
	of        *thing
	statistic string
	counted   bool
	field     *Field
	size      string
	// per is what it is divided by, and unit what it is given in.
	per, weight string
	unit        unit.Unit
}

func (f figure) isSet() bool { return f.counted || f.field != nil || f.size != "" }

// name words the figure alone.
func (f figure) name() string {
	switch {
	case f.counted:
		return "number"
	case f.field != nil && f.field.Kind == Date:
		return map[string]string{"minimum": "earliest ", "maximum": "latest "}[f.statistic] + f.field.Name
	case f.field != nil:
		return f.statistic + " " + f.field.Name
	}
	return f.statistic + " " + f.size
}

// words gives the figure with its thing. A size is of the parts that meet the relations.
func (f figure) words() string {
	if f.size == "" {
		return f.name() + f.weight + " of " + f.of.noun() + f.per + f.of.placing()
	}
	text := f.name() + " of " + f.of.noun() + f.per
	for i, r := range f.of.relations {
		text += either(i > 0, " and", "") + " " + strings.TrimPrefix(r.text, "are ")
	}
	return text
}

func (f figure) inUnit() string {
	if f.unit.IsNone() {
		return ""
	}
	return " in " + f.unit.String()
}

func sizeName(g plan.Geometry) string {
	return map[plan.Geometry]string{plan.Polygon: "area", plan.Line: "length"}[g]
}

// figure takes the words that say what is measured. It is never of the thing that makes the groups, unless a field says so.
func (s *sentence) figure(order *order, group *thing) (f figure) {
	f.per = s.denominator()
	if cue := s.first("weighted"); cue != nil {
		by := s.next(cue, "by has")
		if !by.is(FieldRole) || !s.next(cue, "").is("by") {
			by = s.prev(cue, "")
		}
		if s.require(by.is(FieldRole) && by.Layer != nil && s.has("agg")) {
			f.weight = " weighted by " + by.Field.Name
			s.use(by.Field)
			s.drop(cue)
		}
	}
	if u := only(s.all(UnitRole)); u != nil || s.repeats(UnitRole) {
		s.require(!s.heard[max(s.first(UnitRole).at-1, 0)].is(BoundRole))
		f.unit = s.first(UnitRole).Unit
	}
	common := slices.ContainsFunc(s.all("agg"), func(p *part) bool { return p.Text == "common" })
	if f.statistic = s.text("agg"); common {
		f.statistic = ""
	}
	counted, anchor := s.first("count much"), s.first("size parts "+UnitRole+" count much")
	measured := s.where(func(p *part) bool { return p.is(FieldRole) && p.Field.Kind != Category && p.Layer != nil })
	if len(measured) > 1 {
		measured = slices.DeleteFunc(measured, func(p *part) bool { return p.Field.Kind == Date })
	}
	if counted != nil && thingAt(s.next(counted, "of")) != nil || len(measured) > 1 {
		measured = slices.DeleteFunc(measured, func(p *part) bool { return p.Text == AsVerb && slices.Contains(s.fields, p.Field) })
	}
	for _, p := range measured { // "the deepest lake" is not the one with the deepest peat cores
		s.require(p.Text != AsAdjective || s.latest(p.Layer, 0) != nil || p.Layer.isTable() || p.Layer.dates() != nil)
	}
	switch kinds := s.next(s.first("distinct"), ""); {
	case counted != nil && kinds.is(FieldRole) && kinds.Layer != nil:
		f.statistic, f.field, f.of = "number of different", kinds.Field, s.owner(kinds.Field, kinds.at)
		s.use(f.field)
		s.take("count distinct")
		return f
	case len(measured) > 0 && (measured[0].Field.Kind != Date || order != nil && order.by == "date"):
		f.field, f.of = measured[0].Field, s.owner(measured[0].Field, measured[0].at)
	case s.has("money"):
		if f.of = s.thingBeside(s.first("money"), group); s.require(f.of != nil) {
			f.field = only(f.of.fieldsWhere(func(field *Field) bool { return field.Money }))
		}
	case !f.unit.IsNone() || s.has("size") || counted.is("much") || s.has("parts"):
		s.sized(&f, anchor, group)
	case counted != nil && f.statistic != "" && f.statistic != "total" && thingAt(s.prev(counted, "")) != nil && s.prev(counted, "").thing.isTable():
		f.of = s.prev(counted, "").thing // "the mean door count"
	case counted != nil:
		f.counted, f.of = true, s.thingBeside(counted, group)
	case order != nil && order.by == "most":
		f.counted, f.of = true, s.thingBeside(order.part, group)
	}
	if s.measured = f.field; f.field != nil {
		s.use(f.field)
		if f.field.Money {
			s.take("money")
		}
		s.require(f.unit.IsNone() || alike(f.unit, f.field.Unit))
		if f.unit.Equal(f.field.Unit) {
			f.unit = unit.Unit{}
		}
		// "How many beds" is their total.
		single := s.partOf(f.of) != nil && f.of.headed && !f.of.plural && f.of != group && order != nil && order.Word != "most" && thingAt(s.next(order.part, "")) == f.of && !s.modifiesField(f.of)
		if many := counted != nil || order != nil && order.by == "most" && !single; f.statistic == "" && many && f.field.Adds {
			f.statistic = "total"
		} else if counted.is("count") && !f.field.Adds && !s.has(UnitRole) {
			s.require(false)
		}
		s.require(!counted.is("count") || thingAt(s.next(counted, "of")) == nil || s.next(counted, "of thing said rows").is(FieldRole) || s.next(counted, "of thing said rows") == nil || s.adjoins(counted, f.field))
	}
	if f.counted && f.statistic == "total" {
		f.statistic = ""
	}
	s.require(!f.counted || f.of == nil || !s.countsContents(counted, f.of))
	s.require((!f.counted || f.statistic == "") && (f.weight == "" || f.statistic == "average" && f.field != nil))
	s.take("count much " + UnitRole)
	return f
}

// modifiesField reports whether a thing's noun only stands before a field, as in "crash damage".
func (s *sentence) modifiesField(t *thing) bool {
	at := s.lastPartOf(t).at + 1
	return at < len(s.heard) && s.heard[at].is(FieldRole) && s.heard[at].Text == ""
}

// countsContents reports whether what is counted is held by the rows, and not the rows: "how many cattle are on the farms".
func (s *sentence) countsContents(cue *part, t *thing) bool {
	if first := s.next(cue, "of rows"); first == nil || !first.valued || thingAt(s.next(first, "")) == t {
		return t.named && !t.headed
	}
	return t.named || slices.ContainsFunc(s.all(thingRole), func(p *part) bool { return p.thing == t && !p.valued && s.prev(p, "").is("in") })
}

// adjoins reports whether a field was named straight after a part, or after the thing that follows it.
func (s *sentence) adjoins(p *part, f *Field) bool {
	for _, q := range s.heard[p.at+1:] {
		if !q.is("of thing said rows " + UnitRole) {
			return q.Field == f
		}
	}
	return false
}

// repeats reports whether a role comes several times, always in the same unit.
func (s *sentence) repeats(role string) bool {
	all := s.all(role)
	return len(all) > 1 && s.require(!slices.ContainsFunc(all, func(p *part) bool { return p.Unit != all[0].Unit }))
}

// sized reads a figure that is given only by its unit, or as a size.
func (s *sentence) sized(f *figure, anchor *part, group *thing) {
	s.require(!anchor.is("much") || s.has("size "+UnitRole) || s.next(anchor, "of rows").is(thingRole) && !slices.ContainsFunc(s.all("verb"), func(p *part) bool { return p.Text != "" }) ||
		s.mentions("money") || s.next(anchor, "").is(FieldRole))
	size := s.text("size")
	switch {
	case alike(f.unit, hectare):
		s.require(size != "length")
		size = "area"
	case alike(f.unit, metre):
		s.require(size != "area")
		size = "length"
	}
	for _, p := range s.all("count") {
		s.require(s.next(p, "of").is(UnitRole + " size"))
	}
	if anchor.is("count much") && s.next(anchor, "of").is(UnitRole) {
		anchor = s.next(anchor, "of")
	}
	if f.of = s.thingBeside(anchor, group); f.of == nil {
		f.of = only(s.thingsWhere(func(t *thing) bool { return t != group && size != "" && sizeName(t.Geometry) == size }))
	}
	if f.of == nil && s.has("parts") && len(s.things) == 2 { // "clip the stands to the reserve"
		f.of = s.things[0]
	}
	if f.of == nil {
		return
	}
	if own := sizeName(f.of.Geometry); own != "" && (size == own || size == "" && f.unit.IsNone()) {
		f.size = own
		return
	}
	f.field = only(f.of.fieldsWhere(func(field *Field) bool {
		return field.isNumeric() && (alike(field.Unit, f.unit) || anchor.is("much") && f.unit.IsNone() && size == "" && field.Adds)
	}))
	s.require(f.field != nil && f.field.Adds || f.field != nil && f.statistic != "")
}

// thingBeside gives the thing that a word of measure goes with: the next, the one just before, or the only one that is no group.
func (s *sentence) thingBeside(p *part, group *thing) *thing {
	after := thingAt(s.next(p, "of rows said all agg count "+UnitRole+" size in comma parts share"))
	if before := thingAt(s.prev(p, "has rows said")); before != nil && before != group && (after == nil || !s.next(p, "").is("of "+thingRole)) {
		return before
	}
	if after != nil && after != group {
		return after
	}
	if t := only(s.thingsWhere(func(t *thing) bool { return t != group })); t != nil {
		return t
	}
	for _, l := range s.layers() {
		if s.latest(l, 0) == nil && len(s.things) <= 1 {
			return s.newThing(l, p.at)
		}
	}
	if len(s.thingsWhere(func(*thing) bool { return true })) == 1 {
		return group
	}
	return nil
}

// denominator takes "per 1,000 residents", "per hectare" or "density".
func (s *sentence) denominator() string {
	for _, p := range s.all("per over") {
		scale, by := "", s.next(p, "of has it rows")
		if by.is(BoundRole) && by.Op == "" && by.Unit.IsNone() {
			scale, by = number(by.Low)+" ", s.next(by, "of")
		}
		text := ""
		switch {
		case by.is(FieldRole) && by.Field.Kind == Number && by.Layer != nil:
			text = by.Field.Name
			s.fields = append(s.fields, by.Field)
		case by.is(UnitRole) && alike(by.Unit, hectare):
			text = by.Unit.String()
		case by.is("size") && by.Text == "area":
			text = "ha"
		default:
			continue
		}
		s.drop(s.where(func(q *part) bool { return q.at >= p.at && q.at <= by.at })...)
		s.take("density")
		return " per " + scale + text
	}
	if p := s.first("density"); p != nil {
		if p.Role = "count"; s.prev(p, "").is(FieldRole) || s.next(p, "of").is(FieldRole) {
			s.drop(p)
		}
		return " per km2"
	}
	return ""
}
