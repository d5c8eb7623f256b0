package gist

import "github.com/geoplan/geoplan/plan"

// enquiry restates a question of what there is: of features, of a log's readings or of cells.
func (s *sentence) enquiry() string {
	if wording, ok := s.tracks(); ok {
		return wording
	}
	s.findTravel()
	s.findThings()
	tail := s.cleaning()
	if s.take("utc") {
		tail = " in UTC" + tail
	}
	if wording, ok := s.spells(); ok {
		return wording + tail
	}
	s.findClasses()
	window := s.window()
	s.placeBounds()
	contest := s.contest()
	if !s.isOfCells() {
		s.placeTimes()
	}
	switch {
	case contest != nil:
		return s.ofContest(contest)
	case s.has("correlation"):
		return s.ofCorrelation()
	case s.has("hull"):
		return s.ofHull()
	case s.asksDistance():
		return s.distances()
	case s.isOfCells():
		return s.ofCells() + tail
	}
	return s.ofFeatures(window) + s.manner() + tail
}

// whichEach restates "which ward is each school in", or gives "".
func (s *sentence) whichEach() string {
	each := s.first("each")
	rows := thingAt(s.next(each, "of"))
	zones := only(s.thingsWhere(func(t *thing) bool { return t != rows }))
	if rows == nil || zones == nil || zones.Geometry != plan.Polygon || zones.plural || rows.Geometry == plan.Polygon && s.asked() != zones ||
		s.has("count much agg high low size share field unit bound") || s.asked() != zones && !s.has("assign") && !s.said("list", -1, zones.at) {
		return ""
	}
	s.drop(each)
	s.take("assign meets")
	return "which " + zones.noun() + " is each " + rows.noun() + " in"
}

// ofHull restates a question of the area that some features span.
func (s *sentence) ofHull() string {
	t := only(s.things)
	if !s.require(t != nil && s.take("size much "+UnitRole) && !s.mentions("each per by")) {
		return ""
	}
	s.take("hull count track")
	return "area of the convex hull of " + t.noun()
}

// ofCorrelation restates a question of how two fields go together.
func (s *sentence) ofCorrelation() string {
	fields := s.all(FieldRole)
	if !s.require(len(fields) == 2 && fields[0].Layer != nil && fields[0].Layer == fields[1].Layer) {
		return ""
	}
	t := s.owner(fields[0].Field, 0)
	s.use(fields[0].Field)
	s.use(fields[1].Field)
	s.take("correlation skill")
	s.relate(t)
	return "correlation between " + fields[0].Field.Name + " and " + fields[1].Field.Name + " of " + t.phrase()
}
