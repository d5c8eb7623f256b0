package builtin

import (
	"strings"

	"github.com/geoplan/geoplan/plan"
)

// A readout says where a prediction is made, and what is then asked of it.
type readout struct {
	// at holds features to predict for, grid a raster to predict over, and within an area to keep to.
	at, within *set
	grid       *layer
	// statistic is an aggregate's name; size is "area", "count" or "share".
	statistic, size string
	unit            measureUnit
	// bound tests the field of, which is prediction, probability, or empty for whichever the step gives.
	bound *bound
	of    string
	// asked is set where the features of at are what is asked for; limit keeps so many of them.
	asked, plural bool
	limit         int
	// total is a field of at to add up over the features that meet the bound.
	total *field
}

const chanceWords = "probability|risk|susceptibility|likelihood|chance|hazard"

func (r *readout) asks() bool {
	return r.statistic != "" || r.size != "" || r.bound != nil || r.at != nil || r.grid != nil || r.within != nil
}

// turnsToSamples reports whether a measure that has been asked for may now be said to be of the samples, and not of the prediction.
func (r *readout) turnsToSamples(p *parser) bool {
	return r.statistic+r.size != "" && p.at("of|at|in|among|for")
}

// placeClause reads "onto the grid points", "over the terrain raster" and "inside the study area".
func (r *readout) placeClause(p *parser, samples *layer) bool {
	inside, grouped := p.at("in|inside|within|of|clipped|masked"), p.at("by|per")
	if !p.eat("(to|onto|on|at|over|across|for|in|inside [of]|within|of|by|per|(clipped|masked) (to|by)) [[the] (point|node|location|cell|grid) of]") {
		return false
	}
	if p.try(func() bool {
		p.eat("the")
		s, ok := p.namedSurface()
		if ok = ok && !inside && !grouped && s.namesSource() && len(bandsWhere(s.bands, func(b *band) bool { return b.layer != s.bands[0].layer })) == 0; ok {
			ok = once(&r.grid, s.bands[0].layer)
		}
		return ok
	}) {
		return true
	}
	s, ok := p.bareFeatures()
	switch {
	case !ok || s.layer == samples && samples != nil:
		return false
	case s.geometry() == plan.Polygon && !s.each && !grouped && (inside || !s.plural):
		return once(&r.within, s)
	}
	s.each = false
	return once(&r.at, s)
}

// bareFeatures reads features with no condition but a name, since what follows them may be about the prediction.
func (p *parser) bareFeatures() (*set, bool) {
	rules := []func() (*set, bool){func() (*set, bool) {
		s, ok := p.featurePhrase()
		return s, ok && s.particular() && len(s.conditions) <= 1
	}, p.kindOfFeatures}
	for _, l := range p.namedLayers(p.pos, p.pos+6) {
		rules = append(rules, func() (*set, bool) {
			each := p.at("each|every")
			p.eat(determiners)
			n, ok := p.head(l)
			s := &set{layer: l, headed: true, each: each, plural: p.token(p.pos - 1).plural()}
			if p.at("{") {
				p.modifier(s)
			}
			return s, ok && n.role == properName && !n.broader
		})
	}
	return longest(p, rules...)
}

// measureClause reads what is asked of the prediction. named reads the predicted thing's own name.
func (r *readout) measureClause(p *parser, named func() bool) bool {
	if r.at != nil && r.at.layer != nil && p.try(func() bool {
		if !p.eat("total") {
			return false
		}
		f, ok := p.bareField(r.at.layer)
		return ok && f.addsUp() && p.eat("of those") && once(&r.total, f)
	}) {
		return once(&r.size, "count")
	}
	statistic := p.statisticWord()
	if statistic == "" && r.asked {
		statistic = []string{"", "max", "min"}[p.oneOf([]string{"most|largest", "least|smallest"})]
	}
	if statistic != "" {
		p.eat("[of] [the]")
		r.quantity(p, named)
		return isListed("avg min max median stddev", statistic) && (r.ranks() && statistic == "avg" && r.at.geometry() == plan.Polygon || once(&r.statistic, statistic))
	}
	if r.quantity(p, named) {
		p.eat("is|are|of")
		b, ok := p.bound()
		if r.of == "probability" && p.eat("percent") {
			b.low.value, b.high.value = b.low.value/100, b.high.value/100
		}
		return ok && !b.bare && once(&r.bound, &b)
	}
	about := p.after("it", p.pos) || p.after("is", p.pos) && p.after("it", p.pos-1)
	if p.try(func() bool {
		b, ok := p.bound()
		return ok && !b.bare && (r.size != "" || r.asked || about) && once(&r.bound, &b)
	}) {
		return true
	}
	return r.sizeClause(p)
}

