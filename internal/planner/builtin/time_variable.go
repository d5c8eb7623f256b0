package builtin

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/internal/op"
	"github.com/geoplan/geoplan/internal/unit"
	"github.com/geoplan/geoplan/plan"
)

// A record is a layer seen as readings in time.
type record struct {
	*layer
	time      *field
	variables []*variable
	// key tells one series from another; nil if there is only one.
	key *field
	// step is the time between readings, or 0 if they are not evenly spaced.
	step time.Duration
}

// A variable is a field that is read again and again.
type variable struct {
	*field
	// names are the terms that say what it holds, and epithets the others that may stand with them.
	names, epithets []string
	// unit is declared or else shown in the field's name.
	unit unit.Unit
}

var millimetres, millimetresADay = unit.Of("mm"), unit.Of("mm/d")

// asRecord gives the layer as readings in time, or nil if it is none.
func (l *layer) asRecord() *record {
	typ := l.describe().typ
	if l.broken != nil || typ.Kind == plan.Raster && (typ.Grid == nil || typ.Grid.Columns*typ.Grid.Rows != 1) || l.timeField(false) == nil {
		return nil
	}
	r := &record{layer: l, time: l.timeField(false)}
	for _, f := range l.fields {
		if f.Type.Numeric() && len(f.Codes) == 0 && f.role() != plan.Class && !f.hasTerm("latitude longitude x y") {
			r.variables = append(r.variables, newVariable(f))
		}
	}
	return r
}

func newVariable(f *field) *variable {
	v := &variable{field: f, names: slices.Clone(f.terms), unit: unit.Of(f.Unit)}
	if parts := knowledge.SplitName(f.Name); f.Unit == "" && len(parts) > 1 && isListed("mm cm in inches c f degc degf cfs", parts[len(parts)-1]) {
		suffix := parts[len(parts)-1]
		if len(suffix) == 1 {
			suffix = "deg" + suffix
		}
		v.unit = unit.Of(suffix)
	}
	about, l := f.Description, f.layer
	if v.namesLayer() {
		about += " " + l.source.Description
		v.names = l.lex.terms(slices.Concat(l.nameWords, knowledge.Words(strings.Join(l.source.Concepts, " "))))
	}
	for _, term := range l.lex.terms(knowledge.Words(about)) {
		if l.lex.graph.Measure(knowledge.KeyOf(term)) != nil && !isListed(weakTerms+" value "+placeTerms, term) {
			v.names = append(v.names, term)
		} else if isListed("maximum minimum mean air", term) {
			v.epithets = append(v.epithets, term)
		}
	}
	v.names = slices.DeleteFunc(v.names, func(term string) bool {
		if isListed("maximum minimum mean average air", term) {
			v.epithets = append(v.epithets, term)
		}
		return slices.Contains(v.epithets, term) || isListed("hourly daily monthly annual total "+functionWords, term)
	})
	return v
}

func (v *variable) is(terms ...string) bool {
	return slices.ContainsFunc(terms, func(term string) bool { return slices.Contains(v.names, term) })
}

// namesLayer reports whether the layer is named for this, its one variable, as in NetCDF.
func (v *variable) namesLayer() bool { return v.Name == "value" }

// label is what the variable is called in a column's name or a sentence.
func (v *variable) label() string {
	if v.namesLayer() {
		return v.layer.name
	}
	return v.Name
}

func converts(from, to unit.Unit) bool {
	_, err := unit.Between(from, to)
	return err == nil && !from.IsNone()
}

// falls reports whether the variable is a depth of water or a rate of that, which adds up over time but not over places.
func (v *variable) falls() bool {
	return v.is("precipitation", "snowfall", "evaporation") && !v.is("depth") && (v.unit.IsNone() || v.isFlux() || converts(v.unit, millimetres))
}

func (v *variable) isFlux() bool {
	return v.is("precipitation", "snowfall", "evaporation") && converts(v.unit, millimetresADay)
}

