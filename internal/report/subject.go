package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/internal/op"
	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

// maxConditions is the length of text past which a sentence leaves conditions to the method.
const maxConditions = 150

// A subject says what a step's rows are: things of one kind, and the conditions that chose them.
type subject struct {
	// noun is plural.
	noun string
	// wheres are conditions on fields: "land use is residential".
	wheres []string
	// verbs are conditions on place, in the plural: "are within 200 m of rivers".
	verbs []string
	// matching is the number of rows that meet the wheres alone; zero if no step has just those.
	matching int
}

// subjectOf describes a step or a layer. noun, if not empty, is what to call the layer at the head of its chain.
func (a *Answer) subjectOf(name, noun string) subject {
	b, ok := a.step(name)
	if !ok && a.isRaster(name) {
		return subject{noun: fieldWords(cmp.Or(a.Titles[name], name)) + " cells"}
	}
	if !ok {
		return subject{noun: cmp.Or(noun, layerNoun(cmp.Or(a.Titles[name], name)))}
	}
	if len(b.Inputs) == 0 {
		return subject{noun: "given places"}
	}
	if _, predicts := b.Out.Field("extrapolated"); predicts && b.Subject > 0 && b.Out.Kind != plan.Raster {
		return a.subjectOf(b.Inputs[b.Subject], noun)
	}
	if rowsFrom(b) > 0 {
		return a.reached(b, noun)
	}
	if b.Op.Name != "select" && b.Op.Name != "select_by_location" && !a.keepsRows(b) {
		return subject{noun: a.madeNoun(b, noun)}
	}
	s := a.subjectOf(b.Inputs[0], noun)
	switch b.Op.Name {
	case "select":
		if strings.EqualFold(b.Expr("where").String(), "true") {
			break
		}
		s.wheres, s.matching = append(s.wheres, b.Expr("where").Words()), 0
		if len(s.verbs) == 0 {
			s.matching = a.count(name)
		}
	case "select_by_location":
		s.verbs = append(s.verbs, relation(b, a.objectOf(b.Inputs[1])))
	}
	return s
}

// objectOf is subjectOf for what stands after a preposition, where a shape that the plan writes out is one thing.
func (a *Answer) objectOf(name string) subject {
	b, ok := a.step(name)
	switch {
	case !ok || len(b.Inputs) > 0:
		return a.subjectOf(name, "")
	case b.Out.Geometry == plan.Polygon:
		return subject{noun: "the given area"}
	}
	return subject{noun: "the given place"}
}

// keepsRows reports whether each row of a step still stands for the thing that it stood for in the first input.
func (a *Answer) keepsRows(b op.Bound) bool {
	switch b.Op.Name {
	case "compute", "summarize", "repair", "reproject", "points", "cluster", "hotspots", "simplify", "rolling", "join_time":
		return true
	case "sort":
		return !b.Has("limit")
	case "nearest":
		return b.Int("k") == 1
	case "join":
		return a.count(b.Name) == a.count(b.Inputs[0])
	}
	return false
}

// alertBehind finds the alert whose episodes, or those of them under way, a step groups by sensor.
func (a *Answer) alertBehind(b op.Bound) (op.Bound, bool) {
	if b.Op == nil || b.Op.Name != "aggregate" || len(b.Fields("by")) != 1 {
		return op.Bound{}, false
	}
	from, ok := a.step(b.Inputs[0])
	if ok && from.Op.Name == "select" && from.Expr("where").String() == "ongoing" {
		from, ok = a.step(from.Inputs[0])
	}
	return from, ok && from.Op.Name == "alert" && slices.Equal(from.Fields("id"), b.Fields("by"))
}

