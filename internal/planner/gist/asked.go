package gist

import "slices"

// askedPart gives the part that says what the answer's rows are, or nil: "which wells", "top 5 wards", "the ward with".
func (s *sentence) askedPart() *part {
	p := s.askedWords()
	if kind := s.next(p, ""); p.is(thingRole) && !p.Plural && kind.is(FieldRole) && kind.Layer == p.Layer && kind.Field.Kind == Category && !s.next(kind, "is").is(thingRole) {
		return kind // "which crash type"
	}
	return p
}

func (s *sentence) askedWords() *part {
	rows := func(p *part) bool {
		return p.is(thingRole+" grain") || p.is(FieldRole) && p.Field.Kind == Category && p.Layer != nil && thingAt(s.next(p, "")) == nil
	}
	// "Well depth" and "well count" are not wells.
	alone := func(p *part) bool {
		after := s.next(p, "thing")
		return !after.is("count size share density") && (!after.is(FieldRole) || after.Field.Kind == Category || after.at > p.at+1 && s.heard[after.at-1].thing == nil)
	}
	for _, p := range s.all("which") {
		if q := s.next(p, "of said rows "+BoundRole); rows(q) && (p.at == 0 || !s.heard[p.at-1].is(thingRole)) {
			return q
		}
	}
	for _, p := range s.all("which") { // "of the villages, which is the farthest"
		if first := s.first(thingRole); first != nil && first.at < p.at && s.parts[0].is("of in") && s.next(p, "it").is("is has verb") && s.has("high low nearest") {
			return &part{Piece: Piece{Role: thingRole}, at: first.at, thing: first.thing}
		}
	}
	// What an order to list is of comes before whatever opens a sentence.
	starts := slices.DeleteFunc(slices.Clone(s.heard), func(p *part) bool { return !p.is("list which stop") && p.at > 0 })
	slices.SortStableFunc(starts, func(a, b *part) int { return either(b.is("list"), 1, 0) - either(a.is("list"), 1, 0) })
	for _, p := range starts {
		q := s.next(&part{at: p.at - 1}, "list which is of in all said rows stop comma sort high low best worst density nearest quickest "+BoundRole)
		if q.is(FieldRole) && q.Field.Kind == Number && s.prev(q, "density").is("high low") && s.next(q, "").is(thingRole) {
			return s.next(q, "") // "the deepest well"
		}
		if rows(q) && alone(q) && !q.is("grain") && !s.said("in of", p.at-1, q.at) {
			return q
		}
	}
	return nil
}

func (s *sentence) asked() *thing { return thingAt(s.askedPart()) }

// picks reports whether the question asks "which", and so for some things rather than for a figure.
func (s *sentence) picks() bool {
	return slices.ContainsFunc(s.heard, func(p *part) bool {
		return p.is("which") && p.Word != "what" && (p.at == 0 || s.heard[p.at-1].is("comma stop list and"))
	})
}
