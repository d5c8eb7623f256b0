package builtin

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/geoplan/geoplan/plan"
)

var (
	monthPatterns = []string{"january|jan", "february|feb", "march|mar", "april|apr", "may", "june|jun", "july|jul",
		"august|aug", "september|sep|sept", "october|oct", "november|nov", "december|dec"}
	weekdayPatterns = []string{"monday|mon", "tuesday|tue", "wednesday|wed", "thursday|thu|thur", "friday|fri", "saturday|sat", "sunday|sun"}
)

// A period runs from start up to but not including end. A zero time leaves that side open.
type period struct{ start, end time.Time }

// A date is as much of a calendar date as was given; the rest is zero.
type date struct{ year, month, day int }

func (d date) period() period {
	start := time.Date(d.year, time.Month(max(d.month, 1)), max(d.day, 1), 0, 0, 0, 0, time.UTC)
	switch {
	case d.day > 0:
		return period{start, start.AddDate(0, 0, 1)}
	case d.month > 0:
		return period{start, start.AddDate(0, 1, 0)}
	}
	return period{start, start.AddDate(1, 0, 0)}
}

func (d date) valid() bool { return d.year > 0 && (d.day == 0 || d.period().start.Day() == d.day) }

func isYear(t token) bool {
	return t.kind == numberToken && len(t.word) == 4 && !t.money && !strings.ContainsAny(t.raw, ",.") && t.value >= 1000 && t.value <= 2200
}

// oneOf gives the number, from 1, of the pattern that comes next, or 0.
func (p *parser) oneOf(patterns []string) int {
	return slices.IndexFunc(patterns, p.eat) + 1
}

func (p *parser) dayOfMonth() int {
	t := p.next()
	if t.kind != numberToken || len(t.word) > 2 || t.value < 1 || t.value > 31 {
		return 0
	}
	p.pos++
	p.eat("[st|nd|rd|th] [of]")
	return int(t.value)
}

func (p *parser) date() (d date, ok bool) {
	if t, err := time.Parse(time.DateOnly, p.next().word); err == nil {
		p.pos++
		return date{t.Year(), int(t.Month()), t.Day()}, true
	}
	p.try(func() bool {
		day, month := p.dayOfMonth(), p.oneOf(monthPatterns)
		if month > 0 && day == 0 {
			day = p.dayOfMonth()
		}
		if month > 0 {
			d.day, d.month = day, month
		}
		return month > 0
	})
	p.try(func() bool {
		if d.month > 0 {
			p.eat(",|of")
		}
		year := p.next()
		if !isYear(year) {
			return false
		}
		p.pos++
		if _, measured := p.unit(); !measured {
			d.year = int(year.value)
		}
		return d.year > 0
	})
	return d, d != date{}
}

// period reads a date, a decade, a range or an open-ended stretch of time.
func (p *parser) period() (span period, ok bool) {
	if span, ok = p.partOfYear(); ok {
		return span, true
	}
	ok = p.try(func() bool {
		lead := p.oneOf([]string{"before|prior to|pre|earlier than|predate|predating", "after|post|later than|postdate", "since|on or after|in or after",
			"until|up to|through|on or before|in or before", "between"})
		p.eat("[in|on|during|from|of|for] [the] [year] [(start|beginning) of]")
		first, found := p.date()
		if !found {
			return false
		}
		if last, ranged := p.rangeEnd(lead == 5); ranged {
			if first.year == 0 {
				first.year = last.year
			}
			span = period{first.period().start, last.period().end}
			p.eat("[,] inclusive")
			return (lead == 0 || lead == 5) && first.valid() && last.valid() && span.start.Before(span.end)
		}
		span = first.period()
		if first.month == 0 && first.year%10 == 0 && p.eat("s|'s") {
			span.end = span.start.AddDate(10, 0, 0)
		}
		switch {
		case lead == 1:
			span = period{end: span.start}
		case lead == 2:
			span = period{start: span.end}
		case lead == 3, p.eat("onwards|(or|and) (later|after)"):
			span.end = time.Time{}
		case lead == 4, p.eat("(or|and) (earlier|before)"):
			span.start = time.Time{}
		}
		return lead != 5 && first.valid()
	})
	return span, ok
}

func (p *parser) rangeEnd(between bool) (last date, ok bool) {
	ok = p.try(func() bool {
		joined := p.next().hyphen || p.eat("to|through|until|-") || between && p.eat("and")
		p.eat("[the] end of")
		last, ok = p.date()
		return joined && ok
	})
	return last, ok
}

