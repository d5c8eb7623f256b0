package builtin

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/plan"
)

// A prediction is the meaning of a question that asks for a model, an interpolation or a change of land.
type prediction interface {
	// lower adds its steps. It reports false if the clauses do not add up to a question.
	lower(b *predictionBuilder) (result, understood string, ok bool)
}

// A predictionBuilder lowers a prediction.
type predictionBuilder struct {
	*cellBuilder
	accept []string
}

// A predictionKind is a grammar, with the words without which it is not tried.
type predictionKind struct {
	trigger string
	// subjects gives the layers that it is tried on; nil among them stands for the rasters.
	subjects func(*parser) []*layer
	read     func(*parser, *layer) (prediction, bool)
}

func predictionKinds() []predictionKind {
	rasters := func(*parser) []*layer { return []*layer{nil} }
	return []predictionKind{
		{meritWords, rasters, (*parser).changeComparison},
		{projectWords, rasters, (*parser).landProjection},
		{interpolateWords + "|" + idwWords + "|" + krigingWords + "|" + estimateWords, (*parser).pointLayers, (*parser).interpolation},
		{modelVerbs + "|" + fitVerbs + "|" + anyAlgorithm() + "|" + chanceWords + "|likely", func(p *parser) []*layer { return append(p.searchable(), nil) }, (*parser).modelQuestion},
	}
}

func (p *parser) pointLayers() []*layer {
	return slices.DeleteFunc(p.searchable(), func(l *layer) bool { return l.geometry() != plan.Point })
}

// predictionReading gives nil unless the whole question reads as a prediction.
func (p *parser) predictionReading(notes []note) *Reading {
	for _, kind := range predictionKinds() {
		if !p.mentions(kind.trigger) {
			continue
		}
		// Noun phrases are read among the layers that have rows.
		p.rasters()
		lex := *p.lexicon
		lex.layers = slices.DeleteFunc(slices.Clone(p.layers), (*layer).isRaster)
		var best []*Reading
		var choices []plan.Choice
		least := 0
		for _, l := range kind.subjects(newParser(&lex, p.question)) {
			reader := newParser(&lex, p.question)
			q, ok := kind.read(reader, l)
			if p.furthest = max(p.furthest, reader.furthest); !ok {
				continue
			}
			reader.lexicon, reader.notes = p.lexicon, slices.Concat(notes, reader.notes)
			reading, cost := reader.lowerPrediction(q), costOf(reader.notes)
			if reading == nil || best != nil && cost > least {
				continue
			} else if cost < least {
				best, choices = nil, nil
			}
			if best, least = append(best, reading), cost; l != nil {
				choices = append(choices, plan.Choice{Label: "from the layer " + l.name, Question: "In the " + l.name + " layer: " + strings.TrimSpace(p.question)})
			}
		}
		if len(choices) > 1 {
			return severalLayers(choices)
		} else if best != nil {
			return best[0]
		}
	}
	return nil
}

func (p *parser) lowerPrediction(q prediction) *Reading {
	b := &predictionBuilder{cellBuilder: &cellBuilder{builder: &builder{parser: p}, q: &cellQuery{}}}
	result, understood, ok := q.lower(b)
	if d := doubtIn(p.notes); d != nil {
		return d.reading()
	}
	if !ok {
		return nil
	}
	return p.conclude(&Reading{Understood: understood, Plan: &plan.Plan{Version: plan.Version, Steps: b.steps, Result: result, Accept: b.accept}})
}

// readClauses reads a whole question. The rule that reads furthest applies, and
// of equals the earliest. Rules replace what q's slices hold and never change it.
func readClauses[Q any](p *parser, q *Q, rules ...func(*Q, *parser) bool) bool {
	for !p.done() && p.ctx.Err() == nil {
		var best func(*Q, *parser) bool
		end := p.pos
		for _, rule := range rules {
			trial := *q
			if reached := p.reach(func() bool { return rule(&trial, p) }); reached > end {
				best, end = rule, reached
			}
		}
		if best == nil {
			p.furthest = max(p.furthest, p.pos)
			return false
		}
		best(q, p)
	}
	p.furthest = len(p.tokens)
	return p.done()
}

// predictionGlue holds words that add nothing to a prediction. No preposition is among them, since those say what part a name plays.
const predictionGlue = ",|.|:|-|{|}|the|a|an|and|then|what|which|that|is|are|be|it|its|do|does|would|will|can|please|there|should|" +
	"[can you|could you|i (want|need) [to (know|see)]|i would like] (show|give|get|tell|report|find|compute|calculate|make|create|produce) [me|us]"

// once sets a value unless an earlier clause has set another.
func once[T comparable](to *T, value T) bool {
	var unset T
	free := *to == unset || *to == value
	*to = value
	return free
}

// samplesClause reads the name of the layer that is learnt from, or a condition on its rows.
func (p *parser) samplesClause(s **set) bool {
	own := **s
	if *s = &own; own.layer == nil {
		return false
	}
	if p.layerMention(own.layer) || p.try(func() bool {
		p.eat("[on|of|for|from|between|among|using|with|in|at|to|based on|according to|going by] [all|only] [the]")
		n, ok := p.head(own.layer)
		return ok && n.role >= looseName
	}) {
		own.anchored = true
		if p.charge(-2); p.at("with|having|that|which|whose|where") {
			// "With slope and elevation" lists features; a test has a number, or follows "where".
			start := p.pos
			p.sampleTest(&own, func(*test) bool {
				return p.after("where", start+1) || slices.ContainsFunc(p.tokens[start:p.pos], func(t token) bool { return t.kind == numberToken && t.start > 0 && p.question[t.start-1] == ' ' })
			})
		}
		return true
	}
	return p.sampleTest(&own, func(t *test) bool { return t.dated != nil })
}

// sampleTest narrows the samples by a test of their fields, if that is of a kind allowed.
func (p *parser) sampleTest(s *set, allowed func(*test) bool) bool {
	return p.try(func() bool {
		start := p.pos
		c, ok := p.condition(s)
		t, isTest := asTest(c)
		if ok = ok && isTest && allowed(t); ok {
			s.add(c, start)
		}
		return ok
	})
}