// isTally reports whether the variable is described as what was counted since the last reading.
func (v *variable) isTally() bool {
	return v.Type == plan.Integer && v.unit.IsNone() && slices.ContainsFunc(knowledge.Words(v.Description), func(word string) bool {
		return isListed("counted passing passed entering boarding", word)
	})
}

func (v *variable) isRunningTotal() bool { return op.IsRunningTotal(v.Field) }

// addsUp reports whether a period's value is the total of its readings, rather than their mean.
func (v *variable) addsUp() bool {
	stock := v.is("population", "capacity") || converts(v.unit, unit.Of("W")) // power adds up over plants, but not over time
	return v.falls() || v.isRunningTotal() || v.role() == plan.Count && !stock || v.is("ridership", "consumption") || v.isTally()
}

var restartWords = regexp.MustCompile(`(?i)since (midnight)|(?:since the (?:start|beginning) of (?:the|each)|(?:re-?start|reset)\w* (?:at |from zero )?(?:each|every)) (hour|day|month|year)|(day|month|year)[ -]to[ -]date|(?:re-?start|reset)\w* (?:at )?(midnight|daily)`)

// restarts gives the period after which a running total starts again, and the zone of its clock, as far as its description says.
func (v *variable) restarts() (every, zone string) {
	text := strings.ReplaceAll(v.Name, "_", " ") + " " + v.Description
	match := restartWords.FindStringSubmatch(text)
	if match == nil || strings.ContainsAny(v.Description, "123456789") { // such as "each day at 09:00"
		return "", ""
	}
	if every = strings.ToLower(strings.Join(match[1:], "")); every == "midnight" || every == "daily" {
		every = "day"
	}
	if strings.Contains(text, "UTC") || strings.Contains(text, "GMT") {
		zone = "UTC"
	}
	return every, zone
}

// survey finds the record's key and step, which need its values.
func (r *record) survey() {
	times := r.time.profile()
	for _, f := range r.fields {
		if f.Type != plan.Text && (f.Type != plan.Integer || f.role() != plan.Class && !f.hasTerm(sourceTerms)) || f.hasTerm("year month day hour") {
			continue
		}
		n := f.profile().Distinct
		slots := n * times.Distinct
		fills := r.typ.Kind == plan.Table && times.Rows > times.Distinct && slots >= times.Rows && slots <= 3*times.Rows
		if named := f.hasTerm(sourceTerms); n > 1 && n < times.Rows && (named || fills) && (r.key == nil || named && !r.key.hasTerm(sourceTerms)) {
			r.key = f
		}
	}
	if live := r.source.Stream(); live != nil {
		r.key = r.fields[slices.IndexFunc(r.fields, func(f *field) bool { return f.Name == live.ID.Name })]
	}
	if times.Distinct > 1 {
		r.step = r.commonestGap()
	}
}

// sourceTerms name what takes readings.
const sourceTerms = "station sensor node gauge site monitor device meter logger probe buoy well counter"

// commonestGap gives the gap that parts most readings, if no two are closer than that.
func (r *record) commonestGap() time.Duration {
	profile := r.time.profile()
	if !profile.Complete {
		return evenStep(time.Duration(profile.Max-profile.Min) * time.Microsecond / time.Duration(profile.Distinct-1))
	}
	var times []time.Time
	for _, v := range profile.Values {
		for _, layout := range []string{time.DateOnly, time.RFC3339} {
			if t, err := time.Parse(layout, v.Value); err == nil {
				times = append(times, t)
			}
		}
	}
	slices.SortFunc(times, time.Time.Compare)
	var gaps []time.Duration
	for i := 1; i < len(times); i++ {
		gaps = append(gaps, times[i].Sub(times[i-1]))
	}
	if slices.Sort(gaps); len(gaps) == 0 || gaps[len(gaps)/2] > gaps[0]*9/8 {
		return 0
	}
	if step := evenStep(gaps[len(gaps)/2]); step > 0 {
		return step
	}
	return gaps[len(gaps)/2]
}

