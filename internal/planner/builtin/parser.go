package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/plan"
)

// A parser reads one question's tokens. A rule that fails leaves the position
// and the notes as it found them.
type parser struct {
	*lexicon
	question string
	tokens   []token
	pos      int
	notes    []note
	// furthest is the token at which the most successful reading gave up.
	furthest int
	matches  map[match]int
	phrases  map[phraseKey]phraseResult
	// shortlist holds the layers worth searching in a large catalog.
	shortlist []*layer
	// single keeps "A and B" from being read as one list, as in "between A and B".
	single bool
	// travel is set where distances may run along a network.
	travel *travel
}

// A note is something that a reading incurs: a cost, which decides between
// readings, an assumption to state, or a doubt that makes the question unclear.
type note struct {
	cost       int
	assumption string
	doubt      *doubt
}

// A doubt is a reason not to answer, with the rewordings that would settle it.
type doubt struct {
	diagnostic plan.Diagnostic
	choices    []plan.Choice
	// ofWording is set where the words may be at fault rather than the question, so that other words may settle it.
	ofWording bool
}

func newParser(lex *lexicon, question string) *parser {
	p := &parser{lexicon: lex, question: question, tokens: tokenize(question),
		matches: map[match]int{}, phrases: map[phraseKey]phraseResult{}}
	for i := range p.tokens {
		p.tokens[i].noun = p.isNoun(i)
	}
	return p
}

// isNoun reports whether a token is the data's word, though the grammar has it too.
func (p *parser) isNoun(i int) bool {
	t, next := p.token(i), p.token(i+1)
	switch {
	case next.functional() && next.start == t.end+1 && p.question[t.end] == '_': // the "found" of found_on
		return !strings.HasPrefix(p.question[next.end:], "_")
	case p.exact && slices.ContainsFunc(p.layers, func(l *layer) bool {
		return l.name == t.raw && t.plural() && (l.geometry() == plan.Point || l.geometry() == plan.Polygon)
	}):
		return true
	}
	return isListed("stand fall", t.word) && (t.plural() || p.after("which what each every a the of any", i)) &&
		slices.ContainsFunc(p.layers, func(l *layer) bool { return l.names[t.word] == properName })
}

func (p *parser) done() bool { return p.pos >= len(p.tokens) }

// token returns the token at i, or a full stop beyond either end.
func (p *parser) token(i int) token {
	if i < 0 || i >= len(p.tokens) {
		return token{kind: markToken, word: ".", start: len(p.question), end: len(p.question)}
	}
	return p.tokens[i]
}

func (p *parser) next() token { return p.token(p.pos) }

// matchAt gives the end of the longest match of a pattern from pos, or -1.
func (p *parser) matchAt(source string, pos int) int {
	if end, known := p.matches[match{source, pos}]; known {
		return end
	}
	end := slices.Max(append(p.pattern(source).ends(nil, p.tokens, pos), -1))
	p.matches[match{source, pos}] = end
	return end
}

func (lex *lexicon) pattern(source string) pattern {
	compiled, ok := lex.patterns[source]
	if !ok {
		compiled = compilePattern(source)
		lex.patterns[source] = compiled
	}
	return compiled
}

type match struct {
	pattern string
	pos     int
}

// at reports whether a pattern comes next.
func (p *parser) at(source string) bool { return p.matchAt(source, p.pos) > p.pos }

// eat moves past a pattern if it comes next.
func (p *parser) eat(source string) bool {
	end := p.matchAt(source, p.pos)
	if end <= p.pos {
		return false
	}
	p.pos = end
	return true
}

// skip moves past a pattern if it comes next, and succeeds either way.
func (p *parser) skip(source string) bool {
	p.eat(source)
	return true
}

// mentions reports whether a pattern occurs anywhere in the question.
func (p *parser) mentions(source string) bool {
	for i := range p.tokens {
		if p.matchAt(source, i) > i {
			return true
		}
	}
	return false
}

