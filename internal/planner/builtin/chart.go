package builtin

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/planner/gist"
	"github.com/geoplan/geoplan/plan"
)

// What an edge costs. Each costs at least a word's worth, so a long phrase beats its words.
const (
	wordCost = 2
	// idleCost is added for a word that asks for nothing where the data has a meaning for it too.
	idleCost = 4
	// saidCost is added for a word that only the data's descriptions excuse.
	saidCost = 2
)

// A charter lists all that each run of a question's words could be, for package gist to put together.
type charter struct {
	*parser
	edges  []gist.Edge
	named  []*layer
	known  map[*layer]*gist.Layer
	fields map[*field]*gist.Field
	// surfaces holds those met so far, by name.
	surfaces map[string]*gist.Field
	// clock stands for whichever layer a time turns out to be of.
	clock *layer
}

func (p *parser) chart() []gist.Edge {
	c := &charter{parser: p, named: p.namedLayers(0, len(p.tokens)), known: map[*layer]*gist.Layer{}, fields: map[*field]*gist.Field{}, surfaces: map[string]*gist.Field{}}
	c.clock = &layer{lex: c.lexicon, described: true}
	c.clock.fields = []*field{newField(c.clock, plan.Field{Name: "time", Type: plan.Time})}
	layers := slices.DeleteFunc(p.searchable(), (*layer).isRaster)
	c.describeLayers(layers)
	for at := range p.tokens {
		for _, l := range layers {
			c.chartLayer(l, at)
		}
		c.chartCells(at)
		c.chartAdjectives(layers, at)
		c.chartNumbers(at)
		c.chartCues(at)
	}
	c.chartPurposes()
	return c.pruned()
}

// add charts what a rule reads from a place, unless that leaves a doubt.
func (c *charter) add(at, cost int, rule func() []gist.Piece) {
	c.pos, c.notes = at, nil
	pieces := rule()
	if pieces == nil || c.pos <= at || doubtIn(c.notes) != nil {
		return
	}
	for i := range pieces {
		last := c.token(c.pos - 1)
		pieces[i].Plural = last.plural() || strings.HasSuffix(last.raw, "i") && strings.HasSuffix(last.word, "us")
		pieces[i].Loose = c.loose
	}
	c.edges = append(c.edges, gist.Edge{From: at, To: c.pos, Cost: wordCost + cost + min(max(costOf(c.notes), 0), 1), Pieces: pieces})
}

func (c *charter) describeLayers(layers []*layer) {
	for _, l := range layers {
		known := &gist.Layer{Name: l.name, Geometry: l.geometry(), Keys: map[*gist.Layer]*gist.Field{}}
		known.Says = l.describes
		for _, f := range l.fields {
			c.fields[f] = &gist.Field{Layer: known, Name: f.Name, Unit: f.quantityUnit(), Kind: f.kind(), Money: f.isMoney() || isPrice(f.Unit), Adds: f.addsUp(), Says: f.says}
			known.Fields = append(known.Fields, c.fields[f])
		}
		if c.known[l] = known; l.geometry() == plan.Point && l.timeField(false) != nil {
			known.Mover = c.fields[l.mover()]
		}
	}
	for _, table := range layers {
		for _, features := range layers {
			if table.typ.Kind != plan.Table || features.typ.Kind == plan.Table {
				continue
			}
			if key := sharedKey(table, features); key != nil {
				c.known[table].Keys[c.known[features]] = c.fields[table.fieldNamed(key.Name)]
				if table.timeField(false) != nil {
					c.known[features].Logs = append(c.known[features].Logs, c.known[table])
				}
			}
		}
	}
}

func (f *field) kind() gist.FieldKind {
	switch {
	case f.Type.Temporal():
		return gist.Date
	case f.isAttributeYear():
		return gist.Year
	case f.Type.Numeric() && len(f.Codes) == 0:
		return gist.Number
	}
	return gist.Category
}

// isPrice reports whether a unit is one of money, or of money for an amount.
func isPrice(symbol string) bool {
	currency, _, _ := strings.Cut(symbol, "/")
	return isListed(currencies, currency)
}

func (f *field) addsUp() bool {
	return f.kind() == gist.Number && f.role() != plan.Rate && (f.role() == plan.Count || f.isMoney() || f.Type == plan.Integer && f.quantityUnit().IsNone())
}

// fieldPiece gives the piece for a field, whose profile is read only now that it is named.
func (c *charter) fieldPiece(role string, f *field) gist.Piece {
	known := c.fields[f]
	known.Qualifies = f.hasTerm("owner ownership operator tenure status condition agency manager funding licence license priority surface paving lining material") ||
		strings.Contains(strings.ToLower(f.Name), "_by")
	known.Names = f.Type == plan.Text && !known.Qualifies && (f.identifies() || f.use() == nameUse && !f.hasTerm("status type"))
	return gist.Piece{Role: role, Layer: known.Layer, Field: known}
}

// eachEnd runs a rule on the question cut short after each of the next words, so that it also finds the shorter names.
func (c *charter) eachEnd(at int, rule func()) {
	tokens, matches := c.tokens, c.matches
	defer func() { c.tokens, c.matches = tokens, matches }()
	for end := at + 1; end <= min(at+5, len(tokens)); end++ {
		c.tokens, c.matches = tokens[:end], map[match]int{}
		rule()
	}
}

func (c *charter) layerOf(known *gist.Layer) *layer {
	for l, each := range c.known {
		if each == known {
			return l
		}
	}
	return nil
}

func sameSense(a, b gist.Piece) bool {
	a.Loose = b.Loose
	return a == b
}

// pruned drops the edges that repeat a cheaper one.
func (c *charter) pruned() (edges []gist.Edge) {
	slices.SortStableFunc(c.edges, func(a, b gist.Edge) int { return a.Cost - b.Cost })
	for _, e := range c.edges {
		if !slices.ContainsFunc(edges, func(kept gist.Edge) bool {
			return kept.From == e.From && kept.To == e.To && slices.EqualFunc(kept.Pieces, e.Pieces, sameSense)
		}) {
			edges = append(edges, e)
		}
	}
	return edges
}
