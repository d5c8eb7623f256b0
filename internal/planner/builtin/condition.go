package builtin

import (
	"cmp"
	"strings"

	"github.com/geoplan/geoplan/internal/expr"
	"github.com/geoplan/geoplan/plan"
)

const (
	relativePronoun = "that|which|who|whose|where"
	// linkingVerbs join a subject to a condition and add nothing to it.
	linkingVerbs = "is|are|was|were|be|been|being|do|does|did|lie|lying|lay|located|situated|found|fall|fell|sit|stand|come|" +
		"take place|took place|happen|happened|occur|occurred|committed|recorded|reported|live|living|also|actually|then|there|known to|have been"
	exclusion = "excluding|exclude|except [for]|not (counting|including)|skip|skipping|ignore|ignoring|omit|omitting|" +
		"(leave|leaving) out|apart from|other than|minus|after (removing|excluding|subtracting|(knocking|taking|cutting) out)"
)

// condition reads conditions joined by "or". A negation in front covers all of them.
func (p *parser) condition(s *set) (condition, bool) {
	first, negate, ok := p.signedCondition(s)
	if !ok {
		return nil, false
	}
	options, shared := anyOf{first}, true
	for p.try(func() bool {
		if !p.eat("[,] (or|nor)") {
			return false
		}
		restarts := p.at(linkingVerbs+"|"+relativePronoun) && !p.after("nor", p.pos)
		next, negateNext, ok := p.signedCondition(s)
		if !ok {
			return false
		}
		if negate && shared && (negateNext || restarts) {
			options, shared = anyOf{options.not()}, false
		}
		if negateNext {
			next = next.not()
		}
		options = append(options, next)
		return true
	}) {
	}
	var c condition = options
	if len(options) == 1 {
		c = first
	}
	if negate && shared {
		c = c.not()
	}
	return c, true
}

func (p *parser) signedCondition(s *set) (c condition, negate, ok bool) {
	ok = p.try(func() bool {
		relative := p.eat(relativePronoun)
		verb := p.at(linkingVerbs)
		for {
			if p.eat("not|non|never|neither") {
				negate = !negate
			} else if !p.eat(linkingVerbs + "|either") {
				break
			}
		}
		if verb && p.at("(in|inside|within) (each|every)") {
			return false // a grouping follows
		}
		c, ok = longest(p,
			func() (condition, bool) { return p.attribute(s) },
			func() (condition, bool) { return p.spatial(s, relative) },
			func() (condition, bool) {
				if !s.headed && s.layer != nil && p.reach(func() bool { _, ok := p.head(s.layer); return ok }) > 0 {
					return nil, false // the layer's own noun, though a raster may answer to it too
				}
				return p.underlay(s)
			},
			func() (condition, bool) { return p.zoned(s) },
			func() (condition, bool) { return p.inWrittenPlace(s.layer) })
		return ok
	})
	return c, negate, ok
}

// excluded reads "excluding ..." and negates each thing listed.
func (p *parser) excluded(s *set) (condition, bool) {
	if !p.eat(exclusion) {
		return nil, false
	}
	var all anyOf
	for p.try(func() bool {
		if len(all) > 0 && !p.eat("and") {
			return false
		}
		p.eat("[the|any|all] [ones|those]")
		bare := p.pos
		c, ok := p.condition(s)
		if _, isTest := c.(*test); !ok || len(all) > 0 && !isTest && p.token(bare).kind != numberToken {
			return false
		}
		all = append(all, c)
		return true
	}) {
	}
	if s.layer != nil {
		p.try(func() bool {
			p.eat("as")
			_, ok := p.head(s.layer)
			return ok
		})
	}
	return all.not(), len(all) > 0
}

// attribute reads a condition on the set's own fields, size or time.
func (p *parser) attribute(s *set) (condition, bool) {
	l := s.layer
	if l == nil {
		return nil, false
	}
	return longest(p,
		func() (condition, bool) { return p.placeTest(s) },
		func() (condition, bool) { return p.presence(l) },
		func() (condition, bool) { return p.when(l) },
		func() (condition, bool) { return p.sizeTest(s) },
		func() (condition, bool) { return p.contrast(s) },
		func() (condition, bool) { return p.changeTest(l) },
		func() (condition, bool) { return p.onStreet(l) },
		func() (condition, bool) { return p.ageTest(l) },
		func() (condition, bool) {
			if !p.eat("(with|have|has|having) both") || !p.mentions("and") {
				return nil, false
			}
			c, ok := p.fieldTest(l)
			t, isTest := c.(*test)
			return c, ok && isTest && t.items == nil
		},
		func() (condition, bool) { return p.numbered(l) },
		func() (condition, bool) { return p.inState(l) },
		func() (condition, bool) { return p.describedAs(l) },
		func() (condition, bool) {
			p.eat("with|have|has|had|having|of|on|where|whose|for")
			p.try(func() bool { return !shouted(p.next()) && p.eat("a|an|the") })
			return longest(p,
				func() (condition, bool) { return p.fieldTest(l) },
				func() (condition, bool) { return p.amountOfField(l) },
				func() (condition, bool) { return p.sizeTest(s) },
				func() (condition, bool) { return p.bareValues(s) },
				func() (condition, bool) { return p.flagTest(l) },
				func() (condition, bool) { return p.valuesOfField(l) })
		})
}

