package gist

import (
	"slices"
)

// A contest sets one period against another.
type contest struct {
	// first and second are in words, and way is "more" or "fewer".
	first, second, way string
}

// contest takes the words of "more in 2024 than in 2023" or "the change from 2019 to 2024", or gives nil.
func (s *sentence) contest() *contest {
	times := s.all(TimeRole)
	if len(times) == 0 || len(times) > 2 || !s.has("more less minus change") || len(s.cells) > 0 || len(s.surfaces()) > 0 {
		return nil
	}
	s.take("comparing")
	c := &contest{way: either(s.has("less"), "fewer", "more")}
	years := yearsIn(times)
	switch {
	case len(times) == 2 && s.said("than minus", times[0].at, times[1].at):
		c.first, c.second = times[0].Text, times[1].Text
	case len(years) == 2 && !slices.ContainsFunc(times, func(p *part) bool { return !isOfYears(p.Text) }):
		c.first, c.second = "in "+slices.Max(years), "in "+slices.Min(years)
	default:
		return nil
	}
	s.drop(times...)
	s.take("more less minus change than")
	return c
}

// isOfYears reports whether a time names nothing finer than years.
func isOfYears(text string) bool {
	years := yearsIn([]*part{{Piece: Piece{Text: text}}})
	return len(years) == 1 && text == "in "+years[0] || len(years) == 2 && (text == "from "+years[0]+" to "+years[1] || text == "between "+years[0]+" and "+years[1])
}

func (s *sentence) ofContest(c *contest) string {
	var asked group
	if rows := s.askedPart(); rows != nil && s.said("which list", -1, rows.at) {
		asked = s.groupAt(rows)
	}
	groups := s.groups()
	zones := asked.zones
	if len(groups) > 0 {
		zones = groups[0].zones
	}
	order := s.order()
	if by := s.first("count much"); s.prev(by, "").is("by") { // "by how much did it change"
		s.drop(by)
	}
	f := s.figure(nil, zones)
	if !f.isSet() {
		f.counted, f.of = true, only(s.thingsWhere(func(t *thing) bool { return t != zones }))
	}
	if !s.require(f.of != nil && f.size == "" && f.per == "" && len(f.of.dates()) == 1 && (groups == nil || !asked.isSet())) {
		return ""
	}
	s.relate(f.of, zones)
	s.settleRelations()
	periods := " " + c.first + " than " + c.second
	switch {
	case order != nil && s.require(asked.isSet() && order.high && f.counted && s.mentions("more less")):
		return "how many " + c.way + " " + f.of.phrase() + periods + " by " + asked.name() + ", " + order.lead(s.howMany("1"))
	case asked.isSet() && s.require(f.counted):
		return "which " + asked.name() + " had " + c.way + " " + f.of.phrase() + periods
	case f.counted:
		return "how many " + c.way + " " + f.of.phrase() + periods + s.wordedGroups(question{figure: f, groups: groups})
	}
	return f.words() + " " + c.way + periods + s.wordedGroups(question{figure: f, groups: groups})
}
