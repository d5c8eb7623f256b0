package builtin

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/plan"
)

// crossChecked holds a reading to the one that package gist makes of the same words and layers. The two read in unlike ways,
// and seldom make the same mistake: where they ask for different things, neither is answered.
func crossChecked(lex *lexicon, question string, r *Reading) *Reading {
	// A map says more than a restatement can, and one trip has many plans.
	if r.Plan.Display != nil || travelParser(lex, question).travel != nil {
		return r
	}
	named := newParser(lex, question).namedLayers(0, maxQuestionTokens)
	few := lex.keeping(func(l *layer) bool { return slices.Contains(named, l) || reads(r.Plan, l) })
	other, wording := readRestated(few, question)
	if other == nil || slices.Equal(few.outline(r.Plan), few.outline(other.Plan)) {
		return r
	}
	d := plan.Errorf(plan.CodeAmbiguous, "it can be read as %q, or as %q", r.Understood, other.Understood).
		WithHint("For the second, ask: %s. For the first, name its layers and fields in plainer words.", wording)
	return &Reading{Diagnostics: []plan.Diagnostic{d}, Choices: []plan.Choice{{Label: other.Understood, Question: wording}}}
}

var measuring = regexp.MustCompile(`\b(sum|avg|median)\(|\$(area|length|perimeter)\b`)

// outline lists what a plan asks for, without how: its layers, its numeric fields, its statistics, and whether it keeps only the first.
func (lex *lexicon) outline(made *plan.Plan) (traits []string) {
	read := slices.DeleteFunc(slices.Clone(lex.layers), func(l *layer) bool { return !reads(made, l) })
	for _, l := range read {
		// A log may be grouped by its key, or by the features that the key names.
		if !slices.ContainsFunc(read, func(log *layer) bool {
			return log.describe().typ.Kind == plan.Table && log != l && sharedKey(log, l) != nil
		}) {
			traits = append(traits, l.name)
		}
		for _, f := range l.describe().fields {
			if f.Type.Numeric() && !f.hasTerm("year") && !l.isRaster() && f.isUsedBy(made) {
				traits = append(traits, f.Name)
			}
		}
	}
	for _, step := range made.Steps {
		params := fmt.Sprint(step.Params)
		traits = append(traits, measuring.FindAllString(params, -1)...)
		byDate := slices.ContainsFunc(read, func(l *layer) bool { f := l.timeField(false); return f != nil && strings.Contains(params, f.Name) })
		if step.Op == "sort" && step.Params["limit"] != nil && !byDate {
			traits = append(traits, "first")
		}
	}
	slices.Sort(traits)
	return slices.Compact(traits)
}
