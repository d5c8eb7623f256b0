package builtin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

const (
	removingWords = "(remove|removing|drop|dropping|exclude|excluding|ignore|ignoring|discard|discarding|without|" +
		"omit|omitting|disregard|disregarding|skip|skipping|(filter|filtering|take|taking|leave|leaving|throw|throwing|screen|screening|strip|stripping|weed|weeding) out) [the|all|any]"
	repeatWords   = "[exact] (repeat|duplicate|dupe|dup|(repeat|repeated|duplicate|duplicated) (reading|row|record|message))"
	dedupingWords = "dedupe|dedup|deduping|deduplicate|deduplicating|deduplication|de duplicate|(count|counting) [each] " + repeatWords + " [only] once"
	cleaningWords = "(clean|cleaning) [up] [[the] [sensor] (log|reading|data|record)]"
	questionWords = "then|what|which|when|how|did|list|show|find|give|count|alert|per|by|(for|at|in) each|.|" + pairWords
	leftWords     = "[then] how many (reading|row|record) [are|is] [there] [left|remain|remaining] [.]"
)

// A cleaning is the part of a question that says which readings to take out first.
type cleaning struct {
	*record
	// from and to are its tokens.
	from, to int
	repeats  bool
	of       *variable
	// limits has the low and high end of the range, where one is given.
	limits []threshold
	spike  *threshold
	// beyond holds the limits past which readings are left out.
	beyond []threshold
}

// readAny reads any cleaning by itself and the rest as a question of its own, which then gets the clean readings.
func readAny(lex *lexicon, question string) *Reading {
	p := newParser(lex, question)
	if end := p.matchAt("[please] set [up] (a|an) (alert|alarm|warning)", 0); end > 0 {
		return readAny(lex, p.reword(0, end, "alert me"))
	}
	if !p.mentions(repeatWords + "|" + dedupingWords + "|spike|despike|despiking") {
		if plain := readWithTravel(lex, question); plain.Plan != nil || !p.mentions(removingWords+"|keep|keeping") {
			return plain
		}
	}
	var readings []*Reading
	var failed *Reading
	var choices []plan.Choice
	for _, r := range p.sensorLogs() {
		reading := p.repeatsIn(r)
		if c, ok := p.findCleaning(r); ok && reading == nil {
			reading = c.readRest(p)
		}
		if reading == nil || reading.Plan == nil {
			failed = cmp.Or(failed, reading)
		} else {
			readings = append(readings, reading)
			choices = append(choices, plan.Choice{Label: reading.Understood, Question: "In the " + r.name + " layer: " + strings.TrimSpace(question)})
		}
	}
	switch {
	case len(readings) == 1:
		return readings[0]
	case len(readings) > 1:
		return severalLayers(choices)
	case failed != nil:
		return failed
	}
	return readWithTravel(lex, question)
}

func (p *parser) findCleaning(r *record) (*cleaning, bool) {
	for start := range p.tokens {
		c := &cleaning{record: r, from: start}
		if p.pos, p.notes = start, nil; c.parse(p) {
			c.to = p.pos
			return c, true
		}
	}
	return nil, false
}

func (c *cleaning) parse(p *parser) bool {
	p.eat("after|first|once")
	if p.eat(cleaningWords) {
		p.eat("the")
		p.try(func() bool { _, ok := p.head(c.layer); return ok })
		p.eat("by")
	}
	opened := p.eat("{")
	p.eat(":")
	removing := false
	for first := true; p.try(func() bool {
		if !first {
			p.eat("[,] [and|or]")
		}
		return c.item(p, &removing)
	}); first = false {
	}
	if !c.repeats && c.spike == nil && c.beyond == nil && (c.limits == nil || !removing && !p.mentions("keep|keeping")) || opened && !p.eat("}") {
		return false
	}
	// What follows a list of things to remove may be more of them, which the rest of the question would keep instead.
	if removing && !opened && p.at(",|and|or") && p.reach(func() bool {
		p.eat("[,] [and]")
		_, statistic := p.statistic()
		_, periodic := p.cadenceAdjective()
		return statistic || periodic || p.done() || p.at(questionWords)
	}) < 0 {
		p.refuse(plan.Errorf(plan.CodeNotUnderstood, "it is not clear whether %q is also to be removed", p.text(p.pos+1, min(p.pos+5, len(p.tokens)))).
			WithHint(`Cleaning removes repeats, values "outside 0 to 10 m" and spikes. Put "then" before the rest of the question.`))
	}
	return true
}

