package gist

import (
	"cmp"
	"slices"
)

// A question is what is asked of features, once its parts have their places.
type question struct {
	figure
	groups []group
	// asked is set where groups are picked by their figure.
	asked  group
	order  *order
	having *part
	window string
	// rows is the part that says what the answer's rows are, or nil.
	rows *part
	// eachRow asks for the figure of each row by itself, and dated for a date.
	eachRow, dated bool
}

// ofFeatures restates a question that lists, measures or ranks features or rows.
func (s *sentence) ofFeatures(window string) string {
	if wording := cmp.Or(s.whichEach(), s.coverage()); wording != "" {
		return wording
	}
	q := question{window: window, rows: s.askedPart(), dated: s.take("when")}
	per := s.denominator()
	q.groups, q.order, q.having = s.groups(), s.order(), s.having()
	zones := s.pickGroups(&q)
	q.figure = s.figure(q.order, zones)
	if q.per = per; !s.require(s.settleSubject(&q, zones)) {
		return ""
	}
	s.giveCells(q.of)
	s.settleFigure(&q)
	s.settleGroups(&q)
	return s.worded(q)
}

// having gives the bound that is left for each group's figure, or nil. One before a thing counts it: "over 25 wells".
func (s *sentence) having() *part {
	b := only(s.where(func(p *part) bool { return p.is(BoundRole) && p.Op != "" && p.Op != "within" && !s.isDistance(p) }))
	if t := thingAt(s.next(b, "of said rows")); t != nil && t.at > b.at && b.Unit.IsNone() && !s.has("count") {
		s.imply(Piece{Role: "count"}, b.at)
	}
	return b
}

// pickGroups finds the groups that are asked for, and gives the thing that makes any groups.
func (s *sentence) pickGroups(q *question) (zones *thing) {
	if q.order != nil || q.having != nil || q.rows.is(FieldRole) && q.groups == nil {
		q.asked = s.groupAt(q.rows)
	}
	if q.having != nil && !q.asked.isSet() && len(q.groups) == 1 {
		q.asked, q.groups = q.groups[0], nil
	}
	if len(q.groups) > 0 && (q.asked.zones == nil || q.order != nil && s.said("count agg", -1, q.rows.at)) {
		return q.groups[0].zones
	}
	return q.asked.zones
}

// settleSubject finds what a question is of where no figure has said, and reports whether it is of anything.
func (s *sentence) settleSubject(q *question, zones *thing) bool {
	if share := s.first("share"); q.of == nil && share != nil {
		q.of = s.thingBeside(share, zones)
	}
	if q.of == nil && s.require(!q.isSet()) {
		q.of = s.subjectOf(thingAt(q.rows), q.asked, q.groups)
	}
	if q.per != "" && !q.isSet() && q.asked.zones == q.of { // "which beat has the highest burglary rate per 1,000 residents"
		q.of = only(s.thingsWhere(func(t *thing) bool { return t != q.asked.zones }))
	}
	return q.of != nil
}

// settleFigure finds the figure that a statistic, a rate or a rank implies, and fails where it could be another.
func (s *sentence) settleFigure(q *question) {
	if !q.isSet() && q.statistic != "" && q.of.isTable() { // the mean of a log is of the one thing that it holds
		q.field = only(q.of.fieldsWhere(func(f *Field) bool { return f.Kind == Number && (q.statistic != "total" || f.Adds && !q.of.plural) }))
	}
	if !q.isSet() && (q.per != "" || q.statistic == "total" && q.order == nil && q.of.plural) {
		s.require(q.per != "" || !q.of.isTable() || !slices.ContainsFunc(q.of.Fields, func(f *Field) bool { return f.Adds }))
		q.statistic, q.counted = "", true
	}
	if q.order != nil && !q.isSet() {
		s.rankedBy(&q.figure, q.order, q.dated)
	}
	s.require(q.isSet() || q.statistic == "")
	s.require(!q.dated || q.field != nil && q.field.Kind == Date)
	s.require(q.window == "" || q.field != nil || s.mentions("count"))
	// "What do they pay for all their towers" may be a total.
	bare := q.field != nil && q.statistic == "" && q.order == nil && q.window == "" && q.groups == nil && !s.has("share")
	s.require(!bare || q.of.named || !q.of.plural || s.mentions("list"))
}

// settleGroups makes the groups the subject's own, and finds those that a closing "which is top?" asks for.
func (s *sentence) settleGroups(q *question) {
	q.eachRow = slices.ContainsFunc(q.groups, func(g group) bool { return g.zones == q.of })
	s.require(!q.eachRow || q.size != "" || q.statistic == "" && !q.counted && q.order == nil)
	q.groups = s.ownGroups(q.of, q.groups)
	if q.asked.isSet() {
		q.asked = only(s.ownGroups(q.of, []group{q.asked}))
		q.groups = slices.DeleteFunc(q.groups, q.asked.same)
		return
	}
	if q.order == nil || len(q.groups) != 1 || q.order.by == "extreme" {
		return
	}
	if g := q.groups[0]; q.counted || q.statistic+q.size != "" && q.order.at > g.at && (s.picks() || s.said("list", g.at, q.order.at)) {
		q.asked, q.groups = g, nil
	}
}

// subjectOf gives the thing that a question with no figure is about.
func (s *sentence) subjectOf(asked *thing, picked group, groups []group) *thing {
	for _, g := range append(groups, picked) {
		if g.field != nil {
			return s.owner(g.field, g.at)
		}
	}
	if asked != nil && !slices.ContainsFunc(groups, func(g group) bool { return g.zones == asked }) {
		return asked
	}
	return only(s.thingsWhere(func(t *thing) bool { return !slices.ContainsFunc(groups, func(g group) bool { return g.zones == t }) }))
}

// rankedBy finds the figure in the word that ranks: "the largest", "the latest".
func (s *sentence) rankedBy(f *figure, o *order, dated bool) {
	switch own := sizeName(f.of.Geometry); {
	case f.statistic != "":
		s.require(false)
	case o.by == "size" && own != "", o.by == "length" && own == "length":
		f.size = own
	case o.by == "date":
		f.field = only(f.of.dates())
		s.require(f.field != nil && (dated || f.field.happens()))
	default:
		s.require(false)
	}
}
