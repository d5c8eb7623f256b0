package builtin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/plan"
)

const (
	movingVerbs = "travel|traveled|travelled|move|moved|cover|covered|go|went|gone|drive|drove|driven|walk|walked|ride|rode|ridden|cycled|roam|roamed|" +
		"wander|wandered|fly|flew|flown|sail|sailed|steamed|swim|swam|ran|(clock|clocked|rack|racked) up"
	pathNouns  = "[gps|movement|travel] (track|trajectory|path|route|trail|trace|journey|trip|movement|line|polyline|linestring) [line]"
	trackWords = movingVerbs + "|track|trajectory|path|route|trip|movement|in time order|(most|greatest|least) (distance|kilometer|km|mile)|mileage|speed|fastest|slowest|(a|1|to|into|as) (line|polyline)"
	fixNouns   = "[gps|ais|recorded|logged] (position|fix|ping|point|location|breadcrumb|log|data)"
)

// moverTerms name what leaves a trail of points.
const moverTerms = "vehicle track trip device tag animal individual vessel ship boat ferry mmsi bus truck lorry van car taxi bike scooter drone driver user unit bird"

// tracking joins timed points into the paths of whatever made them.
type tracking struct {
	by *field
	// listed says that the answer is wanted for each mover, and moved that the question speaks of movement.
	listed, moved bool
	// overall is the aggregate over all paths, if one is asked for.
	overall string
	rank    *ranking
	unit    measureUnit
	// speed is the unit of the mean speed, where that is asked for in place of the length.
	speed string
}

func (t tracking) clause(p *parser, q *query) (analysis, bool) {
	l := q.subject.layer
	if l == nil || l.geometry() != plan.Point || l.timeField(false) == nil || p.travel != nil || !p.speaksOfPaths(l) {
		return t, false
	}
	var best func(*tracking, *parser, *query) bool
	end := p.pos
	for _, rule := range []func(*tracking, *parser, *query) bool{
		(*tracking).rankClause, (*tracking).speedClause, (*tracking).lengthClause, (*tracking).joinClause, (*tracking).moverClause,
	} {
		trial := t
		if reached := p.reach(func() bool { return rule(&trial, p, q.copy()) }); reached > end {
			best, end = rule, reached
		}
	}
	ok := best != nil && best(&t, p, q)
	return t, ok
}

// speaksOfPaths asks more of the words where nothing in the layer is known to move.
func (p *parser) speaksOfPaths(l *layer) bool {
	const plainly = "how far|distance|farthest|traveled|travelled|travel|join|joining|connect|connecting|(to|into|as) (line|track)"
	if l.mover() == nil {
		return p.mentions(plainly) && p.mentions("travel|traveled|travelled|move|moved|covered|track|trajectory|in time order|go|went")
	}
	return p.mentions(plainly+"|length|mileage|kilometer|km|mile|most|least|"+pathNouns) || l.speedField() == nil && p.mentions("speed|fast|fastest|slowest")
}

// mover gives the field that says whose each point is: one named so, or a repeating one of a layer of fixes.
func (l *layer) mover() *field {
	if i := slices.IndexFunc(l.describe().fields, func(f *field) bool {
		return f.hasTerm(moverTerms) && f.Type != plan.Number && !f.hasTerm("type count involved")
	}); i >= 0 {
		return l.fields[i]
	}
	if !slices.ContainsFunc(slices.Concat(l.nameWords, knowledge.Words(l.source.Description)), func(word string) bool {
		return isListed("gps ais fix fixe position ping track tracking tracked tracker breadcrumb collar collared satellite telemetry trace movement", word)
	}) {
		return nil
	}
	names := slices.DeleteFunc(slices.Clone(l.fields), func(f *field) bool { return f.Type != plan.Text || f.identifies() })
	if len(names) != 1 || names[0].use() == classUse {
		return nil
	}
	return names[0]
}

