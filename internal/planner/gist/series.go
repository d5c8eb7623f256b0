package gist

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/plan"
)

// log gives the one table of dated readings that the question draws on, or nil.
func (s *sentence) log() *thing {
	l := only(slices.DeleteFunc(s.layers(), func(l *Layer) bool { return !l.isTable() || l.dates() == nil }))
	if l == nil {
		return nil
	}
	if t := s.latest(l, 0); t != nil {
		return t
	}
	return s.newThing(l, 0)
}

// duration takes the one bound that is a length of time, or gives nil.
func (s *sentence) duration() *part {
	b := only(s.where(func(p *part) bool { return p.is(BoundRole) && alike(p.Unit, minute) && s.fieldBeside(p) == nil }))
	s.drop(b)
	return b
}

// cleaning takes the words that say which readings to leave out.
func (s *sentence) cleaning() (text string) {
	cue := s.first("ignore repeats")
	if cue == nil || !s.require(s.log() != nil) {
		return ""
	}
	if s.take("repeats") && s.require(s.has("ignore cleaning") || !s.has("count")) {
		text = ", ignoring duplicates"
	}
	var f *Field
	if !s.said(BoundRole, cue.at, len(s.heard)) && s.has("cleaning") { // "once the values over 100 are ignored"
		cue = s.first("cleaning")
	}
	for p := cue; p != nil && !p.is("stop agg high low count which list each per"); p = s.next(p, "") {
		switch {
		case p.is(FieldRole):
			f = p.Field
			s.drop(p)
		case p.is(BoundRole):
			f = s.cleaned(p, f)
			if !s.require(f != nil && p.Op != "") {
				return ""
			}
			for _, q := range s.where(func(q *part) bool { return q.is("not or") && q.at > cue.at && q.at < p.at }) {
				if s.drop(q); q.is("not") {
					p.Op = opposites[p.Op]
				}
			}
			s.require(!s.prev(p, "").is("and")) // "above 1 and below 3" may be what is between
			s.drop(p)
			s.fields = append(s.fields, f)
			text += either(text == "", ", ignoring ", " and ") + f.Name + " " + compared(f, p.Piece)
		}
	}
	s.take("ignore cleaning")
	s.require(text != "")
	return text
}

// cleaned gives the field that a bound on faulty readings is of: the one named with it, or else the only one that the question names.
func (s *sentence) cleaned(b *part, named *Field) *Field {
	if named == nil {
		for _, p := range s.all(FieldRole) {
			if p.Field.takes(b.Piece) && s.require(named == nil || named == p.Field) {
				named = p.Field
			}
		}
	} else if !slices.ContainsFunc(s.all(FieldRole), func(p *part) bool { return p.Field.isNumeric() }) {
		// "Drop humidity over 100%, then give the mean" is the mean of the humidity.
		s.imply(Piece{Role: FieldRole, Field: named, Layer: named.Layer}, len(s.heard))
	}
	if named == nil || !named.takes(b.Piece) {
		return nil
	}
	return named
}

const trendWords = "trend in"

// window takes "3-hour moving" or "trend", and gives the words that stand before the figure.
func (s *sentence) window() string {
	if s.take("trend") {
		s.take("drift model regress")
		for _, p := range s.all("per") {
			if year := s.next(p, ""); year.is("grain") && year.Text == "year" {
				s.drop(p, year)
			}
		}
		return trendWords
	}
	if !s.take("rolling") {
		return ""
	}
	b := s.duration()
	if !s.require(b != nil && b.Op == "") {
		return ""
	}
	return amount(b.Piece) + " moving"
}

// spells restates a question of episodes or of silences in a log. It reports false for any other.
func (s *sentence) spells() (string, bool) {
	timed := slices.ContainsFunc(s.all(BoundRole), func(p *part) bool { return alike(p.Unit, minute) && s.fieldBeside(p) == nil })
	if !timed && !s.has("episode") || s.travel.on || s.has("rolling") {
		return "", false
	}
	log := s.log()
	if log == nil && s.has("gap") {
		log = s.logOfStations()
	}
	if log == nil {
		return "", false
	}
	length, silent := s.duration(), s.take("gap")
	s.require(length == nil || length.Op == "" || length.Op == ">" || length.Op == ">=")
	askedPart, before := s.askedPart(), len(log.tests)
	s.placeBounds()
	conditions := slices.Clone(log.tests[before:])
	log.tests = log.tests[:before]
	s.placeTimes()
	// "Over 20 mm of rain for 3 hours" may be a total.
	s.require(!slices.ContainsFunc(conditions, func(c *test) bool {
		return c.field != nil && slices.ContainsFunc([]string{"rain", "rainfall", "precipitation"}, c.field.Says)
	}))
	lasting := ""
	if length != nil {
		lasting = either(length.Op == ">", " for more than ", " for at least ") + amount(length.Piece)
	}
	what := "episodes in which " + s.thresholds(conditions) + lasting
	if s.require(silent == (len(conditions) == 0) && (!silent || length != nil)); silent {
		what = "gaps" + strings.Replace(lasting, "for", "of", 1)
	}
	groups, counted, order := s.ownGroups(log, s.groups()), s.take("count"), s.order()
	var asked []group
	if askedPart != nil && thingAt(askedPart) != log && (s.said("which", askedPart.at-2, askedPart.at) && !s.said("episode gap", -1, askedPart.at-1) || !s.said("episode gap", -1, askedPart.at)) && !s.mentionsAlert() {
		asked = s.ownGroups(log, []group{s.groupAt(askedPart)})
	}
	s.take("episode when clock each")
	s.dropKeys(log)
	s.relate(log)
	for _, c := range log.tests {
		if s.require(c.field != nil && !c.negated) {
			what += either(c.labels != nil, " at ", "") + strings.Join(c.labels, " or ") + strings.TrimPrefix(c.text, c.field.Name)
		}
	}
	for _, r := range log.relations {
		what += strings.TrimPrefix(r.text, "are")
	}
	what, log.placed = what+" from "+log.Name, true
	s.require(len(groups) <= 1)
	switch {
	case order != nil && order.by == "length" && order.high && !silent && s.require(len(groups) == 0 && !counted):
		return "the longest episode" + strings.TrimPrefix(what, "episodes"), true
	case order != nil && s.require(order.by == "most" && order.high && len(asked) == 1):
		return "which " + asked[0].name() + " had the most " + what, true
	case counted && len(groups) == 1:
		return "number of " + what + " by " + groups[0].name(), true
	case counted && s.require(!s.said("count", -1, len(s.heard)) || !s.countsStations()):
		return "number of " + what, true
	case len(asked) == 1 && !s.mentions("when"):
		return "which " + asked[0].name() + " had " + strings.TrimPrefix(what, "episodes in which "), true
	}
	return what, true
}

