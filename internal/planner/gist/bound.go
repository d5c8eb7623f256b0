package gist

import (
	"slices"
	"strconv"

	"github.com/geoplan/geoplan/internal/unit"
	"github.com/geoplan/geoplan/plan"
)

var comparators = map[string]string{"<": "under", "<=": "at most", "within": "at most", ">": "over", ">=": "at least"}

var opposites = map[string]string{"<": ">=", "<=": ">", "within": ">", ">": "<=", ">=": "<", "between": "outside", "outside": "between"}

func number(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

// amount words a bound's number with its unit.
func amount(b Piece) string { return number(b.Low) + unitAfter(b) }

func unitAfter(b Piece) string { return either(b.Unit.IsNone(), "", " "+b.Unit.String()) }

// comparison words a bound with its unit.
func comparison(b Piece) string {
	switch b.Op {
	case "between":
		return "between " + number(b.Low) + " and " + number(b.High) + unitAfter(b)
	case "outside":
		return "outside " + number(b.Low) + " to " + number(b.High) + unitAfter(b)
	case "":
		return "= " + amount(b)
	}
	return comparators[b.Op] + " " + amount(b)
}

// compared words a bound in a field's own unit.
func compared(f *Field, b Piece) string {
	if conversion, err := unit.Between(b.Unit, f.Unit); err == nil && !b.Unit.IsNone() {
		b.Low, b.High = conversion.Exact(b.Low), conversion.Exact(b.High)
	}
	b.Unit = unit.Unit{}
	return comparison(b)
}

// isReach reports whether a bound could be on how far apart things are.
func isReach(b Piece) bool { return alike(b.Unit, metre) || alike(b.Unit, minute) }

// isDistance reports whether the words around a bound show it to be on how far apart things are.
func (s *sentence) isDistance(b *part) bool {
	if !alike(b.Unit, metre) && (!alike(b.Unit, minute) || !s.travel.on) {
		return false
	}
	after := s.next(b, "")
	return b.Op == "within" || alike(b.Unit, minute) || after.is("from away radius mode trip") || s.prev(b, links+" "+thingRole).is("radius distance") ||
		after.is("of to") && s.next(after, "all each nearest other").is(thingRole+" it") || s.travel.on && s.fieldBeside(b) == nil
}

// fieldBeside gives the field next to a bound that it can be of, or nil.
func (s *sentence) fieldBeside(b *part) *part {
	after := s.next(b, "of in rows said")
	fits := func(p *part) bool { return p.is(FieldRole) && p.Field.takes(b.Piece) }
	before := s.prev(b, links+" not episode")
	if thingAt(before) != nil || before.is(FieldRole) && before.Field.Kind == Category { // "where the depth of a well is over 5 m"
		if before = s.prev(before, "thing of in for"); s.said("that has", placeOf(before), b.at) || !s.prev(before, "").is("that episode") {
			before = nil
		}
	}
	switch {
	case fits(after) && (!fits(before) || after.Field == before.Field || s.next(b, "") == after && !s.next(after, links).is(BoundRole)):
		return after
	case fits(before) && (b.Op != "" || !s.next(b, "").is(thingRole)):
		return before
	}
	return nil
}

func placeOf(p *part) int {
	if p == nil {
		return -1
	}
	return p.at
}

// placeBounds turns the bounds on fields, surfaces and sizes into tests. Distances, counts and bounds on totals stay.
func (s *sentence) placeBounds() {
	var last *Field
	for _, b := range s.all(BoundRole) {
		if s.prev(b, "").is("per high low") && b.Op == "" || s.isDistance(b) {
			continue
		}
		if s.placeRatio(b) || s.placeShare(b) {
			continue
		}
		f, lead := s.fieldOf(b, last)
		if s.boundsGroups(b, f) {
			if f != nil && !s.has("agg") {
				s.imply(Piece{Role: "agg", Text: "total"}, len(s.heard))
			}
			continue
		}
		if f == nil {
			s.placeSize(b)
			continue
		}
		if denial := s.prev(b, fillers+" has"); denial.is("not") {
			s.require(b.Op != "" && (f.isSurface() || !f.Layer.isTable() || s.askedPart() == nil || thingAt(s.askedPart()) == s.latest(f.Layer, 0))) // "never below" is of every reading
			s.drop(denial)
			b.Op = opposites[b.Op]
		}
		if last = f; f.isSurface() {
			s.cells = append(s.cells, cellTest{f, compared(f, b.Piece), s.zonalStatistic(lead), b.at})
		} else {
			t := s.owner(f, b.at)
			t.tests = append(t.tests, &test{text: f.Name + " " + compared(f, b.Piece), at: b.at, field: f})
		}
		s.fields = append(s.fields, f)
		for _, q := range []*part{s.prev(b, links), s.prev(lead, links), s.next(b, fillers+" in of to")} {
			if q.is(FieldRole) && q.Field == f && !s.prev(q, "").is("agg high low") {
				s.drop(q) // "a slope steeper than"
			}
		}
		if s.drop(b, lead); f.isSurface() && lead == nil && !s.has("agg high low") {
			s.use(f)
		}
	}
}

// placeRatio reads "more than 45 pupils per teacher" and "pupils per teacher above 45", of one layer's fields.
func (s *sentence) placeRatio(b *part) bool {
	for _, per := range s.all("per over") {
		top, bottom := s.prev(per, fillers), s.next(per, "")
		if !top.is(FieldRole) || !bottom.is(FieldRole) || top.Layer == nil || top.Layer != bottom.Layer || bottom.Field.Kind != Number || b.Op == "" ||
			s.prev(top, "of") != b && s.next(bottom, links) != b {
			continue
		}
		t := s.owner(top.Field, b.at)
		t.tests = append(t.tests, &test{text: top.Field.Name + " per " + bottom.Field.Name + " " + comparison(b.Piece), at: b.at})
		s.fields = append(s.fields, top.Field, bottom.Field)
		s.drop(top, per, bottom, b)
		return true
	}
	return false
}

// placeShare reads "over 15% of households have no car", where both are fields of one layer.
func (s *sentence) placeShare(b *part) bool {
	whole := s.next(b, "of all has")
	if b.Unit.String() != "%" || b.Op == "" || !s.next(b, "").is("of") || !whole.is(FieldRole) || !whole.Field.Adds {
		return false
	}
	some := only(s.where(func(p *part) bool {
		return p.is(FieldRole) && p.Layer == whole.Layer && p.Field != whole.Field && p.Field.Adds
	}))
	if some == nil || whole.Layer == nil {
		return false
	}
	b.Low, b.High, b.Unit = b.Low/100, b.High/100, unit.Unit{}
	t := s.owner(whole.Field, b.at)
	t.tests = append(t.tests, &test{text: some.Field.Name + " per " + whole.Field.Name + " " + comparison(b.Piece), at: b.at})
	s.use(some.Field)
	s.use(whole.Field)
	if s.drop(b); s.prev(b, "").is("meets") {
		s.drop(s.prev(b, ""))
	}
	return true
}

// boundsGroups reports whether a bound on a field that adds up is on each group's total: "which owners have over 50 beds in all".
func (s *sentence) boundsGroups(b *part, f *Field) bool {
	asked := s.askedPart()
	if per := s.next(s.next(b, "of"), ""); f != nil && f.Adds && per.is("per") && thingAt(asked) != nil && asked.Layer != f.Layer { // "under 20 beds per 1,000 residents"
		return true
	}
	if s.prev(b, "is has that").is("it") && s.has("each by per") && s.has("agg count") { // "..., and keep those over 50"
		return true
	}
	return f != nil && f.Adds && asked.is(FieldRole) && !asked.Field.Names && (s.has("agg") || s.said("all", b.at, len(s.heard)))
}

// fieldOf gives the field that a bound is on, and the part that names it, if any.
func (s *sentence) fieldOf(b *part, last *Field) (*Field, *part) {
	if p := s.fieldBeside(b); p != nil {
		summed := s.prev(p, "of thing has").is("agg") || s.next(p, "").is("agg")
		if summed && !p.Field.isSurface() && s.askedPart() != nil {
			return nil, nil // a bound on each group's figure
		}
		return p.Field, p
	}
	if before := s.prev(b, links); b.Op == "" || b.Unit.IsNone() && !b.Money || before.is(FieldRole) && before.Field.isNumeric() && before.Text == "" {
		return nil, nil
	}
	var found []*Field
	add := func(f *Field) {
		if f.takes(b.Piece) && !slices.Contains(found, f) {
			found = append(found, f)
		}
	}
	for _, t := range s.things {
		if t == s.nearestThing(b) && t.Logs == nil { // "gauges over 4 m" may be of their readings
			for _, f := range t.Fields {
				add(f)
			}
		}
	}
	if found == nil {
		for _, p := range s.all(FieldRole) {
			if !s.next(p, links).is(BoundRole) && !s.prev(p, "of").is(BoundRole) || p.at < b.at && !alike(b.Unit, metre) {
				add(p.Field)
			}
		}
	}
	for _, t := range s.things {
		if found == nil && !alike(b.Unit, metre) && t.Logs == nil {
			for _, f := range t.Fields {
				add(f)
			}
		}
	}
	if found == nil && last != nil {
		add(last)
	}
	if log := s.log(); found == nil && log != nil {
		for _, f := range log.Fields {
			add(f)
		}
	}
	if s.isSize(b) != nil {
		return nil, nil
	}
	return only(found), nil
}

// nearestThing gives the thing spoken of last before a part, or else next.
func (s *sentence) nearestThing(p *part) (found *thing) {
	for _, q := range s.all(thingRole) {
		if found == nil || q.at < p.at {
			found = q.thing
		}
	}
	return found
}

// isSize gives the thing whose area or length a bound is on, or nil.
func (s *sentence) isSize(b *part) *thing {
	t := s.nearestThing(b)
	switch {
	case t == nil || b.Op == "":
	case t.Geometry == plan.Polygon && alike(b.Unit, hectare):
		return t
	case t.Geometry == plan.Line && alike(b.Unit, metre) && (s.next(b, "in").is("size") || s.prev(b, links).is("size")):
		return t
	}
	return nil
}

func (s *sentence) placeSize(b *part) {
	t := s.isSize(b)
	if t == nil || s.next(b, "of").is(thingRole+" "+ValueRole) && s.said("of", b.at, b.at+2) {
		return
	}
	for _, p := range []*part{s.next(b, "in"), s.prev(b, links)} {
		if p.is("size") {
			s.drop(p)
		}
	}
	s.drop(b)
	t.tests = append(t.tests, &test{text: either(t.Geometry == plan.Polygon, "area ", "length ") + comparison(b.Piece), at: b.at})
}
