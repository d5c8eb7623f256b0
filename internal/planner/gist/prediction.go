package gist

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/plan"
)

// interpolation restates a question of what samples give at other places.
func (s *sentence) interpolation() string {
	method := s.text("interpolate")
	s.take("estimate predicts")
	s.findThings()
	measured := s.where(func(p *part) bool {
		return p.is(FieldRole) && p.Field.Kind == Number && p.Layer != nil && p.Layer.Geometry == plan.Point
	})
	if !s.require(len(measured) > 0) {
		return ""
	}
	// What is totalled is of the targets; what is estimated is of the samples.
	summed := only(slices.DeleteFunc(slices.Clone(measured), func(p *part) bool { return !s.prev(p, "of").is("count agg") || !p.Field.Adds }))
	if summed != nil {
		if measured = slices.DeleteFunc(measured, func(p *part) bool { return p.Field == summed.Field }); !s.require(len(measured) > 0) {
			return ""
		}
		s.use(summed.Field)
		s.owner(summed.Field, summed.at)
	}
	if len(measured) > 1 && s.said("count which list", -1, measured[0].at) && s.latest(measured[0].Layer, 0) == thingAt(s.next(s.first("count which"), "of")) {
		measured = slices.DeleteFunc(slices.Clone(measured), func(p *part) bool { return p.Layer == measured[0].Layer }) // these narrow what is counted
	}
	if !s.require(len(measured) > 0) {
		return ""
	}
	f := measured[0].Field
	s.measured = f
	samples := s.owner(f, 0)
	targets := only(s.thingsWhere(func(t *thing) bool { return t != samples }))
	bound := only(s.where(func(p *part) bool {
		beside := s.fieldBeside(p)
		return p.is(BoundRole) && p.Op != "" && f.takes(p.Piece) && (beside == nil || beside.Field == f)
	}))
	if !s.require(targets != nil && targets.Geometry == plan.Point) {
		return ""
	}
	s.parts = slices.DeleteFunc(s.parts, func(p *part) bool { return p.is(FieldRole) && p.Field == f && p != measured[0] })
	statistic, order := s.text("agg"), s.order()
	s.use(f)
	s.drop(bound)
	s.placeBounds()
	s.drop(s.where(func(p *part) bool { return p.is("each per") && thingAt(s.next(p, "of")) == targets })...)
	s.drop(s.where(func(p *part) bool { return p.is(FieldRole) && p.Layer == targets.Layer && p.Field.Names })...)
	s.drop(s.where(func(p *part) bool { return p.is(UnitRole) && p.Unit.Equal(f.Unit) })...)
	wording := method + " " + f.Name + " of " + samples.noun() + " at " + targets.noun()
	switch {
	case summed != nil && s.require(bound != nil && order == nil && summed.Layer == targets.Layer && (statistic == "" || statistic == "total")):
		s.take("count")
		return wording + ", total " + summed.Field.Name + " of those " + compared(f, bound.Piece)
	case bound != nil && s.require(order == nil && statistic == ""):
		return wording + either(s.take("count"), ", how many have a value ", ", which have a value ") + compared(f, bound.Piece)
	case order != nil && s.require(statistic == "") && order.by == "extreme" && !s.said("which", -1, targets.at):
		return wording + ", the " + order.statistic()
	case order != nil:
		return wording + ", " + order.lead(s.howMany("1"))
	case statistic != "":
		return wording + ", the " + statistic
	}
	return wording
}

// model restates a question of how well some fields predict another.
func (s *sentence) model() string {
	kind := s.text("model")
	skill := s.text("skill")
	order := s.order()
	s.require(kind != "" && (skill != "" || s.mentions("skill")) == (order == nil))
	var lists [][]*part
	for _, p := range s.where(func(p *part) bool { return p.Field != nil && p.is(FieldRole+" "+TestRole) && p.Layer != nil }) {
		n := len(lists) - 1
		if n == 1 && slices.ContainsFunc(slices.Concat(lists...), func(q *part) bool { return q.Field == p.Field }) {
			continue
		}
		if before := s.prev(p, "and comma count of rows said"); n >= 0 && before == lists[n][len(lists[n])-1] && s.said("and comma", before.at, p.at) {
			lists[n] = append(lists[n], p)
		} else {
			lists = append(lists, []*part{p})
		}
	}
	if !s.require(len(lists) == 2) {
		return ""
	}
	// "A and B predict C", but "C from A and B".
	if len(lists[0]) > 1 || len(lists[1]) == 1 && s.prev(lists[1][0], "of has rows skill is "+LayerRole).is("predicts") {
		lists[0], lists[1] = lists[1], lists[0]
	}
	target := only(lists[0])
	if !s.require(target != nil) {
		return ""
	}
	var features []string
	for _, p := range slices.Concat(lists...) {
		s.require(p.Layer == target.Layer)
		s.drop(p)
		s.use(p.Field)
		if p != target {
			features = append(features, p.Field.Name)
		}
	}
	s.findThings()
	s.take("regress predicts predictors against estimate count")
	lead := skill + " of a " + kind + " predicting "
	end := ""
	if order != nil {
		lead, end = kind+" predicting ", ", "+order.lead(s.howMany("1"))
	} else if skill == "" {
		lead = "how well does a " + kind + " predict "
	}
	return lead + target.Field.Name + " of " + s.owner(target.Field, 0).noun() + " from " + strings.Join(features, " and ") + end
}