// bareValues reads values with no field named. A name is read only beside its noun,
// since "stations on Broadway" does not ask for the station of that name.
func (p *parser) bareValues(s *set) (condition, bool) {
	prepositional := s.headed && (p.after("on with have has of for in at", p.pos) || p.after("a an the", p.pos) && p.after("on with have has in at", p.pos-1))
	noun := p.reach(func() bool { _, ok := p.head(s.layer); return ok })
	t, ok := p.values(s.layer, nil)
	if ok && t.use() == classUse && p.reach(func() bool { _, ok := p.head(s.layer); return ok }) > 0 {
		prepositional = false // "of residential parcels"
	}
	if !ok || p.pos <= noun || prepositional && (t.use() == nameUse || p.graph.Thing(p.token(p.pos-1).word) != nil && t.use() == classUse) {
		return nil, false
	}
	if !s.headed && s.geometry() == plan.Polygon && t.use() == classUse && !p.at("land (area|use|value)") {
		p.eat("land")
	}
	p.eat("only|combined|[taken] together")
	return t, true
}

// inState reads "in poor condition".
func (p *parser) inState(l *layer) (condition, bool) {
	if !p.eat("in [a|an]") {
		return nil, false
	}
	c, ok := p.valuesOfField(l)
	return c, ok && p.after("condition status state health repair category class", p.pos) && l.names[p.token(p.pos-1).word] == 0
}

// leadingVerbs can only lead to what a thing is or has. Verbs of change, such as "replaced with", are not among them.
const leadingVerbs = "((sown|planted|seeded|cropped|paved|surfaced|built|constructed|clad|lined|stocked|filled|equipped|fitted|diagnosed) (with|in|to|of|from)|" +
	"dominated by|open to|allow|allowing|left|rated|graded|certified|deemed|considered|judged|painted|under|(suffer|suffering) from|(powered|fuelled|fueled|heated) by|(run|running) on|(belong|belonging) to|" +
	"(licensed|used|zoned|kept|reserved) for|(dedicated|devoted|related|relating) to|(specialize|specialise|specializing|specialising) in|" +
	"offer|offering|sell|selling|use|using|target|targeting|about|concerning|regarding) [a|an]"

// describedAs reads a verb that only leads to a value: "involved a knife", "made of cast iron".
func (p *parser) describedAs(l *layer) (condition, bool) {
	if p.loose && p.eat(leadingVerbs) {
		c, ok := longest(p, func() (condition, bool) { return p.flagTest(l) }, func() (condition, bool) { return p.valuesOfField(l) }, func() (condition, bool) {
			t, ok := p.values(l, nil)
			if ok {
				p.try(func() bool { // "rated poor for water quality"
					led := p.eat("for|in|on")
					f, named := p.bareField(l)
					return led && named && f == t.field
				})
			}
			return t, ok && t.use() != nameUse && t.use() != placeUse
		})
		return c, ok
	}
	by := p.eat("by")
	if !by && !p.eat("(involve|involved|involving|serve|serving|made (of|from)|(classified|classed|designated|marked|listed|used) as) [a|an]") {
		return nil, false
	}
	t, ok := p.values(l, nil)
	return t, ok && t.use() != nameUse && t.use() != placeUse && (!by || (t.use() == otherUse || p.loose && t.use() == subclassUse && t.field.hasTerm("cause")) && !l.ofExtract())
}

// placeTest reads "in Brooklyn" where one of the layer's own fields says where a row is.
func (p *parser) placeTest(s *set) (condition, bool) {
	if !p.eat("(in|inside|within|from) [the]") {
		return nil, false
	}
	t, ok := longest(p, func() (*test, bool) { return p.values(s.layer, nil) }, func() (*test, bool) {
		c, ok := p.valuesOfField(s.layer)
		t, _ := c.(*test)
		return t, ok
	}, func() (*test, bool) { // "in ward 3"
		f, ok := p.bareField(s.layer)
		if !ok || f.use() != placeUse || f.Type == plan.Number {
			return nil, false
		}
		return p.values(s.layer, f)
	})
	if ok && t.use() == nameUse && !s.headed && s.geometry() != plan.Point && s.geometry() != plan.Line {
		p.head(s.layer)
		return t, true
	}
	return t, ok && t.use() == placeUse
}

