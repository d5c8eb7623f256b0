package builtin

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

const (
	modelVerbs = "predict|predicted|predicting|prediction|estimate|classify|explain"
	fitVerbs   = "fit|train|trained|fitted|regress|model|regression|classifier"
	skillWords = "how (well|accurately|accurate|good)|skill|performance|[prediction] error|goodness of fit|how (does|did) it (do|perform)|(evaluate|assess|score|test) (it|the model)|[feature|variable] importance|" +
		"(variable|feature|factor|predictor) (matter [the] most|(is|are) [the] most important)"
)

var algorithmWords = []struct{ name, pattern string }{
	{"logistic", "logistic|logit"},
	{"linear", "[multiple] linear|lm|ols|[ordinary] least square"},
	{"forest", "random forest|rf|forest (model|classifier|regression)"},
	{"boosting", "[gradient] (boosting|boosted [regression] [tree])|gbm"},
}

func anyAlgorithm() string {
	var patterns []string
	for _, a := range algorithmWords {
		patterns = append(patterns, a.pattern)
	}
	return strings.Join(patterns, "|")
}

var metricWords = []struct{ name, pattern string }{
	{"auc", "[roc] auc|auroc|area under the [roc] curve"},
	{"accuracy", "accuracy"},
	{"brier", "brier [score]"},
	{"rmse", "rmse|root mean (square|squared) error"},
	{"mae", "mae|mean absolute error"},
	{"r2", "r 2|r squared"},
}

// A modelQuestion asks how well some variates predict another, or what they predict.
type modelQuestion struct {
	readout
	// samples has no layer where the target is a raster.
	samples  *set
	target   variate
	features []variate
	// without lists values of the target that are to be left out.
	without []float64

	algorithm, validation string
	folds, seed           int
	// task is "classify" or "regress" where the words show which.
	task   string
	accept []string
	// predicts and fits say which kinds of verb were used; scored that skill was asked for, and event that a chance was.
	predicts, fits, scored, event bool
}

func (p *parser) modelQuestion(l *layer) (prediction, bool) {
	q := &modelQuestion{samples: &set{layer: l}}
	if l == nil {
		p.charge(1)
	}
	ok := readClauses(p, q, (*modelQuestion).algorithmClause, (*modelQuestion).validationClause, (*modelQuestion).skillClause,
		func(q *modelQuestion, p *parser) bool { return !q.turnsToSamples(p) && p.samplesClause(&q.samples) },
		(*modelQuestion).featuresClause, (*modelQuestion).targetClause, (*modelQuestion).withoutClause,
		func(q *modelQuestion, p *parser) bool { return !p.at("by|per") && q.placeClause(p, l) },
		func(q *modelQuestion, p *parser) bool {
			return q.measureClause(p, func() bool {
				own := *q
				ok := own.targetPhrase(p) && (!p.after(chanceNouns, p.pos) || once(&own.of, "probability"))
				if ok {
					*q = own
				}
				return ok
			})
		},
		(*modelQuestion).ownRowsClause, (*modelQuestion).verbClause)
	if !ok || q.at != nil && q.at.layer == l && !q.ranks() || !q.predicts && !q.fits && !q.event {
		return nil, false
	}
	if !q.target.isSet() && q.samples.anchored && q.features != nil {
		q.outcomeOf(p, l)
	}
	if q.features == nil && q.target.field != nil && (q.fits || q.event || q.scored) {
		q.offerFeatures(p)
	}
	return q, q.target.isSet() && q.features != nil && (q.target.field == nil) == (l == nil)
}

// ownRowsClause reads a closing "top 5", which ranks the samples by what is predicted for them.
func (q *modelQuestion) ownRowsClause(p *parser) bool {
	if q.at != nil || q.samples.layer == nil || !p.after(",", p.pos) || !p.at("top|bottom") || !q.askedClause(p, q.samples.layer) {
		return false
	}
	if q.at == nil {
		own := *q.samples
		q.at = &own
		p.assume("the predictions are for the rows that the model was fitted to")
	}
	return true
}

// offerFeatures asks what to predict from, since any other field may be an identifier or made from the target.
func (q *modelQuestion) offerFeatures(p *parser) {
	var names []string
	for _, f := range q.samples.layer.fields {
		if f != q.target.field && f.numeric() && f.role() != plan.Class && !isListed("x y easting northing", f.keys[0]) && !f.hasTerm("latitude longitude") {
			names, q.features = append(names, f.Name), append(q.features, variate{field: f})
		}
	}
	if names != nil {
		p.offerAdding("the question does not say what to predict from", "From "+words.List(names, "and"))
	}
}

var chanceNouns = strings.ReplaceAll(chanceWords, "|", " ")

// outcomeOf takes for the target whether the thing that a layer records is there.
func (q *modelQuestion) outcomeOf(p *parser, l *layer) {
	if q.target.field = l.outcome(); q.target.field != nil {
		p.assume("what is predicted is %s of %s", q.target.field.Name, l.name)
	} else if len(l.fields) > 0 {
		q.target.field = l.fields[0]
		p.refuse(unanswerable("%s has no field that says where the thing happened and where it did not", l.name).
			WithHint("Name the field to predict. A model cannot learn from occurrences alone: add places without one, and a field of true or false."))
	}
}

func (q *modelQuestion) verbClause(p *parser) bool {
	switch {
	case p.eat("[to|for|at|in] (" + modelVerbs + "|map|apply)"):
		q.predicts = true
	case p.eat("[most] likely [to (occur|happen)]"):
		q.predicts, q.event = true, true
		return once(&q.task, "classify")
	case p.eat(fitVerbs):
		q.fits = true
	default:
		return p.eat(predictionGlue + "|use|build|run|reach|achieve|score|get|occur|happen|whether|or not|alone|have|has|where|try|with its|[can|could] (we|i|you)|'s")
	}
	return true
}

