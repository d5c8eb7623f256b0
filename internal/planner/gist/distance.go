package gist

import (
	"slices"

	"github.com/geoplan/geoplan/plan"
)

// asksDistance reports whether a distance, or the nearest of something, is what is asked for.
func (s *sentence) asksDistance() bool {
	bounded := slices.ContainsFunc(s.all(BoundRole), s.isDistance)
	return !bounded && (s.has("distance nearest") || s.travel.on)
}

// distances restates a question of how far things are, or of which is nearest.
func (s *sentence) distances() string {
	things := s.thingsWhere(func(*thing) bool { return true })
	if len(things) == 1 && s.has("nearest") && !s.travel.on && s.has("distance") { // the spacing of one kind of thing
		s.take("other")
		things = append(things, things[0])
	}
	if !s.require(len(things) >= 2 && !slices.ContainsFunc(things, func(t *thing) bool { return t.isTable() })) {
		return ""
	}
	measure := either(s.travel.timed, "travel time", "distance")
	if len(things) == 2 && things[0].named && things[1].named {
		return s.trip(measure, things[0], things[1])
	}
	if asked, cue := s.asked(), s.first("nearest"); len(things) == 2 && asked != nil && cue != nil && cue.at > asked.at && !s.has("each assign count high low") &&
		s.next(cue, "").is("to") && !things[0].named && !things[1].named { // "which well is closest to a river"
		cue.Role = "low"
		s.imply(Piece{Role: "distance"}, len(s.heard))
	}
	from, to := s.ends(things)
	if !s.require(from != nil && to != nil) {
		return ""
	}
	counted := slices.ContainsFunc(s.all("count"), func(p *part) bool { return !s.next(p, "of").is(UnitRole) })
	measured := slices.ContainsFunc(s.all(FieldRole), func(p *part) bool { return p.Field.Kind == Number })
	if s.has("nearest quickest") && !from.named && (counted || measured || s.has("breakdown") || s.ranksByMost() && !s.has(UnitRole)) {
		return s.allocation(from, to)
	}
	s.require(s.has("distance nearest quickest clock") || to.Geometry == plan.Point && from.Geometry == plan.Point)
	s.require(!s.travel.on || from.Geometry != plan.Polygon || s.has("nearest quickest"))
	nearest := s.take("nearest quickest")
	s.take("distance clock assign away")
	s.dropShortest()
	s.relate(from, to)
	tail := s.unitOfTrip() + s.manner()
	if from.named && (nearest || !s.has("each")) {
		return "the " + s.howMany(either(to.plural, "", "1")) + " nearest " + to.phrase() + " to " + from.noun() + tail
	}
	s.require(nearest || to.named || !to.plural && !s.prev(s.partOf(to), "").is("each all") || s.has("high low"))
	target := either(to.named, " to ", " to the nearest ") + either(from == to, "other ", "") + to.noun()
	s.take("each")
	statistic := s.text("agg")
	if asked, order := s.asked(), s.order(); order != nil && asked == from {
		return measure + " from each " + from.phrase() + target + tail + ", " + order.lead(s.howMany("1"))
	} else if order != nil {
		s.require(statistic == "" && !s.said("list which", 0, from.at) && s.heard[0].is("which high low distance list") && !s.heard[min(1, len(s.heard)-1)].is(thingRole))
		statistic = order.statistic()
	}
	return statistic + " " + measure + " from each " + from.phrase() + target + tail
}

// ends says which thing distances are measured from, and of which the nearest is sought.
func (s *sentence) ends(things []*thing) (from, to *thing) {
	for _, p := range s.all("nearest quickest") {
		if t := thingAt(s.next(p, "of rows distance trip "+BoundRole)); t != nil && !t.named && to == nil {
			to = t
		}
	}
	if named := only(slices.DeleteFunc(slices.Clone(things), func(t *thing) bool { return !t.named || t.Geometry == plan.Polygon && len(things) > 2 })); named != nil {
		other := things[either(things[0] == named, 1, 0)]
		if s.has("each agg") || s.has("high") && !s.has("nearest") {
			return other, named
		}
		return named, other
	}
	if to == nil && s.has("nearest quickest") { // "for each village, which clinic is closest"
		to = s.asked()
	}
	if to == nil && len(things) == 2 {
		to = things[1]
	}
	if asked := s.asked(); len(things) > 2 && asked != nil && asked != to {
		if to == nil {
			to = thingAt(s.next(s.first("distance"), "from to of all"))
		}
		return asked, to
	}
	if len(things) == 2 && things[0] == things[1] {
		return to, to
	}
	for _, t := range things {
		if t != to {
			return t, to
		}
	}
	return nil, nil
}

func (s *sentence) trip(measure string, from, to *thing) string {
	if s.prev(s.partOf(to), "").is("from") && !s.prev(s.partOf(from), "").is("from") {
		from, to = to, from
	}
	s.require(s.take("distance clock size quickest "+either(s.travel.on, "trip", "")) || s.has(UnitRole))
	s.dropShortest()
	s.take("meets away")
	return measure + " from " + from.noun() + " to " + to.noun() + s.unitOfTrip() + s.manner()
}

// dropShortest takes the "shortest" that every route is.
func (s *sentence) dropShortest() {
	if p := s.first("low"); p != nil && p.Text == "length" && s.travel.on && (s.asked() == nil || s.asked().named || p.at < s.asked().at || s.said("by", p.at-2, p.at)) {
		s.drop(p)
	}
}

func (s *sentence) unitOfTrip() string {
	u := only(s.all(UnitRole))
	if u == nil || !isReach(u.Piece) {
		return ""
	}
	if before := s.prev(u, "of"); before.is("count") {
		s.drop(before)
	}
	s.drop(u)
	return " in " + u.Unit.String()
}

// allocation restates a question that gives each thing to the nearest of another, and measures what each of those gets.
func (s *sentence) allocation(from, to *thing) string {
	s.take("nearest quickest assign each by per breakdown distance")
	order := s.order()
	f := s.figure(order, to)
	if !s.require(f.of == from) {
		return ""
	}
	s.relate(from, to)
	wording := f.words() + " by nearest " + to.noun() + s.manner()
	if order != nil {
		return wording + ", " + order.lead(s.howMany("1"))
	}
	return wording
}
