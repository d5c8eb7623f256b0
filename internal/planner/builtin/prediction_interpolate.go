package builtin

import (
	"slices"

	"github.com/geoplan/geoplan/plan"
)

const (
	interpolateWords = "[spatially|spatial] (interpolate|interpolated|interpolation|interpolating)"
	idwWords         = "idw|inverse distance [weighting|weighted|weight] [{ idw }]"
	krigingWords     = "[ordinary] (kriging|krige|kriged)"
	estimateWords    = "estimate|estimated|predict|predicted|map|fill in|(continuous|smooth) (surface|raster|map)"
	// fewestToKrige is the number of samples from which a variogram is worth trusting.
	fewestToKrige = 30
)

// An interpolation asks for a field of points at other places.
type interpolation struct {
	readout
	samples *set
	value   variate
	method  string
	power   float64
	cell    amount
	// between is set by "between the samples".
	between bool
}

func (p *parser) interpolation(l *layer) (prediction, bool) {
	q := &interpolation{samples: &set{layer: l}}
	ok := readClauses(p, q, (*interpolation).methodClause, (*interpolation).valueClause, (*interpolation).settingClause,
		func(q *interpolation, p *parser) bool {
			q.between = q.between || p.at("between")
			return !q.turnsToSamples(p) && p.samplesClause(&q.samples) || p.eat("(between|among|from) [the] (sample|point|measurement|observation|reading|site|them)")
		},
		func(q *interpolation, p *parser) bool { return q.placeClause(p, l) },
		func(q *interpolation, p *parser) bool { return q.askedClause(p, l) }, (*interpolation).qualityClause,
		func(q *interpolation, p *parser) bool {
			ok := q.measureClause(p, func() bool { return q.valueClause(p) })
			if ok && q.bound != nil && q.value.field != nil && q.value.transform == "" {
				p.ownUnit(q.value.field)
			}
			return ok
		},
		func(q *interpolation, p *parser) bool {
			return p.eat(predictionGlue + "|surface|raster|have|has|where|get|(is|are) (expected|likely) to (have|be)|to (have|be|get|give|obtain|derive|produce)|whose|run|build|generate|apply|do")
		})
	return q, ok && q.value.field != nil && q.of != "probability" && (q.at == nil || q.at.layer != l) && (p.mentions(interpolateWords+"|"+idwWords+"|"+krigingWords) || q.isImplied(p))
}

// isImplied reports whether a question that names no method can only mean one: it asks for
// a measure between its samples, or at points that have none. Counts and distances are no such measures.
func (q *interpolation) isImplied(p *parser) bool {
	f := q.value.field
	elsewhere := p.mentions("estimate|predict") && q.at != nil && q.at.layer != nil && q.at.layer.fieldNamed(f.Name) == nil
	return (q.between || elsewhere || p.mentions("unsampled|(continuous|smooth) (surface|raster|map)")) && f.role() != plan.Count && !f.hasTerm("distance length")
}

func (q *interpolation) methodClause(p *parser) bool {
	if p.eat("[to] (" + estimateWords + ")|use") {
		return true
	}
	p.eat("(by|with|using|via|under|from|of|have|has|going by|according to|based on|through) [a|an|the]")
	if method := p.oneOf([]string{idwWords, krigingWords}); method > 0 {
		p.eat("method")
		return once(&q.method, []string{"idw", "kriging"}[method-1])
	}
	return p.eat(interpolateWords + "|(at|in) unsampled (location|place|point|site)|everywhere")
}

func (q *interpolation) valueClause(p *parser) bool {
	p.eat("of|for")
	v, ok := p.variate(q.samples.layer)
	if l := q.samples.layer; !ok && !p.next().functional() && slices.Contains(l.nameWords, p.next().word) { // "soil lead"
		p.pos++
		v, ok = p.variate(l)
	}
	p.eat("value|level|concentration|reading")
	return ok && v.field != nil && v.field.Type.Numeric() && (!q.value.isSet() || v == q.value) && once(&q.value, v)
}

