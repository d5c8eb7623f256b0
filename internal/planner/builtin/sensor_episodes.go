package builtin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/expr"
	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/plan"
)

const (
	episodeWords = "episode|spell|alert|alarm|warn|notify"
	episodeNouns = "episode|spell|period|time|occasion|stretch|run|interval|instance|event|streak|case|exceedance"
	// crossingWords count the times that a limit was passed, which are episodes of any length.
	crossingWords = "(rise|rose|risen|go|went|gone|climb|climbed|drop|dropped|fall|fell|fallen|dip|dipped) (above|over|below|under)"
	silenceWords  = "silent|quiet|offline|dark|silence|dropout|drop out|dropped out|outage|gap [in (the|their|its)] [reading|record|data|log]|" +
		"(stop|stopped|ceased|quit) (reporting|sending|transmitting|logging|recording|responding|communicating) [data|reading|anything]|" +
		"(went|go|gone|was|were) down|lost (contact|signal|connection)|out of (contact|touch)|(data|reporting|transmission) (gap|outage|dropout)|downtime|hole|break|interruption|" +
		"(not|havent|hasnt|didnt|failed to) (report|reported|send|sent|been heard from) [anything]|" +
		"([sent|had|with] no|without [a|any]) (reading|data|message|report)|without (reporting|sending|transmitting) [anything|data]|(sent|reported) nothing"
	askingVerbs = "which what list show find flag identify name"
	// changeVerbs make "more than 1 m" a change rather than a level.
	changeVerbs  = "rise rose risen fall fell fallen drop dropped"
	stayingWords = "stay|stayed|staying|remain|remained|remaining|keep|kept|held|go|goes|went|gone|rise|rose|risen|fall|fell|fallen|drop|dropped|climb|climbed|dip|dipped|read|run|ran|running|sat|sit|" +
		"is|are|was|were|been|have|has|had|did|do|does"
)

// episodes is a question about runs of readings past a threshold, or about silences.
type episodes struct {
	series
	query *query
	// placed lets a noun phrase pick the sensors out of another layer.
	placed bool
	names  []string

	silent bool
	length amount
	// compared is ">" or ">=", or empty where the length stands alone.
	compared string
	// listed asks for the episodes, and otherwise sensors asks for those that have any.
	listed, sensors, count, longest bool
	ongoing, alerting               bool
	// most asks for the sensor with the most, and either for readings past any one of the thresholds.
	most, either bool
	// own is set once the sensors or their log are named; other by a word for a silence that names another layer.
	own, other bool
}

func newEpisodes(r *record, placed bool) *episodes {
	return &episodes{series: series{record: r}, query: &query{subject: &set{layer: r.layer}}, placed: placed}
}

func (e *episodes) parse(p *parser) bool {
	type rule = func(*episodes, *parser) bool
	for !p.done() {
		var best rule
		end := p.pos
		for _, r := range []rule{
			(*episodes).silenceClause, (*episodes).limitClause, (*episodes).lengthClause, (*episodes).askingClause, (*episodes).sensorClause,
			(*episodes).placeClause, (*episodes).timeClause, (*episodes).valueClause, (*episodes).fillerClause,
		} {
			trial := *e
			trial.query = e.query.copy()
			if reached := p.reach(func() bool { return r(&trial, p) }); reached > end {
				best, end = r, reached
			}
		}
		if best == nil {
			return false
		}
		best(e, p)
	}
	return e.settle(p)
}

