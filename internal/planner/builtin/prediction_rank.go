package builtin

import (
	"cmp"
	"slices"

	"github.com/geoplan/geoplan/plan"
)

// askedClause reads the features that are asked for: "which three schools", "and name the highest", "top 5".
func (r *readout) askedClause(p *parser, samples *layer) bool {
	if p.eat("[list|name] [the] (top|bottom)") {
		statistic := map[bool]string{true: "max", false: "min"}[p.after("top", p.pos)]
		n, ok := p.count()
		r.asked = true
		if p.try(func() bool { return r.askedFeatures(p, samples) }) {
			p.eat("by")
		}
		return ok && once(&r.limit, n) && once(&r.statistic, statistic)
	}
	if r.at != nil && p.eat("(which|name the|identify the|pick out the) [1|ones|of (them|those|these)]") {
		r.asked, r.plural = true, p.token(p.pos-1).plural()
		return true
	}
	if r.at != nil && r.statistic != "" && p.next().raw == "one" {
		r.asked = true
		return p.eat("1")
	}
	if p.eat("rank [them]|ranked") {
		r.asked, r.plural = true, true
		if p.try(func() bool { return r.askedFeatures(p, samples) }) {
			p.eat("by")
		}
		return once(&r.statistic, "max")
	}
	if !p.eat("[at|in|for] which [of the]|list [the]") && (p.pos > 0 || p.at("each|every")) {
		return false
	}
	r.limit, _ = p.count()
	return r.askedFeatures(p, samples)
}

func (r *readout) askedFeatures(p *parser, samples *layer) bool {
	s, ok := p.bareFeatures()
	if !ok || s.layer == samples || s.particular() {
		return false
	}
	r.asked, r.plural = true, r.plural || s.plural
	return once(&r.at, s)
}

// kindOfFeatures reads a noun with the values before it, or a value that stands for its rows: "primary schools", "barns".
func (p *parser) kindOfFeatures() (*set, bool) {
	each := p.at("each|every")
	p.eat(determiners)
	var found []phraseResult
	for _, l := range p.pointLayers() {
		p.try(func() bool {
			s, notes := &set{layer: l, each: each}, len(p.notes)
			for p.nounWord(s) {
			}
			if s.anchored && len(s.conditions) > 0 && s.valueTest(nameUse) == nil {
				p.finishSet(s)
				found = append(found, phraseResult{s, p.pos, slices.Clone(p.notes[notes:])})
			}
			return false
		})
	}
	if len(found) != 1 {
		return nil, false
	}
	p.pos, p.notes = found[0].end, append(p.notes, found[0].notes...)
	return found[0].set, true
}

func (r *readout) ranks() bool {
	return r.asked && r.at != nil && r.size == "" && (r.statistic == "max" || r.statistic == "min")
}

func (b *predictionBuilder) ranked(r *readout, rows, field string) (result, text string) {
	rank := &ranking{by: &measure{name: field}, descending: r.statistic == "max", limit: r.limit}
	if !r.plural || b.mentions(asksForOne+"|(has|is) the (top|highest|lowest)") {
		rank.limit = cmp.Or(r.limit, 1)
	}
	return b.sort(rows, field, rank), ", " + rank.String()
}

// overZones gives each area a statistic of the estimates on a grid.
func (b *predictionBuilder) overZones(r *readout, surface string) (result, text string, ok bool) {
	function := "avg"
	if r.statistic == "" || r.ranks() {
		b.assume("the estimates are averaged over each area")
	} else {
		function = r.statistic
	}
	b.assume("only the part of each area within the samples' extent is estimated")
	name := slug(aggregateWords[function] + " prediction")
	result, text = b.summarize(b.set(r.at), surface, plan.Map{{Key: name, Value: function + "(prediction)"}}), "; the "+aggregateWords[function]+" for each of "+r.at.nested()
	if r.ranks() {
		rows, order := b.ranked(r, result, name)
		result, text = rows, text+order
	}
	return result, text, r.bound == nil && r.size == "" && r.within == nil && (r.ranks() || !r.asked && (r.statistic == "" || b.mentions("each|every|per|by")))
}

// qualityClause reads a superlative of what is interpolated: "the saltiest".
func (q *interpolation) qualityClause(p *parser) bool {
	for _, quality := range qualities {
		if q.value.field == nil || !q.value.field.hasTerm(quality.noun) {
			continue
		}
		if way := p.oneOf([]string{quality.more[superlativeForm], quality.less[superlativeForm]}); way > 0 {
			return once(&q.statistic, []string{"max", "min"}[way-1])
		}
	}
	return false
}