func (q *modelQuestion) algorithmClause(p *parser) bool {
	p.eat("(with|using|by|of|under|for|from|via|according to|based on|going by|in) [a|an|the] [simple|plain]")
	for _, a := range algorithmWords {
		if p.eat(a.pattern) {
			p.eat("[regression] [model|classifier]")
			q.fits = true
			return once(&q.algorithm, a.name)
		}
	}
	return false
}

func (q *modelQuestion) validationClause(p *parser) bool {
	p.eat("(under|with|using|by|in|on) [a]")
	if p.eat("[random] seed [=|of]") {
		seed, ok := p.count()
		return ok && once(&q.seed, seed)
	}
	said, ok := false, true
	for ok && p.try(func() bool {
		if kind := p.oneOf([]string{"spatial|spatially", "temporal|temporally", "random|randomly|non spatial"}); kind > 0 {
			ok = once(&q.validation, []string{"spatial", "temporal", "random"}[kind-1])
			return true
		}
		if folds, counted := p.count(); counted {
			said, ok = true, once(&q.folds, folds)
			return p.eat("fold") || p.at("(spatial|random|temporal) (fold|block)")
		}
		if p.eat("[cross] (validation|validated|validate)|cv|fold|block|k fold") {
			said = true
			return true
		}
		return p.eat("plain|ordinary")
	}) {
	}
	return ok && (said || q.validation != "" && p.at(anyMetric()))
}

func anyMetric() string {
	var patterns []string
	for _, m := range metricWords {
		patterns = append(patterns, m.pattern)
	}
	return strings.Join(patterns, "|")
}

// skillClause reads a question about skill, or a condition on it: "only if the AUC is at least 0.7".
func (q *modelQuestion) skillClause(p *parser) bool {
	required := p.eat("[but] ([only] if|provided [that]|require|requiring) [the|its|an|a]")
	p.eat("held out")
	for i, m := range metricWords {
		if !p.eat(m.pattern) {
			continue
		}
		fits := m.name == "accuracy" && !required || once(&q.task, map[bool]string{true: "classify", false: "regress"}[i < 3])
		if q.scored = q.scored || !required; !required {
			return fits
		}
		p.eat("is|of")
		b, ok := p.bound()
		q.accept = appended(q.accept, b.applied("."+m.name))
		return fits && ok && !b.bare && b.average == ""
	}
	q.scored = true
	return !required && p.eat(skillWords)
}

func (q *modelQuestion) featuresClause(p *parser) bool {
	led := p.eat("(from|on|using|with) [only]|given|based on|against|~|as a function of|[with] (feature|predictor|covariate) [:|=]") || p.at("all")
	features, ok := p.variates(q.samples.layer)
	p.eat("alone")
	said := p.eat("as [the|a] (feature|predictor|covariate|input)") || p.at("[to] (predict|explain)") && !q.target.isSet() && (q.scored || !q.predicts)
	// A second list may follow the first only where nothing comes between them that it could belong to.
	q.scored = q.scored || said && p.token(0).word == "can"
	ok = ok && (led || said) && (q.features == nil || p.after(", and", p.pos))
	q.features = slices.Concat(q.features, features)
	return ok
}

func (q *modelQuestion) targetClause(p *parser) bool {
	p.eat("of|for|target [is|=|:]")
	return !q.target.isSet() && q.targetPhrase(p)
}

// targetPhrase reads a variate, or the chance of the thing that the samples record: "landslide risk".
func (q *modelQuestion) targetPhrase(p *parser) bool {
	l := q.samples.layer
	p.eat("the")
	event := p.eat("(" + chanceWords + "|presence|occurrence) of [a|an]")
	v, ok := longest(p, func() (variate, bool) { return p.variate(l) }, p.labelRaster, func() (variate, bool) {
		if l == nil || !slices.Contains(l.topics(), p.next().word) {
			return variate{}, false
		}
		p.pos++
		own := *q
		own.outcomeOf(p, l)
		p.charge(-1)
		return own.target, own.target.isSet()
	})
	if event = p.eat(chanceWords+"|presence|occurrence") || event; event {
		q.event = true
		ok = ok && once(&q.task, "classify")
	}
	return ok && (once(&q.target, v) || v.surface != nil && q.target.surface != nil)
}

// labelRaster reads "the water label" where one raster is called a label or a mask, and does not say of what.
func (p *parser) labelRaster() (variate, bool) {
	start := p.pos
	p.eat("hand (drawn|made|labelled|labeled)|manual|reference|ground truth")
	if p.graph.Thing(p.next().word) != nil {
		p.pos++
	}
	noun := p.next().word
	bands := p.rasters().where(func(b *band) bool {
		return b.alone && slices.Contains(b.layer.nameWords, noun) && b.Codes == nil &&
			!slices.ContainsFunc(slices.Concat(b.layer.topics(), knowledge.Words(b.layer.source.Description)), func(w string) bool { return p.graph.Thing(w) != nil })
	})
	ok := p.eat("label|mask") && len(bands) > 0
	return variate{surface: &surface{name: p.text(start, p.pos), bands: bands, role: themeRole}}, ok
}

// withoutClause reads "leaving out cells labelled -1".
func (q *modelQuestion) withoutClause(p *parser) bool {
	if !p.eat("((leaving|leave) out|drop|dropping|excluding|exclude|ignoring|ignore|without) [the] [cell|pixel|row|sample] [with] (label|labelled|labeled|class|code|coded) [=|of]") {
		return false
	}
	value, ok := p.number()
	q.without = appended(q.without, value)
	return ok
}
