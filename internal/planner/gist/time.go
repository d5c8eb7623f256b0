package gist

import "slices"

// placeTimes gives each stretch of time to the date that is named beside it, or to the thing that has only one.
func (s *sentence) placeTimes() {
	var last *test
	var lastAt *part
	for _, p := range s.all(TimeRole) {
		join := s.prev(p, "in")
		if s.drop(p); last != nil && join.is("or and") && join.at == lastAt.at+1 {
			s.drop(join)
			last.text, lastAt = last.text+" or "+p.Text, p
			continue
		}
		f := s.dateFor(p)
		if !s.require(f != nil) {
			return
		}
		t := s.owner(f, p.at)
		last, lastAt = &test{text: f.Name + " " + p.Text, at: p.at, field: f}, p
		t.tests = append(t.tests, last)
		s.fields = append(s.fields, f)
	}
}

func (s *sentence) dateFor(p *part) *Field {
	dated := func(q *part) bool { return q.is(FieldRole) && (q.Field.Kind == Date || q.Field.Kind == Year) }
	for _, q := range []*part{s.prev(p, links+" when"), s.next(p, fillers), only(s.where(dated))} {
		if dated(q) {
			for _, when := range s.all("when") {
				if when.at == q.at+1 {
					s.drop(when)
				}
			}
			s.drop(q)
			return q.Field
		}
	}
	var found []*Field
	for _, l := range s.layers() {
		if dates := l.dates(); l == s.layerBeside(p) && slices.ContainsFunc(dates, (*Field).happens) {
			return only(dates)
		}
		found = append(found, l.dates()...)
	}
	if f := only(found); f != nil && f.happens() {
		return f
	}
	if t := thingAt(s.next(p, "")); t != nil && !slices.ContainsFunc(t.dates(), (*Field).happens) { // "pre-1950 mains"
		return only(t.fieldsWhere(func(f *Field) bool { return f.Kind == Year }))
	}
	return nil
}

// layerBeside gives the layer of the thing that a time stands just before or after, or nil.
func (s *sentence) layerBeside(p *part) *Layer {
	if t := thingAt(s.next(p, "has")); t != nil && s.next(p, "has").at <= p.at+2 {
		return t.Layer
	}
	if t := thingAt(s.prev(p, fillers+" that")); t != nil && only(t.dates()).happens() && !slices.ContainsFunc(s.things, func(other *thing) bool { return other.at < t.at && other.dates() != nil }) {
		return t.Layer
	}
	return nil
}

// happens reports whether a date is when its row took place, and not when it was inspected or will expire.
func (f *Field) happens() bool {
	return f != nil && f.Kind == Date && !slices.ContainsFunc([]string{"last", "next", "due", "expiry", "expire", "inspected", "serviced", "updated"}, f.Says)
}

// layers lists those of the things, and of the fields still to be placed.
func (s *sentence) layers() (layers []*Layer) {
	for _, p := range s.heard {
		if p.Layer != nil && !slices.Contains(layers, p.Layer) && p.Layer != s.travel.network {
			layers = append(layers, p.Layer)
		}
	}
	return layers
}