// item reads one kind of fault. A verb of removing holds for those that follow it.
func (c *cleaning) item(p *parser, removing *bool) bool {
	start := p.pos
	if p.eat(dedupingWords) {
		c.repeats, *removing = true, false
		return true
	}
	if p.eat("despike|despiking") {
		return c.spikeSize(p, nil)
	}
	keeping := p.eat("[only] (keep|keeping) [only]")
	if !keeping && p.eat(removingWords) {
		*removing = true
	}
	verb := p.pos > start
	if *removing && !keeping && p.eat(repeatWords) {
		c.repeats = true
		return true
	}
	if *removing && !keeping && p.try(func() bool { return c.discards(p) }) {
		return true
	}
	p.eat("(1|single) [reading|point|sample]|isolated")
	v, _, _ := p.variable(c.record)
	if *removing && !keeping && p.eat("spike") {
		return c.spikeSize(p, v)
	}
	p.eat("reading|value")
	// A bare range after "removing repeats," could be what to remove as well.
	if outside := p.eat("outside [of] [the range]"); outside != (*removing && !keeping) || !outside && !verb && !c.repeats && c.spike == nil {
		return false
	}
	p.eat("between|from|within|in")
	limits := []threshold{{at: p.pos}, {}}
	if c.limits != nil || !c.quantity(p, &limits[0]) || !p.eat("to|and|-") && !p.next().hyphen || !c.quantity(p, &limits[1]) {
		return false
	}
	if limits[0].unit.IsNone() {
		limits[0].unit = limits[1].unit
	}
	if v == nil && c.of == nil && limits[0].unit.IsNone() || !c.about(p, v, limits[0]) {
		return false
	}
	c.limits = limits
	return true
}

func (c *cleaning) quantity(p *parser, t *threshold) (ok bool) {
	if t.value, ok = p.number(); ok {
		t.unit, _ = p.variableUnit(c.record)
	}
	return ok
}

func (c *cleaning) spikeSize(p *parser, v *variable) bool {
	p.try(func() (ok bool) {
		if v == nil {
			p.eat("in")
			v, _, ok = p.variable(c.record)
		}
		return ok
	})
	p.eat("[of|at] [(more|greater|larger|bigger) than|over|above|exceeding|>]")
	t := threshold{at: p.pos}
	if !c.quantity(p, &t) {
		p.refuse(unanswerable("the question does not say how large a spike is").WithHint(`Give its size, as in "removing spikes of more than 0.5 m".`))
	} else if c.spike != nil || !c.about(p, v, t) {
		return false
	}
	c.spike = &t
	return true
}

// about settles the one variable that is tested.
func (c *cleaning) about(p *parser, v *variable, t threshold) bool {
	if v = cmp.Or(v, c.of); v == nil {
		v = p.likeliest(c.record, t)
	}
	if v == nil || c.of != nil && v != c.of || !t.unit.IsNone() && !converts(v.unit, t.unit) {
		return false
	}
	c.of = v
	return true
}

// lower adds the steps that give the sound readings. Limits alone leave repeats in.
func (c *cleaning) lower(b *builder) (rows, text string) {
	rows = c.name
	if c.repeats || c.spike != nil || c.limits != nil {
		var params map[string]any
		params, text = c.step(b.parser)
		rows = b.step("clean", "clean", params, rows)
	}
	if c.beyond != nil {
		where, gone := c.kept(b)
		rows, text = b.where("sound", rows, where), strings.TrimPrefix(text+" and "+gone, " and ")
	}
	return rows, text
}