// madeNoun names the rows of a step that makes new things.
func (a *Answer) madeNoun(b op.Bound, noun string) string {
	of := func(i int) string { return a.objectOf(b.Inputs[i]).phrase() }
	if b.Out.Kind == plan.Raster {
		return a.cellNoun(b)
	}
	switch b.Op.Name {
	case "sort":
		return "top-ranked " + a.subjectOf(b.Inputs[0], noun).noun
	case "aggregate", "collect", "dissolve":
		if alert, ok := a.alertBehind(b); ok {
			return knowledge.Plural(fieldWords(b.Fields("by")[0])) + " that had " + a.madeNoun(alert, "")
		}
		if by := b.Fields("by"); len(by) > 0 {
			return "groups of " + of(0) + " by " + fieldWords(words.List(by, "and"))
		} else if b.Op.Name == "aggregate" {
			return "rows"
		}
		return "merged " + of(0)
	case "clip":
		if b.Flag("outside") {
			return "parts of " + of(0) + " outside " + of(1)
		}
		return "parts of " + of(0) + " inside " + of(1)
	case "difference":
		return "parts of " + of(0) + " outside " + of(1)
	case "intersect":
		return "overlaps of " + of(0) + " with " + of(1)
	case "union":
		return "pieces of " + of(0) + " and " + of(1)
	case "explode":
		return "single parts of " + of(0)
	case "boundary":
		return "boundaries of " + of(0)
	case "convex_hull":
		return "convex hulls of " + of(0)
	case "voronoi":
		return "Voronoi cells of " + of(0)
	case "tracks":
		return "tracks of " + of(0)
	case "trend":
		return "series"
	case "clean":
		return "clean " + of(0)
	case "alert":
		if b.Has("silent") {
			return "silences"
		}
		return "episodes"
	case "resample":
		return "periods"
	case "buffer":
		return "buffers around " + of(0)
	case "centroid", "centre":
		return "centres of " + of(0)
	case "merge":
		var kinds []string
		for i := range b.Inputs {
			kinds = append(kinds, of(i))
		}
		return cmp.Or(noun, words.List(kinds, "or"))
	case "join":
		return "rows"
	case "network", "route", "od_matrix", "reach":
		return a.networkNoun(b)
	case "grid":
		return "cells"
	case "spatial_join", "nearest":
		return "pairs of " + of(0) + " and " + of(1)
	}
	if b.Out.Kind == plan.Features {
		return "features"
	}
	return "rows"
}

// relation words a selection by location for plural subjects.
func relation(b op.Bound, other subject) string {
	forms := map[string][2]string{
		"intersects":      {"touch", "do not touch"},
		"within":          {"lie wholly within", "do not lie wholly within"},
		"contains":        {"contain", "do not contain"},
		"touches":         {"border", "do not border"},
		"crosses":         {"cross", "do not cross"},
		"within_distance": {"are within %v of", "are more than %v from"},
	}[b.Word("relation")]
	if b.In[0].Geometry == plan.Point && b.In[1].Geometry == plan.Polygon && slices.Contains([]string{"intersects", "within"}, b.Word("relation")) {
		forms = [2]string{"are in", "are outside"}
	}
	verb := forms[0]
	if b.Flag("negate") {
		verb = forms[1]
	}
	if b.Has("distance") {
		verb = fmt.Sprintf(verb, b.Params["distance"])
	}
	if name, ok := strings.CutSuffix(other.noun, " features"); ok && len(other.verbs) == 0 && isRegion(name) {
		other.noun = "the " + name
	}
	return verb + " " + other.phrase()
}