func (e *episodes) settle(p *parser) bool {
	// A day's value stands for the whole day, which the time between readings would leave out.
	if e.silent == (e.thresholds != nil) || e.count && e.longest || !e.silent && (e.time.Type == plan.Date || e.step >= oneDay) {
		return false
	}
	if e.key == nil && e.sensors {
		p.charge(1) // "which gauges" are of a log that has several
	}
	if e.silent { // a stretch of time would hide a sensor that is silent all through it
		e.ongoing = e.ongoing || !e.alerting && !e.listed && !p.mentions("ever|at (some|any) (point|time)|at least once") &&
			p.mentions("(is|are|been) (silent|quiet|offline|dark)|(have|has) (not|stopped)|havent|hasnt")
		if e.length.value == 0 && e.step > 0 && e.step < oneDay && (p.mentions("gap") || e.longest) {
			e.length, e.compared = amount{1.5 * e.step.Minutes(), minutes}, ">"
			p.assume("readings come every %s min, so more than %s between two is a gap", formatNumber(e.step.Minutes()), e.length)
		}
		return (e.own || !e.other) && e.length.value > 0 && e.spans == nil && e.of == nil && len(e.query.subject.conditions) == 0
	}
	for i := range e.thresholds {
		t := &e.thresholds[i]
		if t.of == nil && e.of != nil && e.of.addsUp() { // "over 20 mm of rain for 3 hours" may be a total
			return false
		}
		if t.of = cmp.Or(t.of, e.of); t.of == nil {
			t.of = p.likeliest(e.record, *t)
		}
		if t.of == nil || t.of.isRunningTotal() {
			return false
		}
	}
	crossed := (e.count && e.listed || e.sensors && e.own && e.key != nil) && p.mentions(crossingWords+"|exceeded")
	return (e.length.value > 0 || p.mentions(episodeWords) || crossed || e.ongoing && e.own && !e.listed && !e.alerting) && (e.of == nil || e.of == e.thresholds[0].of)
}

func (e *episodes) silenceClause(p *parser) bool {
	word := p.next().word
	if p.at("missed|missing|skipped") { // "missed two hours of readings"
		e.silent, p.pos = true, p.pos+1
		return e.lengthClause(p) && p.eat("of (reading|data|message|report)")
	}
	ok := p.eat(silenceWords)
	e.other = e.other || slices.ContainsFunc(p.layers, func(l *layer) bool { return l != e.layer && l.names[word] == properName })
	e.silent, e.listed = e.silent || ok, e.listed || ok && !e.sensors && p.token(p.pos-1).plural() && p.after("gap silence dropout outage hole break interruption", p.pos)
	return ok
}

func (e *episodes) limitClause(p *parser) bool {
	if e.thresholds != nil {
		or := p.at("or")
		if !p.eat("and|while|or") || len(e.thresholds) > 1 && or != e.either {
			return false
		}
		e.either = or
	}
	p.eat("the|its|their")
	t := threshold{at: p.pos}
	t.of, _, _ = p.variable(e.record)
	p.eat("reading|value")
	for p.eat(stayingWords + "|of") {
	}
	if !p.at("above|below|under") && slices.ContainsFunc(p.tokens[max(0, p.pos-2):p.pos], func(t token) bool { return isListed(changeVerbs, t.word) }) {
		return false
	}
	if !p.limitOf(e.record, &t) || p.reach(func() bool { _, ok := p.durationUnit(); return ok || p.eat("day") }) > 0 {
		return false
	}
	if t.of != nil {
		p.charge(-2)
	}
	e.thresholds = append(slices.Clip(e.thresholds), t)
	return true
}

func (e *episodes) lengthClause(p *parser) bool {
	led := p.eat("for [a (period|stretch|spell|duration) of]|(lasting|lasted|last|persisting|persisted|persist|sustained|continuing) [for]|of")
	e.compared = []string{"", ">=", ">"}[p.oneOf([]string{">=|at least|no less than|a minimum of", ">|(more|longer) than|over|exceeding"})]
	length, orMore, ok := p.timeLength()
	if orMore = orMore || p.next().raw == "+" && p.eat("and") || p.eat("or (more|longer)"); orMore {
		e.compared = ">="
	}
	p.eat("in a row|straight|at a (time|stretch)|on end|running|long|in (length|duration)")
	ok = ok && e.length.value == 0 && (led || e.silent || p.at(silenceWords) || e.listed && e.compared != "")
	e.length = length
	return ok
}

