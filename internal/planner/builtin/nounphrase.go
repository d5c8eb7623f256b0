package builtin

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

type phraseKey struct {
	pos    int
	single bool
}

// A phraseResult is one reading of a noun phrase.
type phraseResult struct {
	set   *set
	end   int
	notes []note
}

var centroids = reshape{op: "centroid", text: "taken at the centroid", geometry: plan.Point}

// nounPhrase reads a phrase that stands for features of any layer, or for a literal shape.
func (p *parser) nounPhrase() (*set, bool) {
	key := phraseKey{p.pos, p.single}
	result, known := p.phrases[key]
	if !known {
		p.phrases[key] = phraseResult{}
		p.try(func() bool {
			notes := len(p.notes)
			if s, ok := p.reshapedPhrase(); ok {
				result = phraseResult{s, p.pos, slices.Clone(p.notes[notes:])}
			}
			return false
		})
		p.phrases[key] = result
	}
	if result.set == nil {
		return nil, false
	}
	p.pos, p.notes = result.end, append(p.notes, result.notes...)
	s := *result.set
	return &s, true
}

func (p *parser) reshapedPhrase() (*set, bool) {
	if shape, ok := p.literal(); ok {
		return &set{literal: shape, headed: true}, true
	}
	return longest(p, p.partsOfLayer, p.layerPhrase, func() (*set, bool) {
		r := centroids
		if p.eat("[the] (edge|boundary|outline|border) of") {
			r = reshape{op: "boundary", text: "taken as its outline", geometry: plan.Line}
		} else if !p.eat("[the] (centroid|center|middle) of") {
			return nil, false
		}
		s, ok := p.nounPhrase()
		if ok {
			s.reshapes = append(slices.Clip(s.reshapes), r)
		}
		return s, ok
	})
}

// layerPhrase tries the layers that the next words name, and all others only if those leave the phrase unfinished.
func (p *parser) layerPhrase() (*set, bool) {
	start := p.pos
	if p.eat(determiners); p.next().kind == markToken || p.next().functional() && !shouted(p.next()) && !p.token(p.pos+1).hyphen || p.at(linkingVerbs) {
		return nil, false
	}
	if _, measured := p.distance(); measured {
		return nil, false
	}
	p.pos = start
	best := p.bestPhrases(p.namedLayers(start, start+6))
	if len(best) == 0 || !p.token(best[0].end).functional() {
		if wider := p.bestPhrases(p.searchable()); len(wider) > 0 && (len(best) == 0 || wider[0].end > best[0].end) {
			best = wider
		}
	}
	if len(best) == 0 {
		return nil, false
	}
	p.pos = best[0].end
	sets := make([]*set, len(best))
	for i, r := range best {
		sets[i] = r.set
		p.notes = append(p.notes, r.notes...)
	}
	if union, ok := p.unite(sets); ok {
		return union, true
	}
	var choices []plan.Choice
	for _, s := range sets {
		choices = append(choices, plan.Choice{Label: s.String(), Question: p.reword(p.pos-1, p.pos, p.token(p.pos-1).raw+" ("+s.layer.name+" layer)")})
	}
	p.offer(choices, "%q fits several layers", p.text(start, p.pos))
	return sets[0], true
}

// bestPhrases gives the readings that go furthest and, of those, cost least.
func (p *parser) bestPhrases(layers []*layer) []phraseResult {
	var results []phraseResult
	for _, l := range layers {
		p.try(func() bool {
			notes := len(p.notes)
			if s, ok := p.phraseOf(l); ok {
				results = append(results, phraseResult{s, p.pos, slices.Clone(p.notes[notes:])})
			}
			return false
		})
	}
	if len(results) == 0 {
		return nil
	}
	best := slices.MinFunc(results, func(a, b phraseResult) int { return 1000*(b.end-a.end) + costOf(a.notes) - costOf(b.notes) })
	return slices.DeleteFunc(results, func(r phraseResult) bool {
		return r.end < best.end || costOf(r.notes) > costOf(best.notes) && !together(r.set, best.set)
	})
}

