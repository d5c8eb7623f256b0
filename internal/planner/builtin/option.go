package builtin

import (
	"slices"

	"github.com/geoplan/geoplan/plan"
)

// options are asides that say how to measure.
type options struct {
	// clip and whole say whether a length or area is of the part inside or of the whole feature.
	clip, whole bool
	// once counts overlaps once, weighted shares a feature out by area, and centroid places it by its centroid.
	once, weighted, centroid bool
	// merge is dissolve or convex_hull, applied to each group.
	merge string
	crs   string
	// before holds the reshapes that apply to the whole layer, ahead of any name.
	before []reshape
}

// defaults are asides that ask for what is done anyway.
const defaults = "(edge to edge|boundary to boundary|as the crow flies|in a straight line)|" +
	"(measured|calculated|computed) from (their|its|the) (boundary|shape|geometry|outline)|(use|using|from) [the] (geometry|shape)"

func (p *parser) optionClause(q *query) bool {
	o, l := &q.options, q.subject.layer
	switch {
	case p.eat(defaults):
		p.try(func() bool {
			if !p.eat("[,] not [the]") || l == nil {
				return false
			}
			_, ok := p.bareField(l)
			return ok && p.skip("column|field")
		})
	case p.eat("any overlap counts"):
		o.whole = true
	case p.eat("[count|counting] (just|only) the ((flooded|covered|overlapping|affected|inside) (bit|part|portion|piece)|(part|portion) inside)|inside their boundary"),
		q.subject.headed && p.mentions("x") && p.eat("overlap"):
		o.clip = true
	case p.eat("clip|clipping"):
		o.clip = true
		return p.anyNoun() && p.eat("to") && p.anyNoun()
	case p.eat("counting overlaps [only] once|(no|without) double counting"):
		o.once = true
	case l != nil && q.last() != nil && q.last().aggregate == "avg" && p.at("weighted by") && !p.at("weighted by area") && p.eat("weighted by [the|their|its] [number of]"):
		weighted := *q.last()
		weighted.weight, _ = p.numericField(l)
		q.measures = append(slices.Clone(q.measures[:len(q.measures)-1]), &weighted)
		return weighted.weight != nil && weighted.weight.guard == "" && weighted.per == nil && weighted.field != nil
	case p.eat("area weighted|weighted by area|prorated [by area]"):
		o.weighted = true
	case p.eat("prorate|prorating|apportion"):
		o.weighted = true
		return p.anyNoun() && p.skip("that are [only] partly (in|inside)|by area")
	case p.eat("if"):
		o.weighted = true
		if !p.anyNoun() || !p.eat("'s") || l == nil {
			return false
		}
		f, ok := p.bareField(l)
		return ok && q.last() != nil && q.last().field == f && p.eat("is (shared [out]|split|prorated|apportioned) by area")
	case p.eat("placing|place|assign|assigning|locating"):
		o.centroid = true
		q.subject.headed = l != nil && p.skip("each|the") && p.noun(q.subject, false)
		return q.subject.headed && p.eat("by [its|their] centroid")
	case p.eat("[when] (measured|measure it) in"):
		return p.frame(o)
	default:
		return false
	}
	return true
}

// anyNoun reads a determiner and the name of some layer, in an aside that only repeats it.
func (p *parser) anyNoun() bool {
	p.eat("the|each")
	return slices.ContainsFunc(p.layers, func(l *layer) bool { _, ok := p.head(l); return ok })
}

// frame reads a coordinate system's code, which may follow its name in words.
func (p *parser) frame(o *options) (ok bool) {
	for i := 0; i < 6 && p.next().kind == wordToken && !p.next().functional() && !p.at("epsg|nad|wgs|etrs"); i++ {
		p.pos++
	}
	o.crs, ok = p.crs()
	p.eat("[,] not utm")
	return ok
}

// reshapeClause reads an operation on the subject's shapes.
func (p *parser) reshapeClause(q *query) bool {
	s, o := q.subject, &q.options
	add := func(r reshape) bool {
		s.reshapes = append(slices.Clip(s.reshapes), r)
		return true
	}
	switch {
	case s.layer == nil:
		return false
	case p.eat("(repair|fix) [any|the] [invalid|bad|broken] [geometry|shape]"):
		o.before = append(slices.Clip(o.before), reshape{op: "repair", text: "repaired"})
		return true
	case p.eat("(voronoi|thiessen) [cell|polygon|diagram]"):
		o.before = append(slices.Clip(o.before), reshape{op: "voronoi", text: "as Voronoi cells", geometry: plan.Polygon})
		return add(reshape{geometry: plan.Polygon, text: "taken as its Voronoi cell"})
	case len(o.before) > 0 && p.eat("among all|1"):
		return true
	case p.eat("dissolve|merge") && s.geometry() == plan.Polygon:
		o.merge = "dissolve"
		return true
	case o.merge != "" && q.group == nil && p.eat("on"):
		g, ok := p.grouping(q, false)
		q.group = g
		return ok
	case q.group != nil && o.merge != "" && p.eat("for each"):
		return p.next().kind == markToken
	case p.eat("convex hull [around|round]"):
		o.merge = "convex_hull"
		return add(reshape{geometry: plan.Polygon, text: "taken as a convex hull"})
	case p.eat("centroid"):
		return add(centroids)
	case p.eat("(single|individual|separate) (polygon|part)|landmass [only]"):
		o.before = append(slices.Clip(o.before), reshape{op: "explode", text: "split into single parts"})
		return true
	case p.eat("douglas peucker|simplify|[after each is] simplified"):
		add(reshape{op: "simplify"})
		p.try(func() bool { return p.reshapeClause(q) })
		return true
	case len(s.reshapes) > 0 && s.reshapes[len(s.reshapes)-1].op == "simplify":
		last := len(s.reshapes) - 1
		if s.reshapes[last].params != nil {
			return p.eat("after")
		}
		p.eat("at|to|with [a] [tolerance [of]]")
		d, ok := p.distance()
		if !ok {
			return false
		}
		s.reshapes = s.reshapes[:last]
		return add(reshape{op: "simplify", text: "simplified to " + d.String(), params: map[string]any{"tolerance": d.String()}})
	}
	shrunk := p.eat("[after] (shrinking|shrink) [it|them] [by]")
	if !shrunk && !p.eat("more than") {
		return false
	}
	d, ok := p.distance()
	if !ok || !p.eat("[in] from (its|their) (edge|boundary)|all (round|around)") && !shrunk {
		return false
	}
	return add(reshape{op: "buffer", text: "shrunk by " + d.String(), params: map[string]any{"distance": "-" + d.String()}})
}
