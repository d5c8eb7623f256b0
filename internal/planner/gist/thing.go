package gist

import (
	"slices"
	"strings"
)

// A thing is some rows of a layer that the question speaks of.
type thing struct {
	*Layer
	// at is where it is first spoken of.
	at    int
	tests []*test
	// relations are to other things, in words.
	relations []*test
	// named is set where a value picks out one, and headed where the layer itself is named.
	named, headed, plural bool
	// sure is set where some word is its own, and not just a part of one.
	sure bool
	// spoken is set where a noun stands for it: its layer's, or a value such as "oaks".
	spoken bool
	// placed is set once the restatement has a place for it.
	placed bool
}

// A test is a condition in words, with where it was said. One of values has their field and labels instead.
type test struct {
	text    string
	at      int
	field   *Field
	labels  []string
	negated bool
}

func (t *test) String() string {
	if t.labels == nil {
		return t.text
	}
	return t.field.Name + either(t.negated, " is not ", " is ") + strings.Join(t.labels, " or ")
}

func joinTests(tests []*test) string {
	texts := make([]string, len(tests))
	for i, t := range tests {
		texts[i] = t.String()
	}
	return strings.Join(texts, " and ")
}

// noun words the thing without its relations.
func (t *thing) noun() string {
	if t.placed = true; len(t.tests) == 0 {
		return t.Name
	}
	tests := slices.SortedFunc(slices.Values(t.tests), func(a, b *test) int { return strings.Compare(a.String(), b.String()) })
	return t.Name + " (" + joinTests(tests) + ")"
}

// placing words its relations.
func (t *thing) placing() string {
	if len(t.relations) == 0 {
		return ""
	}
	return " that " + joinTests(t.relations)
}

func (t *thing) phrase() string { return t.noun() + t.placing() }

// findThings turns each run of words that name a layer or its values into a part with the role of a thing.
func (s *sentence) findThings() {
	for _, p := range s.where(func(p *part) bool { return p.Layer != nil && p.is(LayerRole+" "+ValueRole+" "+TestRole) }) {
		t := s.thingFor(p)
		if p.is(LayerRole) || !t.headed && t.at == p.at {
			t.plural = t.plural && t.headed || p.Plural
		}
		t.headed = t.headed || p.is(LayerRole)
		t.named = t.named || p.is(ValueRole) && p.Field.Names
		t.sure = t.sure || !p.Loose
		t.spoken = t.spoken || p.is(LayerRole) || p.is(ValueRole) && !p.Field.Qualifies && !s.prev(p, "").is(FieldRole)
		p.thing = t
	}
	for _, p := range s.all(ValueRole + " " + TestRole) {
		if p.thing != nil {
			s.narrow(p)
		}
	}
	for _, p := range s.parts {
		if p.thing != nil {
			p.valued, p.Role = !p.is(LayerRole), thingRole
		}
	}
}

// thingFor gives the thing that a part speaks of: the last of its layer, unless it is set against that.
func (s *sentence) thingFor(p *part) *thing {
	if t := s.latest(p.Layer, p.at); t != nil {
		before := s.prev(p, "of from to all each nearest radius in not")
		named := p.is(ValueRole) && p.Field.Names
		next := s.next(p, "")
		switch {
		case (named || next.is(ValueRole) && next.Layer == p.Layer && next.Field.Names) && t.named && s.mentions("distance trip mode") && !before.is("or"):
		case before.is("other"):
			s.drop(before)
		case before.is(BoundRole) && isReach(before.Piece) && s.said("of from", before.at, p.at):
		default:
			return t
		}
	}
	return s.newThing(p.Layer, p.at)
}

func (s *sentence) newThing(l *Layer, at int) *thing {
	s.things = append(s.things, &thing{Layer: l, at: at, plural: true})
	return s.things[len(s.things)-1]
}

// latest gives the last thing of a layer before a place, or else its first, or nil.
func (s *sentence) latest(l *Layer, at int) (found *thing) {
	for _, t := range s.things {
		if t.Layer == l && (found == nil || t.at <= at) {
			found = t
		}
	}
	return found
}

// owner gives the thing that has a field, which the field alone may bring in.
func (s *sentence) owner(f *Field, at int) *thing {
	if t := s.latest(f.Layer, at); t != nil {
		return t
	}
	return s.newThing(f.Layer, at)
}

// narrow gives a value or a test to its thing.
func (s *sentence) narrow(p *part) {
	t, lead := p.thing, p
	if p.Field != nil {
		for _, q := range []*part{s.prev(p, links+" not"), s.next(p, fillers)} {
			if q.is(FieldRole) && q.Field == p.Field && !s.prev(q, "").is("each per") {
				if s.drop(q); q.at < p.at && !s.said("not", q.at, p.at) {
					lead = q
				}
			}
		}
		s.fields = append(s.fields, p.Field)
	}
	// The "no" of "no working pump within 1 km" denies the relation.
	denial := s.prev(lead, fillers+" has in of as")
	negated := denial.is("not") && (denial.Word == "non" || t.at < denial.at || t == s.things[0] && !t.headed)
	if negated {
		s.drop(denial)
	}
	if p.is(TestRole) {
		t.tests = append(t.tests, &test{text: either(negated, "not ", "") + p.Text, at: p.at})
		return
	}
	i := slices.IndexFunc(t.tests, func(other *test) bool { return other.labels != nil && other.field == p.Field })
	if i < 0 {
		t.tests = append(t.tests, &test{at: p.at, field: p.Field, labels: []string{p.Text}, negated: negated})
		return
	}
	if first := t.tests[i]; !slices.Contains(first.labels, p.Text) {
		join := s.prev(p, fillers+" in of")
		// A line that crosses both A and B does not cross either.
		both := join.is("and") && (s.mentions("both") || s.mentions("meets") && t != s.things[0])
		if s.require(join.is("or and comma") && (!negated || first.negated) && !both) {
			s.drop(join)
			first.labels = append(first.labels, p.Text)
		}
	}
}

// thingsWhere lists the things that have no place yet and meet a test.
func (s *sentence) thingsWhere(keep func(*thing) bool) []*thing {
	return slices.DeleteFunc(slices.Clone(s.things), func(t *thing) bool { return t.placed || !keep(t) })
}

// thingAt gives the thing that a part speaks of, or nil.
func thingAt(p *part) *thing {
	if p == nil {
		return nil
	}
	return p.thing
}
