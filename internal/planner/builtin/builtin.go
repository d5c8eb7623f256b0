// Package builtin turns a question into a plan without a language model.
//
// A question is split into tokens and read once for each layer that could be
// its subject. A reading must account for every token; it grounds phrases in the
// layer's fields and values through the knowledge graph and builds a [query].
// The cheapest reading is lowered to steps, and a tie is an ambiguity.
package builtin

import (
	"context"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/catalog"
	"github.com/geoplan/geoplan/plan"
)

// The longest question that is read.
const (
	maxQuestionBytes  = 1000
	maxQuestionTokens = 120
)

// A Reading is what the planner made of a question.
type Reading struct {
	// Plan is nil if the question is unclear; Diagnostics then say why.
	Plan *plan.Plan
	// Understood restates the question as it was read.
	Understood string
	// Choices are the readings of an ambiguous question.
	Choices     []plan.Choice
	Diagnostics []plan.Diagnostic
	// Noun says what the result's rows are, in the plural: "parcels".
	Noun string
	// Polar is set for a question of yes or no, which any row answers with yes.
	Polar bool
	// Follows is set where the question edited the last one. Plan.Question is then the whole question.
	Follows bool

	// refused is set where the question was understood, and cannot be answered; doubted also where it leaves a choice open.
	refused, doubted bool
	// wording is the question as it was read, if that is not as typed; loose says that its names were loosely matched.
	wording string
	loose   bool
	// sense is nil unless the grammar of features followed the whole question.
	sense *sense
	// query is the meaning of a plan on features or rows.
	query *query
}

// A Setting is what a question may refer to, beside the catalog.
type Setting struct {
	// Here is WKT in longitude and latitude, or empty.
	Here string
	// Last is what a follow-up edits, or nil.
	Last *Turn
}

// A Turn is an earlier question that has a plan.
type Turn struct {
	Plan             *plan.Plan
	Understood, Here string
}

// Plan reads a question against a catalog. A question that is unclear is not
// an error: its Reading has no Plan. The only error is the context's.
func Plan(ctx context.Context, question string, c *catalog.Catalog) (*Reading, error) {
	return PlanIn(ctx, question, c, Setting{})
}

// PlanIn is [Plan] for a question that may say "here", or follow up another. A Here that is no shape is an error.
func PlanIn(ctx context.Context, question string, c *catalog.Catalog, s Setting) (*Reading, error) {
	if refusal := tooLong(question); refusal != nil {
		return refusal, nil
	}
	here, err := shapeOf(s.Here)
	if err != nil {
		return nil, err
	}
	lex := newLexicon(ctx, c)
	lex.here = here
	var reading *Reading
	if s.Last == nil {
		reading = readFreely(lex, question)
	} else {
		reading, question = converse(lex, question, s.Last)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if reading.Plan != nil {
		reading.Plan.Question = question
	}
	return reading, nil
}

func tooLong(question string) *Reading {
	if len(question) <= maxQuestionBytes && len(tokenize(question)) <= maxQuestionTokens {
		return nil
	}
	return unclear(plan.Errorf(plan.CodeLimit, "the question is longer than %d characters or %d words", maxQuestionBytes, maxQuestionTokens).
		WithHint("Ask one thing at a time."))
}

// maxTypos is how many words of one question may be respelt.
const maxTypos = 3

func read(lex *lexicon, question string, start func(*lexicon, string) *parser) *Reading {
	var respelt []note
	for {
		p := start(lex, question)
		if p.asksForChange() {
			return (&doubt{diagnostic: unanswerable("GeoPlan never changes its sources").
				WithHint("Ask which features you mean, and write them to a new file with --out.")}).reading()
		}
		if reading := p.sensorReading(respelt); reading != nil {
			return reading
		}
		predicted := p.predictionReading(respelt)
		if predicted != nil && predicted.Plan != nil {
			return predicted
		}
		candidates := p.candidates()
		if reading := p.cellReading(candidates, respelt); reading != nil {
			return reading
		}
		if len(candidates) > 0 {
			sense := p.senseOf(candidates)
			reading := p.choose(candidates, respelt)
			reading.sense = sense
			return reading
		}
		if predicted != nil {
			return predicted
		}
		at, word := p.typo()
		if word == "" || len(respelt) == maxTypos {
			return unclear(p.explainFailure())
		}
		p.notes = nil
		p.assume("%q is read as %q", p.tokens[at].raw, word)
		question, respelt = p.reword(at, at+1, word), append(respelt, p.notes...)
	}
}

// A candidate is one complete reading of the question.
type candidate struct {
	query *query
	notes []note
}

// candidates gives the cheapest readings. Layers that the question does not name are opened only if it has no other.
func (p *parser) candidates() []candidate {
	named := p.namedLayers(0, len(p.tokens))
	found := p.readings(append(slices.Clone(named), nil))
	if !slices.ContainsFunc(found, func(c candidate) bool { return c.query.subject.headed && c.query.subject.layer != nil }) {
		others := slices.DeleteFunc(p.searchable(), func(l *layer) bool { return slices.Contains(named, l) })
		found = append(found, p.readings(others)...)
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return costOf(a.notes) - costOf(b.notes) })
	if len(found) == 0 {
		return nil
	}
	best := found[0]
	return slices.DeleteFunc(found, func(c candidate) bool {
		return costOf(c.notes) > costOf(best.notes) && !together(c.query.subject, best.query.subject)
	})
}

