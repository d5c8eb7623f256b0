package builtin

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/planner/gist"
	"github.com/geoplan/geoplan/internal/unit"
)

// freerComparators are those that the grammar does not read, or not before any amount.
var freerComparators = []struct{ op, pattern string }{
	{"within", "(within|inside) [(a|an) (distance|radius) of]|(no|not) (further|farther) [away] than|(closer|nearer) than"},
	{"<=", "not (more than|over|above|exceeding)|no worse than|(as|so) (low|little|few) as"},
	{">=", "not (less than|under|below)|(reach|reached|reaching|hit) [at least]|upwards of"},
	{">", "beyond|(further|farther|longer) [away] than|exceeded|topped|topping|surpass|surpassed|surpassing|(rose|rise|rising|climb|climbed) (above|over|past)|north of"},
	{"<", "shorter than|beneath|short of|(drop|dropped|dropping|dip|dipped|dipping|sank|sink) (below|under)"},
	{"outside", "outside [of] [the] [range] [of]"},
}

func (c *charter) chartNumbers(at int) {
	c.chartBound(at, nil, "")
	for _, e := range c.edges { // "over 65 dB" can be of only one surface
		if b := e.Pieces; e.From == at && len(b) == 1 && b[0].Role == gist.BoundRole && b[0].Op != "" && b[0].Op != "within" {
			s := c.surfaceInUnit(b[0].Unit.String())
			if b[0].Unit.Compatible(unit.Of("m")) && c.matchAt("above|below", at) > 0 {
				s = c.elevation()
			} else if b[0].Unit.String() == "deg" {
				s = c.surfaceOf("slope")
			}
			if s != nil {
				e.Cost, e.Pieces = e.Cost+2, []gist.Piece{{Role: gist.FieldRole, Field: c.knownSurface(s, "")}, b[0]}
				c.edges = append(c.edges, e)
			}
		}
	}
	c.add(at, 0, func() []gist.Piece {
		if u, ok := c.anyUnit(true); ok {
			return []gist.Piece{{Role: gist.UnitRole, Unit: u}}
		}
		return nil
	})
	c.add(at, 0, func() []gist.Piece {
		if !c.eat("sub 0|subzero|below freezing") {
			return nil
		}
		return []gist.Piece{{Role: gist.BoundRole, Op: "<", Unit: unit.Of("degC")}}
	})
	// A map of summer heat has no time of its own.
	end := c.matchAt("[in] ("+strings.Join(seasonPatterns, "|")+")", at)
	if end < 0 || len(c.rasters().where(func(b *band) bool { return b.dates() == nil && slices.Contains(b.vocabulary(), c.token(end-1).word) })) == 0 {
		c.add(at, 0, c.timePiece)
	}
}

// chartBound charts a bound that starts at a place, after some pieces. op is set if they have given its comparator.
func (c *charter) chartBound(at int, lead func() []gist.Piece, op string) {
	for _, united := range []bool{true, false} {
		c.add(at, 0, func() []gist.Piece {
			var pieces []gist.Piece
			if lead != nil {
				if pieces = lead(); pieces == nil {
					return nil
				}
			}
			if b, ok := c.boundPiece(op, united); ok {
				if !united && c.reach(func() bool { _, ok := c.anyUnit(false); return ok }) > 0 {
					c.charge(1)
				}
				return append(pieces, b)
			}
			return nil
		})
	}
}

func (c *charter) boundPiece(op string, united bool) (b gist.Piece, ok bool) {
	b = gist.Piece{Role: gist.BoundRole, Op: op}
	for _, each := range freerComparators {
		if b.Op == "" && c.eat(each.pattern) {
			b.Op = each.op
		}
	}
	if b.Op == "" {
		b.Op, _ = c.comparator()
	}
	ranged := b.Op == "outside" || b.Op == "" && c.eat("between|from|in the range [of]")
	c.try(func() bool { return c.eat("a|an") && c.next().kind == numberToken && !c.at("half|quarter") })
	start := c.pos
	if b.Money = c.next().money; b.Op == "<>" || b.Op == "=" || b.Op != "" && c.next().hyphen {
		return b, false
	}
	if b.Low, ok = c.number(); !ok {
		if b.Low = 1; c.eat("hundred|thousand") && c.after("per every each", start) {
			b.Low = map[string]float64{"hundred": 100, "thousand": 1000}[c.token(start).word]
			return b, true
		}
		if !c.eat("a|an") || !united {
			return b, false
		}
	}
	if c.boundsUnit(&b, united); isYear(c.token(start)) && b.Op == "" && b.Unit.IsNone() && !ranged && !c.after("per every", start) && !c.at("or|and") {
		return b, false
	}
	if (!ok || c.matchAt("[a] (half|quarter)", start) > 0) && (b.Unit.IsNone() || b.Unit.String() == "%") {
		return b, false
	}
	if c.try(func() bool {
		joined := c.next().hyphen && c.next().kind == numberToken || c.eat("to|-") || ranged && c.eat("and")
		b.High, ok = c.number()
		return joined && ok && b.High > b.Low && (b.Op == "" || ranged)
	}) {
		first := b.Unit
		if c.boundsUnit(&b, united); b.Op == "" {
			b.Op = "between"
		}
		return b, first.IsNone() || first == b.Unit
	}
	if b.High = 0; !b.Unit.IsNone() && c.eat("and a half") {
		b.Low += 0.5
	}
	if b.Op == "" || b.Op == "within" {
		switch {
		case c.eat("(or|and) (more|greater|higher|above|over|larger|bigger|longer|older|up|upwards|further|farther)"), b.Unit.IsNone() && c.eat("or better"), c.next().raw == "+" && c.eat("and"):
			b.Op = ">="
		case c.eat("[away] or (closer|nearer)|away or less"):
			b.Op = "within"
		case c.eat("(or|and) (less|fewer|lower|below|under|smaller|shorter|younger)") && b.Op == "":
			b.Op = "<="
		}
	}
	return b, !ranged
}

