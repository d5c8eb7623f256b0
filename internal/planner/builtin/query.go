package builtin

import (
	"slices"

	"github.com/geoplan/geoplan/plan"
)

// A query is the meaning of a whole question: measures of a subject, perhaps grouped and ranked.
type query struct {
	subject  *set
	measures []*measure
	group    *grouping
	rank     *ranking
	// within is the grouping in each of which the ranking is made, if there is one.
	within *grouping
	// having keeps the groups whose first measure meets a bound.
	having *bound
	// overall combines the groups' counts: the average number a zone.
	overall string
	// share is where "what percentage" was said, from 1; part then holds the conditions of the part.
	share int
	part  []clause
	// target is what distances are measured to; nearest asks for that many of its nearest.
	target  *set
	nearest int
	// everyPair measures to each of the target rather than to the nearest.
	everyPair bool
	contest   *contest
	// tagged is what is listed, each with the subject that it lies in.
	tagged  *set
	unit    measureUnit
	options options
	// analysis replaces the ordinary measures, if it is set.
	analysis analysis

	// pending holds aggregates that await their measure, and limit the N of "top N".
	pending []string
	limit   int
	// pivot is where the main verb was said, from 1.
	pivot int
	// amount is set by "how much", and shown by a field that is only to be shown.
	amount, shown bool
	// changeYears is set once the years of a change are read, and polar by a question of yes or no.
	changeYears, polar bool
	// also holds further layers of the subject: "streams and ponds".
	also []*set
	// pieces says which words did what.
	pieces []piece
}

// A grouping splits the subject by a field, by zones, or with neither into single rows.
type grouping struct {
	field *field
	// part is year, month, weekday or hour, for a field of dates.
	part  string
	zones *set
	// distance takes in what is near each zone rather than in it.
	distance amount
	// asked is set where the groups are what the question asks for: "which boroughs ...".
	asked, plural bool
	// then splits each group further, and end is where the grouping's words stop.
	then *grouping
	end  int
}

func (q *query) last() *measure {
	if len(q.measures) == 0 {
		return nil
	}
	return q.measures[len(q.measures)-1]
}

// A clauseRule reads one constituent of a question into the query.
type clauseRule func(*parser, *query) bool

// clauseRules is the grammar of a question, whose constituents come in any
// order. The rule that reads furthest applies, and of equals the earliest.
func clauseRules() []clauseRule {
	return []clauseRule{
		(*parser).analysisClause, (*parser).optionClause, (*parser).reshapeClause,
		(*parser).contestClause, (*parser).dateClause, (*parser).pairClause, (*parser).quantileClause, (*parser).catchmentClause, (*parser).polarClause, (*parser).changeYearsClause, (*parser).changeClause, (*parser).secondLayerClause, (*parser).coverClause,
		(*parser).countClause, (*parser).shareClause, (*parser).aggregateClause, (*parser).sizeClause, (*parser).unitClause, (*parser).otherUnitClause,
		(*parser).perClause, (*parser).redefinitionClause, (*parser).commonestClause, (*parser).rankClause, (*parser).nounClause,
		(*parser).groupClause, (*parser).distanceClause, (*parser).tripClause, (*parser).whenClause, (*parser).havingClause, (*parser).conditionClause,
		(*parser).askedGroupClause, (*parser).fieldClause, (*parser).landClause, (*parser).glueClause, (*parser).hereClause, (*parser).placeClause,
	}
}