// together reports whether two readings are parts of one thing rather than rivals:
// the kinds of a broader concept, or the layers of one OpenStreetMap extract.
func together(a, b *set) bool {
	if a.layer == nil || b.layer == nil {
		return false
	}
	if a.layer.ofExtract() && a.layer.source.Location == b.layer.source.Location {
		return a.particular() == b.particular()
	}
	classed := func(s *set) bool { return s.broader || !s.headed && s.valueTest(classUse) != nil }
	return (a.broader || b.broader) && classed(a) && classed(b)
}

// unite gives the one set that equal readings make, if they are not rivals.
func (p *parser) unite(sets []*set) (*set, bool) {
	if slices.ContainsFunc(sets[1:], func(s *set) bool { return !together(s, sets[0]) }) {
		return nil, false
	}
	if sets[0].broader || len(sets) > 1 {
		var names []string
		for _, s := range sets {
			names = append(names, s.layer.name)
		}
		p.assume("%q means %s", sets[0].said, words.List(names, "and"))
	}
	if len(sets) == 1 {
		return sets[0], true
	}
	union := *sets[0]
	union.layer, union.parts, union.conditions, union.pick, union.reshapes = nil, sets, nil, nil, nil
	return &union, !slices.ContainsFunc(sets, func(s *set) bool { return s.pick != nil })
}

const (
	determiners = "[a|an|the|(any|1) of the|any|some|all [of] [the]|each [of the]|every|another] [nearest|closest] [other]"
	anyKind     = "[,] (of (any|all|every) (type|kind)|all [zone] (type|kind) [taken] (together|combined))"
)

// phraseOf reads a noun phrase as rows of one layer.
func (p *parser) phraseOf(l *layer) (*set, bool) {
	s := &set{layer: l, each: p.at("each|every")}
	p.eat(determiners)
	if r, ok := longest(p, func() (*ranking, bool) { return p.superlative(s) }); ok {
		s.pick = r
	}
	for p.nounWord(s) {
	}
	if !s.anchored {
		return nil, false
	}
	for p.modifier(s) {
	}
	if s.pick != nil && s.pick.limit == 0 {
		s.pick.limit = 1
		s.anchored = !s.plural
	}
	if p.eat("'s (centroid|center)") {
		s.reshapes = append(s.reshapes, centroids)
	}
	p.finishSet(s)
	return s, s.anchored
}

// nounWord reads the noun of a phrase or a word that stands with it: a value, a flag or a year.
func (p *parser) nounWord(s *set) bool {
	start := p.pos
	if s.headed && (s.plural || p.next().functional() && !shouted(p.next())) {
		return false
	}
	c, ok := longest(p,
		func() (condition, bool) {
			return allOf{}, p.reach(func() bool { _, ok := p.head(s.layer); return ok }) > 0 && p.noun(s, true)
		},
		func() (condition, bool) { return p.bareValues(s) },
		func() (condition, bool) { return p.valuesOfField(s.layer) },
		func() (condition, bool) { return p.flagTest(s.layer) },
		func() (condition, bool) { return p.numbered(s.layer) },
		func() (condition, bool) {
			if !isYear(p.next()) {
				return nil, false
			}
			return p.when(s.layer)
		})
	if all, isNoun := c.(allOf); ok && isNoun && len(all) == 0 && !isYear(p.token(start)) {
		p.try(func() bool {
			p.pos = start
			p.noun(s, false)
			return false
		})
	} else if ok {
		p.narrow(s, c, start)
	}
	return ok
}

