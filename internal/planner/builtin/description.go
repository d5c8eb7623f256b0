package builtin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/internal/unit"
	"github.com/geoplan/geoplan/plan"
)

const (
	// asideWords end the part of a description that says what a thing is.
	asideWords = "in at on from since for to with by within across around along that which where as during"
	// measureNouns only say that something is measured.
	measureNouns = "concentration level content value reading measurement score index amount figure rating count number total type class status code flag"
	// statisticWords ask for a figure or a period.
	statisticWords = "total sum mean average median maximum minimum highest lowest number count hourly daily weekly monthly annual yearly"
	// neutralWords leave a count one of the whole.
	neutralWords = "usual total all overall annual yearly census resident permanent current number estimate approximate"
)

// coreOf gives the words of a description up to its first aside, without those of grammar.
func coreOf(description string) (core []string) {
	for _, t := range tokenize(description) {
		if n := len(core) - 1; t.hyphen && n >= 0 && core[n] == "no" { // "no-take" denies nothing of the rows
			core[n] += t.word
			continue
		}
		if t.endsClause() || len(core) > 0 && isListed(asideWords, t.word) {
			break
		}
		if t.kind != markToken && !isListed("the a an whether", t.word) {
			core = append(core, t.word)
		}
	}
	return core
}

// readDescription finds what a layer holds where its name does not say: "Public charging points in the district".
func (l *layer) readDescription() {
	// A question's "mean" asks for one, even of a layer of "daily mean discharge".
	core := slices.DeleteFunc(coreOf(l.source.Description), func(word string) bool { return isListed(statisticWords, word) })
	if _, aside, ok := strings.Cut(l.source.Description, "("); ok && len(aside) < 8 && len(aside) > 2 && aside[:2] == strings.ToUpper(aside[:2]) && startsWith(aside, unicode.IsUpper) {
		short := strings.TrimSuffix(strings.TrimSuffix(aside, ")"), "s") // "development applications (DAs)"
		l.addName(properName, short, short+"s")
	}
	if n := len(core); n > 1 && (strings.HasSuffix(core[n-1], "ed") && l.lex.graph.Thing(core[n-1]) == nil || core[n-1] == "sold") {
		core = core[:n-1] // "incidents reported"
	}
	if i := slices.Index(core, "of"); i > 0 && i < len(core)-1 && isListed(nameNoise+" register map record log footprint outline", core[i-1]) {
		core = core[i+1:]
	} else if i > 0 {
		core = core[:i]
	}
	end := len(core)
	for end > 1 && l.lex.graph.Thing(knowledge.Key(core[end-2:end])) == nil && isListed(nameNoise+" centerline centreline footprint outline record", core[end-1]) && core[end-1] != "site" {
		end--
	}
	if end == 0 || len(core) > 6 || slices.ContainsFunc(core, func(word string) bool { return isListed("non not no without", word) }) {
		return
	}
	before := l.names
	l.names = map[string]nameRole{}
	defer l.keepDescribed(before)
	if slices.Contains(core, "and") || slices.Contains(core, "or") {
		l.readKinds(core[:end])
		return
	}
	start := end - 1
	for i := end - 1; i >= 0; i-- {
		if l.lex.graph.Thing(knowledge.Key(core[i:end])) != nil {
			start = i
		}
	}
	l.addName(qualifierName, core...)
	l.addName(looseName, core[end-1], strings.Join(core[max(end-2, 0):end], " "))
	l.addName(properName, strings.Join(core[:end], " "))
	if end > 1 && isListed(strings.ReplaceAll(rowNouns, "|", " ")+" report case call", core[end-1]) {
		l.addName(looseName, strings.Join(core[:end-1], " "))
	}
	if l.concept == nil && len(l.source.Concepts) == 0 {
		l.concept, l.noun, l.qualifiers = l.lex.graph.Thing(knowledge.Key(core[start:end])), strings.Join(core[start:end], " "), nil
		l.addName(properName, l.noun)
		l.addConcept(l.concept)
	}
}

// readKinds names a layer of "rivers and streams" by either word, and by the narrowest that takes in both.
func (l *layer) readKinds(core []string) {
	if len(core) != 3 || l.concept != nil {
		return
	}
	first, second := l.lex.graph.Thing(core[0]), l.lex.graph.Thing(core[2])
	if first == nil || second == nil {
		return
	}
	l.addName(looseName, slices.Concat(first.Names(), second.Names())...)
	l.addName(properName, strings.Join(core, " "), core[0]+" or "+core[2])
	for c := range l.lex.graph.Things() {
		if l.lex.includes(c, first) && l.lex.includes(c, second) && (l.concept == nil || len(l.lex.graph.Narrower(c)) < len(l.lex.graph.Narrower(l.concept))) {
			l.concept = c
		}
	}
	if l.concept != nil {
		l.addConcept(l.concept)
		l.noun, l.qualifiers = l.concept.Name, nil
	}
}