// thresholds words the conditions of an episode. A value outside a range is under it or over it.
func (s *sentence) thresholds(conditions []*test) string {
	if c := only(conditions); c != nil {
		if name, limits, ok := strings.Cut(c.text, " outside "); ok {
			return name + " under " + strings.Replace(limits, " to ", " or "+name+" over ", 1)
		}
	}
	if len(conditions) == 2 && s.said("or", conditions[0].at, conditions[1].at) && s.take("or") {
		return conditions[0].text + " or " + conditions[1].text
	}
	return joinTests(conditions)
}

func (s *sentence) mentionsAlert() bool {
	return slices.ContainsFunc(s.heard, func(p *part) bool { return p.is("episode") && p.Text == "alert" })
}

// countsStations reports whether "how many" is of the sensors rather than of their episodes.
func (s *sentence) countsStations() bool {
	for i, p := range s.heard[:len(s.heard)-1] {
		if p.is("count") && s.heard[i+1].is(thingRole+" "+FieldRole) && s.heard[i+1].Plural {
			return true
		}
	}
	return false
}

// dropKeys takes the mentions of the field that says whose readings a log holds.
func (s *sentence) dropKeys(log *thing) {
	for _, key := range log.Keys {
		s.use(key)
	}
}

// logOfStations gives the one log whose key names the features that are spoken of, or nil.
func (s *sentence) logOfStations() *thing {
	if t := only(s.things); t != nil && len(t.Logs) == 1 {
		return s.newThing(t.Logs[0], 0)
	}
	return nil
}

// tracks restates a question of how far things moved. It reports false for any other.
func (s *sentence) tracks() (string, bool) {
	l := only(slices.DeleteFunc(s.layers(), func(l *Layer) bool { return l.Mover == nil }))
	if l == nil || l.Geometry != plan.Point || !s.has("distance size "+UnitRole) && !slices.ContainsFunc(s.all("high"), func(p *part) bool { return p.Text == "length" }) || !s.has("track trip mode meets") || s.has("nearest") {
		return "", false
	}
	s.findThings()
	s.placeTimes()
	fixes := s.owner(l.Mover, 0)
	s.use(l.Mover)
	s.take("track trip mode meets distance size each per straight")
	statistic := s.text("agg")
	s.require(statistic == "" || statistic == "total" && s.mentions("each per which") && !s.mentions("all"))
	tail := s.unitOfTrip()
	if order := s.order(); order != nil && s.require(order.high) {
		return "which " + l.Mover.Name + " of " + fixes.noun() + " travelled farthest" + tail, true
	}
	s.require(s.mentions("each per by") || len(fixes.tests) > 0)
	return "how far did each " + l.Mover.Name + " of " + fixes.noun() + " travel" + tail, true
}

// returnLevel restates a question of what comes once in so many years.
func (s *sentence) returnLevel() string {
	s.findThings()
	log := s.log()
	years := only(s.all(BoundRole))
	measured := s.where(func(p *part) bool { return p.is(FieldRole) && p.Field.Kind == Number })
	if !s.require(log != nil && years != nil && years.Op == "" && years.Unit.String() == "yr" && len(measured) > 0) {
		return ""
	}
	s.drop(years)
	s.use(measured[0].Field)
	wording := number(years.Low) + " year return level of " + measured[0].Field.Name + " of "
	s.take("maxima")
	groups := s.ownGroups(log, s.groups())
	s.require(!slices.ContainsFunc(groups, func(g group) bool { return g.grain != "" }))
	s.relate(log)
	if wording += log.phrase(); len(groups) > 0 && s.require(len(groups) == 1) {
		wording += " by " + groups[0].name()
	}
	if law := s.text("law"); law != "" {
		wording += " under a " + law + " distribution"
	}
	s.take("recurs maxima estimate skill")
	return wording
}