// evenStep gives the usual step that a mean gap is close to, or 0. A calendar may lack days, and months differ.
func evenStep(gap time.Duration) time.Duration {
	for _, step := range []time.Duration{time.Minute, 5 * time.Minute, 10 * time.Minute, 15 * time.Minute, 30 * time.Minute, time.Hour,
		3 * time.Hour, 6 * time.Hour, oneDay, cadenceLengths["week"], cadenceLengths["month"], cadenceLengths["year"]} {
		if (gap - step).Abs() <= step/25 {
			return step
		}
	}
	return 0
}

// repeats reports whether some time has several rows.
func (r *record) repeats() bool {
	return r.typ.Grid == nil && r.time.profile().Rows-r.time.profile().Nulls > r.time.profile().Distinct
}

// variable reads the name of a variable, and gives the statistic that the name holds, as "maximum temperature" does.
func (p *parser) variable(r *record) (v *variable, statistic string, ok bool) {
	start := p.pos
	v, ok = longest(p, func() (*variable, bool) {
		f, ok := p.bareField(r.layer)
		i := slices.IndexFunc(r.variables, func(v *variable) bool { return v.field == f })
		if !ok || i < 0 {
			return nil, false
		}
		return r.variables[i], true
	}, func() (*variable, bool) { return p.describedVariable(r) })
	for _, a := range aggregatePatterns {
		if ok && a.function != "sum" && p.matchAt(a.pattern, start) > 0 {
			statistic = a.function
		}
	}
	return v, statistic, ok
}

func (p *parser) describedVariable(r *record) (*variable, bool) {
	for end := min(p.pos+4, len(p.tokens)); end > p.pos; end-- {
		var words []string
		for _, t := range p.tokens[p.pos:end] {
			words = append(words, t.word)
		}
		terms := p.terms(words)
		fitting := slices.DeleteFunc(slices.Clone(r.variables), func(v *variable) bool {
			return slices.Contains(words, "of") || p.next().kind != wordToken || !v.is(terms[len(terms)-1]) || p.graph.Measure(knowledge.KeyOf(terms[len(terms)-1])) == nil && !slices.Contains(v.keys, knowledge.Key(words)) && v.layer.names[knowledge.Key(words)] < properName ||
				slices.ContainsFunc(terms, func(term string) bool { return !v.is(term) && !slices.Contains(v.epithets, term) })
		})
		if len(fitting) > 0 {
			v := p.chooseVariable(fitting, end)
			p.pos = end
			return v, true
		}
	}
	return nil, false
}

func (p *parser) chooseVariable(fitting []*variable, end int) *variable {
	fields := make([]*field, len(fitting))
	for i, v := range fitting {
		fields[i] = v.field
	}
	return fitting[slices.Index(fields, p.chooseField(fields, end))]
}

// variableUnit reads a unit in which some variable of the record can be given.
func (p *parser) variableUnit(r *record) (unit.Unit, bool) {
	for end := min(p.pos+6, len(p.tokens)); end > p.pos; end-- {
		if p.next().functional() || p.next().kind == numberToken || p.token(end-1).endsNoUnit() || isListed("year week", p.token(end-1).word) {
			continue
		}
		u := unit.Of(strings.NewReplacer(" a ", " per ", " an ", " per ").Replace(p.text(p.pos, end)))
		if u.Known() && slices.ContainsFunc(r.variables, func(v *variable) bool { return converts(v.unit, u) || v.falls() && converts(u, millimetres) }) {
			p.pos = end
			return u, true
		}
	}
	return unit.Unit{}, false
}

// variableInUnit reads a unit that cannot be converted, such as dB, and gives the one variable that is in it.
func (p *parser) variableInUnit(r *record, said *variable) *variable {
	fitting := slices.DeleteFunc(slices.Clone(r.variables), func(v *variable) bool {
		return said != nil && v != said || p.reach(func() bool { return p.ownUnit(v.field) }) < 0
	})
	if len(fitting) != 1 || !p.ownUnit(fitting[0].field) {
		return nil
	}
	return fitting[0]
}

func (t token) endsNoUnit() bool { return t.functional() && t.raw != "³" }
