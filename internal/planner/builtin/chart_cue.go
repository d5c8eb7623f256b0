package builtin

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/planner/gist"
	"github.com/geoplan/geoplan/internal/unit"
)

// chartCues charts the words that say what is asked, and those that ask for nothing.
func (c *charter) chartCues(at int) {
	// A word that a named layer has a meaning for is hardly idle.
	var own []gist.Piece
	for _, e := range c.edges {
		if e.From == at && e.To == at+1 && e.Cost == wordCost && len(e.Pieces) > 0 && slices.Contains(c.named, c.layerOf(e.Pieces[0].Layer)) {
			own = append(own, e.Pieces[0])
		}
	}
	for _, cue := range gist.Cues() {
		for _, end := range c.pattern(cue.Pattern).ends(nil, c.tokens, at) {
			edge := gist.Edge{From: at, To: end, Cost: wordCost, Pieces: slices.Clone(cue.Pieces)}
			isLayer := slices.ContainsFunc(own, func(p gist.Piece) bool { return p.Role != gist.FieldRole })
			if isLayer && end == at+1 && len(edge.Pieces) > 0 && edge.Pieces[0].Role == "rows" && edge.Pieces[0].Text != "" {
				continue
			}
			if cue.Idle && !c.token(at).functional() && end == at+1 {
				if edge.Cost++; own != nil {
					edge.Cost = wordCost + idleCost
				}
			}
			if end > at && c.fits(&edge) {
				c.edges = append(c.edges, edge)
			}
		}
	}
	if !slices.ContainsFunc(own, func(p gist.Piece) bool { return p.Role == gist.ValueRole }) {
		c.chartSpare(at, own != nil)
	}
}

// fits reports whether a cue can stand where it does, and completes its edge.
func (c *charter) fits(e *gist.Edge) bool {
	first, last, single := c.token(e.From), c.token(e.To-1), e.To == e.From+1
	if single && first.kind == numberToken && !spelt(first) {
		return false
	}
	if len(e.Pieces) == 0 {
		return !single || !last.plural() || isListed("thanks its", strings.ToLower(last.raw)) // "owns" is not "own"
	}
	for i := range e.Pieces {
		e.Pieces[i].Word, e.Pieces[i].Plural = first.word, last.plural()
	}
	switch piece := &e.Pieces[0]; piece.Role {
	case "whole":
		named := last.word != "area" && len(c.namedLayers(e.To-1, e.To)) > 0
		ok := !named && !last.plural() && (piece.Text == "" || c.isSetting(e.From, e.To))
		e.Pieces = nil
		return ok
	case "some":
		e.Pieces, e.Cost = nil, wordCost-1
		return len(c.namedLayers(e.To, e.To+3)) > 0
	case "road":
		e.Cost++ // a layer of roads is likelier
	case "it", "trip", "and": // "one-way", "hit-and-run"
		return !first.hyphen && !c.token(e.To).hyphen
	case "meets": // "covered parking" and "owner-occupied homes" are kinds of thing
		return !single || !first.hyphen && (!strings.HasSuffix(first.word, "ed") || c.token(e.To).functional())
	case "only": // "only" changes nothing at either end of a clause
		return c.token(e.From-1).endsClause() || c.token(e.To).endsClause() || c.after("and keep then count list show", e.From)
	case "in": // "recycled over landfilled" is no place
		if first.word == "round" {
			return c.matchAt("the|a|an|all|any|each|every", e.To) > 0
		}
		return !isListed("over under", first.word) || c.matchAt("the|a|an|all|any|each|every|our", e.To) > 0 || c.token(e.To).endsClause() || len(c.rasters().bands) > 0 && c.token(e.To).kind == wordToken && !isVerb(c.token(e.To))
	case "verb", "list":
		if piece.Text != "" && (isVerb(last) || last.plural()) && single {
			piece.Text = gist.AsVerb
		}
		// A verb is no noun: "the nearest train", "how many farms".
		return !single || !c.after("the a an many each every of nearest closest no any per by in", e.From) || strings.HasSuffix(first.word, "ed") || isListed("list given go", first.word)
	}
	return true
}

// isSetting reports whether words such as "the park" are shown to be all that the data covers, and not a place in it.
func (c *charter) isSetting(from, to int) bool {
	word := c.token(to - 1).word
	return slices.ContainsFunc(c.tokens[from:to], func(t token) bool { return isListed("whole entire our", t.word) }) ||
		slices.ContainsFunc(c.layers, func(l *layer) bool { return strings.Contains(strings.ToLower(l.source.Description), "the "+word) })
}

