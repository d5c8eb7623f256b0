package gist

import (
	"slices"
	"strings"
)

// A sentence is one reading of a question. Its parts are taken out as they find their place.
type sentence struct {
	parts []*part
	// heard holds every part, taken or not.
	heard  []*part
	things []*thing
	// fields are those that the restatement uses.
	fields []*Field
	// measured is the field whose values are asked for, if any.
	measured *Field
	// cells are the conditions on surfaces.
	cells  []cellTest
	travel travel
	// failed is set once some part is found to have no sure place.
	failed bool
}

// A part is a piece at its place in the question.
type part struct {
	Piece
	at    int
	thing *thing
	// valued is set where the thing is spoken of by a value or a test.
	valued bool
}

// Sets of roles, separated by spaces.
const (
	thingRole = "thing"
	// fillers are passed over when parts are matched with their neighbours.
	fillers = "verb rows said is only both"
	// links join a thing or a field to what is said of it.
	links = fillers + " has that of in as for from to comma by it all"
	// leftovers need no place.
	leftovers = links + " and stop list which thing can overall between both"
)

func newSentence(pieces []Piece) *sentence {
	s := &sentence{}
	for i, p := range pieces {
		s.parts = append(s.parts, &part{Piece: p, at: i})
	}
	s.heard = slices.Clone(s.parts)
	return s
}

// is reports whether there is a part, and it has one of some roles.
func (p *part) is(roles string) bool {
	return p != nil && strings.Contains(" "+roles+" ", " "+p.Role+" ")
}

// next gives the first part after p whose role is none of those skipped, or nil.
func (s *sentence) next(p *part, skipped string) *part {
	for _, q := range s.parts {
		if p != nil && q.at > p.at && !q.is(skipped) {
			return q
		}
	}
	return nil
}

// prev is next, backwards.
func (s *sentence) prev(p *part, skipped string) *part {
	for _, q := range slices.Backward(s.parts) {
		if p != nil && q.at < p.at && !q.is(skipped) {
			return q
		}
	}
	return nil
}

func (s *sentence) where(keep func(*part) bool) []*part {
	return slices.DeleteFunc(slices.Clone(s.parts), func(p *part) bool { return !keep(p) })
}

func (s *sentence) all(roles string) []*part {
	return s.where(func(p *part) bool { return p.is(roles) })
}

func (s *sentence) first(roles string) *part {
	if all := s.all(roles); len(all) > 0 {
		return all[0]
	}
	return nil
}

func (s *sentence) has(roles string) bool { return s.first(roles) != nil }

// said reports whether a part with one of some roles, taken or not, lies strictly between two places.
func (s *sentence) said(roles string, from, to int) bool {
	return slices.ContainsFunc(s.heard, func(p *part) bool { return p.at > from && p.at < to && p.is(roles) })
}

func (s *sentence) mentions(roles string) bool { return s.said(roles, -1, len(s.heard)) }

func (s *sentence) drop(parts ...*part) {
	s.parts = slices.DeleteFunc(s.parts, func(p *part) bool { return slices.Contains(parts, p) })
}

// imply adds a piece that the question leaves unsaid.
func (s *sentence) imply(p Piece, at int) {
	s.parts = append(s.parts, &part{Piece: p, at: at})
	slices.SortStableFunc(s.parts, func(a, b *part) int { return a.at - b.at })
}

// take drops every part with one of some roles, and reports whether there was any.
func (s *sentence) take(roles string) bool {
	all := s.all(roles)
	s.drop(all...)
	return len(all) > 0
}

// text takes the parts of a role and gives the text that they carry. They must agree.
func (s *sentence) text(role string) (text string) {
	for _, p := range s.all(role) {
		s.require(text == "" || p.Text == "" || p.Text == text)
		if s.drop(p); p.Text != "" {
			text = p.Text
		}
	}
	return text
}

// require notes that the reading fails unless something holds, and reports whether it does.
func (s *sentence) require(holds bool) bool {
	s.failed = s.failed || !holds
	return holds
}

// use takes a field's every mention, which the restatement now accounts for.
func (s *sentence) use(f *Field) {
	s.fields = append(s.fields, f)
	s.drop(s.where(func(p *part) bool { return p.is(FieldRole) && p.Field == f })...)
}

// restate gives the question in plain words, or "" if some part has no place.
func (s *sentence) restate() string {
	if len(s.parts) == 0 || s.parts[0].is("is") && !s.has("correlation") && !s.said("list", 1, len(s.parts)) || s.parts[0].is("that") && !s.has("episode gap") && !s.said("list", 1, len(s.parts)) { // a question of yes or no, or half of one
		return ""
	}
	if p := s.first("which"); p != nil && p.Word == "who" {
		if asked := s.next(p, "is high low "+BoundRole); !asked.is(FieldRole) || asked.Field.Kind != Category {
			return "" // features are not people
		}
	}
	s.tidy()
	var wording string
	switch {
	case s.has("interpolate"):
		wording = s.interpolation()
	case s.has("model regress") && !s.has("trend"):
		wording = s.model()
	case s.has("project") && s.namesClass():
		wording = s.projection()
	case s.has("recurs law"):
		wording = s.returnLevel()
	default:
		wording = s.enquiry()
	}
	if s.failed || !s.accounted() {
		return ""
	}
	return strings.Join(strings.Fields(wording), " ")
}