// query reads the whole question with one layer as its subject, or the land if that is nil.
func (p *parser) query(l *layer, a analysis) (*query, bool) {
	p.pos, p.notes = 0, nil
	q := &query{subject: &set{layer: l}, analysis: a}
	rules := clauseRules()
	for !p.done() {
		var best clauseRule
		end := p.pos
		for _, rule := range rules {
			if reached := p.reach(func() bool { return rule(p, q.copy()) }); reached > end {
				best, end = rule, reached
			}
		}
		if best == nil {
			p.furthest = max(p.furthest, p.pos)
			return nil, false
		}
		if q.pivot == 0 && (q.subject.anchored || q.last() != nil) && p.at(linkingVerbs+"|have|has|had|that is") {
			q.pivot = p.pos + 1
		}
		before, from := q.copy(), p.pos
		best(p, q)
		q.pieces = append(q.pieces, pieceOf(before, q, from, p.pos))
	}
	p.furthest = len(p.tokens)
	return q, p.resolve(q)
}

// copy gives a query that a rule can be tried on. Rules replace what slices and pointers hold and never change it.
func (q *query) copy() *query {
	trial, subject := *q, *q.subject
	trial.subject = &subject
	return &trial
}

func (p *parser) nounClause(q *query) bool {
	s := q.subject
	if s.layer == nil {
		return false
	}
	if p.layerMention(s.layer) {
		s.anchored = true
		p.charge(-2)
		return true
	}
	if q.rank != nil && q.rank.adjective && !s.headed && s.geometry() == plan.Point && p.eat("point") {
		s.headed, s.anchored, s.plural = true, true, p.token(p.pos-1).plural()
		return true
	}
	if s.headed && p.including(s) {
		return true
	}
	// A second noun after "and" would be a second subject.
	return (!s.headed || !p.after("and", p.pos)) && p.noun(s, false)
}

func (p *parser) conditionClause(q *query) bool {
	start, s := p.pos, q.subject
	c, ok := longest(p, func() (condition, bool) { return p.condition(s) }, func() (condition, bool) { return p.excluded(s) })
	if ok {
		p.narrow(s, c, start)
	}
	return ok
}

// placeClause reads a place with no preposition, or after "of": "Harlem homicides".
func (p *parser) placeClause(q *query) bool {
	start := p.pos
	if p.next().functional() || q.subject.isLand() {
		return false
	}
	place, ok := p.nounPhrase()
	if !ok || !place.particular() || place.geometry() != plan.Polygon || place.layer == q.subject.layer || q.subject.headed && !p.after("of", start) && !p.after("for", start) {
		return false
	}
	p.eat("'s")
	p.charge(3)
	p.needShapes(q.subject)
	q.subject.add(p.place(q.subject, placement{relation: "in", other: place}), start)
	return true
}

// landClause reads the words that ask about land rather than about a layer's rows.
func (p *parser) landClause(q *query) bool {
	s, start := q.subject, p.pos
	switch {
	case !s.isLand():
		return false
	case p.eat("land|areas|ground|where"):
		s.anchored = true
		return true
	case p.eat("buffer"):
		p.eat("of|around")
		objects, _ := p.objects(s)
		p.eat("by|with|at")
		d, ok := p.distance()
		if len(objects) != 1 || !ok {
			return false
		}
		p.eat("each")
		s.anchored = true
		near := placement{relation: "within_distance", distance: d, other: objects[0], inside: true}
		if t := objects[0].valueTest(nameUse); t != nil && len(t.items) > 1 && p.mentions("overlap") {
			for _, item := range t.items {
				near.other = &set{layer: objects[0].layer, conditions: []clause{{condition: item}}}
				s.add(near, start)
			}
			return true
		}
		s.add(near, start)
		return !p.mentions("overlap")
	}
	objects, _ := p.objects(s)
	if len(objects) < 2 || unionOf(objects).geometry() != plan.Polygon || q.last() == nil || len(s.conditions) > 0 || !p.mentions("combined|total|together|union") {
		return false
	}
	s.add(placement{relation: "intersects", other: unionOf(objects), inside: true}, start)
	return true
}

func (p *parser) shareClause(q *query) bool {
	if q.share > 0 || !p.eat("percent|share|proportion|fraction") {
		return false
	}
	q.share = p.pos
	return true
}