// noun reads the layer's name, and unless this is a trial records it in the set.
func (p *parser) noun(s *set, trial bool) bool {
	start := p.pos
	n, ok := p.head(s.layer)
	// "The area" is all that the data covers, even beside a layer of surge areas.
	if !ok || p.pos == start+1 && p.matchAt("(in|across|over|within) (the|this|our) (area|region)", max(start-2, 0)) == p.pos && !p.token(start).plural() && len(s.layer.nameWords) > 1 {
		return false
	}
	if p.namesField(s.layer, start) {
		return false
	}
	unsaid := slices.DeleteFunc(slices.Clone(s.layer.qualifiers), func(word string) bool { return slices.Contains(n.words, word) })
	if n.role == looseName || len(unsaid) > 0 && n.role != qualifierName {
		p.charge(len(unsaid) + int(properName-n.role))
		p.assume("%q means the layer %s", p.text(start, p.pos), s.layer.name)
	}
	if s.layer.isVariant() && !slices.Contains(n.words, s.layer.nameWords[len(s.layer.nameWords)-1]) {
		p.charge(1) // "roads" is roads rather than roads_osm
	}
	if s.layer.source.Deprecated {
		p.charge(5)
	}
	if !s.headed && !n.broader {
		p.offerKind(s.layer, start)
	}
	if !trial && (n.role != qualifierName || p.graph.Place(knowledge.Key(n.words)) == nil) {
		if !s.headed {
			s.said, s.plural = p.text(start, p.pos), p.token(p.pos-1).plural()
		}
		s.headed, s.anchored, s.broader = true, true, s.broader || n.broader
	}
	return true
}

// namesField reports whether the words just read as the layer are also a numeric field of it, as "green leaf" is of green leaf deliveries.
func (p *parser) namesField(l *layer, start int) bool {
	end := p.pos
	return !p.token(end-1).plural() && knowledge.KeyOf(l.name) != p.key(start, end) && p.reach(func() bool {
		p.pos = start
		f, ok := p.bareField(l)
		return ok && f.Type.Numeric()
	}) == end
}

// narrow adds a condition, which anchors the set if it says what the rows are.
func (p *parser) narrow(s *set, c condition, at int) {
	s.add(c, at)
	t, ok := c.(*test)
	if !ok || t.field == nil || s.headed {
		return
	}
	if use := t.use(); use == classUse || use == subclassUse || use == nameUse || p.loose && t.field.namesKinds() ||
		s.geometry() == plan.Polygon && (use == placeUse || p.graph.Thing(knowledge.KeyOf(t.label)) != nil) {
		s.anchored, s.said, s.plural = true, t.label, p.token(p.pos-1).plural()
	}
}

// modifier reads what follows the noun of an inner phrase.
func (p *parser) modifier(s *set) bool {
	start := p.pos
	if p.eat(anyKind) || p.layerMention(s.layer) || p.including(s) {
		return true
	}
	c, ok := longest(p,
		func() (condition, bool) {
			if !p.eat("{") {
				return nil, false
			}
			c, ok := p.attribute(s)
			return c, ok && p.eat("}")
		},
		func() (condition, bool) {
			p.eat(",")
			c, ok := p.excluded(s)
			_, isTest := asTest(c)
			return c, ok && isTest
		},
		func() (condition, bool) {
			switch {
			case p.at("(that|which) (are|were|have|do)") && !s.plural, p.at("(that|which) [is|are] also"), s.particular():
				return nil, false
			case p.at("that|which|whose|named|called"):
			case p.at(linkingVerbs+"|have|has|had|and|or") || p.next().kind == markToken || !s.headed && !p.at("in"):
				return nil, false
			}
			notes := len(p.notes)
			c, ok := p.condition(s)
			placed, _ := c.(placement)
			if placed.other != nil && p.at("and (have|has|are|is)") && p.matchAt("that|which", start) > 0 {
				return nil, false // "wells outside the wetlands that are near a river and have ..." are the wells
			}
			return c, ok && (doubtIn(p.notes[notes:]) == nil || p.token(start).word == "that") && (placed.other == nil || !placed.other.each)
		})
	if ok {
		s.add(c, start)
		if s.loose == 0 && p.matchAt("that|which|whose|named|called|{|,|"+exclusion, start) < 0 {
			s.loose = start
		}
	}
	return ok
}

