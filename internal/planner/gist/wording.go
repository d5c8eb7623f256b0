package gist

import (
	"slices"
	"strings"
)

// worded writes a question of features in the grammar's words.
func (s *sentence) worded(q question) string {
	kept := []*thing{q.asked.zones}
	for _, g := range q.groups {
		kept = append(kept, g.zones)
	}
	share := s.first("share")
	s.relate(q.of, kept...)
	every := s.cadence(&q)
	by := s.wordedGroups(q)
	if q.size != "" {
		by += s.sizeOptions(q)
	}
	ranksRows := s.ranksRows(q) && every == ""
	if !ranksRows {
		every = s.settleOrder(&q, every)
	}
	s.require(q.of.spoken || q.field != nil || q.of.isTable() || len(q.groups) > 0 && q.groups[0].field != nil || q.asked.field != nil)
	if !q.isSet() && (len(q.groups) > 0 || every != "" || q.asked.isSet()) && share == nil {
		q.counted = s.require(q.asked.isSet() || q.rows == nil || !s.said("which", -1, q.rows.at))
	}
	measured := every + " " + q.window + " " + q.words()
	if share != nil && s.require(every == "") {
		measured = s.share(q.figure, share)
	}
	if q.asked.zones != nil {
		if r := s.around(q.asked.zones, q.of); r.reach != nil {
			measured += " within " + amount(r.reach.Piece)
		}
	}
	switch {
	case ranksRows && q.size == "length" && slices.ContainsFunc(q.of.Fields, func(f *Field) bool { return strings.EqualFold(f.Name, "name") }):
		s.require(false) // the longest street may be one of several rows
	case ranksRows:
		q.statistic = ""
		return s.top(q) + q.of.phrase() + " by " + q.name() + q.per + by + q.inUnit()
	case q.order != nil && (q.window == trendWords || q.asked.field != nil && q.asked.field.Layer.isTable() && q.window+every+by == ""):
		return measured + " by " + q.asked.name() + q.inUnit() + ", " + s.top(q)
	case q.order != nil:
		return s.top(q) + q.asked.name() + " by " + measured + by + q.inUnit()
	case q.having != nil && s.require(q.asked.isSet() && by == ""):
		return s.wordedHaving(q, measured, share != nil)
	case q.asked.isSet() && s.require(q.counted):
		return measured + " by " + q.asked.name()
	case !q.isSet() && share == nil:
		s.require(thingAt(q.rows) == q.of)
		return "which " + q.of.phrase()
	}
	s.require(!s.picks() && (q.rows == nil || thingAt(q.rows) != q.of || !q.counted || q.of.plural))
	if size := s.sizeWord(); share == nil && q.statistic+by+every == "" && (q.eachRow || q.size != "" && size != nil && size.Plural) { // "parish areas"
		return q.name() + q.per + " of each " + q.of.phrase() + q.inUnit()
	}
	return measured + by + q.inUnit()
}

// ranksRows reports whether the rank is among the subject's own rows.
func (s *sentence) ranksRows(q question) bool {
	return q.order != nil && q.order.by != "extreme" && !q.asked.isSet() && len(q.groups) == 0 && thingAt(q.rows) == q.of &&
		(q.statistic == "" || q.statistic == "total") && !q.counted && !s.mentions("when")
}

// settleOrder turns a rank among nothing into a statistic, and finds the one by which groups are ranked. It gives the words that stand before the figure.
func (s *sentence) settleOrder(q *question, every string) string {
	switch order := q.order; {
	case order == nil:
	case q.asked.isSet():
		if q.field != nil && q.statistic+q.window+q.per == "" {
			q.statistic = s.impliedStatistic(*q)
		}
	default:
		s.require(q.field == nil || s.ranksField(order, q.field))
		if q.order = nil; q.statistic == "" {
			q.statistic = order.statistic()
		} else if s.require(q.window != "" || every != "") { // "the highest hourly average"
			return order.statistic() + " " + every
		}
	}
	return every
}

func (s *sentence) wordedHaving(q question, measured string, shared bool) string {
	s.drop(q.having)
	lead := "which " + q.asked.name() + " with "
	switch {
	case q.counted && q.per == "" && !shared:
		return lead + comparison(q.having.Piece) + strings.TrimPrefix(strings.TrimSpace(measured), "number of")
	case q.field != nil:
		return lead + measured + " " + compared(q.field, q.having.Piece)
	}
	return lead + measured + " " + comparison(q.having.Piece)
}

func (s *sentence) sizeWord() *part {
	if i := slices.IndexFunc(s.heard, func(p *part) bool { return p.is("size") }); i >= 0 {
		return s.heard[i]
	}
	return nil
}

// ranksField reports whether a superlative speaks of a field. In "the depth of the strongest quake" it does not.
func (s *sentence) ranksField(o *order, f *Field) bool {
	after := s.heard[o.at+1:]
	for _, p := range after {
		if p.is(FieldRole) {
			return p.Field == f
		}
		if !p.is("of rows said thing each grain agg rolling count " + BoundRole + " " + UnitRole) {
			break
		}
	}
	return f.Kind == Date || len(after) == 0 || !after[0].is("thing rows said") || f.Layer.isTable() && after[0].is("rows")
}

// impliedStatistic says how a group's rows make its figure where no word does: "the ward with the tallest tree" goes by one row.
func (s *sentence) impliedStatistic(q question) string {
	single := s.partOf(q.of) != nil && q.of.headed && !q.of.plural && !q.of.isTable() && !s.modifiesField(q.of) && s.said("has", q.asked.at, q.of.at)
	if single || s.heard[min(q.order.at+1, len(s.heard)-1)].Text == AsAdjective || q.of.isTable() && q.order.by != "most" && q.order.by != "size" && q.order.at > q.asked.at {
		return q.order.statistic()
	}
	return ""
}

// top words how many are kept. "Which wards have the most" does not say.
func (s *sentence) top(q question) string {
	n := s.howMany("")
	if n == "" {
		n = "1"
		s.require(q.rows == nil || !q.rows.Plural || s.said("of", q.rows.at-2, q.rows.at) || s.said("sort", -1, q.rows.at))
	}
	return q.order.lead(n)
}

// sizeOptions takes the words on how a size is measured.
func (s *sentence) sizeOptions(q question) (text string) {
	s.take("meets")
	// "The length of the roads that are in the park" may be of whole roads.
	// In "how many hectares of the farms lie within 50 m of a stream", the hectares do.
	predicated := len(q.of.relations) > 0 && s.said("is verb", q.of.at, q.of.relations[0].at) && !s.said("that which", q.of.at, q.of.relations[0].at)
	if (s.take("parts") || s.mentions("radius") || predicated) && len(q.of.relations) > 0 {
		text = ", only the part inside"
	} else if len(q.of.relations) > 0 && q.of.plural {
		s.require(!s.said("that which", q.of.at, q.of.relations[0].at))
	}
	if s.take("once") {
		text += ", counting overlaps once"
	}
	return text
}
