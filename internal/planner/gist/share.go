package gist

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/plan"
)

// share words what part of a whole meets a condition.
func (s *sentence) share(f figure, cue *part) string {
	t := f.of
	all := slices.Concat(t.tests, t.relations)
	slices.SortFunc(all, func(a, b *test) int { return a.at - b.at })
	s.take("share")
	s.drop(s.where(func(p *part) bool { return p.is(UnitRole) && p.Unit.String() == "%" })...)
	if !s.require(len(all) > 0 && f.per == "" && (f.statistic == "" || f.statistic == "total")) {
		return ""
	}
	picked := all[len(all)-1]
	if s.prev(cue, "").is("as") && s.next(cue, "").is("of") { // "dead trees as a share of all trees"
		picked = only(slices.DeleteFunc(slices.Clone(all), func(c *test) bool { return c.at > cue.at }))
	} else if len(all) > 1 {
		s.require(s.said("is verb has that", all[len(all)-2].at, picked.at) && !s.said("and", all[len(all)-2].at, picked.at))
	}
	if !s.require(picked != nil) {
		return ""
	}
	predicate := "have " + picked.String()
	if slices.Contains(t.relations, picked) {
		predicate = picked.text
	}
	t.tests, t.relations = slices.DeleteFunc(t.tests, func(c *test) bool { return c == picked }), slices.DeleteFunc(t.relations, func(c *test) bool { return c == picked })
	if whole := only(t.relations); whole != nil && whole.at < picked.at && strings.HasPrefix(whole.text, "are ") && (f.counted || !f.isSet() && t.plural) {
		return "percentage of " + t.noun() + strings.TrimPrefix(whole.text, "are") + " " + predicate
	}
	s.require(len(t.relations) == 0)
	if f.counted || !f.isSet() && t.plural {
		return "percentage of " + t.noun() + " that " + predicate
	}
	if f.statistic = "total"; !f.isSet() {
		f.size = sizeName(t.Geometry)
		s.require(f.size != "")
	}
	return "percentage of the " + f.words() + " " + predicate
}

// coverage restates "what share of each ward is park", or gives "".
func (s *sentence) coverage() string {
	cue, zones := s.first("share"), thingAt(s.next(s.first("each per by"), "of"))
	cover := only(s.thingsWhere(func(t *thing) bool { return t != zones }))
	if cue == nil || zones == nil || cover == nil || zones.Geometry != plan.Polygon || cover.Geometry != plan.Polygon || s.cells != nil || s.has("count "+FieldRole) {
		return ""
	}
	if of := s.next(cue, "of each has"); thingAt(of) != zones && (!of.is("size rows meets is") || thingAt(s.next(of, "of")) == cover) && s.next(s.partOf(cover), "") != cue {
		return ""
	}
	s.take("share each per size")
	r := relation{}
	if len(s.all("not outside wholly "+BoundRole)) > 0 {
		r = s.relationTo(cover, zones)
	}
	s.settleRelations()
	s.take("once parts")
	return "percentage of each " + zones.noun() + " is " + r.where(cover, "")
}