func (s period) wholeYears() bool { return s.start.YearDay() == 1 && s.end.YearDay() == 1 }

// test compares a date field, or a field of years, with the period.
func (s period) test(f *field) *test {
	var terms, texts []string
	add := func(at time.Time, op, words string) {
		if at.IsZero() {
			return
		}
		text := at.Format(time.DateOnly)
		value := "'" + text + "'"
		if !f.Type.Temporal() {
			text = fmt.Sprint(at.Year())
			value = text
		}
		terms, texts = append(terms, f.number()+" "+op+" "+value), append(texts, words+" "+text)
	}
	add(s.start, ">=", "from")
	add(s.end, "<", "before")
	t := &test{where: strings.Join(terms, " AND "), text: f.Name + " is " + strings.Join(texts, " and "), label: "dated", span: s, dated: f}
	if year := s.start.Year(); !f.Type.Temporal() && s.end.Year() == year+1 {
		t.where, t.text = fmt.Sprintf("%s = %d", f.number(), year), fmt.Sprintf("%s is %d", f.Name, year)
	}
	return t
}

// joinPeriods reads "in 2008 and 2009" as either, since no row is in two separate periods.
func (s *set) joinPeriods() {
	var kept []clause
	var periods anyOf
	first := -1
	for _, c := range s.conditions {
		t, ok := c.condition.(*test)
		closed := ok && !t.span.start.IsZero() && !t.span.end.IsZero()
		overlaps := func(c condition) bool {
			other := c.(*test)
			return other.dated != t.dated || other.span.start.Before(t.span.end) && t.span.start.Before(other.span.end)
		}
		switch {
		case !closed || slices.ContainsFunc(periods, overlaps):
			kept = append(kept, c)
		case first < 0:
			first, periods, kept = len(kept), anyOf{t}, append(kept, c)
		default:
			periods = append(periods, t)
			kept[first].condition = periods
		}
	}
	s.conditions = kept
}

// when reads a time with no field named, and applies it to the layer's own time.
func (p *parser) when(l *layer) (condition, bool) {
	start := p.pos
	span, ok := p.period()
	if !ok {
		return longest(p, func() (condition, bool) { return p.recurring(l) }, func() (condition, bool) { return p.timeOfDay(l) })
	}
	said := p.text(start, p.pos)
	f := l.timeField(span.wholeYears())
	if year := span.start.Year(); f == nil && span.wholeYears() && span.end.Year() == year+1 && l.hasEdition(year) {
		return edition(year), true
	}
	if f == nil {
		p.refuse(unanswerable("%s holds no data for %q", l.name, said).WithHint("%s", l.timeHint()))
		if slices.ContainsFunc(l.fields, (*field).isAttributeYear) {
			p.blameWording()
		}
		return allOf{}, true
	}
	t := span.test(f)
	if f.isAttributeYear() {
		p.assume("%q refers to %s", said, f.Name)
		t.guard = p.guard(f)
	} else {
		if slices.ContainsFunc(l.fields, func(other *field) bool { return other != f && other.Type.Temporal() }) {
			p.assume("%q refers to %s", said, f.Name)
		}
		p.checkCoverage(f, span, said)
	}
	return t, true
}

// checkCoverage refuses a time that the data does not reach, and says so when it reaches only part.
func (p *parser) checkCoverage(f *field, span period, said string) {
	held, ok := f.coverage()
	if !ok {
		return
	}
	layout := time.DateOnly
	if !f.Type.Temporal() {
		layout = "2006"
	}
	runs := fmt.Sprintf("%s runs from %s to %s", f.layer.name, held.Start.Format(layout), held.End.Format(layout))
	switch {
	case !span.end.IsZero() && !span.end.After(held.Start), span.start.After(held.End):
		p.refuse(unanswerable("%s, so it cannot answer for %q", runs, said).WithHint("Ask about a time in that range, or add data that covers it."))
	case !span.start.IsZero() && held.Start.Sub(span.start) > 7*24*time.Hour, span.end.Sub(held.End) > 7*24*time.Hour:
		p.assume("%s, which is only part of %q", runs, said)
	}
}