func (p *parser) rankClause(q *query) bool {
	start := p.pos
	if p.eat("[just|only] [the] (top|bottom)") {
		bottom := p.after("bottom", p.pos)
		n, ok := p.count()
		p.eat("only")
		p.try(func() bool {
			return q.last() != nil && p.mentions("of each") && p.anyNoun() && p.next().kind == markToken
		})
		if q.limit = n; q.rank == nil {
			q.rank = &ranking{descending: !bottom, at: -1}
		}
		return ok
	}
	if q.rank != nil && q.rank.at >= 0 {
		return false
	}
	trial := q.copy()
	r, ok := longest(p, func() (*ranking, bool) { return p.extreme(trial) }, func() (*ranking, bool) { return p.superlative(q.subject) })
	if ok && (r == nil || !r.adjective) {
		q.measures, q.pending = trial.measures, trial.pending
	}
	switch {
	case ok && r == nil:
	case ok:
		q.rank, q.limit = r, max(q.limit, r.limit)
	case p.after("which what the list show find name . ,", start) && q.limit == 0:
		q.limit, ok = p.count()
	}
	return ok
}

// extreme reads "the most", "the highest" or "ranked by" before a measure. Where
// nothing is being chosen among, as in "the highest value", it is an aggregate and the ranking is nil.
func (p *parser) extreme(q *query) (*ranking, bool) {
	start := p.pos
	r := &ranking{at: start, descending: true, limit: p.ordinal()}
	if r.only = r.limit > 0; r.only && !q.subject.headed && (q.group == nil || !q.group.asked) {
		return nil, false
	}
	switch {
	case p.eat("(rank|ranked|sort|sorted|order|ordered) by"):
		r.limit = -1
		return r, true
	case p.eat("most|fewest|least"):
		r.descending = p.after("most", p.pos)
		if q.last() != nil && q.last().field != nil && (p.next().functional() && !p.at("of") || p.at("overall|altogether")) { // "which holder produces the most"
			return r, true
		}
		return r, p.addMeasure(q, countMeasure(), start)
	case p.eat("lowest|smallest|shortest"):
		r.descending = false
	case !p.eat("highest|greatest|largest|biggest|longest"):
		return nil, false
	}
	if !slices.ContainsFunc([]clauseRule{(*parser).fieldClause, (*parser).changeClause, (*parser).sizeClause, (*parser).aggregateClause, (*parser).countClause,
		(*parser).shareClause, (*parser).perClause, (*parser).distanceClause}, func(rule clauseRule) bool {
		return p.reach(func() bool {
			trial := q.copy()
			if trial.subject.layer != nil && !p.at("area") {
				p.head(trial.subject.layer)
			}
			return rule(p, trial)
		}) > 0 || p.reach(func() bool { return rule(p, q.copy()) }) > 0
	}) {
		return nil, false
	}
	if q.subject.headed || q.group != nil && q.group.asked || p.next().hyphen { // "the highest-capacity pump"
		return r, true
	}
	q.pending = append(slices.Clip(q.pending), map[bool]string{true: "max", false: "min"}[r.descending])
	return nil, true
}

// havingClause reads a bound on the measure of groups: "which boroughs have more than 100 ...".
func (p *parser) havingClause(q *query) bool {
	start := p.pos
	if q.group == nil || !q.group.asked || q.having != nil || q.rank != nil {
		return false
	}
	p.eat("of|have|has|had|with")
	b, ok := p.bound()
	if !ok || b.bare || b.average != "" || b.low.unit.symbol != "" || q.last() == nil && (b.money || q.subject.headed) {
		return false
	}
	q.having = &b
	return q.last() != nil || p.addMeasure(q, countMeasure(), start)
}

