package gist

import (
	"math"
	"slices"

	"github.com/geoplan/geoplan/internal/unit"
	"github.com/geoplan/geoplan/plan"
)

// travel says how distances are covered, if not in a straight line.
type travel struct {
	on, timed bool
	network   *Layer
	mode      string
	speed     *part
	// posted is set where the network's own speeds are asked for.
	posted bool
	// reaches counts the relations that have a distance.
	reaches int
}

// findTravel takes out the words that say how a distance is covered. It runs before things are found.
func (s *sentence) findTravel() {
	t := &s.travel
	if s.take("straight") {
		return
	}
	reach := slices.ContainsFunc(s.all(BoundRole), func(b *part) bool { return isReach(b.Piece) })
	span := s.has("between from") && s.has(UnitRole+" size")
	if !reach && !span && !s.has("distance nearest trip quickest mode speed") {
		return
	}
	going := s.has("trip mode quickest") || s.has("from") && s.has("to") && slices.ContainsFunc(s.all(UnitRole), func(p *part) bool { return alike(p.Unit, minute) })
	for _, p := range s.all(LayerRole + " road") {
		if p.is(LayerRole) && p.Layer.Geometry != plan.Line {
			continue
		}
		before, after := s.prev(p, "each"), s.next(p, "rows")
		object := before.is("of from to") && s.prev(before, "radius away").is(BoundRole+" distance") || before.is("nearest")
		if before.is("along") && s.prev(before, "").is(LayerRole+" "+ValueRole) && s.next(p, "in").is(BoundRole) {
			continue // "schools along the streets within 800 m" may lie along them
		}
		others := len(s.layers()) > 2 || len(s.all(ValueRole)) > 1
		if p.is("road") || !object && others && (before.is("along by") || after.is("distance trip speed") || after.is(UnitRole) && s.has("between from") || before.is("in verb") && !s.prev(before, "is").is("that") || going) {
			s.require(t.network == nil || p.Layer == nil || p.Layer == t.network)
			if t.on = true; p.Layer != nil {
				t.network = p.Layer
			}
			s.drop(p)
			if each := s.prev(p, ""); each.is("each") {
				s.drop(each)
			}
		}
	}
	if t.on = t.on || going; !t.on {
		return
	}
	for _, p := range s.where(func(p *part) bool {
		return p.is(FieldRole) && p.Layer != nil && p.Layer.Geometry == plan.Line && alike(p.Field.Unit, pace)
	}) {
		s.require(t.network == nil || t.network == p.Layer)
		t.network, t.posted = p.Layer, true
		s.fields = append(s.fields, p.Field)
		s.drop(p)
	}
	if t.speed = only(s.where(func(p *part) bool { return p.is(BoundRole) && alike(p.Unit, pace) && p.Op == "" })); t.speed != nil {
		s.drop(t.speed)
	}
	if s.take("speed") && t.speed == nil {
		t.posted = true
	}
	if t.network != nil {
		s.newThing(t.network, -1).placed = true
	}
	t.mode = s.text("mode")
	t.timed = s.has("quickest clock") || slices.ContainsFunc(s.parts, func(p *part) bool {
		return p.is("trip") && p.Text == "time" || p.is(UnitRole) && alike(p.Unit, minute) || p.is("size") && p.Text == "length" && (t.posted || t.speed != nil)
	})
	s.take("along traveller")
}

// manner words how the question's distances are covered, and takes the last words of travel.
func (s *sentence) manner() (text string) {
	t := s.travel
	if !t.on {
		return ""
	}
	s.take("trip")
	switch {
	case t.mode != "":
		text = " " + t.mode
	case t.posted && t.speed == nil:
		text = " driving"
	case t.network == nil:
		text = " by road"
	}
	if t.network != nil {
		text += " along " + t.network.Name
	}
	if t.speed != nil {
		kmh, _ := unit.Convert(t.speed.Low, t.speed.Unit, pace) // it is known to be a speed
		text += " at " + number(math.Round(kmh*1e6)/1e6) + " km/h"
	}
	return text
}