// layerMention reads "(parks layer)" or "in the parks layer", which only that layer accepts.
func (p *parser) layerMention(l *layer) bool {
	return p.try(func() bool {
		if !p.eat("{ [[both|all] [are] in [the]]|(in|from) the") {
			return false
		}
		inParentheses := p.token(p.pos-1).word != "the" || p.after("(", p.pos-2)
		notes := len(p.notes)
		_, ok := p.head(l)
		p.notes = p.notes[:notes]
		return ok && (inParentheses && p.eat("}") || p.matchAt(layerNouns, p.pos-1) > 0)
	})
}

// including reads "including X", which changes nothing while no test has narrowed the set.
func (p *parser) including(s *set) bool {
	return p.try(func() bool {
		if !p.eat("[,] including [the]") || len(s.conditions) > 0 {
			return false
		}
		notes := len(p.notes)
		_, ok := p.values(s.layer, nil)
		p.head(s.layer)
		p.notes = p.notes[:notes]
		return ok
	})
}

// finishSet applies what the graph knows of the layer's concept, and checks that the tests can hold together.
func (p *parser) finishSet(s *set) {
	if !s.headed && s.layer != nil {
		p.charge(2)
		if s.layer.isVariant() {
			p.charge(1)
		}
		if t := s.valueTest(classUse); t != nil && !s.layer.ofExtract() || s.valueTest(subclassUse) != nil {
			p.assume("%q is looked for in %s", s.said, s.layer.name)
		}
	}
	s.joinPeriods()
	seen := map[*field]*test{}
	for _, c := range s.conditions {
		t, ok := c.condition.(*test)
		if !ok || t.field == nil {
			continue
		}
		if before := seen[t.field]; before != nil && !slices.ContainsFunc(t.values, func(v string) bool { return slices.Contains(before.values, v) }) {
			p.refuse(plan.Errorf(plan.CodeNotUnderstood, "no row can be both %q and %q", before.label, t.label).
				WithHint("Write %q if either will do.", before.label+" or "+t.label))
		}
		seen[t.field] = t
	}
	if s.layer != nil && s.headed && !s.particular() {
		p.noteKinds(s)
	}
}

// noteKinds says which kinds of row a bare noun takes in, where that may surprise.
func (p *parser) noteKinds(s *set) {
	concept := s.layer.concept
	if concept == nil || concept.Except == nil && (s.layer.values == nil || len(s.conditions) > 0) || slices.ContainsFunc(s.conditions, func(c clause) bool {
		_, isTest := asTest(c.condition)
		return isTest
	}) {
		return
	}
	for _, f := range s.layer.describe().fields {
		if f.Type != plan.Text || f.use() != classUse {
			continue
		}
		var kinds []string
		for _, v := range f.profile().Values {
			kinds = append(kinds, v.Value)
		}
		all := len(kinds)
		for _, v := range s.layer.coded(concept.Except) {
			kinds = slices.DeleteFunc(kinds, func(kind string) bool { return v.field == f && kind == v.value })
		}
		slices.Sort(kinds)
		ownKind := slices.ContainsFunc(kinds, func(kind string) bool { return strings.EqualFold(kind, concept.Name) })
		if len(kinds) == 0 || concept.Except == nil && (!ownKind || all == 1) {
			continue
		}
		if len(kinds) < all {
			s.add(oneOfValues(f, kinds), 0)
		}
		p.assume("%q counts the rows of %s where %s is %s%s", s.said, s.layer.name, f.Name, words.List(kinds, "or"), floodOdds(kinds, concept))
	}
}

// floodOdds warns where the zones counted go beyond those usually meant.
func floodOdds(zones []string, concept *knowledge.Concept) string {
	if concept.Except != nil && slices.ContainsFunc(zones, func(zone string) bool { return zone == "X500" || zone == "B" }) {
		return `, the 500-year zone included; say "100-year flood zone" to leave that out`
	}
	return ""
}
