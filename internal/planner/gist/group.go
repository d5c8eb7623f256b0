package gist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/plan"
)

// A group splits a figure by things, by a field or by periods.
type group struct {
	zones *thing
	field *Field
	grain string
	at    int
}

func (g group) isSet() bool { return g.zones != nil || g.field != nil || g.grain != "" }

func (g group) same(other group) bool {
	return g.zones == other.zones && g.field == other.field && g.grain == other.grain
}

func (g group) name() string {
	switch {
	case g.zones != nil:
		return g.zones.phrase()
	case g.field != nil:
		return g.field.Name
	}
	return g.grain
}

// groupAt reads a part as a group, and takes it if it is one.
func (s *sentence) groupAt(p *part) (g group) {
	for thingAt(p) != nil && s.next(p, "said").is(FieldRole) && s.next(p, "said").Layer == p.Layer && s.next(p, "said").Field.Kind == Category && !p.Plural {
		p = s.next(p, "said") // "by turbine manufacturer"
	}
	switch {
	case p.is(thingRole):
		return group{zones: p.thing, at: p.at}
	case p.is(FieldRole) && p.Field.Kind == Category && p.Layer != nil:
		s.use(p.Field)
		return group{field: p.Field, at: p.at}
	case p.is("grain"):
		s.drop(p)
		return group{grain: p.Text, at: p.at}
	}
	return g
}

// groups takes what follows "each", "per" and "by".
func (s *sentence) groups() (groups []group) {
	add := func(g group) {
		if !slices.ContainsFunc(groups, g.same) {
			groups = append(groups, g)
		}
	}
	for _, p := range s.all("each per by") {
		target := s.next(p, "of rows said each utc")
		if t := thingAt(target); t != nil && (p.is("by") && (s.prev(p, "").is("meets verb said") || target.valued || thingAt(s.prev(p, "")) == t) || s.deniesEach(p, t)) {
			continue
		}
		g := s.groupAt(target)
		if !g.isSet() {
			continue
		}
		s.drop(p)
		add(g)
		if join := s.next(target, "thing"); join.is("and") && !s.next(s.next(join, ""), "").is(BoundRole+" is") && s.next(join, "").is(FieldRole+" grain") {
			if then := s.groupAt(s.next(join, "")); then.isSet() {
				add(then)
			}
		}
	}
	for _, g := range groups {
		s.drop(s.where(func(p *part) bool { return p.is("grain") && p.Text == g.grain })...)
	}
	if p := s.first("breakdown"); p != nil {
		if groups == nil {
			add(s.groupAt(only(s.all(FieldRole))))
		}
		s.take("breakdown")
	}
	return groups
}

// deniesEach reports whether "every" only strengthens a denial, as in "outside every park" and "over 1 km from every school".
func (s *sentence) deniesEach(p *part, t *thing) bool {
	b := s.reachOf(t)
	return s.prev(p, links).is("outside not") || b != nil && (b.Op == ">" || b.Op == ">=")
}

// ownGroups drops the group of each row by itself, and turns features that a table's key names into that key.
func (s *sentence) ownGroups(subject *thing, groups []group) (own []group) {
	for _, g := range groups {
		switch {
		case g.zones == subject:
			continue
		case g.zones != nil && subject.Keys[g.zones.Layer] != nil:
			s.byKey(subject, g.zones)
			g = group{field: subject.Keys[g.zones.Layer], at: g.at}
		case g.field != nil && g.field.Layer != subject.Layer:
			if key := subject.Keys[g.field.Layer]; s.require(key != nil) && key.Name == g.field.Name {
				g.field = key
			}
		}
		if !slices.ContainsFunc(own, g.same) {
			own = append(own, g)
		}
	}
	return own
}

// around takes the words that say how rows lie to the zones that group them, and words that.
func (s *sentence) around(zones, subject *thing) relation {
	r := relation{reach: s.reachTo(zones)}
	if r.reach == nil {
		r.reach = s.reachTo(subject) // "has the most complaints within 500 m"
	}
	if r.reach != nil {
		s.travel.reaches++
		s.require(r.reach.Op != "between" && r.reach.Op != ">" && r.reach.Op != ">=")
	}
	s.require(r.reach != nil || zones.Geometry == plan.Polygon)
	s.settleRelations()
	return r
}

// cadence takes a grouping by short periods, and gives its adjective: "by hour" would be the hour of the day.
func (s *sentence) cadence(q *question) string {
	adjectives := map[string]string{"hour": "hourly", "day": "daily", "week": "weekly", "quarter": "quarterly"}
	if q.order != nil && q.statistic != "" && !q.asked.isSet() {
		adjectives["month"], adjectives["year"] = "monthly", "annual"
	}
	i := slices.IndexFunc(q.groups, func(g group) bool { return adjectives[g.grain] != "" || strings.Contains(g.grain, " ") })
	if i < 0 {
		return ""
	}
	adjective := cmp.Or(adjectives[q.groups[i].grain], "in "+q.groups[i].grain+" intervals,")
	q.groups = slices.Delete(q.groups, i, i+1)
	return adjective
}

func (s *sentence) wordedGroups(q question) (text string) {
	for i, g := range q.groups {
		switch {
		case g.zones != nil && s.require(i == 0 || q.groups[0].zones == nil):
			if r := s.around(g.zones, q.of); r.reach != nil || len(q.groups) == 1 {
				text += " " + r.where(g.zones, "each ")
				continue
			}
			fallthrough
		default:
			text += either(text == "", " by ", " and ") + g.name()
		}
	}
	return text
}
