package builtin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/expr"
	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/internal/op"
	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

func (q *modelQuestion) lower(b *predictionBuilder) (result, understood string, ok bool) {
	samples, target, text := q.lowerSamples(b)
	sources, inputs := b.sources(q.features), []string{samples}
	var features, texts []string
	for i, v := range q.features {
		if s := sources[i]; v.field != nil {
			features, texts = append(features, v.column()), append(texts, v.described(v.field.Name))
		} else if features, texts = append(features, s.feature), append(texts, s.text); !slices.Contains(inputs, s.input) {
			inputs = append(inputs, s.input)
		}
	}
	if l := q.samples.layer; l != nil && len(inputs) > 1 && l.geometry() != plan.Point {
		b.unsupported("a model that reads rasters at " + l.name + ", which are not points")
	}
	params := q.settings(b)
	params["target"], params["features"] = target, features
	model := b.step("model", "train", params, inputs...)
	for _, condition := range q.accept {
		b.accept = append(b.accept, model+condition)
	}
	understood = "a " + params["model"].(string) + " model of " + text + " from " + words.List(texts, "and") + ", under " + params["validation"].(string) + " validation"
	if !q.asks() && (q.scored || !q.predicts && (!q.event || q.fits)) {
		return model, understood, true
	}
	rows, where, cells := q.lowerPrediction(b, model, sources)
	if rows == "" && !q.asks() {
		b.assume("nothing else has all the features, so the answer is the model and its skill")
		return model, understood, true
	} else if rows == "" {
		b.refuse(unanswerable("the model needs %s where it is to predict, and the data has not all of them there", words.List(texts, "and")).
			WithHint("Add rasters or fields of those names."))
	}
	field := "prediction"
	if q.classifies() {
		field = "probability"
	}
	if q.of != "" && q.of != field && (q.of == "probability" || q.bound != nil) {
		return "", "", false
	}
	result, text, ok = b.readOut(&q.readout, rows, field, cells)
	return result, understood + ", applied to " + where + text, ok
}

// lowerSamples gives the input that holds the target, the target's name there, and both in words.
func (q *modelQuestion) lowerSamples(b *predictionBuilder) (rows, target, text string) {
	var tests []string
	if q.target.field == nil {
		s := b.source(q.target)
		if rows, target, text = s.input, "value", s.text; s.feature != s.input {
			rows = b.step("target", "calc", map[string]any{"expression": expr.Ident(s.feature)}, s.input)
		} else if i := slices.IndexFunc(b.chosen, func(x *band) bool { return x.layer.name == rows }); i >= 0 {
			target = b.chosen[i].Name
		}
	} else {
		all := append([]variate{q.target}, q.features...)
		for _, v := range all {
			if v.field != nil && b.guard(v.field) != "" {
				tests = append(tests, b.guard(v.field))
			}
		}
		rows, target, text = b.withTransforms(b.set(q.samples), all...), q.target.column(), q.target.described(q.target.field.Name)+" of "+q.samples.nested()
	}
	for _, value := range q.without {
		tests, text = append(tests, expr.Ident(target)+" <> "+formatNumber(value)), text+" other than "+formatNumber(value)
	}
	if tests != nil {
		rows = b.where("known", rows, strings.Join(tests, " AND "))
	}
	return rows, target, text
}

// hasClasses reports whether the target itself shows that it is one of a few classes.
func (q *modelQuestion) hasClasses() bool {
	if f := q.target.field; f != nil {
		return q.target.transform == "" && (f.isFlag() || op.IsCategorical(f.Field))
	}
	s := q.target.surface
	return q.target.transform == "" && s.stored() && (s.bands[0].holds() == knowledge.Classes || slices.ContainsFunc(s.bands[0].layer.nameWords, func(w string) bool { return isListed("label mask", w) }))
}

func (q *modelQuestion) classifies() bool {
	return q.task == "classify" || q.algorithm == "logistic" || q.task == "" && q.algorithm != "linear" && q.hasClasses()
}

func (q *modelQuestion) settings(b *predictionBuilder) map[string]any {
	if f := q.target.field; f != nil && q.classifies() && !q.hasClasses() {
		b.refuse(unanswerable("%s is an amount, and has no probability", f.Name).WithHint("Ask for a linear model or a forest, and its RMSE; or predict a field of true or false."))
	}
	if q.algorithm == "" && b.mentions("regress|regression") {
		q.algorithm = map[bool]string{true: "logistic", false: "linear"}[q.classifies()]
	} else if q.algorithm == "" {
		b.assume("the model is a random forest")
	}
	params := map[string]any{"model": cmp.Or(q.algorithm, "forest"), "validation": cmp.Or(q.validation, "spatial"), "seed": cmp.Or(q.seed, 1)}
	if l := q.samples.layer; q.validation == "" && l != nil && l.geometry() == "" {
		params["validation"] = "random"
		if slices.ContainsFunc(l.fields, func(f *field) bool { return f.Type.Temporal() }) {
			params["validation"] = "temporal"
		}
		b.assume("%s has no places, so the validation is %s", l.name, params["validation"])
	}
	if q.folds > 0 {
		params["folds"] = q.folds
	}
	if q.classifies() && q.algorithm != "logistic" {
		params["task"] = "classify"
	} else if q.task == "regress" && q.algorithm != "linear" {
		params["task"] = "regress"
	}
	return params
}