// chartSpare charts a word that no cue has: as one that the data may excuse, or by the idiom that it stands in.
func (c *charter) chartSpare(at int, grounded bool) {
	t := c.token(at)
	add := func(from, to, cost int, pieces ...gist.Piece) {
		c.edges = append(c.edges, gist.Edge{From: from, To: to, Cost: cost, Pieces: pieces})
	}
	if t.kind != wordToken || t.functional() {
		return
	}
	if c.token(at+1).word == "by" && c.token(at+2).word == t.word { // "ward by ward"
		add(at, at+2, 0, gist.Piece{Role: "each"})
	}
	united := c.token(at-1).kind == numberToken && unit.Of(t.raw).Known()
	denied := c.after("not non no never without", at) && c.token(at+1).functional()
	zoned := t.word == "zoned" && slices.ContainsFunc(c.layers, func(l *layer) bool { return l.concept != nil && l.concept.Name == "zoning district" && !l.isRaster() })
	if united || denied || zoned || isListed(weightyWords, t.word) && !c.token(at+1).hyphen && !t.hyphen {
		return
	}
	cost := wordCost + saidCost
	if grounded && !isVerb(t) {
		cost = wordCost + idleCost
	}
	add(at, at+1, cost, gist.Piece{Role: gist.SaidRole, Text: t.word, Plural: t.plural()})
	switch {
	case at >= 2 && c.matchAt("(can|could|does|do|would|must) (a|an|our)", at-2) == at, c.after("a an", at) && c.matchAt("can|could|cover|has to|need|does|leaves", at+1) > 0:
		add(at, at+1, wordCost+idleCost, gist.Piece{Role: "traveller"})
	case at >= 2 && c.matchAt("if we", at-2) == at:
		add(at, at+1, wordCost+saidCost, gist.Piece{Role: "deed"})
	case c.token(at+1).word == "wide" && c.token(at+1).hyphen && len(c.namedLayers(at, at+1)) == 0 && t.raw == t.word:
		add(at, at+2, wordCost)
	case at >= 3 && c.matchAt("(across|over|in|for|throughout) the (whole|entire)", at-3) == at && t.raw == t.word && !grounded:
		add(at-3, at+1, 2*wordCost)
	}
}

// chartPurposes charts as idle the words that only say why the question is asked.
func (c *charter) chartPurposes() {
	plain := func(tokens []token) bool {
		return !slices.ContainsFunc(tokens, func(t token) bool {
			return t.kind != wordToken || t.start > 0 && t.raw != "I" && t.raw != strings.ToLower(t.raw)
		})
	}
	for from := range c.tokens {
		to := from
		for !c.token(to).endsClause() && (from > 0 || !isListed("i we", c.token(to).word) || to == 0) {
			to++
		}
		paper := c.matchAt("for (the|a|an|our|my)", from) > 0 && to-from < 7 && c.matchAt(paperwork+"|register|list|scheme|sitrep|survey", to-1) == to
		if from == 0 && c.isHeading(to) && plain(c.tokens[:to]) || paper && (from == 0 || to-from == 3) && !c.token(to-1).plural() && !c.isOfData(c.token(to-1)) && plain(c.tokens[from:to]) ||
			from == 0 && to > 1 && to < len(c.tokens)-2 && plain(c.tokens[:to]) && c.isPreamble(to) {
			c.edges = append(c.edges, gist.Edge{From: from, To: to, Cost: wordCost * (to - from)})
		}
	}
	c.chartLeadIn()
}

// isHeading reports whether the first words only name the task in hand: "Riparian audit:".
func (c *charter) isHeading(end int) bool {
	const tasks = paperwork + "|watch|screen|screening|check|clearance|risk|survey|maintenance|triage|exercise|drive|request|query|question|prep|gap|compliance|siting|search"
	return end > 1 && end < 5 && c.token(end).word == ":" && c.matchAt(tasks, end-1) == end && !c.token(end-1).plural() && !slices.ContainsFunc(c.edges, func(e gist.Edge) bool {
		return e.From < end && len(e.Pieces) > 0 && isListed(gist.ValueRole+" "+gist.TestRole+" "+gist.TimeRole+" not", e.Pieces[0].Role) && !e.Pieces[0].Loose
	})
}

// isPreamble reports whether the first words say what the asker is doing, with no word of the data and none that limits.
func (c *charter) isPreamble(end int) bool {
	if c.matchAt("looking for|we|i|to|ahead of|so that|quick|planning|checking", 0) < 0 || c.token(end).word != ":" && c.mentions("those|these|them|they|such") {
		return false
	}
	return !slices.ContainsFunc(c.tokens[:end], func(t token) bool { return isListed(limitingWords, t.word) }) && !slices.ContainsFunc(c.edges, func(e gist.Edge) bool {
		return e.From < end && slices.ContainsFunc(e.Pieces, func(p gist.Piece) bool { return p.Layer != nil || p.Field != nil || p.Role == gist.TimeRole })
	})
}

// chartLeadIn charts as idle the start of a sentence that only brings in a thing: "We are digging near the mains. Which trees are within 5 m of one?"
func (c *charter) chartLeadIn() {
	stop := slices.IndexFunc(c.tokens, func(t token) bool { return t.word == "." })
	if c.matchAt("we|i", 0) < 0 || !c.mentions("(of|from) (1|it|them) .") || stop < 0 || stop > len(c.tokens)-4 {
		return
	}
	for at := stop - 1; at > 1 && c.token(at).kind == wordToken; at-- {
		if c.after("on near around along beside by the", at) {
			if !slices.ContainsFunc(c.tokens[:at], func(t token) bool { return t.kind == numberToken || t.kind == dateToken }) {
				c.edges = append(c.edges, gist.Edge{To: at, Cost: wordCost})
			}
			return
		}
	}
}
