package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/plan"
)

// A question that cannot be read as it was typed is read again: without the sentences that only say why it is asked,
// with its idioms put in plain words, with looser names for fields and values, with a table joined to its features,
// and without idle words. But for a few idioms that would be misread, what is read as typed is never touched. Each liberty is stated in the plan.

// maxRephrasings bounds the wordings that are tried for one question.
const maxRephrasings = 8

// readFreely reads a question as it was typed or, failing that, in plainer words.
func readFreely(lex *lexicon, question string) *Reading {
	lex.heard = tokenize(question)
	typed := question
	question, _ = rephrased(lex, question, func(_ int, m idiom) bool { return m.always })
	p, failed := newParser(lex, question), readMapped(lex, question)
	if q := failed.query; q != nil && !lex.loose && q.subject.layer != nil && !q.subject.headed && q.last() != nil && q.last().field != nil {
		// A layer that is named, with a field that is only loosely named, is likelier than a layer that is not named at all.
		lex.loose = true
		if named := readMapped(lex, question); named.query != nil && named.query.subject.headed {
			failed, named.loose = named, true
		}
		lex.loose = false
	}
	if failed.Plan != nil && question != typed {
		failed.wording = question
		failed.Plan.Assumptions = slices.Concat(rephrasingNotes(nil, typed, question), failed.Plan.Assumptions)
	}
	if failed.Plan != nil || failed.Choices != nil || p.asksForChange() {
		return failed
	}
	defer func(was bool) { lex.loose = was }(lex.loose)
	core, asides := p.withoutAsides()
	said := map[bool]string{true: core, false: typed}[question == typed]
	accept := func(reading *Reading, wording string) *Reading {
		if reading.Plan != nil {
			reading.wording, reading.loose = wording, lex.loose
			reading.Plan.Assumptions = slices.Concat(rephrasingNotes(asides, said, wording), reading.Plan.Assumptions)
		}
		return reading
	}
	wordings := plainWordings(lex, core)
	for i, wording := range wordings {
		for _, lex.loose = range []bool{false, true} {
			if lex.ctx.Err() != nil || wording == question && !lex.loose {
				continue
			}
			switch reading := readMapped(lex, wording); {
			case reading.Plan != nil || reading.Choices != nil:
				return accept(reading, wording)
			case !failed.refused && (reading.refused || i < 2 && failed.Diagnostics[0].Code == plan.CodeUnanswerable): // words that were unknown may be so no longer
				failed = reading
			}
		}
	}
	for _, wording := range slices.Backward(wordings[:min(len(wordings), 2)]) {
		if reading, read := readLoosest(newParser(lex, wording), failed.refused); reading != nil {
			return accept(reading, read)
		}
		if reading, read := readCited(newParser(lex, wording)); reading != nil {
			return accept(reading, read)
		}
	}
	return failed
}

// readLoosest tries a question with each link and, unless it was understood, without its idle words. It gives nil or a plan.
func readLoosest(p *parser, understood bool) (reading *Reading, wording string) {
	choices, links := [][]suspect{nil}, p.links()
	if !understood {
		choices = append(choices, subsets(p.suspects())...)
	}
	joined := make([]*lexicon, len(links))
	for i, k := range links {
		joined[i] = k.lexicon(p.lexicon)
	}
	for _, idle := range choices {
		if wording = p.without(idle); idle != nil && p.ctx.Err() == nil {
			if reading = readMapped(p.lexicon, wording); reading.Plan != nil && p.bearsOut(reading.Plan, idle) {
				return reading, wording
			}
		}
		for i, k := range links {
			reading = read(joined[i], wording, newParser)
			if reading.Plan != nil && k.join(reading.Plan) && p.bearsOut(reading.Plan, idle) {
				return reading, wording
			}
		}
	}
	return nil, ""
}

func rephrasingNotes(asides []string, core, wording string) (notes []string) {
	for _, aside := range asides {
		notes = append(notes, fmt.Sprintf("%q says why the question is asked, and narrows nothing", aside))
	}
	if wording != core {
		notes = append(notes, fmt.Sprintf("the question is read as %q", wording))
	}
	return notes
}

// plainWordings gives the question itself, then with every idiom replaced, then with each kept in turn.
func plainWordings(lex *lexicon, question string) []string {
	plain, used := rephrased(lex, question, allBut(-1))
	wordings := []string{question}
	add := func(wording string) {
		if !slices.Contains(wordings, wording) && len(wordings) < maxRephrasings && tooLong(wording) == nil {
			wordings = append(wordings, wording)
		}
	}
	add(plain)
	for _, kept := range used {
		wording, _ := rephrased(lex, question, allBut(kept))
		add(wording)
	}
	if mended := mendSlips(lex, question); mended != question {
		if wording, used := rephrased(lex, mended, allBut(-1)); used != nil {
			add(wording)
		}
	}
	return wordings
}

func allBut(kept int) func(int, idiom) bool { return func(i int, _ idiom) bool { return i != kept } }

// rephrased applies the chosen idioms, and says which of them changed the question.
func rephrased(lex *lexicon, question string, chosen func(int, idiom) bool) (plain string, used []int) {
	p := newParser(lex, question)
	for i, idiom := range idioms() {
		for at := 0; at < len(p.tokens) && chosen(i, idiom) && len(p.question) < 2*maxQuestionBytes; at++ {
			end, words, ok := idiom.match(p, at)
			if !ok {
				continue
			}
			start := p.token(at).start
			next := newParser(lex, p.question[:start]+" "+words+" "+p.question[p.token(end-1).end:])
			p, at, used = next, end+len(next.tokens)-len(p.tokens)-1, append(used, i)
		}
	}
	if used == nil {
		return question, nil
	}
	return tidied(p.question), slices.Compact(used)
}

// tidied takes out the spaces and marks that replacing words has left over.
func tidied(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	for before := ""; before != text; {
		before = text
		text = strings.NewReplacer(" ,", ",", " ?", "?", " . ", ". ", "( )", "", ",,", ",", ",?", "?", "?,", ",", "??", "?", ", .", ".", "? .", "?", "?!", "?", "? !", "?").Replace(text)
	}
	return strings.TrimLeft(strings.TrimSuffix(strings.TrimRight(text, ", "), " ."), ",:;!?-—. ")
}