// keepDescribed puts back the names that the layer had before its description was read, and notes those that are new.
func (l *layer) keepDescribed(before map[string]nameRole) {
	l.hearsay = map[string]bool{}
	for key := range l.names {
		l.hearsay[key] = before[key] == 0
	}
	for key, role := range before {
		l.names[key] = max(l.names[key], role)
	}
}

// readDescription gives a field whose name is cryptic the terms of its description.
func (f *field) readDescription() {
	lex, core := f.layer.lex, coreOf(f.Description)
	if i := slices.Index(core, "of"); i > 0 && core[i-1] == "name" && slices.ContainsFunc(core[i:], func(word string) bool { return f.layer.names[word] > 0 }) {
		core = core[:i]
	}
	core = slices.DeleteFunc(core, func(word string) bool { return word == "usual" || word == "main" && f.layer.names[word] == 0 })
	described := lex.terms(core)
	cryptic := slices.ContainsFunc(f.terms, func(term string) bool {
		return lex.graph.Measure(knowledge.KeyOf(term)) == nil && lex.graph.Thing(term) == nil && !isListed(weakTerms, term) && !slices.Contains(knowledge.Words(f.Description), term)
	})
	if !cryptic || len(described) == 0 || len(described) > 5 || f.layer.ofExtract() {
		return
	}
	f.spelt, f.terms = f.terms, described
	for _, t := range tokenize(f.Description) {
		if isYear(t) && f.year == 0 && f.Type.Numeric() && !slices.Contains(knowledge.Words(f.Description), "since") {
			f.year = int(t.value)
			f.terms = slices.DeleteFunc(f.terms, func(term string) bool { return term == strconv.Itoa(f.year) })
		}
	}
}

// looseMisfit is misfit for a phrase that has only some of the words of a field's name and description, in any form and order.
// What it leaves out must not make the field a part of what was asked for, as "aged over 65" does of "residents".
func (f *field) looseMisfit(terms []string) int {
	l := f.layer
	all := f.vocabulary()
	strong := false
	for i, term := range terms {
		switch {
		case slices.Contains(terms[:i], term):
			return -1
		case len(terms) == 1 && term == "speed limit" && f == l.speedField() && l.geometry() == plan.Line:
			return looseFit
		case len(terms) == 1 && !hasRoot(all, term) && (term == "price" && f.isMoney() || term == "duration" && f.isDuration()):
			return 2 * looseFit
		case hasRoot(all, term):
			strong = strong || !isListed(weakTerms+" "+functionWords+" "+measureNouns, term) && l.names[term] < looseName && !startsWith(term, isASCIIDigit)
		case i < len(terms)-1 && l.names[term] == qualifierName: // the "soil" of "soil pH", in a layer of soil tests
		case i == 0 || i < len(terms)-1 || !isListed(measureNouns, term) || !f.Type.Numeric() || isListed("count number total type class", term):
			return -1
		}
	}
	if !strong || isListed("total average mean median maximum minimum number", terms[0]) && !hasRoot(f.terms, terms[0]) {
		return -1
	}
	left := slices.DeleteFunc(slices.Clone(f.terms), func(term string) bool {
		return hasRoot(terms, term) || isListed(weakTerms+" "+measureNouns+" "+neutralWords, term) || l.names[term] > 0 || unit.Of(term).Known()
	})
	counts := f.Type.Numeric() && (f.hasTerm("number count population household") || f.role() == plan.Count)
	for _, term := range left {
		partial := counts && !strings.HasSuffix(term, "ed") && slices.Index(f.terms, term) < len(f.terms)-1 && !f.hasTerm("cost price value capacity")
		if partial || isListed("non not no without over under above below aged per", term) || startsWith(term, isASCIIDigit) && counts {
			return -1
		}
	}
	return looseFit + len(left)
}

// looseFit is more than any misfit of a field's own name.
const looseFit = 10

