package builtin

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/plan"
)

// sensorLogs gives the layers that hold series of readings, as opposed to dated events.
func (p *parser) sensorLogs() (logs []*record) {
	for _, l := range p.searchable() {
		r := l.asRecord()
		if r == nil || r.typ.Kind == plan.Raster || !r.time.Type.Temporal() {
			continue
		}
		r.survey()
		times := r.time.profile()
		lone := r.key == nil && r.typ.Kind == plan.Table && !slices.ContainsFunc(r.fields, func(f *field) bool { return f.Type == plan.Text && f.profile().Distinct > 1 })
		if r.typ.Stream || lone && times.Rows <= 2*times.Distinct || r.key != nil && times.Rows <= 2*r.key.profile().Distinct*times.Distinct {
			logs = append(logs, r)
		}
	}
	return logs
}

// A sensorQuestion is a whole question of a kind that only readings can answer.
type sensorQuestion interface {
	// parse reads every token, or reports false.
	parse(p *parser) bool
	// steps gives the result, its restatement, and what its rows are.
	steps(b *builder) (result, understood, noun string)
}

// sensorReading is nil unless the question is one about episodes, or about the readings of two sensors side by side.
func (p *parser) sensorReading(respelt []note) *Reading {
	if !p.mentions(episodeWords+"|"+pairWords+"|how (often|many time)|gap|longest|"+crossingWords+"|exceeded|currently|"+latestWords) && !p.mentionsLength() {
		return nil
	}
	defer func() { p.pos, p.notes = 0, nil }()
	var found []*Reading
	var choices []plan.Choice
	least := 0
	for _, r := range p.sensorLogs() {
		for _, q := range []sensorQuestion{newEpisodes(r, false), newEpisodes(r, true), &pairing{record: r}, &latest{record: r}} {
			if p.pos, p.notes = 0, slices.Clone(respelt); !q.parse(p) {
				continue
			}
			if cost := costOf(p.notes); found == nil || cost < least {
				found, choices, least = nil, nil, cost
			} else if cost > least {
				break
			}
			b := &builder{parser: p}
			result, understood, noun := q.steps(b)
			found = append(found, p.conclude(&Reading{Plan: &plan.Plan{Version: plan.Version, Steps: b.steps, Result: result}, Understood: understood, Noun: noun}))
			choices = append(choices, plan.Choice{Label: understood, Question: "In the " + r.name + " layer: " + strings.TrimSpace(p.question)})
			break
		}
	}
	switch len(found) {
	case 0:
		return nil
	case 1:
		return found[0]
	}
	return severalLayers(choices)
}

func (d *doubt) reading() *Reading {
	return &Reading{Choices: d.choices, Diagnostics: []plan.Diagnostic{d.diagnostic}, refused: d.diagnostic.Code == plan.CodeUnanswerable, doubted: !d.ofWording}
}

// conclude gives a reading the assumptions among the notes, or gives their doubt in its place.
func (p *parser) conclude(r *Reading) *Reading {
	if d := doubtIn(p.notes); d != nil {
		return d.reading()
	}
	for _, n := range p.notes {
		if n.assumption != "" && !slices.Contains(r.Plan.Assumptions, n.assumption) {
			r.Plan.Assumptions = append(r.Plan.Assumptions, n.assumption)
		}
	}
	return r
}

func (p *parser) mentionsLength() bool {
	for i := range p.tokens {
		if p.reach(func() bool { p.pos = i; _, _, ok := p.timeLength(); return ok }) > 0 {
			return true
		}
	}
	return false
}

var days = measureUnit{"d", durationDimension, 86400, "day"}

// timeLength reads a duration. orMore is set for "30+ min".
func (p *parser) timeLength() (a amount, orMore, ok bool) {
	ok = p.try(func() bool {
		p.try(func() bool { return p.eat("a (full|whole|solid|good)") && p.next().kind == numberToken })
		value, counted := p.number()
		if !counted && p.eat("a|an") {
			value = 1
		}
		if orMore = p.next().raw == "+"; orMore {
			p.pos++
		}
		p.eat("consecutive|straight|full|whole|solid|continuous|unbroken")
		u, found := p.durationUnit()
		if !found && p.eat("day|d") {
			u, found = days, true
		}
		a = amount{value, u}
		return found && value > 0
	})
	return a, orMore, ok
}

// sensorNoun reads a word for what takes the readings.
func (p *parser) sensorNoun(r *record) bool {
	return p.eat(strings.ReplaceAll(sourceTerms, " ", "|")) || p.try(func() bool {
		f, ok := p.bareField(r.layer)
		return ok && f == r.key
	})
}

// sensorName reads one of the key's values, perhaps after a word such as "gauge".
func (p *parser) sensorName(r *record) (name string, ok bool) {
	value := func(introduced bool) bool {
		if r.key == nil || !introduced && (p.next().functional() || p.next().kind == numberToken) {
			return false
		}
		for end := min(p.pos+maxPhrase, len(p.tokens)); end > p.pos; end-- {
			for _, v := range r.key.profile().Values {
				if strings.EqualFold(v.Value, p.text(p.pos, end)) && !p.token(end).hyphen && (p.token(end).kind == markToken || p.token(end).start > p.token(end-1).end) {
					name, p.pos = v.Value, end
					return true
				}
			}
		}
		return false
	}
	ok = value(false) || p.try(func() bool { return p.sensorNoun(r) && !p.at("is|are|in|on|at|for|with") && value(true) })
	return name, ok
}

// keyed adds a record's key and time to the parameters of clean or alert.
func (r *record) keyed(params map[string]any) map[string]any {
	if params["time"] = r.time.Name; r.key != nil {
		params["id"] = r.key.Name
	}
	return params
}

// likeliest finds the variable that a bare amount is of: the only one that could be in its unit, rain aside.
func (p *parser) likeliest(r *record, t threshold) *variable {
	fitting := slices.DeleteFunc(slices.Clone(r.variables), func(v *variable) bool { return v.field == r.key || !t.unit.IsNone() && !converts(v.unit, t.unit) })
	if exact := slices.DeleteFunc(slices.Clone(fitting), func(v *variable) bool { return v.falls() && !v.unit.Equal(t.unit) }); len(exact) > 0 && !t.unit.IsNone() {
		fitting = exact
	}
	switch len(fitting) {
	case 0:
		return nil
	case 1:
		p.assume("%s is of %s", t.amount(), fitting[0].label())
	default:
		var choices []plan.Choice
		for _, v := range fitting {
			choices = append(choices, plan.Choice{Label: v.Name, Question: p.reword(t.at, t.at, v.Name)})
		}
		p.offer(choices, "%s could be of several fields of %s", t.amount(), r.name)
	}
	return fitting[0]
}

func (t threshold) amount() string {
	return strings.TrimSpace(formatNumber(t.value) + " " + t.unit.String())
}
