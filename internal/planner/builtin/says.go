package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/plan"
)

const (
	// plainVerbs are the verbs that no ending shows to be one.
	plainVerbs = "made make start begin began begun grow grown cause hold held get got come came seen last lean weigh measure pass carry took taken run exist " +
		"work report kept caught read done go laid sold paid pay spent dug produce"
	// weightyWords change what is asked wherever they stand.
	weightyWords = limitingWords + " " + statisticWords + " percent share proportion first each " +
		"day week month year hour quarter area length distance rate density change trend high low new other"
)

func isVerb(t token) bool {
	return strings.HasSuffix(t.word, "ed") || strings.HasSuffix(t.word, "ing") || isListed(plainVerbs, t.word)
}

func hasRoot(words []string, word string) bool {
	root := knowledge.Root(strings.TrimSuffix(word, "ness"))
	return slices.ContainsFunc(words, func(own string) bool { return own == word || knowledge.Root(own) == root })
}

// says reports whether the layer's name or description says a word of all its rows.
func (l *layer) says(word string) bool {
	if l.said == nil {
		l.said = slices.Concat(l.nameWords, ofAllRows(coreOf(l.source.Description)))
	}
	return hasRoot(l.said, word) || l.lender != nil && l.lender.says(word)
}

// describes reports whether any part of the layer's names or description says a word of all its rows.
func (l *layer) describes(word string) bool {
	return l.says(word) || l.names[word] > 0 || hasRoot(ofAllRows(knowledge.Words(l.source.Description)), word)
}

// ofAllRows gives the words of a description, or none if it may be true of only some rows.
func ofAllRows(words []string) []string {
	if slices.ContainsFunc(words, func(word string) bool { return isListed("and or non not no without including", word) }) {
		return nil
	}
	return words
}

func (f *field) says(word string) bool {
	return hasRoot(f.vocabulary(), word)
}

// vocabulary gives the words of the field's name and description, and the terms that they stand for.
func (f *field) vocabulary() []string {
	if f.said == nil {
		described := knowledge.Words(f.Description)
		f.said = slices.Concat(f.keys[:1], f.terms, f.spelt, knowledge.Words(f.Name), described, f.layer.lex.terms(described))
	}
	return f.said
}

func (f *field) isUsedBy(made *plan.Plan) bool {
	return slices.ContainsFunc(made.Steps, func(s plan.Step) bool {
		params := fmt.Sprint(s.Params)
		names := strings.FieldsFunc(params, func(r rune) bool { return !isAlphanumeric(r) && r != '_' })
		return slices.Contains(names, f.Name) || f.ident() != f.Name && strings.Contains(params, f.Name)
	})
}
