package builtin

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/catalog"
	"github.com/geoplan/geoplan/internal/expr"
	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

// A storedValue is a value of a field that some phrase stands for.
type storedValue struct {
	field *field
	value string
	// element is set where the phrase is one item of a list such as "4,5,6".
	element bool
}

// A fieldUse says what a field's values tell of a row. Earlier uses win a word.
type fieldUse uint8

const (
	classUse fieldUse = iota
	nameUse
	placeUse
	subclassUse
	otherUse
)

const placeTerms = "neighborhood borough county state province region subregion continent country city district ward island postcode area"

func (f *field) use() fieldUse {
	own := slices.DeleteFunc(slices.Clone(f.terms), func(term string) bool { return len(f.terms) > 1 && f.layer.names[term] > 0 })
	switch name := strings.Join(own, " "); {
	case f.spelt != nil && len(own) == 2 && own[1] == "name" && !f.hasTerm(placeTerms+" owner operator street road species common scientific") && f.identifies():
		return nameUse
	case name == "land use" && f.layer.ofExtract():
		return subclassUse
	case name == "land use", name == "land use code", isListed("zonetype fldzone floodzone", strings.Join(f.terms, "")),
		isListed("type zone zoning fclass amenity shop leisure tourism highway railway waterway natural", name):
		return classUse
	case name == "name long", name == "unit name", isListed("name label", name), len(own) == 1 && f.layer.names[name] == properName:
		return nameUse
	case f.hasTerm(placeTerms):
		return placeUse
	case name == "building", f.hasTerm("type"), len(f.Codes) > 0:
		return subclassUse
	}
	return otherUse
}

// use is that of the test's field, except that an identifier names a row as well as a name does.
func (t *test) use() fieldUse {
	if f := t.field; f.Type == plan.Text && f.hasTerm("id reference ref code") && f.use() > placeUse && f.identifies() {
		return nameUse
	}
	return t.field.use()
}

// manyFields is the width past which only the fields that classify, name or place are searched for values.
const manyFields = 100

// valueIndex maps phrases to the values that they stand for.
func (l *layer) valueIndex() map[string][]storedValue {
	if l.values != nil {
		return l.values
	}
	l.values = map[string][]storedValue{}
	fields := slices.DeleteFunc(slices.Clone(l.describe().fields), func(f *field) bool {
		return f.Type != plan.Text && len(f.Codes) == 0 || f.hasTerm("url globalid uuid") || f.hasTerm("id") && l.ofExtract() ||
			len(l.fields) > manyFields && f.use() == otherUse && !isListed("cuisine sport religion surface", f.Name)
	})
	l.profile(fields...)
	for _, f := range fields {
		if f.use() != otherUse || f.profile().Distinct <= 1000 {
			f.addValues(l.values)
		}
	}
	return l.values
}

func (f *field) addValues(index map[string][]storedValue) {
	lists, named := f.holdsLists(), f.use() == nameUse
	for _, v := range f.profile().Values {
		stems := knowledge.Words(v.Value)
		keys := []string{knowledge.Key(stems), knowledge.KeyOf(f.Codes[v.Value])}
		switch {
		case lists:
			keys = strings.Split(strings.ToLower(strings.ReplaceAll(v.Value, " ", "")), ",")
		case f.use() == otherUse && strings.Contains(v.Value, ";"):
			for item := range strings.SplitSeq(v.Value, ";") {
				keys = append(keys, knowledge.KeyOf(item))
			}
		case len(stems) > 1 && stems[0] == "the":
			keys = append(keys, knowledge.Key(stems[1:]))
		case len(stems) > 1 && f.hasTerm("zone zoning") && !slices.ContainsFunc(stems, func(w string) bool { return isListed("non not no", w) }):
			keys = append(keys, "^"+stems[len(stems)-1]) // "Light Industrial" is industrial
		case named && len(stems) > 2 && stems[1] == "of" && isListed("city town county", stems[0]):
			keys = append(keys, knowledge.Key(stems[2:]))
		case named && len(stems) > 1 && f.layer.lex.graph.Thing(stems[len(stems)-1]) != nil:
			keys = append(keys, "~"+knowledge.Key(stems[:len(stems)-1])) // "the Charles" for Charles River
		}
		for _, key := range keys {
			if key != "" {
				index[key] = append(index[key], storedValue{f, v.Value, lists})
			}
		}
	}
}

