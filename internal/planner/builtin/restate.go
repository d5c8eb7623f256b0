package builtin

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/planner/gist"
	"github.com/geoplan/geoplan/plan"
)

// readRestated reads a question as package gist restates it. It gives nil unless the likeliest restatements agree on one plan.
func readRestated(lex *lexicon, question string) (reading *Reading, wording string) {
	defer func(was bool) { lex.loose = was }(lex.loose)
	lex.loose = false
	p := newParser(lex, question)
	for _, restated := range gist.Restate(p.chart(), len(p.tokens)) {
		other := readExact(lex.narrowedTo(restated), restated)
		if other.Plan == nil || reading != nil && !reflect.DeepEqual(other.Plan.Steps, reading.Plan.Steps) {
			return nil, ""
		}
		if reading == nil {
			reading, wording = other, restated
		}
	}
	return reading, wording
}

// mendedToMean mends a question's slips, unless one would become a word that asks for nothing: "quality" is no slip for "qualify".
func mendedToMean(lex *lexicon, question string) string {
	typed, mended := tokenize(question), newParser(lex, mendSlips(lex, question))
	for i, t := range mended.tokens {
		respelt := !slices.ContainsFunc(typed, func(own token) bool { return own.word == t.word })
		if respelt && !t.functional() && slices.ContainsFunc(gist.Cues(), func(cue gist.Cue) bool { return cue.Idle && mended.matchAt(cue.Pattern, i) > i }) {
			return question
		}
	}
	return mended.question
}

// readExact reads a restatement, whose names are the catalog's own, with a lexicon made for it.
func readExact(lex *lexicon, wording string) *Reading {
	lex.exact = true
	reading := readNaming(lex, wording, false)
	if reading.Plan != nil || reading.Choices != nil {
		return reading
	}
	if strings.Contains(wording, " per ") { // any field can divide only where names are loose
		if reading = readNaming(lex, wording, true); reading.Plan != nil {
			return reading
		}
	}
	return cmp.Or(readLinked(lex, wording), reading)
}

// narrowedTo gives the lexicon without the layers that a restatement does not name, but for rasters, lines to travel on, and the features that place a table.
func (lex *lexicon) narrowedTo(wording string) *lexicon {
	travelled := travelParser(lex, wording).travel != nil
	named := lex.keeping(func(l *layer) bool { return strings.Contains(wording, l.name) }).layers
	placed := strings.Contains(wording, " that ")
	return lex.keeping(func(l *layer) bool {
		return slices.Contains(named, l) || l.isRaster() || travelled && l.geometry() == plan.Line ||
			placed && slices.ContainsFunc(named, func(table *layer) bool { return sharedKey(table, l) != nil })
	})
}

func (lex *lexicon) keeping(keep func(*layer) bool) *lexicon {
	few := *lex
	few.layers = slices.DeleteFunc(slices.Clone(lex.layers), func(l *layer) bool { return !keep(l) })
	return &few
}

func reads(made *plan.Plan, l *layer) bool {
	return slices.ContainsFunc(made.Steps, func(s plan.Step) bool { return slices.Contains(s.Inputs, l.name) })
}
