package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/op"
	"github.com/geoplan/geoplan/internal/raster"
	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

var metricNames = map[string]string{"auc": "AUC", "rmse": "RMSE", "r2": "R²", "mae": "MAE", "brier": "Brier score"}

// MetricName writes a metric's name as people do.
func MetricName(name string) string { return cmp.Or(metricNames[name], name) }

// metricValue gives scores to three decimals, and errors with their unit.
func metricValue(m plan.Metric, value float64) string {
	if m.Name == "rmse" || m.Name == "mae" {
		return quantity(value, m.Unit)
	}
	return strings.Replace(fmt.Sprintf("%.3f", value), "-0.000", "0.000", 1)
}

// skill states a fit's first metric beside its baseline.
func skill(fit *plan.Fit) string {
	m := fit.Metrics[0]
	return fmt.Sprintf("%s %s, against %s for %s (%s)", MetricName(m.Name), metricValue(m, m.Value), metricValue(m, m.Baseline), fit.Baseline, fit.Validation)
}

// WithSkill adds to a summary the held-out skill of every model behind the output that it does not yet state.
func WithSkill(summary, output string, method []plan.MethodStep) string {
	behind := []string{output}
	for _, step := range slices.Backward(method) {
		if slices.Contains(behind, step.Step) {
			behind = append(behind, step.Inputs...)
		}
	}
	for _, step := range method {
		if step.Fit != nil && slices.Contains(behind, step.Step) && !strings.Contains(summary, skill(step.Fit)) {
			summary += fmt.Sprintf(" This rests on %s that scores %s.", step.Fit.Algorithm, skill(step.Fit))
		}
	}
	return summary
}

// learning words the result of a model or of a comparison of change. It is empty for other steps.
func (a *Answer) learning(b op.Bound) string {
	i := slices.IndexFunc(a.Outcome.Method, func(m plan.MethodStep) bool { return m.Step == b.Name })
	switch {
	case b.Out.Kind == plan.Model && i >= 0:
		fit := a.Outcome.Method[i].Fit
		return fmt.Sprintf("%s predicts %s from %s with %s", words.Capital(fit.Algorithm), b.Out.Model.Target.Name, b.Readings("features").Words(), skill(fit))
	case b.Op == nil || b.Op.Name != "compare_change":
		return ""
	}
	count := func(name string) int { return int(a.Table.Column(name).Float(0)) }
	merit, changed := a.Table.Column("figure_of_merit"), count("hits")+count("misses")+count("wrong_hits")
	if merit.IsNull(0) {
		return "No cell changed, and none was predicted to"
	}
	return fmt.Sprintf("The figure of merit is %s, against %s for the same changes placed at random: %s of the %s that changed %s predicted rightly, with %s",
		a.cell(merit, 0), a.cell(a.Table.Column("baseline_figure_of_merit"), 0), words.Count(count("hits")), words.Plural(changed, "cell"),
		isOrAre(count("hits")), words.Plural(count("false_alarms"), "false alarm"))
}

// predictedText words a band of a prediction. It is empty for others.
func predictedText(typ plan.Type, field plan.Field, f raster.Figures) string {
	_, predicts := typ.Field("extrapolated")
	_, classifies := typ.Field("probability")
	share := fmt.Sprintf("%.3g%%", 100*f.Sum/float64(f.Count))
	switch {
	case !predicts || f.Count == 0:
		return ""
	case field.Name == "extrapolated":
		return share + " are extrapolated"
	case field.Name != "prediction" || field.Description == "":
		return ""
	case classifies && f.Min == 0 && f.Max == 1:
		return field.Description + " is 1 in " + share
	}
	return field.Description + " " + bandText(field, f)
}

// models writes what each step learnt, and how well.
func (p *Page) models(o *plan.Outcome) {
	for _, step := range o.Method {
		fit := step.Fit
		if fit == nil {
			continue
		}
		p.Heading("Skill of " + step.Step)
		p.wrap(plain, gutter, fitText(fit))
		metrics := metricGrid(fit)
		p.Grid(metrics.Columns, metrics.Rows)
		if len(fit.Importances) > 1 {
			p.weights("Importance", fit.Importances, func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) })
		}
		p.weights("Fitted", fit.Coefficients, words.Number)
		if step.Type != nil && step.Type.Model != nil {
			p.wrap(dim, gutter, "It assumes that "+strings.Join(step.Type.Model.Assumptions, "; and that ")+".")
		}
	}
}

func fitText(fit *plan.Fit) string {
	return fmt.Sprintf("%s, on %s; %s.", words.Capital(fit.Algorithm), words.Plural(fit.Samples, "sample"), fit.Validation)
}

// metricGrid sets each held-out metric beside its baseline.
func metricGrid(fit *plan.Fit) *grid {
	g := &grid{Columns: []Column{{}, {"held out", true}, {fit.Baseline, true}, {}}}
	for _, m := range fit.Metrics {
		row := []string{MetricName(m.Name), metricValue(m, m.Value), metricValue(m, m.Baseline), ""}
		if len(m.Folds) > 1 {
			row[3] = metricValue(m, slices.Min(m.Folds)) + " to " + metricValue(m, slices.Max(m.Folds)) + " by fold"
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}

// A modelCard is what a report says of a step that learnt.
type modelCard struct {
	Step, Text            string
	Metrics, Coefficients *grid
	// Importances are in percent.
	Importances []plan.Weight
	Assumptions []string
}

func modelCards(o *plan.Outcome) (cards []modelCard) {
	for _, step := range o.Method {
		fit := step.Fit
		if fit == nil {
			continue
		}
		card := modelCard{Step: fieldWords(step.Step), Text: fitText(fit), Metrics: metricGrid(fit)}
		card.Metrics.Columns[0].Title, card.Metrics.Columns[2].Title, card.Metrics.Columns[3].Title = "metric", "baseline: "+fit.Baseline, "range"
		for _, w := range fit.Importances {
			card.Importances = append(card.Importances, plan.Weight{Name: w.Name, Value: 100 * max(0, w.Value)})
		}
		if len(fit.Coefficients) > 0 {
			card.Coefficients = &grid{Columns: []Column{{Title: "term"}, {"fitted", true}}}
		}
		for _, w := range fit.Coefficients {
			card.Coefficients.Rows = append(card.Coefficients.Rows, []string{w.Name, words.Number(w.Value)})
		}
		if step.Type != nil && step.Type.Model != nil {
			card.Assumptions = step.Type.Model.Assumptions
		}
		cards = append(cards, card)
	}
	return cards
}

func (p *Page) weights(title string, weights []plan.Weight, format func(float64) string) {
	var parts []string
	for _, w := range weights {
		parts = append(parts, w.Name+" "+format(w.Value))
	}
	if parts != nil {
		p.wrap(plain, gutter, title+": "+words.Some(parts, 12)+".")
	}
}

// endsInModel reports whether the result's one row is a model's metrics, which [Page.models] shows.
func endsInModel(o *plan.Outcome) bool {
	return len(o.Rows) == 1 && slices.ContainsFunc(o.Method, func(m plan.MethodStep) bool {
		return m.Type != nil && m.Type.Kind == plan.Model && slices.EqualFunc(m.Type.Fields, o.Rows[0], func(f plan.Field, e plan.Entry) bool { return f.Name == e.Key })
	})
}