// holdsLists reports whether the values are short items joined by commas, such as "4,5,6".
func (f *field) holdsLists() bool {
	lists := 0
	for _, v := range f.profile().Values {
		if commas := strings.Count(v.Value, ","); commas > 0 && len(v.Value) <= 5*commas+3 {
			lists++
		}
	}
	return lists > 0 && 4*lists >= len(f.profile().Values)
}

// lookup finds the values that a phrase stands for, directly or through the graph.
func (l *layer) lookup(index map[string][]storedValue, key string) []storedValue {
	found := slices.Clone(index[key])
	var concepts []*knowledge.Concept
	if thing := l.lex.graph.Thing(key); thing != nil {
		concepts = l.lex.graph.Narrower(thing)
	}
	place := l.lex.graph.Place(key)
	if place != nil {
		concepts = append(concepts, place)
	}
	for _, c := range concepts {
		for _, name := range c.Names() {
			for _, v := range index[knowledge.KeyOf(name)] {
				if c == place || v.field.use() != nameUse && v.field.use() != placeUse {
					found = append(found, v)
				}
			}
		}
		found = append(found, l.coded(c.Codes)...)
	}
	if len(found) == 0 && len(concepts) == 0 && len(key) > 4 && l.lex.graph.Measure(key) == nil {
		return index["~"+key]
	}
	if len(found) == 0 && l.lex.graph.Thing(key) != nil && l.names[key] == 0 {
		return index["^"+key]
	}
	return found
}

// coded finds the values that are among a concept's codes.
func (l *layer) coded(codes map[string][]string) (found []storedValue) {
	for _, f := range l.describe().fields {
		for name, values := range codes {
			if key := knowledge.KeyOf(name); !slices.Contains(f.keys, key) && knowledge.KeyOf(strings.Join(f.terms, " ")) != key+"code" {
				continue
			}
			for _, v := range f.profile().Values {
				if knowledge.MatchesCode(values, v.Value) {
					found = append(found, storedValue{field: f, value: v.Value})
				}
			}
		}
	}
	return found
}

// value reads a phrase that stands for values of the field, or of any field if that is nil.
func (p *parser) value(l *layer, f *field) (*test, bool) {
	if p.done() || p.next().kind == markToken || f == nil && p.next().functional() && !shouted(p.next()) && !p.at("the|little|upper|in|on|under|no|not") {
		return nil, false
	}
	index := l.valueIndex()
	if f != nil {
		index = map[string][]storedValue{}
		f.addValues(index)
	}
	for end := p.pos + maxPhrase; end > p.pos; end-- {
		key := p.key(p.pos, end)
		if key == "" {
			continue
		}
		found := slices.DeleteFunc(l.lookup(index, key), func(v storedValue) bool {
			return f != nil && v.field != f || f == nil && !p.standsAlone(v, end)
		})
		if knowledge.KeyOf(l.name) == key { // the layer's own name is all of it, whatever its values are called
			found = slices.DeleteFunc(found, func(v storedValue) bool {
				return knowledge.KeyOf(v.value) != key && v.field.use() == classUse && !l.ofExtract()
			})
		}
		if len(found) == 0 && p.loose {
			found = p.partialValues(l, f, p.pos, end)
		}
		if len(found) > 0 {
			t := p.valueTest(found, p.text(p.pos, end))
			p.pos = end
			p.try(func() bool { return p.text(p.pos, p.pos+1) == ")" && strings.Contains(t.label, "(") && p.eat("}") })
			return t, true
		}
	}
	return nil, false
}