// valuesOfField reads values followed by their field: "the 6 train", "South Island".
func (p *parser) valuesOfField(l *layer) (condition, bool) {
	start := p.pos
	for gap := 1; gap <= 5 && start+gap < len(p.tokens) && !p.token(start+gap-1).functional() || gap == 1 && shouted(p.next()); gap++ {
		var t *test
		if p.try(func() bool {
			p.pos = start + gap
			f, ok := p.bareField(l)
			end := p.pos
			if p.pos = start; !ok || f.Type != plan.Text {
				return false
			}
			t, ok = p.values(l, f)
			ok = ok && p.pos == start+gap
			p.pos = end
			return ok
		}) {
			return t, true
		}
	}
	return nil, false
}

// presence reads "with no year built" and "that have a name".
func (p *parser) presence(l *layer) (condition, bool) {
	absent := p.eat("(with|have|has|having) no|without [a|an]|(missing|lacking) [a|an]")
	led := absent || p.eat("(with|have|has|having) (a|an)")
	known := p.eat("real|known|valid|recorded")
	f, ok := p.bareField(l)
	if ok && !led {
		absent = p.eat("(is|are|was) (missing|blank|empty|null|not (recorded|given|filled in))")
	}
	if !ok || !led && !absent {
		return nil, false
	}
	if yes := f.flag(); yes != nil && !known {
		if absent {
			return yes.not(), true
		}
		return yes, true
	}
	present, text := f.ident()+" IS NOT NULL", " is given"
	switch guard := p.guard(f); {
	case guard != "":
		present += " AND " + guard
	case f.Type == plan.Text:
		present += " AND " + f.ident() + " <> ''"
		for _, v := range f.profile().Values {
			if label := strings.ToLower(cmp.Or(f.Codes[v.Value], v.Value)); isListed("none no absent nil", label) {
				present, text = present+" AND "+f.ident()+" <> "+expr.Quote(v.Value), " is given and is not "+v.Value
			}
		}
	case f.role() == plan.Count:
		present, text = present+" AND "+f.ident()+" > 0", " is more than 0"
	}
	has := &test{where: present, text: f.Name + text, label: "with_" + f.Name}
	if absent {
		return missing{has}, true
	}
	return has, true
}

// missing is the opposite of a test for a value's presence, and undoes to it.
type missing struct{ present *test }

func (m missing) not() condition { return m.present }
func (m missing) String() string { return "not (" + m.present.text + ")" }

// fieldTest reads a field and what it is compared with.
func (p *parser) fieldTest(l *layer) (condition, bool) {
	f, ok := p.field(l)
	if !ok {
		return nil, false
	}
	if f.numeric() && p.at("(reading|value) (over|under|above|below|of|more|less|at least|at most|higher|lower|greater)") {
		p.pos++
	}
	if c, ok := longest(p, func() (condition, bool) { return p.ratioTest(f) }); ok {
		return c, true
	}
	p.eat("is|are|was|were|of|:|as|by [the]")
	negate := p.at("not") && p.reach(func() bool { _, ok := p.value(l, f); return ok }) < 0 && p.eat("not") // "not started" may be a value
	c, ok := longest(p,
		func() (condition, bool) { return p.numberTest(f) },
		func() (condition, bool) { return p.timeTest(f) },
		func() (condition, bool) { return p.textTest(f) },
		func() (condition, bool) {
			differs := p.eat("<>|other than|different from")
			p.eat("=|equal [to]")
			if f.Type != plan.Text && len(f.Codes) == 0 {
				return nil, false
			}
			if p.next().kind == numberToken && p.token(p.pos-1).plural() && l.names[p.token(p.pos-1).word] > 0 {
				return nil, false // "lots 100 m from" names no lot
			}
			t, ok := p.values(l, f)
			if p.eat("only|combined"); ok && differs {
				return t.not(), true
			}
			return t, ok
		})
	if ok && negate {
		c = c.not()
	}
	return c, ok
}

func (p *parser) timeTest(f *field) (condition, bool) {
	start := p.pos
	if l := f.layer; f.Type.Temporal() && f == l.timeField(false) && p.reach(func() bool { _, ok := p.period(); return ok }) < 0 {
		return p.when(l)
	}
	span, ok := p.period()
	if !ok || !f.Type.Temporal() && (!span.wholeYears() || !f.hasTerm("year built remodeled") || !f.numeric()) {
		return nil, false
	}
	t := span.test(f)
	if t.guard = p.guard(f); !f.isAttributeYear() {
		p.checkCoverage(f, span, p.text(start, p.pos))
	}
	return t, true
}

func (p *parser) textTest(f *field) (condition, bool) {
	how := p.oneOf([]string{"contain|containing", "(start|starting|begin|beginning) with", "(end|ending) (with|in)"})
	if how == 0 || f.Type != plan.Text || p.next().kind == markToken {
		return nil, false
	}
	word := p.next().raw
	p.pos++
	like := []string{"%" + word + "%", word + "%", "%" + word}[how-1]
	return &test{where: f.ident() + " ILIKE " + expr.Quote(like), text: f.Name + " is like " + like, label: word}, true
}
