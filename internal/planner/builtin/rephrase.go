package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/plan"
)

// A question that cannot be read as it was typed is read again, without the sentences that only say why it is asked:
// with its idioms put in plain words, with looser names for fields and values, as package gist restates it,
// and with a table joined to its features. But for a few idioms that would be misread, what is read as typed is never touched.
// Each liberty is stated in the plan.

// maxRephrasings bounds the wordings that are tried for one question.
const maxRephrasings = 8

// readFreely reads a question as it was typed or, failing that, in plainer words.
func readFreely(lex *lexicon, typed string) *Reading {
	lex.heard = tokenize(typed)
	question, _ := rephrased(lex, typed, func(_ int, m idiom) bool { return m.always })
	p, reading := newParser(lex, question), readTyped(lex, question)
	if p.asksForChange() {
		return reading
	}
	core, asides := p.withoutAsides()
	wording, doubted := question, reading.doubted
	if reading.Plan != nil {
		asides = nil
	} else if reading.Choices == nil {
		reading, wording = readPlainer(lex, core, question, reading)
	}
	if reading.Plan != nil {
		reading = crossChecked(lex, core, reading)
	} else if other, words := readOtherwise(lex, core, doubted || reading.doubted && reading.Choices != nil, reading.Choices != nil); other != nil {
		reading, wording = other, words
	}
	if reading.Plan != nil && wording != typed {
		reading.wording = wording
		reading.Plan.Assumptions = slices.Concat(rephrasingNotes(asides, question == typed && wording == core, wording), reading.Plan.Assumptions)
	}
	return reading
}

// readOtherwise gives a plan from a restatement or from a link, or nil. What the grammar understood and doubted is not restated.
func readOtherwise(lex *lexicon, question string, doubted, ambiguous bool) (*Reading, string) {
	if !doubted {
		for _, words := range slices.Compact([]string{question, mendedToMean(lex, question)}) {
			if reading, wording := readRestated(lex, words); reading != nil {
				return reading, wording
			}
		}
	}
	if ambiguous {
		return nil, ""
	}
	for _, wording := range slices.Backward(plainWordings(lex, question, 2)) {
		if reading := readLinked(lex, wording); reading != nil {
			return reading, wording
		}
	}
	return nil, ""
}

// readTyped reads a question in its own words.
func readTyped(lex *lexicon, question string) *Reading {
	reading := readMapped(lex, question)
	if q := reading.query; q != nil && !lex.loose && q.subject.layer != nil && !q.subject.headed && q.last() != nil && q.last().field != nil {
		// A layer that is named, with a field that is only loosely named, is likelier than a layer that is not named at all.
		if named := readNaming(lex, question, true); named.query != nil && named.query.subject.headed {
			return named
		}
	}
	return reading
}

func readNaming(lex *lexicon, question string, loose bool) *Reading {
	defer func(was bool) { lex.loose = was }(lex.loose)
	lex.loose = loose
	reading := readMapped(lex, question)
	reading.loose = loose
	return reading
}

// readPlainer tries a question's plain wordings with strict and with loose names. Failing all, it gives the most telling failure.
func readPlainer(lex *lexicon, core, tried string, failed *Reading) (*Reading, string) {
	for i, wording := range plainWordings(lex, core, maxRephrasings) {
		for _, loose := range []bool{false, true} {
			if lex.ctx.Err() != nil || wording == tried && !loose {
				continue
			}
			switch reading := readNaming(lex, wording, loose); {
			case reading.Plan != nil || reading.Choices != nil:
				return reading, wording
			case !failed.refused && (reading.refused || i < 2 && failed.Diagnostics[0].Code == plan.CodeUnanswerable): // words that were unknown may be so no longer
				failed = reading
			}
		}
	}
	return failed, tried
}

func rephrasingNotes(asides []string, asTyped bool, wording string) (notes []string) {
	for _, aside := range asides {
		notes = append(notes, fmt.Sprintf("%q says why the question is asked, and narrows nothing", aside))
	}
	if !asTyped {
		notes = append(notes, fmt.Sprintf("the question is read as %q", wording))
	}
	return notes
}

// plainWordings gives the question itself, then with every idiom replaced, then with each kept in turn.
func plainWordings(lex *lexicon, question string, most int) []string {
	plain, used := rephrased(lex, question, allBut(-1))
	wordings := []string{question}
	add := func(wording string) {
		if !slices.Contains(wordings, wording) && len(wordings) < most && tooLong(wording) == nil {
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