func (e *episodes) askingClause(p *parser) bool {
	start := p.pos
	switch {
	case p.eat("how often|how many time"):
		e.count, e.listed = true, true
	case p.eat("how many [separate|distinct]|[the] number of|count [of|the]"):
		e.count = true
		e.sensors = p.reach(func() bool { return p.sensorNoun(e.record) && !p.at(silenceWords) }) > 0
		e.listed = !e.sensors
		return e.sensors || p.at(episodeNouns+"|alert|alarm|"+silenceWords) || p.reach(func() bool { return p.sensorNoun(e.record) }) > 0 ||
			p.reach(func() bool { _, ok := p.head(e.layer); return ok && p.at(silenceWords) }) > 0
	case e.count && e.listed && e.key != nil && p.try(func() bool { return p.eat("[for|at] each|per|by") && p.sensorNoun(e.record) }):
		e.count, e.listed, e.sensors = false, false, true
		p.assume("a %s with none has no row", e.key.Name)
	case p.eat("[(raise|sound|trigger) (the|a|an)] (alert|alarm|warn|notify) [me|us] [on|when|whenever|if|for|to|about]|tell (me|us) (when|whenever|if)"):
		e.alerting = true
	case p.eat("[each|every] (" + episodeNouns + ") [in which|during which|on which|when|where]"), start == 0 && p.eat("when"):
		e.listed = true
	case e.listed && p.eat("in which|during which|when|where|[and] for how long|[and] how long did (it|they|each) last|with (their|the|its) start and end [time]"):
	case e.listed && !e.count && p.eat("[and] [on|at|for] which"):
		return p.ownSensor(e.record)
	case e.listed && p.eat("(over|across|for|at|among) all [the]"), (e.listed || e.alerting) && !e.count && !e.longest && p.eat("[for|at|on] (each|every)|per|by"):
		return p.ownSensor(e.record)
	case e.count && e.listed && p.eat("in (total|all)|altogether|overall"):
	case p.matchAt(episodeNouns+"|"+silenceWords, p.pos+1) > 0 && p.eat("longest"):
		e.longest, e.listed = true, true
	case e.sensors && !e.listed && p.eat("the most ("+episodeNouns+") [in which|when|where]"):
		e.most = true
	case p.eat("currently|now|right now|still"):
		e.ongoing = true
	default:
		return false
	}
	return true
}

func (e *episodes) sensorClause(p *parser) bool {
	if name, ok := p.sensorName(e.record); ok {
		e.names = append(slices.Clip(e.names), name)
		p.charge(-2)
		e.own = true
		// "N1 and N2" might ask for both at once.
		return !p.at("and")
	}
	e.sensors = e.sensors || p.after(askingVerbs, p.pos) || p.after("the any", p.pos) && p.after(askingVerbs, p.pos-1) && !p.mentions("'s") || p.pos == 0
	e.own = true
	return !p.at("all|every|both|no") && p.try(func() bool {
		places, ok := p.partnerPhrase(e.layer)
		if !ok || places.each || places.layer == e.layer || places.layer == nil || sharedKey(e.layer, places.layer) == nil || len(places.reshapes) > 0 {
			return false
		}
		if len(places.conditions) == 0 && places.pick == nil {
			p.charge(-1)
			return true
		}
		if ok = e.placed && e.places == nil; ok {
			e.places = places
		}
		return ok
	}) || p.ownSensor(e.record)
}

func (e *episodes) placeClause(p *parser) bool {
	if e.typ.Kind == plan.Table {
		return e.placed && e.placesClause(p, e.query)
	}
	c, ok := p.spatial(e.query.subject, false)
	if ok {
		e.query.subject.add(c, p.pos)
	}
	return ok && e.placed
}

func (e *episodes) timeClause(p *parser) bool { return e.spanClause(p, e.query) }

// valueClause reads the variable, or the layer's name, apart from any threshold.
func (e *episodes) valueClause(p *parser) bool {
	if p.layerMention(e.layer) || p.reach(func() bool { _, _, ok := p.variable(e.record); return ok }) < 0 && p.noun(e.query.subject, true) ||
		p.at("reading|log") && p.noun(e.query.subject, true) {
		p.charge(-2)
		e.own = true
		return true
	}
	return e.variableClause(p, e.query) && e.named == ""
}

func (e *episodes) fillerClause(p *parser) bool {
	return p.eat("and ("+stayingWords+") (there|so|that way)|,|.|:|{|}|'s|low|high|elevated|excessive|the|a|an|any|which|what|that|there|at|on|of|from|with|then|ever|continuously|please|it|sustained|whose|its|their|see|saw|recorded|reported|"+
		"(list|show|find|give|flag|identify|detect|name) [me|us] [all]|at (some|any) (point|time)|at least once|"+stayingWords) ||
		p.pos == 0 && p.eat("where (is|are|do|does)") || e.names != nil && p.eat("or") || e.silent && p.eat("between [2] [consecutive|successive] (reading|message|report|record)|in (the|their|its)|in") ||
		e.layer.names[p.next().word] == qualifierName && p.eat(p.next().word) || p.eat("reading|value") && !e.count
}

