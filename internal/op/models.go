package op

import (
	"cmp"
	"math"
	"slices"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/internal/par"
	"github.com/geoplan/geoplan/plan"
)

var predictionOps = family("Prediction", &interpolate, &train, &predict, &landChange, &compareChange)

// CellSamples is how many cells of a raster a model learns from, unless the step says otherwise.
const CellSamples = 20_000

var (
	seedParam = Param{Name: "seed", Default: 1, Doc: "The same seed gives the same result.",
		Type: ParamType{"a whole number", []string{"integer"}, true, func(_ *Call, p Param, value any) (any, error) {
			if f, ok := asNumber(value); ok && f == math.Trunc(f) && math.Abs(f) < 1<<53 {
				return int(f), nil
			}
			return nil, p.wrong(value)
		}}}
	// typingChoice is a choice on which the output's fields depend.
	typingChoice = ParamType{choice.Name, textual, false, bindChoice}

	extrapolatedField = plan.Field{Name: "extrapolated", Type: plan.Bool, Description: "whether it lies outside the data that was learnt from"}
)

var train = Op{
	Name: "train",
	Doc: "Fits a model, and scores it on samples held out from it. As a result it is one row: auc, accuracy and brier for classes, or rmse, r2 and mae for an amount, " +
		"each beside that of a naive guess as baseline_NAME. Rasters are read at the points, or at the cells of the first input.",
	Inputs: []Input{{Name: "samples", Accepts: AnyRows | Rasters}, {Name: "rasters", Accepts: Rasters, Optional: true, Many: true}},
	Params: []Param{
		{Name: "target", Type: targetField, Doc: "What to predict. May be left out for a raster of one band."},
		{Name: "features", Type: featureList, Doc: "By default every band of the rasters."},
		{Name: "model", Type: typingChoice, Choices: []string{"linear", "logistic", "forest", "boosting"}, Default: "forest"},
		{Name: "task", Type: typingChoice, Choices: []string{"classify", "regress"}, Doc: "By default text, codes, true or false, and 0 or 1 are classes."},
		{Name: "validation", Type: choice, Choices: []string{"spatial", "temporal", "random"}, Default: "spatial",
			Doc: "Holds out compact blocks; or each period, from a model of those before it; or rows at random."},
		{Name: "folds", Type: count, Default: 5},
		{Name: "groups", Type: fieldList, Doc: "Holds out whole groups by these fields, such as a site, in place of validation."},
		timeParam, seedParam,
		{Name: "sample", Type: count, Doc: "Learns from so many rows, drawn at random. By default all rows, or 20,000 cells."},
	},
	Type: trainType,
	Rows: one,
	Overhead: func(c *Call) float64 {
		rows := c.rows(0)
		if c.Has("sample") {
			rows = min(rows, c.whole("sample"))
		}
		return fitSeconds(c.Word("model"), rows, len(c.Readings("features"))) * (1 + min(rows, c.whole("folds")))
	},
	Cost:    1e-7,
	Size:    oneRow,
	Explain: "a {model} model of {target} from {features}",
}

func (c *Call) whole(param string) float64 { return float64(c.Int(param)) }

func fitSeconds(model string, rows float64, features int) float64 {
	if model == "linear" || model == "logistic" {
		return 1e-8 * rows * math.Pow(float64(features+5), 2)
	}
	return 1e-5 * rows * float64(features+2) / float64(par.Workers())
}

// settle gives a parameter that was left out the value that the step will use.
func (c *Call) settle(param string, value any) { c.Params[param], c.args[param] = value, value }