func (p *parser) readings(subjects []*layer) (found []candidate) {
	methods := []analysis{nil}
	for _, a := range analyses {
		if p.mentions(a.trigger) {
			methods = append(methods, a.start)
		}
	}
	for _, l := range subjects {
		first := len(found)
		for _, method := range methods {
			if p.ctx.Err() != nil {
				return nil
			}
			if _, paths := method.(tracking); paths && (l == nil || l.geometry() == plan.Line || l.geometry() == plan.Polygon) {
				continue
			}
			if q, ok := p.query(l, method); ok {
				found = append(found, candidate{q, p.notes})
			}
		}
		found = append(found[:first], p.withSeries(l, found[first:])...)
	}
	return found
}

// choose lowers the one reading that the candidates make, or offers them as choices.
func (p *parser) choose(candidates []candidate, notes []note) *Reading {
	q := candidates[0].query
	p.notes = slices.Concat(notes, candidates[0].notes)
	var subjects []*set
	for _, c := range candidates {
		subjects = append(subjects, c.query.subject)
	}
	if len(subjects) > 1 && !slices.ContainsFunc(candidates, func(c candidate) bool { return c.query.String() != q.String() }) {
		subjects = subjects[:1]
	}
	if q.nearest > 0 && len(subjects) > 1 && !slices.ContainsFunc(subjects, func(s *set) bool { return s.String() != q.subject.String() }) {
		var targets []*set // the readings differ in what is sought
		for _, c := range candidates {
			targets = append(targets, c.query.target)
		}
		union, ok := p.uniteSubjects(targets)
		if !ok {
			return p.rivals(candidates)
		}
		q.target, subjects = union, subjects[:1]
	}
	if q.subject.layer != nil || len(subjects) > 1 {
		union, ok := p.uniteSubjects(subjects)
		if !ok {
			return p.rivals(candidates)
		}
		q.subject = union
	}
	b := &builder{parser: p}
	result, understood, ok := b.query(q)
	if d := doubtIn(p.notes); d != nil {
		return d.reading()
	}
	if !ok {
		return unclear(p.explainFailure())
	}
	if p.travel != nil {
		understood = p.travel.restate(understood)
	}
	if last := b.steps[max(len(b.steps)-1, 0):]; p.matchAt("which", 0) > 0 && p.matchAt("is|are|was|were", 1) < 0 && len(last) > 0 && last[0].Op == "aggregate" && last[0].Params["by"] == nil &&
		q.share == 0 && q.overall == "" {
		return unclear(p.explainFailure()) // one figure does not say which
	}
	made := &plan.Plan{Version: plan.Version, CRS: q.options.crs, Steps: b.steps, Result: result}
	return p.conclude(&Reading{Plan: made, Understood: understood, Noun: q.noun(), Polar: p.isPolar(q), query: q})
}

// uniteSubjects merges the subjects' layers, each with its own tests, and then applies what they share.
func (p *parser) uniteSubjects(subjects []*set) (*set, bool) {
	if len(subjects) == 1 {
		return p.unite(subjects)
	}
	var parts []*set
	var shared []clause
	for i, s := range subjects {
		part := *s
		part.conditions, part.pick, part.reshapes = nil, nil, nil
		for _, c := range s.conditions {
			if _, isTest := asTest(c.condition); isTest {
				part.conditions = append(part.conditions, c)
			} else if i == 0 {
				shared = append(shared, c)
			}
		}
		parts = append(parts, &part)
	}
	union, ok := p.unite(parts)
	if ok {
		union.conditions, union.pick, union.reshapes = shared, subjects[0].pick, subjects[0].reshapes
	}
	return union, ok
}

func (p *parser) rivals(candidates []candidate) *Reading {
	var choices []plan.Choice
	for _, c := range candidates {
		if l := c.query.subject.layer; l != nil {
			choices = append(choices, plan.Choice{Label: c.query.String(), Question: "In the " + l.name + " layer: " + strings.TrimSpace(p.question)})
		}
	}
	if len(choices) == 0 {
		return unclear(p.explainFailure())
	}
	return severalLayers(choices)
}

func severalLayers(choices []plan.Choice) *Reading {
	d := ambiguity(choices, "the question fits several layers")
	d.ofWording = true
	return d.reading()
}

// noun says what the rows of the result are, or what a count counts.
func (q *query) noun() string {
	if s, ok := q.analysis.(study); ok {
		return s.rowNoun()
	}
	switch g := q.group; {
	case q.nearest > 0 && q.subject.particular():
		return q.target.noun()
	case g == nil || g.field == nil && g.zones == nil:
		return q.subject.noun()
	case g.field == nil && g.then == nil:
		return g.zones.noun()
	}
	return "groups"
}