func (r *readout) quantity(p *parser, named func() bool) bool {
	return p.try(func() bool {
		p.eat("[with|where|have|has|get|at] [a|an|the]")
		said := p.eat("predicted|estimate|interpolated|expected")
		byName := p.try(named)
		switch {
		case p.eat(chanceWords + "|p|prob"):
			return once(&r.of, "probability")
		case p.eat("prediction|pred|value|estimate"):
			return once(&r.of, "prediction")
		}
		return byName || said
	})
}

func (r *readout) sizeClause(p *parser) bool {
	asked := p.eat("[by] how (many|much)|number of|count")
	led := asked || p.eat("in")
	if u, ok := p.unit(); ok {
		return u.dimension == areaDimension && once(&r.unit, u) && once(&r.size, "area")
	}
	switch {
	case p.eat("(percent|share|fraction|proportion) [of [the] (land|area|cell|point)]"):
		return !led && once(&r.size, "share")
	case p.eat("[total] (area|land)"):
		return once(&r.size, "area")
	case asked && p.after("much", p.pos):
		return once(&r.size, "area")
	case asked && !p.eat("cell|pixel|point"):
		if r.at != nil && p.at("have|are|get") { // "how many" of those already named
			return once(&r.size, "count")
		}
		s, ok := p.bareFeatures()
		return ok && once(&r.at, s) && once(&r.size, "count")
	}
	return asked && once(&r.size, "count")
}

// readOut adds the steps that answer from a prediction, whose field of interest is given.
func (b *predictionBuilder) readOut(r *readout, rows, field string, cells bool) (result, text string, ok bool) {
	if r.within != nil && cells {
		rows, text = b.step("inside", "clip", nil, rows, b.set(r.within)), ", inside "+r.within.nested()
	} else if r.within != nil {
		rows, text = b.step("inside", "select_by_location", map[string]any{"relation": "intersects"}, rows, b.set(r.within)), ", inside "+r.within.nested()
	}
	where := ""
	if r.bound != nil {
		if where = r.bound.applied(field); field == "probability" && max(r.bound.low.value, r.bound.high.value) > 1 {
			return "", "", false
		}
		text += ", where the " + field + " is " + r.bound.String()
	}
	switch {
	case r.asked && !r.ranks() && (where == "" || r.statistic != "" || r.limit > 0), r.asked && r.at == nil:
		return "", "", false
	case r.statistic != "" && r.size != "", r.size != "" && where == "", r.size == "area" && !cells:
		return "", "", false
	case r.size != "":
		rows, size := b.sizeOf(r, rows, where, cells)
		return rows, text + "; " + size, true
	case where != "":
		rows = b.where("matching", rows, where)
	}
	if r.ranks() {
		rows, order := b.ranked(r, rows, field)
		return rows, text + order, true
	}
	if r.statistic != "" {
		name := aggregateWords[r.statistic] + " " + field
		rows, text = b.aggregate(aggregateWords[r.statistic], rows, "", plan.Map{{Key: slug(name), Value: r.statistic + "(" + field + ")"}}), text+"; the "+name
	}
	return rows, text, true
}

// sizeOf measures the rows or cells that meet a condition; none is a fair answer.
func (b *predictionBuilder) sizeOf(r *readout, rows, where string, cells bool) (result, text string) {
	if r.size == "share" {
		part := "100 * sum(CASE WHEN " + where + " THEN 1 ELSE 0 END * $area) / sum($area)"
		if !cells {
			part = strings.NewReplacer(" * $area", "", "sum($area)", "count()").Replace(part)
		}
		return b.aggregate("share", rows, "", plan.Map{{Key: "percent", Value: part}}), "its percentage of the whole"
	}
	matching := b.where("matching", rows, where)
	b.allowEmptySince(rows, matching)
	if r.total != nil {
		return b.aggregate("total", matching, "", plan.Map{{Key: slug("total " + r.total.Name), Value: "sum(" + r.total.ident() + ")"}}), "their total " + r.total.Name
	}
	if r.size == "count" {
		return b.aggregate("total", matching, "", plan.Map{{Key: "count", Value: "count()"}}), "how many there are"
	}
	return b.aggregate("total", matching, "", plan.Map{{Key: "area", Value: r.area()}}), "its area"
}

func (r *readout) area() string {
	if r.unit.symbol == "" {
		return "sum($area)"
	}
	return "convert(sum($area), '" + r.unit.symbol + "')"
}