// partialValues finds the values whose labels start or end with a phrase: "wheat" for "winter wheat".
func (p *parser) partialValues(l *layer, only *field, from, to int) (found []storedValue) {
	var said []string
	for _, t := range p.tokens[from:to] {
		said = append(said, knowledge.Root(t.word))
	}
	key := p.key(from, to)
	if p.token(from).functional() || p.token(to-1).functional() || p.token(from).kind != wordToken || l.names[key] > 0 || len(key) < 3 {
		return nil
	}
	for _, f := range l.describe().fields {
		named := f.use() == nameUse || f.use() == placeUse || f.identifies() && f.profile().Rows > 5
		if only != nil && f != only || f.Type != plan.Text && len(f.Codes) == 0 || f.hasTerm(key) || !named && f.profile().Distinct > 60 {
			continue
		}
		var own []storedValue
		for i, roots := range f.labelRoots() {
			if len(roots) >= len(said) && (slices.Equal(roots[:len(said)], said) || !named && slices.Equal(roots[len(roots)-len(said):], said)) {
				own = append(own, storedValue{field: f, value: f.profile().Values[i].Value})
			}
		}
		if !named || len(own) == 1 && p.token(from).raw != strings.ToLower(p.token(from).raw) && from > 0 && p.graph.Thing(key) == nil {
			found = append(found, own...)
		}
	}
	return found
}

// labelRoots gives the roots of the words of each value's label, or none for a label whose part could mean its opposite.
func (f *field) labelRoots() [][]string {
	if f.roots != nil {
		return f.roots
	}
	f.roots = make([][]string, len(f.profile().Values))
	for i, v := range f.profile().Values {
		words := knowledge.Words(cmp.Or(f.Codes[v.Value], v.Value))
		if !slices.ContainsFunc(words, func(word string) bool {
			return isListed("non not no out in on under without former or and other", word)
		}) {
			for _, word := range words {
				f.roots[i] = append(f.roots[i], knowledge.Root(word))
			}
		}
	}
	return f.roots
}

// idleVerb reads a verb that narrows nothing: one that the layer's description says of all its rows,
// or that is in the name of a field which the question has used: "are grown" after a crop.
func (p *parser) idleVerb(q *query) bool {
	l, word := q.subject.layer, p.next().word
	root := knowledge.Root(word)
	if l == nil || p.next().functional() || root == word || !strings.HasSuffix(word, "ed") && !p.after("is are was were been", p.pos) {
		return false
	}
	if p.after("not never non", p.pos) || p.after("not never", p.pos-1) {
		return false
	}
	said := slices.Concat(l.nameWords, coreOf(l.source.Description))
	q.subject.anchored = q.subject.anchored || hasRoot(l.nameWords, word) && len(q.subject.conditions) > 0 // "how many tyres were dumped"
	for _, m := range q.measures {
		if m.field != nil {
			said = slices.Concat(said, m.field.terms)
		}
	}
	for _, c := range q.subject.conditions {
		if t, ok := c.condition.(*test); ok && t.field != nil {
			said = slices.Concat(said, t.field.terms)
		}
	}
	p.pos++
	return hasRoot(said, word) || l.says(word)
}

// describedRole says how the next word names a layer whose description says it of every row: "illegal" and "dumping" for
// "Reports of illegal dumping". It takes two such words to name the layer, or the last of the description.
func (p *parser) describedRole(l *layer, before *naming) nameRole {
	word, core := p.next().word, coreOf(l.source.Description)
	if p.next().kind != wordToken || !l.says(word) || slices.Contains(before.words, word) || isListed(weightyWords, word) && word != "past" ||
		len(l.lookup(l.valueIndex(), word)) > 0 || slices.ContainsFunc(l.fields, func(f *field) bool {
		return f.says(word) && (f.flag() != nil || slices.Contains(f.keys, word) || f.Type.Numeric() && p.next().plural())
	}) {
		return 0
	}
	if isVerb(p.next()) && p.token(p.pos+1).functional() && strings.HasSuffix(word, "ed") {
		return 0
	}
	ofAreas := l.geometry() == plan.Polygon && p.graph.Thing(word) == nil && p.after("by", p.pos)                       // "hit by hail"
	ofLines := l.geometry() == plan.Line && l.nameWords[0] == word && p.mentions("(km|kilometer|mile|meter|length) of") // "km of fibre"
	if len(before.words) > 0 || ofAreas || ofLines || p.next().plural() && slices.Contains(core, word) || len(core) > 2 && core[len(core)-1] == word && slices.Contains(core, "of") {
		return looseName
	}
	return qualifierName
}
