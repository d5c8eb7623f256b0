package gist

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/plan"
)

// A cellTest is a condition on a surface: a bound in words or, for one of classes, their labels.
type cellTest struct {
	surface *Field
	text    string
	// statistic is how an area's cells are summed up before the test, if that was said.
	statistic string
	at        int
}

func (c cellTest) isClass() bool { return c.surface.Kind == Category }

func (s *sentence) namesClass() bool {
	return slices.ContainsFunc(s.all(ValueRole), func(p *part) bool { return p.Layer == nil })
}

// findClasses takes the classes of rasters that are named.
func (s *sentence) findClasses() {
	for _, p := range s.all(ValueRole) {
		join := s.prev(p, fillers)
		switch n := len(s.cells) - 1; {
		case n >= 0 && s.cells[n].text == p.Text:
		case n >= 0 && join.is("or") && s.cells[n].surface == p.Field:
			s.cells[n].text += " or " + p.Text
			s.drop(join)
		default:
			s.cells = append(s.cells, cellTest{surface: p.Field, text: p.Text, at: p.at})
		}
		s.fields = append(s.fields, p.Field)
		s.drop(p)
	}
	if len(s.cells) > 0 {
		for _, p := range s.where(func(p *part) bool { return p.is(FieldRole) && p.Field.isSurface() && p.Field.Kind == Category }) {
			s.require(slices.ContainsFunc(s.cells, func(c cellTest) bool { return c.surface == p.Field || c.surface.Name == "" || p.Field.Name == "" }))
			s.use(p.Field)
		}
	}
}

// zonalStatistic takes the "mean" of "with a mean slope over 10 degrees".
func (s *sentence) zonalStatistic(surface *part) string {
	p := s.prev(surface, "")
	if after := s.next(surface, "is"); after.is("agg") {
		p = after
	}
	if !p.is("agg") || s.asked() == nil && !s.has("count") {
		return ""
	}
	s.drop(p)
	return p.Text
}

func (s *sentence) surfaces() []*part {
	return s.where(func(p *part) bool { return p.is(FieldRole) && p.Field.isSurface() })
}

// isOfCells reports whether cells are measured, and not features that cells only pick out.
func (s *sentence) isOfCells() bool {
	if len(s.surfaces()) > 0 {
		return true
	}
	if len(s.cells) == 0 { // "how much land is near a stream"
		p := s.first("size much " + UnitRole)
		return p != nil && len(s.things) == 1 && s.reachOf(s.things[0]) != nil && !s.has(FieldRole)
	}
	if p := s.first("size much " + UnitRole); p != nil && !s.has(FieldRole) {
		return thingAt(s.next(p, "of")) == nil || thingAt(s.next(p, "of")).Geometry == plan.Polygon
	}
	return len(s.things) == 0 || s.ranksByMost() && len(s.things) == 1 && !s.has(FieldRole) ||
		s.has("share") && len(s.things) == 1 && s.things[0].Geometry == plan.Polygon && !s.things[0].plural
}

// giveCells makes the conditions on surfaces those of a thing.
func (s *sentence) giveCells(t *thing) {
	for _, c := range s.cells {
		text := "have " + c.statistic + " " + c.surface.Name + " " + c.text
		if c.isClass() {
			text = "are on " + c.text
			s.require(c.at > t.at || s.said("in", -1, c.at)) // "severe breaks" are not those on severe ground
		}
		t.relations = append(t.relations, &test{text: text, at: c.at})
	}
	s.cells = nil
}

// takeCells words the conditions on cells, with their times.
func (s *sentence) takeCells() string {
	cells, times := s.cells, s.all(TimeRole)
	s.cells = nil
	s.drop(times...)
	times = slices.CompactFunc(times, func(a, b *part) bool { return a.Text == b.Text })
	if classes := slices.DeleteFunc(slices.Clone(cells), func(c cellTest) bool { return !c.isClass() }); len(classes) == 2 && len(cells) == 2 && len(times) > 0 {
		return s.transition(cells[0], cells[1], times)
	}
	var class, bounds []string
	for _, c := range cells {
		if s.require(c.statistic == ""); c.isClass() && c.surface.Name == "" {
			class = append(class, " of "+c.text)
		} else {
			bounds = append(bounds, c.surface.Name+" is "+c.text)
		}
	}
	s.require(len(class) <= 1 && len(times) <= 1)
	text := strings.Join(class, "")
	if len(times) == 1 {
		text += " " + times[0].Text
	}
	if bounds != nil {
		text += " where " + strings.Join(bounds, " and ")
	}
	return text
}

// transition words the land that went from one class to another.
func (s *sentence) transition(from, to cellTest, times []*part) string {
	years := yearsIn(times)
	if !s.require(len(years) == 2) {
		return ""
	}
	// Each class goes with its own year; else the one after "from" is the earlier.
	if len(times) == 2 && years[0] > years[1] || len(times) == 1 && s.said("from", to.at-2, to.at) {
		from, to = to, from
	}
	s.require(s.take("change") || len(times) == 2 || s.said("to in", from.at, to.at))
	return " of " + from.text + " in " + slices.Min(years) + " that became " + to.text + " by " + slices.Max(years)
}

func yearsIn(times []*part) (years []string) {
	for _, p := range times {
		for word := range strings.FieldsSeq(p.Text) {
			if len(word) == 4 && strings.Trim(word, "0123456789") == "" && !slices.Contains(years, word) {
				years = append(years, word)
			}
		}
	}
	return years
}