func (t *tracking) rankClause(p *parser, q *query) bool {
	const extent = "[total|overall] (distance|ground|mileage|kilometer|km|mile|" + pathNouns + ")"
	if t.rank != nil {
		return false
	}
	if p.eat("(longest|farthest|highest) first|[sorted|ranked] (from (longest|most) to (shortest|least)|in descending order)") {
		t.rank = &ranking{descending: true}
		return true
	}
	switch way := p.oneOf([]string{
		"(most|greatest|longest|largest|highest|biggest) (" + extent + ")|farthest|most", "(least|shortest|smallest|lowest|fewest) (" + extent + ")|least [far]",
	}); {
	case way > 0:
		t.rank = &ranking{descending: way == 1, limit: 1}
		t.moved = t.moved || p.after("track trajectory path route journey mileage", p.pos) || t.listed && t.by == q.subject.layer.mover() && p.after("distance kilometer km mile", p.pos)
		return way == 1 && p.after("farthest", p.pos) || p.next().functional() || p.at(movingVerbs+"|overall|altogether")
	case p.matchAt(pathNouns, p.pos+2) > 0 && p.eat("longest|shortest"): // "the longest deer track"
		t.rank = &ranking{descending: p.after("longest", p.pos), limit: 1}
		return true
	case p.eat("rank|sort|order"):
		t.rank = &ranking{descending: true}
		p.eat("the|all [the]")
		t.by, t.listed = p.moverField(q.subject.layer), true
		return t.by != nil && p.eat("by")
	}
	return false
}

func (t *tracking) speedClause(p *parser, q *query) bool {
	if q.subject.layer.speedField() != nil {
		return false
	}
	if way := p.oneOf([]string{"(highest|greatest|fastest) (average|mean) speed|fastest [on average]", "(lowest|slowest) (average|mean) speed|slowest [on average]"}); way > 0 && t.rank == nil {
		t.rank = &ranking{descending: way == 1, limit: 1}
	} else if u := p.try(func() bool { return p.skip("in") && t.speedUnit(p) }); !u && !p.eat("(average|mean|overall) [travel] speed|how fast") {
		return t.speed != "" && p.eat("on average")
	}
	t.speed, t.moved, q.subject.anchored = cmp.Or(t.speed, "km/h"), true, true
	return true
}

func (t *tracking) speedUnit(p *parser) bool {
	symbol, ok := p.speedUnit()
	if ok {
		t.speed = symbol
	}
	return ok
}

func (t *tracking) lengthClause(p *parser, q *query) bool {
	switch {
	case p.eat("(" + movingVerbs + ") [the]|mileage"):
		t.moved, q.subject.anchored = true, true
	case p.eat("how far|distance|length|how long (is|was|are|were|a)"):
		q.subject.anchored = true
	case p.eat("in (all|total)|altogether|total|combined|overall|between them"):
		t.overall = cmp.Or(t.overall, "sum")
		// In "join the points of each track, and give the total", each only says how they are joined.
		t.listed = t.listed && !p.mentions("join|joining|connect|connecting|(to|into) line")
	case t.speed == "" && p.eat("[on] average|mean"):
		t.overall = "avg"
	default:
		p.eat("[in|how many]")
		u, ok := p.unit()
		t.unit = u
		return ok && u.dimension == lengthDimension
	}
	return true
}

func (t *tracking) joinClause(p *parser, q *query) bool {
	l := q.subject.layer
	switch {
	case p.eat("[to|into|as] [a|1] (" + pathNouns + ")|in (time order|order of time|chronological order)"):
		t.moved = true
	case p.eat("(join|joining|connect|connecting) [up]"):
		t.moved = true
	case p.eat("turn|convert|string|link|draw|build|make|create|construct|reconstruct|plot|trace|logged|leave|left"):
	case p.eat("(going by|according to|based on|from|using) [the|its|their]"):
		return p.reach(func() bool { _, ok := p.head(l); return ok }) > 0 || p.eat(fixNouns)
	case p.at("1 (per|for each)"):
		p.pos++
	default:
		return p.eat(fixNouns)
	}
	q.subject.anchored = true
	return true
}

func (t *tracking) moverClause(p *parser, q *query) bool {
	l, start := q.subject.layer, p.pos
	each := p.eat("[of|for|by] (each|every) [of the]|per|by|which [of the]") || q.limit > 0
	if p.after("by", p.pos) && p.eat("all [of] [the]|the [whole] fleet of") {
		each = false
	}
	f := p.moverField(l)
	if f == nil {
		return false
	}
	q.subject.headed = true
	if one, ok := p.values(l, f); ok {
		q.subject.add(one, start)
		return !each
	}
	t.by, t.listed = f, t.listed || each
	return each || f == l.mover()
}

