package builtin

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/internal/planner/gist"
	"github.com/geoplan/geoplan/plan"
)

// chartLayer charts a layer's name, fields, values and whole conditions, both strictly and loosely named.
func (c *charter) chartLayer(l *layer, at int) {
	defer func(was bool) { c.loose = was }(c.loose)
	of := func(rule func(*layer) []gist.Piece) func() []gist.Piece {
		return func() []gist.Piece { return rule(l) }
	}
	for cost, loose := range []bool{false, true} {
		c.loose = loose
		c.add(at, cost, of(c.namePieces))
		c.eachEnd(at, func() { c.add(at, cost, of(c.fieldPieces)) })
		c.add(at, cost, of(c.valuePieces))
		c.add(at, cost+1, of(c.qualifiedValue))
		c.add(at, cost, of(c.flagPiece))
	}
	c.add(at, 2, of(c.rowPieces))
	if slices.Contains(c.named, l) {
		c.add(at, 2, of(c.testPiece))
	}
	c.add(at, -1, of(c.periodPieces))
}

func (c *charter) namePieces(l *layer) []gist.Piece {
	start := c.pos
	n, ok := c.head(l)
	if !ok || n.role < looseName || c.namesField(l, start) {
		return nil
	}
	word := c.token(start)
	if c.pos == start+1 && (isListed("area ground land water", strings.ToLower(word.raw)) || strings.HasSuffix(word.word, "ed") && n.role < properName) {
		return nil
	}
	c.charge(int(properName - n.role))
	c.offerKind(l, start)
	return []gist.Piece{{Role: gist.LayerRole, Layer: c.known[l]}}
}

// rowPieces reads "holes" as the layer whose rows a hole_id tells apart.
func (c *charter) rowPieces(l *layer) []gist.Piece {
	t := c.next()
	c.pos++
	if t.functional() || isListed(weakTerms+" id reference ref serial label "+weightyWords, t.word) || l.typ.Kind == plan.Table ||
		!slices.ContainsFunc(l.fields, func(f *field) bool { return f.Type == plan.Text && f.firstWord() == t.word && f.identifies() }) {
		return nil
	}
	return []gist.Piece{{Role: gist.LayerRole, Layer: c.known[l]}}
}

func (f *field) firstWord() string { return append(knowledge.Words(f.Name), "")[0] }

func (c *charter) fieldPieces(l *layer) []gist.Piece {
	start := c.pos
	f, ok := c.bareField(l)
	word, single := c.token(start), c.pos == start+1
	if !ok || c.loose && single && f.isOnlyOf(word.word) {
		return nil
	}
	piece := c.fieldPiece(gist.FieldRole, f)
	if single && isVerb(word) {
		piece.Text = gist.AsVerb
	}
	if single && isListed("name area location label", word.word) {
		c.charge(1) // these are sooner cues
	}
	return []gist.Piece{piece}
}

// periodPieces reads the "a week" of a weekly rent, which is idle if that field is used.
func (c *charter) periodPieces(l *layer) []gist.Piece {
	if c.eat("in"); c.at("each") {
		return nil
	}
	for _, f := range l.fields {
		if f.Type.Numeric() && c.ownPeriod(f) {
			return []gist.Piece{{Role: gist.SaidRole, Text: f.firstWord()}}
		}
	}
	return nil
}

// isOnlyOf reports whether a word only says whose the field is, as "home" does in "age of the home".
func (f *field) isOnlyOf(word string) bool {
	own, whose, _ := strings.Cut(strings.ToLower(f.Description), " of the ")
	return hasRoot(knowledge.Words(whose), word) && !hasRoot(slices.Concat(knowledge.Words(own), knowledge.Words(f.Name)), word)
}

func (c *charter) valuePieces(l *layer) (pieces []gist.Piece) {
	t, ok := c.value(l, nil)
	if !ok || len(t.values) > 1 && t.field.identifies() {
		return nil
	}
	for i, value := range t.values {
		piece := c.fieldPiece(gist.ValueRole, t.field)
		if piece.Text = value; t.field.Codes[value] != "" {
			piece.Text = t.field.Codes[value]
		}
		if i > 0 {
			pieces = append(pieces, gist.Piece{Role: "or"})
		}
		pieces = append(pieces, piece)
	}
	c.notes = nil
	return pieces
}

// placingVerbs tell where a thing lies, or what came in its place, rather than what it is.
const placingVerbs = "surrounded bordered flanked lined replaced followed separated compared mixed paired shared connected linked combined confused"

// qualifiedValue reads a value with the verb of its field, whatever that is: "paved with cobbles", "zoned commercial", "nationally listed".
func (c *charter) qualifiedValue(l *layer) (pieces []gist.Piece) {
	participle := func() bool {
		t := c.next()
		c.pos++
		return strings.HasSuffix(t.word, "ed") && len(t.word) > 4 && !isListed(placingVerbs, t.word) && !c.isOfData(t)
	}
	if stem, adverb := strings.CutSuffix(c.next().word, "ly"); adverb {
		own := &charter{parser: newParser(c.lexicon, stem), known: c.known, fields: c.fields}
		if c.pos++; participle() {
			pieces = own.valuePieces(l)
		}
	} else if participle() && c.eat("with|as|for") {
		pieces = c.valuePieces(l)
	}
	if len(pieces) == 0 || pieces[0].Field.Names {
		return nil
	}
	return pieces
}

func (c *charter) flagPiece(l *layer) []gist.Piece {
	start := c.pos
	if _, ok := c.flagTest(l); !ok {
		return nil
	}
	end := c.pos
	c.pos = start
	f, ok := c.bareField(l)
	piece := gist.Piece{Role: gist.TestRole, Layer: c.known[l], Text: c.text(start, end)}
	if c.pos = end; ok {
		piece.Field, piece.Text = c.fields[f], f.Name
	}
	return []gist.Piece{piece}
}

// testPiece reads the conditions that have no pieces of their own: a missing value, an age, or a comparison with a field or an average.
func (c *charter) testPiece(l *layer) []gist.Piece {
	start, s := c.pos, &set{layer: l}
	_, ok := longest(c.parser,
		func() (condition, bool) {
			found, ok := c.presence(l)
			ok = ok && len(c.namedLayers(c.pos-1, c.pos)) == 0
			return found, ok && c.saidSince(start, "no not without missing blank empty null unknown")
		},
		func() (condition, bool) { return c.ageTest(l) },
		func() (condition, bool) { return c.changeTest(l) },
		func() (condition, bool) { return c.numbered(l) },
		func() (condition, bool) {
			found, ok := c.attribute(s)
			return found, ok && !slices.ContainsFunc(c.tokens[start:c.pos], func(t token) bool { return t.kind == numberToken || t.kind == dateToken }) &&
				c.saidSince(start, "than above below exceed missing blank empty null unknown")
		})
	if !ok {
		return nil
	}
	return []gist.Piece{{Role: gist.TestRole, Layer: c.known[l], Text: c.text(start, c.pos)}}
}

func (c *charter) saidSince(start int, words string) bool {
	return slices.ContainsFunc(c.tokens[start:c.pos], func(t token) bool { return isListed(words, t.word) })
}
