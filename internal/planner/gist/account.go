package gist

import (
	"slices"
	"strings"
)

// accounted reports whether all that is left asks for nothing.
func (s *sentence) accounted() bool {
	for _, p := range s.parts {
		if p.is(FieldRole) && p.Text == AsVerb && p.Field.Kind != Category && (slices.Contains(s.fields, p.Field) || p.Field.happens() && s.latest(p.Layer, 0) != nil) {
			continue // the "delivered" of "tonnes delivered"
		}
		if !p.is(leftovers) || p.is(SaidRole) && !s.bearsOut(p) || p.is("rows") && !s.standsForRows(p) || p.is("verb") && p.Text == AsVerb && !s.hasObject(p) {
			return false
		}
	}
	if both := s.first("both"); both != nil && !s.said("and", both.at, len(s.heard)) {
		return false
	}
	return !slices.ContainsFunc(s.things, func(t *thing) bool { return !t.placed }) && len(s.cells) == 0
}

// hasObject reports whether a verb such as "used" leads to what is tested or measured, or is said by the data.
func (s *sentence) hasObject(p *part) bool {
	if s.measured != nil && (!p.Plural || s.next(p, "").is("high low")) || s.mentions("episode gap") {
		return true
	}
	for i, q := range s.heard[p.at+1:] {
		switch {
		case q.is("by as has to for from of all is"):
		case q.is(thingRole):
			return q.valued || i > 0
		case q.is("in"): // "farmed in wheat", but not "affected in Hill ward"
			next := s.heard[min(q.at+1, len(s.heard)-1)]
			return next.valued && !next.Field.picksOne() || next.is(FieldRole) || s.mentions("size "+UnitRole)
		default:
			return q.Op != "within" && q.is(FieldRole+" "+ValueRole+" "+BoundRole+" high low count agg outside meets not trip") || s.said("which", -1, p.at) && s.said(thingRole, 1, p.at) && s.heard[p.at-1].valued
		}
	}
	return false
}

// standsForRows reports whether a word such as "sites" or "type" only speaks of what is named beside it.
func (s *sentence) standsForRows(p *part) bool {
	beside := func(keep func(*part) bool) bool {
		after := s.heard[min(p.at+1, len(s.heard)-1)]
		if after.is("of that") && p.at+2 < len(s.heard) {
			after = s.heard[p.at+2]
		}
		return keep(after) || keep(s.heard[max(p.at-1, 0)]) || p.at > 1 && s.heard[p.at-1].is("has said") && keep(s.heard[p.at-2])
	}
	if s.namesUnused(p.Word) {
		return false
	}
	// "Oil level" is not the oil's temperature, nor "the highest ground" a mast's height.
	if f := s.heard[max(p.at-1, 0)]; f.is(FieldRole) && f.Layer != nil && !f.Field.Says(p.Word) {
		if f.Loose && (p.Word == "level" || p.Word == "rate") || f.Text == AsAdjective && (p.Word == "ground" || p.Word == "land") {
			return false
		}
	}
	switch p.Text {
	case "thing":
		return beside(func(q *part) bool {
			return q.is(thingRole+" high low") || q.Text == AsAdjective || q.Field != nil && q.Field.Kind == Category
		})
	case "kind":
		return beside(func(q *part) bool {
			return q.is(thingRole) || q.Field != nil && (q.Field.Kind == Category || q.Field.Says("rating"))
		})
	case "device":
		return slices.ContainsFunc(s.things, func(t *thing) bool { return t.isTable() || t.Mover != nil }) && !s.said("count nearest", p.at-2, p.at)
	}
	return true
}

// namesUnused reports whether a word is the name of a field that the restatement leaves out.
func (s *sentence) namesUnused(word string) bool {
	return slices.ContainsFunc(s.things, func(t *thing) bool {
		return slices.ContainsFunc(t.Fields, func(f *Field) bool {
			return strings.EqualFold(f.Name, word) && !f.Names && !slices.Contains(s.fields, f)
		})
	})
}

// bearsOut reports whether the data that is used says a word already.
func (s *sentence) bearsOut(p *part) bool {
	if slices.ContainsFunc(s.fields, func(f *Field) bool { return f.Says(p.Text) }) {
		return true
	}
	return !s.namesUnused(p.Text) && slices.ContainsFunc(s.things, func(t *thing) bool {
		// "How many fires" does not count fire stations.
		beside := func(q *part) bool { return q != nil && q.thing == t }
		return t.Says(p.Text) && (!p.Plural || beside(s.next(p, "of said")) || beside(s.prev(p, "of said has")))
	})
}