func (c *charter) boundsUnit(b *gist.Piece, united bool) {
	b.Money = b.Money || c.after("dollar usd euro", c.pos)
	if !united {
		return
	}
	if c.eat("gbp|pound|eur|aud|cad|nzd|chf") {
		b.Money = true
	}
	if b.Money {
		c.try(func() bool { // "$25 per square foot", where that is what some price is for
			per := c.eat("per|a|an|/")
			u, ok := c.anyUnit(false)
			return per && ok && c.declares(func(own unit.Unit) bool { return strings.HasSuffix(own.String(), "/"+u.String()) })
		})
	} else if u, ok := c.anyUnit(false); ok {
		b.Unit = u
		c.eat("'s")
	}
}

// anyUnit reads the longest run of words that is a unit. One that stands alone must be no other word.
func (c *charter) anyUnit(alone bool) (found unit.Unit, ok bool) {
	start, end := c.pos, c.pos
	take := func(symbol string) {
		if c.pos > end {
			found, end = unit.Of(symbol), c.pos
		}
		c.pos = start
	}
	for to := min(start+6, len(c.tokens)); to > start && c.token(start).kind != numberToken; to-- {
		text := strings.NewReplacer(" an ", " per ", " a ", " per ").Replace(c.text(start, to))
		if u := unit.Of(text); !u.IsNone() && (u.Known() && (!u.Compatible(unit.Of("%")) || len(text) < 4 || strings.Contains(text, "/")) || c.declares(u.Equal)) && !c.token(start).functional() && !c.token(to-1).endsNoUnit() && (!alone || len(text) > 1) {
			c.pos = to
			take(text)
		}
	}
	if u, known := c.unit(); known && u.symbol != "in" {
		take(u.symbol)
	}
	if c.pos = start; c.eat("kilo") {
		take("kg")
	}
	if c.pos = start; !alone {
		if c.at("inch") || c.at("in") && (c.token(start+1).endsClause() || c.matchAt("or|and", start+1) > 0) {
			c.pos++
			take("in")
		}
		if u, known := c.durationUnit(); known {
			take(u.symbol)
		}
		c.pos = start
		if i := c.oneOf([]string{"[degree] (c|celsius|centigrade)", "[degree] (f|fahrenheit)", "degree", "percent|per cent", "decibel"}); i > 0 {
			take([]string{"degC", "degF", "deg", "%", "dB"}[i-1])
		}
	}
	c.pos = end
	return found, end > start && (!alone || !c.after("percent year day week month hour second", end))
}

// declares reports whether some field or raster is in a unit of some kind.
func (c *charter) declares(is func(unit.Unit) bool) bool {
	for _, f := range c.fields {
		if is(f.Unit) {
			return true
		}
	}
	return len(c.rasters().where(func(b *band) bool { return is(unit.Of(b.Unit)) })) > 0
}

// timePiece reads a time in words that the grammar reads after the name of a date.
func (c *charter) timePiece() []gist.Piece {
	start := c.pos
	if c.eat("between|from") && c.dayOfMonth() > 0 && c.eat("and|to|-") { // "between 1 and 15 March 2024"
		last := c.pos
		if d, ok := c.date(); ok && d.day > 0 && d.year > 0 {
			return []gist.Piece{{Role: gist.TimeRole, Text: "from " + c.token(start+1).raw + " " + c.text(c.pos-2, c.pos) + " to " + c.text(last, c.pos)}}
		}
	}
	if c.pos = start; c.eat("(since|after) the end of") {
		from := c.pos
		if _, ok := c.date(); ok {
			return []gist.Piece{{Role: gist.TimeRole, Text: "after " + c.text(from, c.pos)}}
		}
	}
	c.pos = start
	_, ok := longest(c.parser,
		func() (condition, bool) { _, ok := c.period(); return nil, ok },
		func() (condition, bool) { return c.recurring(c.clock) },
		func() (condition, bool) { return c.timeOfDay(c.clock) })
	text := c.text(start, c.pos)
	if !ok {
		return nil
	}
	switch first := c.token(start); {
	case isYear(c.token(c.pos-1)) && c.matchAt("[in|on|for|of|during] [the] [year]", start) == c.pos-1:
		text = "in " + c.token(c.pos-1).word
	case first.kind == numberToken && strings.Contains(text, ":"):
		text = "from " + text
	case isListed("for of during the", first.word):
		text = "in " + c.text(start+1, c.pos)
	case !first.functional() && !isListed("before after since until prior earlier later through up pre post predate predating postdate", first.word):
		text = "in " + text
	}
	return []gist.Piece{{Role: gist.TimeRole, Text: text}}
}