// distanceClause reads "how far", "nearest" and what they are measured to.
func (p *parser) distanceClause(q *query) bool {
	start, s := p.pos, q.subject
	measured := slices.ContainsFunc(q.measures, func(m *measure) bool { return m.expression == "distance" })
	switch {
	case p.eat("[straight line] distance [to their (coast|edge|border|boundary)]|how far [away|apart] [is (it|each)]"):
		return measured || p.addMeasure(q, distanceMeasure(), start)
	case q.target != nil:
		return false
	case p.at("farthest [away] from") && q.rank == nil:
		p.eat("farthest [away]")
		q.rank = &ranking{at: start, descending: true}
		return p.addMeasure(q, distanceMeasure(), start)
	case !s.headed && p.mentions("nearest|closest") && p.eat("other"): // a row is never its own nearest
		return true
	case q.nearest == 0 && p.eat("nearest|closest"):
		q.nearest = 1
		return true
	case !measured && q.nearest == 0:
		return false
	case s.isLand() && len(s.conditions) == 0:
		return p.endpoints(q)
	case s.headed && p.after("nearest closest", start) && !p.token(start-2).functional() && !p.at("to|from"): // "the hydrants nearest the school"
	case !p.eat("to") && (!s.anchored && q.nearest == 0 || !p.eat("from")):
		return false
	}
	target, ok := p.nounPhrase()
	if q.target = target; ok {
		p.needShapes(target)
		p.needShapes(s)
	}
	return ok
}

// endpoints reads "from A to B" and "between A and B".
func (p *parser) endpoints(q *query) bool {
	p.eat("from|between|is")
	p.single = true
	defer func() { p.single = false }()
	from, ok := p.nounPhrase()
	if !ok || !p.eat("to|and|from") {
		return false
	}
	if from.anchored = true; from.each {
		p.charge(2) // "from each" is also read as a grouping
	}
	q.subject = from
	q.target, ok = p.nounPhrase()
	return ok
}

// glueClause reads words that carry no meaning of their own.
func (p *parser) glueClause(q *query) bool {
	s := q.subject
	switch {
	case p.pos == 0 && p.at("is|are|was|were|do|does|did") && !p.at("(is|are|was|were) there") && q.analysis == nil:
		return false // polarClause reads those that can be answered
	case q.rank != nil && (q.last() != nil || q.share > 0) && p.eat("(with|show|and|what are) [the|their] (count|total|percent|figure|number|density)"), q.rank != nil && p.eat("by"):
		return true
	case p.eat(",|.|:|-|{|}|'s|the|a|an|any|all|of|and|but|what|which|that|please|" + linkingVerbs + "|have|has|had|with|their|its"),
		p.eat("[can you|could you|i (want|need) [to (know|see)]|i would like] (show|list|find|give|get|tell|identify|display|return|select|map|calculate|calc|compute) [me|us]"),
		p.pos == 0 && q.analysis != nil && p.mentions("return (level|period)|year (flood|event|storm)|trend") && p.eat("estimate"),
		p.pos == 0 && p.at("who (is|are|has|had)") && p.eat("who"),
		p.eat("where (is|are)|exist|breakdown"), p.loose && p.idleVerb(q):
		return true
	case p.at("in|on|for|from|across|among|over"), p.loose && p.at("at") && q.last() != nil && q.last().field != nil:
		p.pos++
		return !s.headed || p.next().kind == markToken || p.after("for", p.pos) && p.reach(func() bool { return p.placeClause(q.copy()) }) > 0
	case q.last() != nil && q.last().dimension() == areaDimension && p.eat("cover|occupy|take up|left|remain|remaining|overlap"),
		p.at("(cover|occupy|take up) the (largest|biggest|greatest|smallest|most|least) area") && p.eat("cover|occupy|take up"),
		q.last() != nil && q.last().field != nil && q.last().end == p.pos && p.next().plural() && p.eat("value|reading"):
		return true
	}
	return p.mentions("per") && p.eat("rate [{ (incident|count) }]") || s.headed && p.rowNoun() || q.share > 0 && p.eat("make up|made up")
}