func trainType(c *Call) {
	c.readRasters(0)
	if !c.Has("target") && c.In[0].Kind == plan.Raster {
		c.settle("target", c.singleBand(0).Name)
	} else if !c.Has("target") {
		c.report(plan.Errorf(plan.CodeBadParam, "train needs the parameter target").WithHint("Give the field of %s to predict.", c.Inputs[0]))
	}
	if !c.Has("features") {
		c.args["features"] = c.everyBand(1)
	}
	target, _ := c.In[0].Field(c.Word("target"))
	features := c.Readings("features")
	if len(features) == 0 {
		c.report(plan.Errorf(plan.CodeBadParam, "train needs features").WithHint("List fields of %s, or give rasters as further inputs.", c.Inputs[0]))
	}
	if c.Vague = c.Vague || len(features) == 0 || target.Name == ""; c.Vague {
		return
	}
	if c.In[0].Kind == plan.Raster && !c.Has("sample") {
		c.settle("sample", CellSamples)
	}
	c.checkValidation()
	s := &plan.Signature{Algorithm: c.Word("model"), Target: target, Features: features.fields(), Classifies: c.classifies(target)}
	if len(Bands(c.In[0])) == 1 && c.In[0].Kind == plan.Raster {
		s.Target.Name = c.Inputs[0]
	}
	s.Metrics, s.Assumptions = amountMetrics(target), []string{"the features bear on the target where it is predicted as they do in the samples"}
	if s.Classifies {
		s.Metrics = withBaselines(plan.Field{Name: "auc"}, plan.Field{Name: "accuracy"}, plan.Field{Name: "brier"})
		s.Assumptions = append(s.Assumptions, "probabilities follow the classes' shares among the samples, which may not be their shares on the ground")
	}
	c.Out.Kind, c.Out.Geometry, c.Out.Grid, c.Out.Model = plan.Model, "", nil, s
	c.Out.Fields = append(slices.Clone(s.Metrics), plan.Field{Name: "samples", Type: plan.Integer, Role: plan.Count})
	if s.Target.Name != target.Name {
		c.Text = "a {model} model of {samples} from {features}"
	}
}

// MetricsOf gives the type of a model's one row, as which operations on tables take it.
func MetricsOf(model plan.Type) plan.Type {
	return plan.Type{Kind: plan.Table, Fields: model.Fields, Time: model.Time, Lineage: model.Lineage, Estimate: model.Estimate}
}

func amountMetrics(target plan.Field) []plan.Field {
	return withBaselines(plan.Field{Name: "rmse", Unit: target.Unit}, plan.Field{Name: "r2"}, plan.Field{Name: "mae", Unit: target.Unit})
}

func withBaselines(metrics ...plan.Field) (all []plan.Field) {
	for _, f := range metrics {
		all = append(all, plan.Field{Name: f.Name, Type: plan.Number, Unit: f.Unit}, plan.Field{Name: "baseline_" + f.Name, Type: plan.Number, Unit: f.Unit})
	}
	return all
}

// IsCategorical reports whether a field's values are names or codes, between which there is no order.
func IsCategorical(f plan.Field) bool {
	// A description can make a field a year, as it can make it a class.
	isYear := slices.ContainsFunc(knowledge.SplitName(f.Name+" "+f.Description), func(word string) bool { return word == "year" || word == "yr" })
	return f.Type == plan.Text || f.Role == plan.Class && (!isYear || f.Codes != nil)
}

func (c *Call) classifies(target plan.Field) bool {
	model, task := c.Word("model"), c.Word("task")
	implied := map[string]string{"linear": "regress", "logistic": "classify"}[model]
	if task != "" && implied != "" && task != implied {
		c.report(plan.Errorf(plan.CodeBadParam, "a %s model cannot %s", model, task).WithHint("Leave task out, or choose forest or boosting."))
	}
	switch cmp.Or(task, implied) {
	case "classify":
		return true
	case "regress":
		if IsCategorical(target) {
			c.report(plan.Errorf(plan.CodeTypeMismatch, "%s holds classes, so it cannot be predicted as an amount", target.Name).WithHint("Use logistic, forest or boosting to classify it."))
		}
		return false
	}
	return IsCategorical(target) || target.Type == plan.Bool || c.IsFlag != nil && c.IsFlag(target.Name)
}

func (c *Call) checkValidation() {
	if c.Int("folds") == 1 || c.Int("folds") > 1000 {
		c.report(plan.Errorf(plan.CodeBadParam, "folds cannot be %d", c.Int("folds")).WithHint("Give from 2 to 1,000, so that something is held out."))
	}
	placed := c.In[0].Kind != plan.Table
	switch validation := c.Word("validation"); {
	case c.Has("groups"):
		delete(c.Params, "validation")
		delete(c.args, "validation")
	case validation == "temporal":
		c.timeField()
	case validation == "spatial" && !placed:
		c.report(plan.Errorf(plan.CodeGeometryType, "spatial validation needs to know where the samples are, and %s has no geometry", c.Inputs[0]).
			WithHint("Give it coordinates; or set groups to a field such as the site; or, if its rows are independent, set validation: random."))
	case validation == "random" && placed:
		c.report(plan.Notef(plan.CodeLeakage, "random folds test each sample beside its neighbours, so the skill holds among the samples and may not in new places").
			WithHint("Spatial validation measures that."))
		fallthrough
	default:
		c.Measures = c.Measures || placed
	}
}