func (q *interpolation) settingClause(p *parser) bool {
	if p.eat("on [the|a] log scale|(no|without) back (transform|transformation|transforming)") {
		return q.value.transform == "ln" || q.value.transform == "log10"
	}
	if p.eat("[with] [its|the] (leave 1 out|loo|cross validation|cross validated) [rmse|error]|rmse|how (accurate|well|good)|with [its|the] (uncertainty|variance)") {
		return q.statistic == "" && (!p.after("uncertainty variance", p.pos) || once(&q.method, "kriging"))
	}
	p.eat("(with|at|on|onto|to|in|using) [a|an]")
	if p.eat("(power|exponent|p) [of|=]") {
		power, ok := p.number()
		return ok && power > 0 && once(&q.power, power) && once(&q.method, "idw")
	}
	const sizeWords = "cell size|resolution|cell|pixel|grid|raster"
	led := p.eat("(" + sizeWords + ") [of]")
	size, ok := p.length()
	return ok && (led || p.eat(sizeWords)) && once(&q.cell, size)
}

func (q *interpolation) lower(b *predictionBuilder) (result, understood string, ok bool) {
	f := q.value.field
	if q.method == "" && f.profile().Rows-f.profile().Nulls >= fewestToKrige && f.profile().Distinct > 1 && len(q.samples.conditions) == 0 {
		q.method = "kriging"
		b.assume("the method is ordinary kriging, which gives each estimate a variance")
	} else if q.method == "" {
		q.method = "idw"
		b.assume("the method is inverse distance weighting, since the samples may be too few to fit a variogram")
	}
	if q.value.transform != "" {
		b.assume("the estimates are of %s, and are not transformed back", q.value.described(f.Name))
	}
	samples := q.samples
	if guard := b.guard(f); guard != "" {
		samples.add(&test{where: guard, text: f.Name + " is known", label: "known"}, 0)
	}
	inputs, params := []string{b.withTransforms(b.set(samples), q.value)}, map[string]any{"field": q.value.column(), "method": q.method}
	understood = q.value.described(f.Name) + " of " + samples.nested() + ", interpolated by " + map[string]string{"idw": "inverse distance", "kriging": "ordinary kriging"}[q.method]
	if q.power > 0 {
		params["power"], understood = q.power, understood+" with power "+formatNumber(q.power)
	}
	zoned := q.at != nil && q.at.geometry() == plan.Polygon
	switch {
	case zoned && q.grid == nil:
		if q.cell.value > 0 {
			params["cell"] = q.cell.String()
		}
		result, text, ok := b.overZones(&q.readout, b.step("surface", "interpolate", params, inputs...))
		return result, understood + text, ok
	case q.at != nil && (q.grid != nil || q.cell.value > 0), q.grid != nil && q.cell.value > 0:
		return "", "", false
	case q.at != nil && q.at.geometry() != plan.Point:
		b.unsupported("an interpolation for each of " + q.at.nested() + ", which are not points")
	case q.at != nil:
		inputs, understood = append(inputs, b.set(q.at)), understood+" to "+q.at.nested()
	case q.grid != nil:
		inputs, understood = append(inputs, q.grid.name), understood+" on the grid of "+q.grid.name
	case q.cell.value > 0:
		params["cell"], understood = q.cell.String(), understood+" in cells of "+q.cell.String()
	default:
		understood += " on a grid over them"
	}
	if q.at == nil && q.within == nil && (q.statistic != "" || q.size != "") {
		b.assume("the whole grid counts, also where it lies outside the samples")
	}
	if q.at == nil && q.grid == nil && q.within != nil {
		b.assume("only the part of %s within the samples' extent is estimated", q.within.nested())
	}
	result, text, ok := b.readOut(&q.readout, b.step("surface", "interpolate", params, inputs...), "prediction", q.at == nil)
	return result, understood + text, ok
}