// step gives the clean step, and says what it takes out.
func (c *cleaning) step(p *parser) (params map[string]any, text string) {
	value := func(t threshold) any {
		if t.unit.IsNone() || t.unit.Equal(c.of.unit) {
			return t.value
		}
		return t.amount()
	}
	params, faults := c.keyed(map[string]any{}), []string{"repeats"}
	if len(c.variables) > 0 { // so that repeats which disagree are warned of
		params["field"] = cmp.Or(c.of, c.variables[0]).Name
	}
	if c.limits != nil {
		params["range"] = []any{value(c.limits[0]), value(c.limits[1])}
		faults = append(faults, c.of.label()+" outside "+formatNumber(c.limits[0].value)+" to "+c.limits[1].amount())
	}
	if c.spike != nil {
		params["spike"], faults = value(*c.spike), append(faults, "spikes of over "+c.spike.amount())
		p.assume("a spike is one reading that far from both its neighbours, on the same side")
	}
	if c.key != nil {
		p.assume("of the readings with one %s and one %s, only the first counts", c.key.Name, c.time.Name)
	} else {
		p.assume("of the readings with one %s, only the first counts", c.time.Name)
	}
	return params, "without " + words.List(faults, "or")
}

// readRest is nil where the rest of the question is not about these readings.
func (c *cleaning) readRest(p *parser) *Reading {
	const marks = " ,;:."
	said := p.text(c.from, c.to)
	after := strings.TrimLeft(p.question[p.token(c.to-1).end:], marks)
	rest := strings.TrimRight(p.question[:p.token(c.from).start], marks) + " " + after
	if rest = strings.TrimSpace(rest); c.isOnlyNamed(rest) && !c.repeats && c.spike == nil && p.asksForChange() {
		return nil
	}
	if joined := newParser(p.lexicon, rest); joined.try(func() bool {
		joined.eat("(from|in) [the]|the")
		_, ok := joined.head(c.layer)
		return ok && joined.eat("[,] [and] then")
	}) || joined.eat("[and] [then]") {
		rest = rest[joined.next().start:]
	}
	b := &builder{parser: p}
	reading := &Reading{Plan: &plan.Plan{Version: plan.Version}, Understood: c.name, Noun: "readings"}
	switch left := newParser(p.lexicon, rest); {
	case left.eat(leftWords) && left.done():
		reading.Plan.Result, reading.Understood = b.aggregate("total", c.name, "", plan.Map{{Key: "count", Value: "count()"}}), "count of "+c.name
	case !c.isOnlyNamed(rest):
		if reading = readWithTravel(p.lexicon, rest); reading.Plan == nil {
			for i, choice := range reading.Choices {
				reading.Choices[i].Question = said + ", " + choice.Question
			}
			return reading
		}
		b.steps = reading.Plan.Steps
		if !slices.ContainsFunc(b.steps, func(s plan.Step) bool { return slices.Contains(s.Inputs, c.name) }) {
			return nil
		}
	}
	last := len(b.steps)
	clean, text := c.lower(b)
	for _, s := range b.steps[:last] {
		for i, input := range s.Inputs {
			if input == c.name {
				s.Inputs[i] = clean
			}
		}
	}
	reading.Plan.Steps, reading.Plan.Result = slices.Concat(b.steps[last:], b.steps[:last]), cmp.Or(reading.Plan.Result, clean)
	reading.Understood += "; all " + text
	return p.conclude(reading)
}

// isOnlyNamed reports whether some words ask nothing, and at most name the log.
func (c *cleaning) isOnlyNamed(text string) bool {
	p := newParser(c.lex, text)
	p.eat("[from|in] [the]")
	p.head(c.layer)
	return p.skip(".") && p.done()
}
