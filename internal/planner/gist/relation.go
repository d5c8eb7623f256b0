package gist

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/plan"
)

// A relation says how a thing lies to the subject.
type relation struct {
	// reach is a bound on their distance; without one they meet.
	reach           *part
	negated, wholly bool
}

// where words the relation to a thing.
func (r relation) where(t *thing, each string) string {
	if r.reach == nil {
		return either(r.negated, "not ", "") + either(r.wholly, "entirely inside ", "in ") + each + t.phrase()
	}
	if r.reach.Op == "between" {
		return comparison(r.reach.Piece) + " from " + each + t.phrase()
	}
	far := r.reach.Op == ">" || r.reach.Op == ">="
	if far != r.negated {
		return "more than " + amount(r.reach.Piece) + " from " + each + t.phrase()
	}
	return "within " + amount(r.reach.Piece) + " of " + each + t.phrase()
}

// predicate words the relation with its verb.
func (r relation) predicate(t *thing) string {
	if r.reach == nil && t.Geometry != plan.Polygon {
		return either(r.negated, "do not ", "") + "intersect " + t.phrase()
	}
	return "are " + r.where(t, "")
}

// lead gives the parts between a thing's first words and the last words of another thing, or of the clause before.
func (s *sentence) lead(t *thing) (parts []*part, other *thing) {
	for _, p := range slices.Backward(s.parts) {
		switch {
		case p.at >= t.at:
		case p.is(thingRole):
			return parts, p.thing
		case p.is("stop"):
			return parts, nil
		default:
			parts = append(parts, p)
		}
	}
	return parts, nil
}

// reachTo takes the bound on the distance to a thing: one that comes before it or, failing that, after.
func (s *sentence) reachTo(t *thing) *part {
	const between = links + " radius away each nearest distance trip mode not can and"
	for _, b := range s.all(BoundRole) {
		if !s.isDistance(b) || b.Op == "" && !s.travel.on && !s.mentions("radius") {
			continue
		}
		object := thingAt(s.next(b, "of from to all each nearest radius away trip mode in distance rows for along"))
		if object == t || object == nil && thingAt(s.prev(b, between)) == t {
			s.drop(b)
			return b
		}
	}
	return nil
}

// relationTo takes the words that say how a thing lies to another.
func (s *sentence) relationTo(t, host *thing) (r relation) {
	lead, _ := s.lead(t)
	r.reach = s.reachTo(t)
	if r.reach == nil && s.travel.on && len(s.thingsWhere(func(other *thing) bool { return other != host })) == 1 {
		if r.reach = only(s.where(func(p *part) bool { return p.is(BoundRole) && s.isDistance(p) })); r.reach != nil {
			s.drop(r.reach)
		}
	}
	if r.reach == nil && t.at < host.at { // "... the nests. Which stands are within 150 m of one?"
		if r.reach = only(s.where(func(p *part) bool { return p.is(BoundRole) && s.isDistance(p) && s.next(p, "of from").is("it") })); r.reach != nil {
			s.drop(r.reach)
		}
	}
	if denial := only(s.all("not outside")); denial != nil && t.at < host.at && denial.at > host.at && len(s.things) == 2 && s.next(denial, links+" meets radius stop "+UnitRole) == nil {
		lead = append(lead, denial) // "buffer the stops; what is left outside?"
	}
	if t.at < host.at && r.reach != nil && s.travel.on { // "from which villages can you not reach ..."
		if denial := only(s.all("not")); denial != nil && s.next(denial, "can it is").is("trip") {
			lead = append(lead, denial)
		}
	}
	s.require(!t.isTable() && t.spoken)
	// What is named after "but not of" is at the distance that came before.
	s.require(r.reach != nil || s.travel.reaches == 0 || !s.prev(s.partOf(t), "").is("of from"))
	// Points do not cross or enter anything.
	s.require(host.Geometry != plan.Point || !slices.ContainsFunc(s.all("meets"), func(p *part) bool { return p.Text == "cross" }))
	// "Hill ward's parks" and "floodplain homes" need no word to join them.
	linked, every := t.named || host.at < 0 || thingAt(s.next(s.lastPartOf(t), "has")) == host || t.at < host.at && s.prev(s.partOf(t), "").is("for of"), false
	for _, p := range lead {
		switch {
		case p.is("not outside"):
			s.require(!r.negated)
			r.negated, linked = true, true
		case p.is("wholly"):
			r.wholly = true
		case p.is("each all") && s.next(p, "nearest") == s.partOf(t):
			every = true
		case p.is("in has meets"):
			linked = true
			continue
		case p.is("nearest distance") && r.reach != nil:
		default:
			continue
		}
		s.drop(p)
	}
	far := r.reach != nil && (r.reach.Op == ">" || r.reach.Op == ">=")
	s.require(!every || r.negated != far || t.at < host.at)
	if r.reach == nil {
		s.require(t.sure || t.headed && s.prev(s.partOf(t), "by all each not").is("in meets outside verb has"))
		areal := t.Geometry == plan.Polygon || host.Geometry == plan.Polygon
		crossing := t.Geometry == plan.Line && host.Geometry == plan.Line && s.mentions("meets")
		s.require((areal || crossing) && (linked || s.mentions("meets")) && (!r.wholly || t.Geometry == plan.Polygon && !r.negated && t.at > host.at))
	} else {
		s.require(!r.wholly && (!r.negated || !far && r.reach.Op != "between"))
		s.require(!s.travel.on || t.Geometry != plan.Polygon || !t.named) // "in Hill, the calls reached in 8 minutes" is no trip from Hill
		s.travel.reaches++
	}
	return r
}