// recurring reads days of the week, or months with no year.
func (p *parser) recurring(l *layer) (condition, bool) {
	p.eat("(on|in|at|during) [a|the]")
	start := p.pos
	function, numbers := "weekday", p.calendarRange(weekdayPatterns)
	if numbers == nil {
		numbers = p.calendarList(weekdayPatterns)
	}
	switch {
	case len(numbers) > 0:
	case p.eat("weekend"):
		numbers = []string{"6", "7"}
	case p.eat("weekday"):
		numbers = []string{"1", "2", "3", "4", "5"}
	default:
		function = "month"
		for _, months := range []func() []string{func() []string { return p.calendarRange(monthPatterns) }, p.seasonMonths, func() []string { return p.calendarList(monthPatterns) }} {
			if numbers = months(); numbers != nil {
				break
			}
		}
	}
	if len(numbers) == 0 {
		return nil, false
	}
	f := l.timeField(false)
	if f == nil {
		return nil, false
	}
	where := fmt.Sprintf("%s(%s) IN (%s)", function, f.ident(), strings.Join(numbers, ", "))
	return &test{where: where, text: f.Name + " falls on " + p.text(start, p.pos), label: "dated"}, true
}

func (p *parser) calendarList(patterns []string) (numbers []string) {
	for p.try(func() bool {
		if len(numbers) > 0 && !p.eat("(,|/|or|and|, or|, and) [a|on|in]") {
			return false
		}
		n := p.oneOf(patterns)
		if n > 0 {
			numbers = append(numbers, fmt.Sprint(n))
		}
		return n > 0
	}) {
	}
	return numbers
}

// timeField gives the field that dates the layer's rows, or nil. A field of years serves only for whole years.
func (l *layer) timeField(wholeYears bool) *field {
	var dated, years, built, heard *field
	for _, f := range l.describe().fields {
		switch {
		case f.Type.Temporal() && f.isHeard() && (heard == nil || !heard.Type.Temporal()), wholeYears && heard == nil && f.isAttributeYear() && f.isHeard():
			heard = f
		case f.hasTerm("edit edited editdate updated update modified last") || f.hasTerm("created") && l.concept != nil && l.geometry() == plan.Polygon:
		case f.Type.Temporal() && dated == nil:
			dated = f
		case slices.Equal(f.terms, []string{"year"}) && f.numeric():
			years = f
		case f.hasTerm("built") && f.isAttributeYear():
			built = f
		}
	}
	switch {
	case heard != nil && (heard.Type.Temporal() && (dated != nil || years == nil) || dated == nil && years == nil):
		return heard
	case wholeYears && years != nil && (dated == nil || years.profile().Nulls <= dated.profile().Nulls):
		return years
	case wholeYears && dated == nil:
		return built
	}
	return dated
}

// isHeard reports whether the question has a verb that is in the field's name: "closed" for CLOSE_DATE.
func (f *field) isHeard() bool {
	return slices.ContainsFunc(f.layer.lex.heard, func(t token) bool { return isVerb(t) && !isListed("recorded reported", t.word) && f.says(t.word) })
}

func (f *field) coverage() (plan.Period, bool) {
	profile := f.profile()
	if profile.Nulls == profile.Rows || f.Type == plan.Text {
		return plan.Period{}, false
	}
	if f.Type.Temporal() {
		return plan.Period{Start: time.UnixMicro(int64(profile.Min)).UTC(), End: time.UnixMicro(int64(profile.Max)).UTC()}, true
	}
	return plan.Period{Start: date{year: int(profile.Min)}.period().start, End: date{year: int(profile.Max)}.period().end.Add(-time.Second)}, true
}

// hasEdition reports whether the layer as a whole, or some of its fields, are of a year.
func (l *layer) hasEdition(year int) bool {
	return l.isOfYear(year) || slices.ContainsFunc(l.fields, func(f *field) bool { return f.year == year })
}

func (l *layer) isOfYear(year int) bool {
	valid := l.typ.Time
	return valid != nil && valid.Start.Year() == year && valid.End.Year() == year || slices.Contains(l.nameWords, fmt.Sprint(year))
}

func (l *layer) timeHint() string {
	var dated []string
	for _, f := range l.fields {
		if f.year != 0 || f.Type.Temporal() || f.hasTerm("year") {
			dated = append(dated, f.Name)
		}
	}
	if len(dated) == 0 {
		return "It has no dates; leave the time out, or add data that has them."
	}
	return "Its fields with a time are " + strings.Join(dated, ", ") + "."
}