// after reports whether the token before pos is one of the listed words.
func (p *parser) after(list string, pos int) bool { return isListed(list, p.token(pos-1).word) }

// try runs a rule and undoes what it did if it fails.
func (p *parser) try(rule func() bool) bool {
	pos, notes := p.pos, len(p.notes)
	if rule() {
		return true
	}
	p.pos, p.notes = pos, p.notes[:notes]
	return false
}

// reach gives the position at which a rule would end, or -1, without moving.
func (p *parser) reach(rule func() bool) int {
	end := -1
	p.try(func() bool {
		if rule() {
			end = p.pos
		}
		return false
	})
	return end
}

// longest applies the rule that reads furthest, the earliest of equals.
func longest[T any](p *parser, rules ...func() (T, bool)) (result T, ok bool) {
	start, base := p.pos, len(p.notes)
	end, notes := start, []note(nil)
	for _, rule := range rules {
		if r, matched := rule(); matched && p.pos > end {
			result, ok, end, notes = r, true, p.pos, slices.Clone(p.notes[base:])
		}
		p.pos, p.notes = start, p.notes[:base]
	}
	p.pos, p.notes = end, append(p.notes, notes...)
	return result, ok
}

// maxPhrase is the most tokens in the name of a layer, field, value or concept.
const maxPhrase = 9

// key gives the comparable form of tokens from:to, or "" if they cannot be one name.
func (p *parser) key(from, to int) string {
	if to > len(p.tokens) || p.tokens[from].kind == markToken || p.tokens[to-1].kind == markToken {
		return ""
	}
	var words []string
	for _, t := range p.tokens[from:to] {
		switch {
		case t.raw == "&":
		case t.kind != markToken:
			words = append(words, t.word)
		case !isListed("'s / ( ) -", t.word):
			return ""
		}
	}
	return knowledge.Key(words)
}

// text gives tokens from:to as they were typed.
func (p *parser) text(from, to int) string {
	if to <= from {
		return ""
	}
	return p.question[p.token(from).start:p.token(to-1).end]
}

// reword gives the question with tokens from:to replaced; equal bounds insert.
func (p *parser) reword(from, to int, with string) string {
	start := p.token(from).start
	if to <= from {
		return p.question[:start] + with + " " + p.question[start:]
	}
	return p.question[:start] + with + p.question[p.token(to-1).end:]
}

func (p *parser) charge(cost int) { p.notes = append(p.notes, note{cost: cost}) }

func (p *parser) assume(format string, args ...any) {
	p.notes = append(p.notes, note{assumption: fmt.Sprintf(format, args...)})
}

// refuse records that the reading is understood but cannot be answered.
func (p *parser) refuse(d plan.Diagnostic) {
	p.notes = append(p.notes, note{doubt: &doubt{diagnostic: d}})
}

// offer records that the reading leaves a choice open.
func (p *parser) offer(choices []plan.Choice, format string, args ...any) {
	p.notes = append(p.notes, note{doubt: ambiguity(choices, format, args...)})
}

// blameWording marks the last doubt as one that other words may settle.
func (p *parser) blameWording() { p.notes[len(p.notes)-1].doubt.ofWording = true }

func ambiguity(choices []plan.Choice, format string, args ...any) *doubt {
	d := plan.Errorf(plan.CodeAmbiguous, format, args...).WithHint("Choose a reading, such as: %s", choices[0].Question)
	return &doubt{diagnostic: d, choices: choices}
}

func unanswerable(format string, args ...any) plan.Diagnostic {
	return plan.Errorf(plan.CodeUnanswerable, format, args...)
}

func costOf(notes []note) int {
	total := 0
	for _, n := range notes {
		total += n.cost
	}
	return total
}

func doubtIn(notes []note) *doubt {
	for _, n := range notes {
		if n.doubt != nil {
			return n.doubt
		}
	}
	return nil
}