// ofCells restates a question that measures cells.
func (s *sentence) ofCells() string {
	askedPart := s.askedPart()
	groups, order := s.groups(), s.order()
	statistic := s.text("agg")
	var zones *thing
	if s.require(len(groups) <= 1) && len(groups) == 1 {
		zones = groups[0].zones
		s.require(zones != nil)
	}
	ranked := order != nil && thingAt(askedPart) != nil && (zones == nil || zones == askedPart.thing) && !askedPart.thing.named
	s.require(order == nil || order.by != "date")
	if ranked {
		zones = askedPart.thing
		if statistic == "" && zones.Geometry == plan.Polygon && slices.ContainsFunc(s.all("rows"), func(p *part) bool { return p.at > order.at && (p.Text == "thing" || p.Word == "cell") }) {
			statistic = order.statistic() // "the deepest spot"
		}
	} else if order != nil {
		s.require(statistic == "")
		statistic = order.statistic()
	}
	s.require(ranked || !s.picks() || zones != nil && zones == thingAt(askedPart))
	measured, tail := s.cellFigure(statistic)
	s.require(askedPart == nil || !slices.ContainsFunc(s.cells, func(c cellTest) bool { return c.surface == s.measured }))
	if zones == nil && statistic == "" && len(s.fields) > 0 && tail == "" && askedPart == nil { // "the elevation of the wells"
		zones = only(s.thingsWhere(func(t *thing) bool { return t.Geometry == plan.Point && s.reachOf(t) == nil }))
	}
	if zones != nil && (ranked || zones.Geometry == plan.Point) && len(s.things) > 1 {
		s.relate(zones)
	}
	if s.take("zonal") && zones == nil {
		zones = only(s.things)
	}
	if measured == "area" && s.cells == nil {
		measured = "area of land"
	}
	for _, t := range s.things { // "wards that are steeper than 10 degrees" picks wards, not cells
		s.require(t.Geometry != plan.Polygon || !t.plural || s.partOf(t) == nil || !slices.ContainsFunc(s.cells, func(c cellTest) bool {
			return c.at > t.at && s.next(s.lastPartOf(t), "").is("that") && s.next(s.lastPartOf(t), "").Word != "where"
		}))
	}
	share := s.take("share")
	s.require(!share || len(s.cells) == 1 || len(s.cells) == 2 && s.said("and", s.cells[0].at, s.cells[1].at))
	conditions, land := s.takeCells(), &thing{Layer: &Layer{Geometry: plan.Polygon}, at: -1}
	whole := only(s.thingsWhere(func(t *thing) bool { return t != zones }))
	if share && s.require(strings.HasPrefix(measured, "area") && (whole == nil || zones == nil)) {
		measured = "percentage of area"
	}
	for _, t := range s.thingsWhere(func(t *thing) bool { return t != zones }) {
		s.require(t.Geometry == plan.Polygon || s.reachOf(t) != nil)
		land.at = either(t.Geometry == plan.Polygon && s.reachOf(t) == nil && !s.has("not outside"), len(s.heard), -1)
		conditions += " " + s.relationTo(t, land).where(t, "")
	}
	s.settleRelations()
	s.take("once parts")
	switch {
	case ranked:
		return s.top(question{order: order, rows: askedPart}) + zones.phrase() + " by " + measured + conditions + tail
	case zones == nil:
		return measured + conditions + tail
	case zones.Geometry == plan.Point && s.reachOf(zones) == nil:
		return measured + conditions + either(zones.named, " at ", " at each ") + zones.phrase() + tail
	}
	return measured + conditions + " " + s.around(zones, land).where(zones, "each ") + tail
}

// cellFigure takes what is measured of cells, and the unit that it is given in.
func (s *sentence) cellFigure(statistic string) (measured, tail string) {
	u := only(s.all(UnitRole))
	if u == nil && s.repeats(UnitRole) {
		u = s.first(UnitRole)
	}
	s.take(UnitRole)
	if u != nil && u.Unit.String() != "%" {
		tail = " in " + u.Unit.String()
	}
	size := s.text("size")
	s.require(size != "length")
	sized := size == "area" || u != nil && alike(u.Unit, hectare)
	asksAmount := s.take("count much")
	surfaces := slices.DeleteFunc(s.surfaces(), func(p *part) bool { return sized && p.Field.Kind != Category && slices.Contains(s.fields, p.Field) })
	for _, p := range s.surfaces() {
		if !slices.Contains(surfaces, p) {
			s.drop(p)
		}
	}
	if len(surfaces) == 0 {
		s.require((statistic == "" || statistic == "total") && (sized || u == nil || tail == "") && (sized || !s.mentions("count")))
		return "area", tail
	}
	f := surfaces[0].Field
	s.measured = f
	if s.use(f); f.Kind == Category && sized {
		s.require(s.take("each per") || s.mentions("by breakdown"))
		return "area of each class of " + f.Name, tail
	}
	s.require(!sized && (f.Kind != Category || statistic == "") && (!asksAmount || f.Adds || u != nil))
	if u != nil && u.Unit.Equal(f.Unit) {
		tail = ""
	}
	if asksAmount && f.Adds && statistic == "" {
		statistic = "total"
	}
	return statistic + " " + f.Name, tail
}

// projection restates a question of how much there will be of a class.
func (s *sentence) projection() string {
	s.findClasses()
	times := s.all(TimeRole)
	years := yearsIn(times)
	s.drop(times...)
	s.take("project change estimate predicts")
	if !s.require(len(s.cells) == 1 && (len(years) == 1 || len(years) == 3)) {
		return ""
	}
	class := s.cells[0].text
	s.cells = nil
	slices.Sort(years)
	_, tail := s.cellFigure(s.text("agg"))
	wording := "predict land use in " + years[len(years)-1]
	if len(years) == 3 {
		wording += " from " + years[0] + " and " + years[1]
	}
	return wording + ", how much " + class + " will there be" + tail
}