// lengthParam writes the length for a parameter that compares by op. Times are taken to be in whole seconds.
func (e *episodes) lengthParam(op string) string {
	if e.compared == "" || e.compared == op {
		return e.length.String()
	}
	return formatNumber(e.length.value*e.length.unit.si+map[string]float64{">": 1, ">=": -1}[e.compared]) + " s"
}

// alert gives the step's parameters, and says what it finds.
func (e *episodes) alert(b *builder) (params map[string]any, text string) {
	if e.silent {
		b.assume("a silence runs from one reading to the next, or to the end of the record; a sensor that never reported has none")
		return e.keyed(map[string]any{"silent": e.lengthParam(">")}), "silences of " + comparatorWords[cmp.Or(e.compared, ">")] + " " + e.length.String()
	}
	var tests, texts []string
	for _, t := range e.thresholds {
		tests = append(tests, study{series: e.series}.valueOf(b, t.of, t.unit, false)+" "+t.op+" "+formatNumber(t.value))
		texts = append(texts, t.String())
	}
	join := " and "
	if e.either {
		join = " or "
	}
	params, text = e.keyed(map[string]any{"where": strings.Join(tests, strings.ToUpper(join))}), "episodes in which "+strings.Join(texts, join)
	if e.length.value > 0 {
		params["for"], text = e.lengthParam(">="), text+" for "+comparatorWords[cmp.Or(e.compared, ">=")]+" "+e.length.String()
	}
	b.assume("an episode is an unbroken run of such readings, and lasts from its first to its last")
	if e.spans != nil {
		b.assume("episodes are cut at the ends of the time asked about")
	}
	return params, text
}

func (e *episodes) steps(b *builder) (rows, understood, noun string) {
	subject := e.query.subject
	if e.names != nil {
		subject.add(e.isAmong(e.names...), 0)
	}
	params, understood := e.alert(b)
	from := b.set(subject)
	rows, understood = b.step(map[bool]string{true: "silences", false: "episodes"}[e.silent], "alert", params, from), understood+", from "+subject.String()
	if e.ongoing && !e.alerting {
		rows, understood = b.where("ongoing", rows, "ongoing"), understood+", still under way at the end of the record"
	}
	// Over a stream the episodes themselves are what can be watched.
	bySensor := e.sensors && !e.listed && !e.alerting && e.key != nil && (e.count || !e.typ.Stream)
	if noun = "episodes"; bySensor {
		rows = b.aggregate("by_"+e.key.Name, rows, e.key.Name, plan.Map{
			{Key: "episodes", Value: "count()"}, {Key: "first_start", Value: "min(start)"}, {Key: "longest", Value: "convert(max(duration), 'min')"},
		})
		noun = knowledge.Plural(e.key.Name)
		understood = noun + " with " + understood
	}
	b.allowEmptySince(from, rows)
	if e.places != nil {
		key := sharedKey(e.layer, e.places.layer)
		b.assume("%s and %s are matched by %s", e.name, e.places.layer.name, key.Name)
		if e.key == nil || key.Name != e.key.Name {
			b.unsupported("places that are not matched by the field that tells the sensors apart")
		}
		rows, understood = b.step("placed", "join", map[string]any{"on": key.Name, "keep": "matched"}, b.set(e.places), rows), understood+", at "+e.places.nested()
		b.allowEmpty(rows)
	}
	switch {
	case e.count:
		rows, understood = b.aggregate("total", rows, "", plan.Map{{Key: "count", Value: "count()"}}), "the number of "+understood
	case e.most && !bySensor:
		b.unsupported("a ranking of the sensors of a live stream")
	case e.most:
		rows, understood = b.sort(rows, "episodes", &ranking{descending: true, limit: 1}), "the one with the most, of the "+understood
	case e.longest:
		rows, understood = b.sort(rows, "duration", &ranking{descending: true, limit: 1}), "the longest of the "+understood
	}
	return rows, understood, noun
}

// isAmong tests for the readings of some sensors.
func (r *record) isAmong(names ...string) *test {
	literals := slices.Clone(names)
	for i, name := range names {
		if r.key.Type == plan.Text {
			literals[i] = expr.Quote(name)
		}
	}
	return &test{where: r.key.ident() + " IN (" + strings.Join(literals, ", ") + ")", text: r.key.Name + " is " + strings.Join(names, " or "), label: "at " + names[0]}
}