var predict = Op{
	Name: "predict",
	Doc: "Applies a model to rows, or to rasters on the grid of the first. Adds prediction; for an amount uncertainty, a standard error; for classes probability, " +
		"that of the second of two (true, 1) or of the one predicted; and extrapolated, where a feature lies outside its range in training.",
	Inputs: []Input{{Name: "model", Accepts: Models}, {Name: "data", Accepts: AnyRows | Rasters}, {Name: "rasters", Accepts: Rasters, Optional: true, Many: true}},
	Params: []Param{{Name: "features", Type: featureMap, Doc: "For those that have another name here, as in a scenario. The others are found by their own."}},
	Type:   predictType,
	Rows:   func(c *Call) float64 { return c.rows(1) },
	Overhead: func(c *Call) float64 {
		if algorithm := c.In[0].Model.Algorithm; algorithm == "forest" || algorithm == "boosting" {
			return 8e-6 * c.rows(1) / float64(par.Workers())
		}
		return 0
	},
	Cost:    2e-7,
	Size:    Size{Doc: "a row for each row of its data", Bounds: func(_ Bound, in []int) (int, int) { return in[1], in[1] }},
	Explain: "what {model} predicts for {data}[, with {rasters}]",
}

func predictType(c *Call) {
	s := c.In[0].Model
	c.follow(1)
	c.readRasters(1)
	c.args["features"] = c.match(s.Features, arg[map[string]string](c.Bound, "features"))
	if c.Out.Kind != plan.Raster {
		c.carry(1)
	}
	prediction := plan.Field{Name: "prediction", Type: plan.Number, Unit: s.Target.Unit, Description: "predicted " + s.Target.Name}
	doubt := plan.Field{Name: "uncertainty", Type: plan.Number, Unit: s.Target.Unit, Description: "standard error of the prediction"}
	if s.Classifies {
		prediction.Type, prediction.Unit, prediction.Codes, prediction.Role = s.Target.Type, "", s.Target.Codes, s.Target.Role
		doubt = plan.Field{Name: "probability", Type: plan.Number}
	}
	if prediction.Type == plan.Text && c.Out.Kind == plan.Raster {
		c.report(plan.Errorf(plan.CodeTypeMismatch, "%s predicts text, which a raster cannot hold", c.Inputs[0]).
			WithHint("Before training, give each class a number with compute and CASE, and set task: classify."))
		prediction.Type = plan.Integer
	}
	c.addPredicted(prediction, doubt, extrapolatedField)
	if trained, here := c.In[0], c.In[1]; trained.CRS == here.CRS && trained.Extent != nil && here.Extent != nil && !Extent(trained).Intersects(Extent(here)) {
		c.report(plan.Warnf(plan.CodeExtrapolation, "%s lies wholly outside the area in which %s was trained", c.Inputs[1], c.Inputs[0]).WithHint("Its skill there is not known."))
	}
}

// follow makes the output's rows those of another input than the first.
func (c *Call) follow(input int) {
	lineage := c.Out.Lineage
	c.Subject, c.Out = input, c.In[input]
	c.Out.Fields, c.Out.Lineage, c.Out.Model = []plan.Field{}, lineage, nil
}

func (c *Call) addPredicted(fields ...plan.Field) {
	for _, f := range fields {
		if c.Out.Kind == plan.Raster {
			f = c.asBand(f)
		}
		c.add(f)
	}
}

// readRasters arranges for the inputs after one to be read at its points or cells.
func (c *Call) readRasters(at int) {
	for i := at; i < len(c.In); i++ {
		if HasTimeAxis(c.In[i]) {
			c.report(plan.Errorf(plan.CodeTypeMismatch, "%s needs rasters of one time, but %s has a time axis", c.Op.Name, c.Inputs[i]).
				WithHint("Reduce it first with composite, or read it at points with sample."))
		}
		if i > at {
			c.onto(i, at)
		}
	}
	if got := acceptsOf(c.In[at]); len(c.In) > at+1 && got&(Points|Rasters) == 0 {
		c.report(plan.Errorf(plan.CodeGeometryType, "%s reads rasters at points, but %s is %s", c.Op.Name, c.Inputs[at], got).
			WithHint("Give it the rasters' values as fields first, with summarize, or turn it into points."))
	}
	c.Locates = len(c.In) > at+1
}