// isRegion reports whether a layer's name reads as one place, however many features it has: "the flood zone".
func isRegion(name string) bool {
	return slices.ContainsFunc([]string{"zone", "area", "plain", "boundary", "footprint", "network", "coast", "coastline"},
		func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// phrase names the rows inside a longer sentence: "rivers that cross parks".
func (s subject) phrase() string {
	if len(s.wheres) == 1 && len(s.verbs) == 0 {
		if field, name, ok := strings.Cut(s.wheres[0], " is '"); ok && strings.EqualFold(field, "name") && len(name) > 1 && strings.Index(name, "'") == len(name)-1 {
			return name[:len(name)-1]
		}
	}
	text := s.noun
	if len(s.verbs) > 0 {
		text += " that " + words.List(s.verbs, "and")
	}
	if len(s.wheres) > 0 {
		text += " (where " + s.where() + ")"
	}
	if len(text) > maxConditions*2/3 {
		return "selected " + headNoun(s.noun)
	}
	return text
}

// these names n such rows before a comma: "the 12 rivers that cross parks".
func (s subject) these(n int) string {
	if n == 1 {
		s = s.one()
	}
	var clauses []string
	if len(s.wheres) > 0 {
		clauses = append(clauses, " where "+s.where())
	}
	if len(s.verbs) > 0 {
		clauses = append(clauses, " that "+words.List(s.verbs, "and"))
	}
	text := s.noun + strings.Join(clauses, " and")
	if len(text) > maxConditions {
		text = "selected " + headNoun(s.noun)
	}
	if n == 1 {
		return "the " + text
	}
	return "the " + words.Count(n) + " " + text
}

// about starts a sentence on n such rows, unless there is nothing to say of them.
func (s subject) about(n int, clause string) string {
	if n == 1 && len(s.wheres)+len(s.verbs) == 0 && slices.Contains([]string{"rows", "features", "merged features"}, s.noun) {
		return words.Capital(clause)
	}
	return "For " + s.these(n) + ", " + clause
}

// one returns the subject in the singular.
func (s subject) one() subject {
	s.noun, s.verbs = singular(s.noun), slices.Clone(s.verbs)
	for i, verb := range s.verbs {
		s.verbs[i] = thirdPerson(verb)
	}
	return s
}

func (s subject) where() string {
	clauses := slices.Clone(s.wheres)
	for i, clause := range clauses {
		if len(clauses) > 1 && strings.Contains(clause, " or ") {
			clauses[i] = "(" + clause + ")"
		}
	}
	return strings.Join(clauses, " and ")
}

// counted says that n things are such rows.
func (s subject) counted(n int) string {
	if len(strings.Join(s.verbs, "")) > maxConditions {
		s.verbs = []string{"meet the conditions on place"}
	}
	things, there, verbs, where := words.Count(n)+" "+s.noun, "There are ", s.verbs, s.where()
	if len(where) > maxConditions {
		where = "the conditions on their fields hold"
	}
	switch n {
	case 0:
		things = "no " + s.noun
	case 1:
		things, there, verbs = "1 "+s.one().noun, "There is ", s.one().verbs
	}
	predicate := words.List(verbs, "and")
	switch {
	case predicate == "" && where == "":
		return there + things
	case predicate == "":
		return there + things + " where " + where
	case where == "":
		return words.Capital(things) + " " + predicate
	}
	among, number := s.noun, words.Count(n)
	if s.matching > 1 {
		among = words.Count(s.matching) + " " + among
	}
	if n == 0 {
		number = "none"
	} else if n == s.matching && n > 1 {
		number = "all"
	}
	return fmt.Sprintf("Of the %s where %s, %s %s", among, where, number, predicate)
}

func layerNoun(layer string) string {
	noun := cmp.Or(strings.Join(knowledge.SplitName(layer), " "), layer)
	if !strings.HasSuffix(noun, "s") || strings.HasSuffix(noun, "ss") || strings.HasSuffix(noun, "us") {
		return noun + " features"
	}
	return noun
}

// fieldWords spaces out a name that is written as words, and leaves a code such as VALUE_BLDG alone.
func fieldWords(name string) string {
	if name == strings.ToUpper(name) {
		return name
	}
	return strings.ReplaceAll(name, "_", " ")
}

// headNoun drops what follows the noun itself: "parts of roads" gives "parts".
func headNoun(noun string) string {
	for _, link := range []string{" of ", " by ", " around ", " within ", " that ", " ("} {
		noun, _, _ = strings.Cut(noun, link)
	}
	return noun
}

func singular(noun string) string {
	if first, rest, ok := strings.Cut(noun, " or "); ok && headNoun(noun) == noun {
		return singular(first) + " or " + singular(rest)
	}
	head := headNoun(noun)
	for _, ending := range [][2]string{
		{"series", "series"}, {"species", "species"}, {"ies", "y"}, {"ches", "ch"}, {"shes", "sh"},
		{"sses", "ss"}, {"xes", "x"}, {"buses", "bus"}, {"puses", "pus"}, {"people", "person"}, {"s", ""},
	} {
		if stem, ok := strings.CutSuffix(head, ending[0]); ok {
			return stem + ending[1] + noun[len(head):]
		}
	}
	return noun
}

func thirdPerson(verbPhrase string) string {
	verb, rest, _ := strings.Cut(verbPhrase, " ")
	switch verb {
	case "are":
		return "is " + rest
	case "do", "touch", "cross":
		return verb + "es " + rest
	}
	return verb + "s " + rest
}