// moverField reads a field by its name, less any word that only says it is an identifier.
func (p *parser) moverField(l *layer) *field {
	var found *field
	if p.try(func() bool {
		f, ok := p.bareField(l)
		found = f
		return ok && (f.Type == plan.Text || f.Type == plan.Integer)
	}) {
		return found
	}
	for _, f := range l.fields {
		if len(f.terms) == 2 && f.terms[0] == p.next().word && isListed("id fid number name code ref", f.terms[1]) {
			p.pos++
			return f
		}
	}
	// "Position reports of the patrol boats" says what moves.
	described := knowledge.Words(l.source.Description)
	if of := slices.IndexFunc(described, func(word string) bool { return isListed("of from", word) }); of >= 0 && l.mover() != nil {
		movers := slices.DeleteFunc(described[of+1:], func(word string) bool { return isListed(functionWords, word) })
		for from := range movers {
			if len(movers) <= 3 && p.eat(strings.Join(movers[from:], " ")) {
				return l.mover()
			}
		}
	}
	return nil
}

func (t tracking) answer(b *builder, q *query) (result, understood string) {
	l := q.subject.layer
	if t.by == nil {
		if t.by = l.mover(); t.by != nil {
			b.assume("each %s has a path of its own", t.by.Name)
		} else if !strings.Contains(knowledge.KeyOf(l.name), "track") {
			b.refuse(unanswerable("nothing in %s says which points belong to one path", l.name).WithHint(`Name the field, as in "for each vehicle".`))
			b.blameWording()
		}
	}
	if t.speed != "" && (t.overall != "" || t.unit.symbol != "") || t.overall == "avg" && (t.rank != nil || b.mentions("each|every")) ||
		q.group != nil || !q.plain() || q.last() != nil || q.rank != nil && (q.rank.at >= 0 || t.rank != nil) || q.unit.symbol != "" ||
		slices.ContainsFunc(q.subject.conditions, func(c clause) bool { _, isTest := asTest(c.condition); return !isTest }) {
		b.unsupported("that question about paths")
	}
	params := map[string]any{"time": l.timeField(false).Name}
	understood = "path of " + q.subject.String() + " in order of " + l.timeField(false).Name
	if t.by != nil {
		params["by"], understood = t.by.Name, understood+", for each "+t.by.Name
	}
	b.assume("points are joined by straight lines")
	return t.measure(b, q, b.step("paths", "tracks", params, b.set(q.subject)), understood)
}

// measure gives the length or the speed of the paths: each, ranked or in all.
func (t tracking) measure(b *builder, q *query, rows, paths string) (result, understood string) {
	if q.rank != nil { // "the top 3"
		t.rank = &ranking{descending: q.rank.descending}
	}
	if t.rank == nil && (t.overall == "avg" || t.overall == "sum" && (!t.listed || !b.mentions("each|every|per|by") || b.mentions("by (all|the)"))) {
		return b.aggregate("total", rows, "", plan.Map{{Key: "travelled", Value: converted(t.overall+"(distance)", t.unit)}}), aggregateWords[t.overall] + " length of the " + paths
	}
	by := distanceMeasure()
	understood = "length of the " + paths
	if t.speed != "" {
		b.assume("the speed is a path's length over the time from its first point to its last, stops included")
		by.name, understood = "speed", "mean speed in "+t.speed+" along the "+paths
		rows = b.compute("timed", rows, plan.Map{{Key: "speed", Value: "convert(distance / duration, '" + t.speed + "')"}})
	}
	if t.rank != nil {
		r := ranking{by: by, descending: t.rank.descending, limit: cmp.Or(q.limit, t.rank.limit)}
		rows, understood = b.sort(rows, by.name, &r), understood+", "+r.String()
	}
	if t.unit.symbol != "" {
		rows = b.compute("measured", rows, plan.Map{{Key: "travelled", Value: converted("distance", t.unit)}})
	}
	return rows, understood
}

func (tracking) lower(*builder, *query, string) (string, string, bool) { return "", "", false }

// withoutIdlePaths drops the readings that were tried as questions about paths and say nothing of movement.
func withoutIdlePaths(candidates []candidate) []candidate {
	return slices.DeleteFunc(candidates, func(c candidate) bool {
		t, is := c.query.analysis.(tracking)
		if r := c.query.rank; is && r != nil && r.by == nil {
			r.by = distanceMeasure()
		}
		return is && !t.moved
	})
}