// offerKind asks what is meant where the words just read are only a synonym of the
// layer's name, and are also what some of its rows are called: "houses" in homes.
func (p *parser) offerKind(l *layer, start int) {
	key, name := p.key(start, p.pos), strings.Join(knowledge.SplitName(l.name), " ")
	declared := slices.ContainsFunc(l.source.Concepts, func(word string) bool { return knowledge.KeyOf(word) == key })
	if key == "" || declared || l.ofExtract() || strings.Contains(knowledge.KeyOf(name), key) {
		return
	}
	for _, v := range l.valueIndex()[key] {
		fieldNamed := slices.ContainsFunc(p.tokens[max(0, start-2):start], func(t token) bool { return strings.HasSuffix(knowledge.KeyOf(v.field.Name), t.word) && len(t.word) > 2 })
		if use := v.field.use(); !fieldNamed && use != nameUse && use != placeUse && knowledge.KeyOf(v.value) == key && v.field.profile().Distinct > 1 {
			some := name + " (" + v.field.Name + " is " + v.value + ")"
			p.offer([]plan.Choice{{Label: some, Question: p.reword(start, p.pos, some)}, {Label: "all " + name, Question: p.reword(start, p.pos, name)}},
				"%q may mean all of %s, or only the rows where %s is %s", p.text(start, p.pos), l.name, v.field.Name, v.value)
			return
		}
	}
}

// shouted reports whether a token is in capitals, as a code would be.
func shouted(t token) bool {
	return t.start > 0 && t.raw != strings.ToLower(t.raw) && t.raw == strings.ToUpper(t.raw)
}

// standsAlone reports whether a value is distinct enough to be read with no field named.
func (p *parser) standsAlone(v storedValue, end int) bool {
	t := p.next()
	switch {
	case v.element:
		return p.after("the", p.pos) && (t.kind == numberToken || shouted(t)) && p.matchAt("stop|station", end) > 0
	case t.functional() && end == p.pos+1 && !shouted(t):
		return false
	case end > p.pos+1:
		return strings.IndexFunc(v.value, isLetter) >= 0
	case len(v.value) <= 2 || t.functional():
		return t.kind == wordToken && (shouted(t) && v.field.use() <= placeUse || len(t.raw) > 2 && !t.functional() && len(v.value) <= 2 && !isListed("n y", t.word))
	}
	return t.kind == wordToken && !isListed("none unknown total true false null", t.word)
}

func isLetter(r rune) bool { return isAlphanumeric(r) && !isASCIIDigit(r) }

// valueTest keeps the values of the field most likely meant.
func (p *parser) valueTest(found []storedValue, said string) *test {
	best := slices.MinFunc(found, func(a, b storedValue) int { return int(a.field.use()) - int(b.field.use()) }).field
	var values []string
	for _, v := range found {
		if v.field == best && !slices.Contains(values, v.value) {
			values = append(values, v.value)
		} else if v.field != best && v.field.use() == best.use() {
			p.assume("%q is looked for in %s, not %s", said, best.Name, v.field.Name)
		}
	}
	t := oneOfValues(best, values)
	t.label = said
	switch {
	case found[0].element:
		t.text = best.Name + " lists " + said
	case len(values) > 1 || knowledge.KeyOf(values[0]) != knowledge.KeyOf(said):
		p.assume("%q means that %s", said, t.text)
	}
	p.charge(max(int(best.use())-1, 0))
	if best.use() == nameUse && p.graph.Thing(knowledge.KeyOf(said)) != nil {
		p.charge(3) // "school" is a kind of thing before it is the name of a street
	}
	return t
}

// oneOfValues tests that a field has one of some stored values.
func oneOfValues(f *field, values []string) *test {
	literals := slices.Clone(values)
	if f.Type == plan.Text {
		for i, v := range values {
			literals[i] = expr.Quote(v)
		}
	}
	t := &test{field: f, values: values, label: values[0], where: f.ident() + " IN (" + strings.Join(literals, ", ") + ")"}
	t.text = f.Name + " is " + words.List(values, "or")
	if len(values) == 1 {
		t.where = f.ident() + " = " + literals[0]
	}
	if profile := f.profile(); profile.Distinct == 1 && profile.Nulls > 0 {
		t.opposite = f.ident() + " IS NULL" // the field is filled in only where it applies
	}
	return t
}