func (s *sentence) partOf(t *thing) *part {
	for _, p := range s.parts {
		if p.thing == t {
			return p
		}
	}
	return nil
}

func (s *sentence) lastPartOf(t *thing) *part {
	p := s.partOf(t)
	for thingAt(s.next(p, "")) == t {
		p = s.next(p, "")
	}
	return p
}

// relate ties every thing that has no place yet to the subject.
func (s *sentence) relate(subject *thing, kept ...*thing) {
	for _, t := range s.thingsWhere(func(t *thing) bool { return t != subject && !slices.Contains(kept, t) }) {
		if subject.Keys[t.Layer] != nil && s.reachOf(t) == nil {
			s.byKey(subject, t)
			continue
		}
		if s.orElse(subject, t) {
			continue
		}
		// In "wells near a school in the park", either may be in the park.
		if _, before := s.lead(t); before != nil && before != subject && before.placed && before.at > subject.at && (!before.named || t.at <= before.at) {
			s.require(s.said("and comma not", before.at, t.at) || s.said("is verb has", before.at, t.at) && !s.said("that", before.at, t.at))
		}
		subject.relations = append(subject.relations, &test{text: s.relationTo(t, subject).predicate(t), at: t.at})
	}
	if len(subject.relations) > 0 {
		s.settleRelations()
	}
}

// orElse adds a thing to the last relation, where it follows an "or": "within 50 m of a road or a railway".
func (s *sentence) orElse(subject, t *thing) bool {
	join, n := s.prev(s.partOf(t), ""), len(subject.relations)-1
	if !join.is("or") || n < 0 || !s.prev(join, "").is(thingRole) || !s.prev(join, "").thing.placed || t.isTable() || strings.Contains(subject.relations[n].text, "not in") && t.Geometry != plan.Polygon {
		return false
	}
	s.drop(join)
	subject.relations[n].text += " or " + t.phrase()
	return true
}

// reachOf is reachTo, without taking the bound.
func (s *sentence) reachOf(t *thing) *part {
	parts := slices.Clone(s.parts)
	b := s.reachTo(t)
	s.parts = parts
	return b
}

// settleRelations takes the words that the relations have made plain.
func (s *sentence) settleRelations() {
	s.take("meets")
	if s.travel.reaches > 0 {
		if s.take("radius") {
			s.take("along")
		}
		s.take("away")
	}
}

// byKey narrows a table by the features that its key names. A test of the key itself becomes the table's own.
func (s *sentence) byKey(table, t *thing) {
	key := table.Keys[t.Layer]
	t.tests = slices.DeleteFunc(t.tests, func(c *test) bool {
		own := c.labels != nil && c.field.Name == key.Name
		if own {
			table.tests = append(table.tests, c)
		}
		return own
	})
	if t.placed = true; len(t.tests) > 0 {
		table.relations = append(table.relations, &test{text: "are at " + t.noun(), at: t.at})
	}
}
