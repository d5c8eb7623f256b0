package gist

import (
	"slices"
	"strings"
)

// tidy settles the phrases whose words stand apart, and drops those that only repeat their neighbour.
func (s *sentence) tidy() {
	for _, p := range s.heard {
		after := s.next(p, "")
		switch {
		case p.is("beyond"): // "15 fields or more"
			if b := s.prev(p, "of in said rows "+FieldRole+" "+LayerRole+" "+ValueRole); b.is(BoundRole) && b.Op == "" {
				b.Op = p.Text
				s.drop(p)
			}
		case p.is("each per") && after.is(BoundRole) && after.Op == "" && alike(after.Unit, minute): // "every 6 hours"
			after.Piece = Piece{Role: "grain", Text: amount(after.Piece)}
		case p.is("than exceeds"):
			s.compareFields(p)
		case p.is("night") && s.isSpeltOut(p): // "overnight, 22:00 to 04:00"
			s.drop(p)
		case p.is("percentile") && s.prev(p, "").is(BoundRole):
			p.Piece = Piece{Role: "agg", Text: number(s.prev(p, "").Low) + "th percentile"}
			s.drop(s.prev(p, ""))
		case p.is("roll") && s.has("upto"): // "roll the stops up to wards"
			up := s.first("upto")
			if s.drop(p); s.next(up, "").is(LayerRole) {
				up.Role = "by"
			} else {
				s.drop(up)
			}
		case p.is("ignore") && after.is(ValueRole) && after.Layer != nil: // "leaving out Sunset Pool"
			p.Piece = Piece{Role: "not", Word: "non"}
		case p.is("each") && after.is(BoundRole) && after.Op == "" && s.next(after, "").is(FieldRole): // "for every 1,000 residents"
			p.Role = "per"
		case p.is("in") && (p.Word == "across" || p.Word == "among") && s.has("breakdown comparing") && !s.has("each by per"):
			p.Role = "each"
			s.take("comparing")
		case p.is("over") && after.is("count") && s.next(after, "of").is(FieldRole): // "relative to its number of residents"
			s.drop(after)
		case p.is("each") && s.prev(p, "").is("list") && !s.has("count agg size distance nearest assign") && !s.next(after, "has").is(FieldRole): // "flag every garden"
			s.drop(p)
		case p.is("each") && (after == nil || after.is("stop")) && len(s.all("each by per")) > 1: // "how many of each?"
			s.drop(p)
		case p.is("each") && (s.prev(p, "").is("verb") && p.at <= 1 && s.has("agg count") || s.has("once") && s.said("radius", -1, p.at)): // "take every farm ... and total"
			s.drop(p)
		case p.is("deed") && s.mentions("each radius parts") && !slices.ContainsFunc(s.all(ValueRole), func(v *part) bool { return v.Field.Names }):
			p.Role = "verb" // what is done in "if we evacuate every home within 1 km" narrows nothing
		case p.is("share") && after.is(FieldRole) && after.Field.Unit.String() == "%" && !s.has(BoundRole): // "percent impervious"
			s.drop(p)
		case p.is("more less") && after.is("to") && s.has("high low") && !s.next(after, "").is(BoundRole): // "the lowest it has dropped to"
			s.drop(p)
		case p.is("grain") && after.is("of") && s.next(after, "").is(FieldRole) && alike(s.next(after, "").Field.Unit, minute): // "hours of downtime"
			s.drop(p)
		case p.is("comparing") && s.has("each by per") && !s.has(TimeRole):
			s.drop(p)
		case p.is("size") && p.Word == "area" && s.prev(p, "").is(ValueRole) && s.prev(p, "").Field.Names && s.prev(s.prev(p, ""), "").is("in"): // "in the Hill area"
			s.drop(p)
		case p.is("divide"):
			s.divideAt(p, "by", s.next)
		case p.is("ratio") && after.is("of"):
			s.divideAt(p, "to", s.next)
		case p.is("ratio"):
			s.divideAt(p, "to per", s.prev)
		case p.is("nor"):
			p.Role = "or"
			if !s.prev(p, "").is(ValueRole) || !after.is(ValueRole) || after.Field != s.prev(p, "").Field {
				p.Role = "not"
			}
		case p.is("grain") && after.is(TimeRole) && !s.prev(p, "").is("each per by which"): // "in the months June to August"
			s.drop(p)
		case p.is("all") && after.is(FieldRole) && after.Field.Kind == Category && !after.Field.Names && !s.prev(p, "").is("for by"): // "all species"
			s.drop(p, after)
		case p.is("from") && after.is(FieldRole) && after.Field.isSurface():
			if made := s.prev(p, fillers); made.is(FieldRole) && made.Field.isSurface() && made.Field != after.Field && made.Field.Says(after.Field.Word) {
				s.drop(after) // "slope from the elevation model"
			}
		}
	}
}

// divideAt marks the word that stands before the divisor of a ratio, looking one way from its cue.
func (s *sentence) divideAt(cue *part, roles string, look func(*part, string) *part) {
	for p := look(cue, ""); p != nil && !p.is("stop comma"); p = look(p, "") {
		if p.is(roles) && s.next(p, "has of").is(FieldRole+" size") {
			p.Role = "over"
			s.drop(cue)
			return
		}
	}
}

// compareFields reads "more pupils than places" and "use exceeds the allocation" as a test.
func (s *sentence) compareFields(cue *part) {
	right, left := s.next(cue, "has"), s.prev(cue, fillers+" more less")
	way := s.prev(cue, fillers+" "+FieldRole)
	if !left.is(FieldRole) || !right.is(FieldRole) || left.Layer == nil || left.Layer != right.Layer || left.Field == right.Field ||
		left.Field.Kind != Number || right.Field.Kind != Number || cue.is("than") && !way.is("more less") || s.prev(left, "of").is("agg") {
		return
	}
	op := " is greater than "
	if cue.is("than") {
		if s.drop(way); way.is("less") {
			op = " is less than "
		}
	}
	s.fields = append(s.fields, left.Field, right.Field)
	left.Piece = Piece{Role: TestRole, Layer: left.Layer, Text: left.Field.Name + op + right.Field.Name}
	s.drop(cue, right)
}

// isSpeltOut reports whether a word for a part of the day or of the year comes with its hours or its dates.
func (s *sentence) isSpeltOut(p *part) bool {
	return slices.ContainsFunc(s.all(TimeRole), func(t *part) bool {
		hours := strings.Contains(t.Text, ":") || strings.HasSuffix(t.Text, "m")
		if strings.Contains(" over in during the winter summer spring autumn season ", " "+p.Word+" ") && !hours {
			return s.next(p, "comma") == t && (strings.HasPrefix(t.Text, "from") || strings.HasPrefix(t.Text, "between"))
		}
		return hours
	})
}