// lowerPrediction applies the model to the features named, else to rasters, else to
// another layer that has its fields. It gives no rows if nothing has them all.
func (q *modelQuestion) lowerPrediction(b *predictionBuilder, model string, sources []source) (rows, where string, cells bool) {
	if q.at != nil {
		return q.predictFor(b, model, q.at, sources), q.at.nested(), false
	}
	if inputs, renamed, ok := q.rasterInputs(b, nil, sources); ok && (q.grid == nil || slices.ContainsFunc(b.chosen, func(x *band) bool { return x.layer == q.grid })) {
		return b.predict(model, renamed, inputs...), "the cells of " + words.List(inputs, "and"), true
	}
	var others []*layer
	for _, l := range b.searchable() {
		if q.grid == nil && l != q.samples.layer && !l.isRaster() && !slices.ContainsFunc(q.features, func(v variate) bool { return v.field != nil && l.fieldNamed(v.field.Name) == nil }) {
			others = append(others, l)
		}
	}
	if len(others) == 1 {
		b.assume("the prediction is for %s, which has the same features", others[0].name)
		return q.predictFor(b, model, &set{layer: others[0]}, sources), others[0].name, false
	}
	if f := q.target.field; q.grid == nil && f != nil && f.profile().Nulls > 0 {
		b.assume("the prediction is for the rows of %s that have no %s", f.layer.name, f.Name)
		unknown := &set{layer: f.layer}
		unknown.add(&test{where: f.ident() + " IS NULL", text: f.Name + " is unknown", label: "unknown"}, 0)
		return q.predictFor(b, model, unknown, sources), unknown.nested(), false
	}
	return "", "", false
}

func (b *predictionBuilder) predict(model string, renamed plan.Map, inputs ...string) string {
	var params map[string]any
	if renamed != nil {
		params = map[string]any{"features": renamed}
	}
	return b.step("predicted", "predict", params, append([]string{model}, inputs...)...)
}

func (q *modelQuestion) predictFor(b *predictionBuilder, model string, at *set, sources []source) string {
	inputs, renamed, ok := q.rasterInputs(b, at.layer, sources)
	if !ok || inputs != nil && at.geometry() != plan.Point {
		return ""
	}
	own := slices.DeleteFunc(slices.Clone(q.features), func(v variate) bool {
		return v.field == nil || at.layer == nil || at.layer.fieldNamed(v.field.Name) == nil
	})
	return b.predict(model, renamed, append([]string{b.withTransforms(b.set(at), own...)}, inputs...)...)
}

// rasterInputs finds a raster for each feature that is not a field of the layer, which may be nil.
func (q *modelQuestion) rasterInputs(b *predictionBuilder, l *layer, sources []source) (inputs []string, renamed plan.Map, ok bool) {
	bands := make([]*band, len(q.features))
	for i, v := range q.features {
		if v.field != nil && (l == nil || l.fieldNamed(v.field.Name) == nil) {
			if bands[i] = q.bandLike(b, v.field); bands[i] == nil {
				return nil, nil, false
			}
		}
	}
	for i, v := range q.features {
		s := sources[i]
		if x := bands[i]; x != nil {
			b.chosen, s = append(b.chosen, x), b.transformed(v, source{x.layer.name, x.String(), x.String()})
			if name := map[bool]string{true: x.layer.name, false: x.Name}[x.alone]; v.transform != "" || !strings.EqualFold(name, v.field.Name) {
				renamed = append(renamed, plan.Entry{Key: v.column(), Value: s.feature})
				b.assume("%s measures the same as %s of %s", x, v.field.Name, v.field.layer.name)
			}
		}
		if s.input != "" && !slices.Contains(inputs, s.input) {
			inputs = append(inputs, s.input)
		}
	}
	return inputs, renamed, true
}

// bandLike finds the one band of a field's name, or else the one that holds what the field is named for.
func (q *modelQuestion) bandLike(b *predictionBuilder, f *field) *band {
	key := knowledge.KeyOf(f.Name)
	for _, fits := range []func(*band) bool{
		func(x *band) bool {
			return strings.EqualFold(map[bool]string{true: x.layer.name, false: x.Name}[x.alone], f.Name)
		},
		func(x *band) bool { return x.roles[key] == themeRole },
	} {
		bands := b.rasters().where(func(x *band) bool { return fits(x) && !x.timed() })
		if own := bandsWhere(bands, func(x *band) bool { return x.layer == q.grid }); len(own) > 0 {
			bands = own
		}
		if len(bands) == 1 {
			return bands[0]
		}
	}
	return nil
}