const conjunction = "[,] (or|and|versus|nor)|/|and / or"

// values reads one value or a list of values of one field: "agricultural or tree growth".
func (p *parser) values(l *layer, f *field) (*test, bool) {
	start := p.pos
	first, ok := p.valueOrEllipsis(l, f)
	if !ok || p.single {
		return first, ok
	}
	all := []*test{first}
	for p.try(func() bool {
		if !p.eat(conjunction + "|,") {
			return false
		}
		compared := p.after("versus", p.pos)
		p.try(func() bool { return !shouted(p.next()) && p.eat("a|an|the") })
		if next, ok := p.value(l, first.field); ok {
			first.compared = first.compared || compared
			all = append(all, next)
		} else {
			return false
		}
		return true
	}) {
	}
	if len(all) == 1 {
		return first, true
	}
	if first.use() != nameUse && p.after("both", start) && p.after("have has had having with contain containing", start-1) {
		return nil, false // to have both is not to have either
	}
	var values []string
	for _, t := range all {
		values = append(values, t.values...)
	}
	slices.Sort(values)
	joined := oneOfValues(first.field, slices.Compact(values))
	joined.items, joined.compared, joined.label = all, first.compared, first.label
	return joined, true
}

// valueOrEllipsis also reads the "US" of "US or state highway", which borrows the next value's last word.
func (p *parser) valueOrEllipsis(l *layer, f *field) (*test, bool) {
	if p.next().kind == wordToken && p.matchAt("or|and", p.pos+1) > 0 && p.key(p.pos+2, p.pos+4) != "" {
		index := l.valueIndex()
		found := l.lookup(index, p.next().word+p.token(p.pos+3).word)
		if len(found) > 0 && (f == nil || found[0].field == f) && len(l.lookup(index, p.key(p.pos+2, p.pos+4))) > 0 {
			p.pos++
			return p.valueTest(found, p.token(p.pos-1).raw+" "+p.token(p.pos+2).raw), true
		}
	}
	return p.value(l, f)
}

// flagTest reads a field of yes and no as an adjective: "impaired".
func (p *parser) flagTest(l *layer) (condition, bool) {
	f, ok := p.bareField(l)
	if rest, negated := strings.CutPrefix(p.next().word, "un"); !ok && negated && len(rest) > 2 {
		for _, f := range l.describe().fields {
			if len(f.terms) == 1 && hasRoot(f.terms, rest) && f.flag() != nil {
				p.pos++
				return f.flag().not(), true
			}
		}
	}
	if !ok {
		return nil, false
	}
	t := f.flag()
	p.try(func() bool { // "infested with beetles"
		if !p.eat("with|by") || p.next().functional() || !f.says(p.next().word) {
			return false
		}
		p.pos++
		return true
	})
	return t, t != nil
}

// flag gives the test that a field of yes and no says yes, or nil for any other field.
func (f *field) flag() *test {
	if f.Type == plan.Bool {
		return &test{where: f.ident(), text: f.Name + " is true", label: f.Name}
	}
	var yes []string
	for _, v := range f.profile().Values {
		if isListed("y yes t true 1", strings.ToLower(v.Value)) && (len(f.Codes) <= 2 || isListed("yes true", strings.ToLower(f.Codes[v.Value]))) {
			yes = append(yes, v.Value)
		}
	}
	if len(yes) == 0 || f.profile().Distinct > 5 || f.numeric() && !f.binary() {
		return nil
	}
	t := oneOfValues(f, yes)
	t.label = f.Name
	return t
}

// binary reports whether the field holds nothing but 0 and 1.
func (f *field) binary() bool {
	return !slices.ContainsFunc(f.profile().Values, func(v catalog.ValueCount) bool { return v.Value != "" && v.Value != "0" && v.Value != "1" })
}

// namesKinds reports whether the field's values are nouns for the rows, as "oak" is for a tree.
func (f *field) namesKinds() bool {
	return f.Type == plan.Text && (f.hasTerm("species variety crop breed genus") || slices.Equal(f.terms, []string{"common", "name"}))
}
