package builtin

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/geoplan/geoplan/internal/catalog"
	"github.com/geoplan/geoplan/internal/expr"
	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/internal/unit"
	"github.com/geoplan/geoplan/plan"
)

// A field is a column with the words that can name it.
type field struct {
	plan.Field
	layer *layer
	// keys name the field in full; terms are the concepts in its name.
	keys, terms []string
	// spelt holds the terms of a cryptic name, where terms are those of the description.
	spelt []string
	// describedAs is the noun of a description in two words: "reporting network".
	describedAs string
	// year is set for one of a series such as pop_2010, pop_2020.
	year     int
	profiled *catalog.Profile
	// roots and said are kept by labelRoots and vocabulary.
	roots [][]string
	said  []string
}

// weakTerms may be left out when a field is named: "population" is POPN_TOTAL.
const weakTerms = "total number n count name primary estimate median mean average year code long km m ft 2 addr address is has in rate percent " + namedUnits

func newField(l *layer, f plan.Field) *field {
	var stems []string
	for _, word := range knowledge.SplitName(f.Name) {
		stems = append(stems, l.lex.splitCompound(word)...)
	}
	out := &field{Field: f, layer: l, keys: []string{knowledge.KeyOf(f.Name), knowledge.Key(stems), knowledge.KeyOf(f.Description)}}
	if n := len(stems); n > 1 && f.Type.Numeric() {
		switch year, _ := strconv.Atoi(stems[n-1]); {
		case year >= 1800 && year <= 2200:
			out.year, stems = year, stems[:n-1]
		case len(stems[n-1]) == 2 && year > 0 && year < 40 && slices.Contains(stems, "population"):
			out.year, stems = 2000+year, stems[:n-1]
		}
	}
	if described := knowledge.Words(f.Description); len(described) == 2 && l.names[described[1]] == 0 {
		out.describedAs = described[1]
	}
	if _, aside, ok := strings.Cut(f.Description, "("); ok && startsWith(aside, unicode.IsUpper) && f.Type.Numeric() && unit.Of(strings.TrimSuffix(aside, ")")) != unit.Of(f.Unit) {
		out.keys = append(out.keys, knowledge.KeyOf(aside)) // "nitrogen dioxide (NO2)"
	}
	out.terms = l.lex.terms(stems)
	out.readDescription()
	return out
}

// splitCompound parts a word such as "boroname" or "nbikes" into two known ones.
func (lex *lexicon) splitCompound(word string) []string {
	known := func(w string) bool { return lex.graph.Measure(knowledge.Key(knowledge.Stems(w))) != nil }
	for i := 1; i < len(word)-2 && !known(word) && lex.graph.Thing(word) == nil; i++ {
		if (word[:i] == "n" || i > 2 && known(word[:i])) && known(word[i:]) {
			if i == 1 {
				return slices.Concat([]string{"number"}, knowledge.Stems(word[i:]))
			}
			return slices.Concat(knowledge.Stems(word[:i]), knowledge.Stems(word[i:]))
		}
	}
	return knowledge.Stems(word)
}

// terms replaces each run of words that names a measure by the measure's own name.
func (lex *lexicon) terms(words []string) []string {
	var terms []string
	for len(words) > 0 {
		term, n := words[0], 1
		for end := min(len(words), 3); end > 0; end-- {
			if c := lex.graph.Measure(knowledge.Key(words[:end])); c != nil {
				term, n = c.Name, end
				break
			}
		}
		if words = words[n:]; term != "of" {
			terms = append(terms, term)
		}
	}
	return terms
}

func (f *field) ident() string { return expr.Ident(f.Name) }

func (f *field) hasTerm(list string) bool {
	return slices.ContainsFunc(f.terms, func(term string) bool { return isListed(list, term) })
}

func (l *layer) hasField(term string) bool {
	return slices.ContainsFunc(l.describe().fields, func(f *field) bool { return slices.Equal(f.terms, []string{term}) })
}

// profile is empty for a field that cannot be read; checking the plan reports why.
func (f *field) profile() *catalog.Profile {
	if f.profiled == nil {
		f.layer.profile(f)
	}
	return f.profiled
}

func (l *layer) profile(fields ...*field) {
	fields = slices.DeleteFunc(slices.Clone(fields), func(f *field) bool { return f.profiled != nil })
	if len(fields) == 0 {
		return
	}
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	profiles, err := l.source.Profile(l.lex.ctx, names...)
	for _, f := range fields {
		if f.profiled = profiles[f.Name]; err != nil || f.profiled == nil {
			f.profiled = &catalog.Profile{}
		}
	}
}

// numeric reports whether the field holds numbers, even if it stores them as text.
func (f *field) numeric() bool {
	if f.Type != plan.Text {
		return f.Type.Numeric() && len(f.Codes) == 0
	}
	numbers, others := 0, 0
	for _, v := range f.profile().Values {
		if _, err := strconv.ParseFloat(v.Value, 64); err == nil && (len(v.Value) == 1 || v.Value[0] != '0') {
			numbers += v.Count
		} else if v.Value != "" {
			others += v.Count
		}
	}
	return numbers > 50*others && !f.hasTerm("id code postcode")
}

// number is the field as a numeric expression.
func (f *field) number() string {
	if f.Type == plan.Text {
		return "number(" + f.ident() + ")"
	}
	return f.ident()
}

func (f *field) role() plan.Role {
	numeric := f.Field
	numeric.Type = plan.Number
	if f.Type == plan.Text {
		numeric.Role = ""
	}
	if role := knowledge.RoleOf(numeric); role != "" || !f.hasTerm("value bike") && !slices.Contains(f.terms, "dwelling unit") && !f.isQuantity() {
		return role
	}
	return plan.Count
}

// isQuantity reports whether the field is of something that adds up: energy, power, mass or volume by its unit, or things by its plural.
func (f *field) isQuantity() bool {
	if own := unit.Of(f.Unit); !own.IsNone() {
		return own.Compatible(unit.Of("J")) || own.Compatible(unit.Of("W")) || own.Compatible(unit.Of("kg")) || own.Compatible(unit.Of("m3"))
	}
	name := knowledge.SplitName(f.Name)
	last := name[max(len(name)-1, 0):]
	return f.Type == plan.Integer && len(last) > 0 && knowledge.Plural(knowledge.KeyOf(last[0])) == last[0] && knowledge.KeyOf(last[0]) != last[0] &&
		!unit.Of(last[0]).Known() && !f.hasTerm("storey lane bedroom bathroom room star point")
}

// isAttributeYear tells a year such as that of building from the year of a record.
func (f *field) isAttributeYear() bool {
	return f.Type.Numeric() && (f.hasTerm("built remodeled") || f.hasTerm("year") && len(f.terms) > 1 || strings.HasPrefix(strings.ToLower(f.Description), "year ") && !f.hasTerm("year"))
}

// isYearOfOrigin reports whether the field says when a thing was made or put in place.
func (f *field) isYearOfOrigin() bool {
	return f.isAttributeYear() && slices.ContainsFunc(f.terms, func(term string) bool {
		return isListed("built instal plant lay open dril commiss establish found", knowledge.Root(term))
	})
}

// guard gives a test that leaves out a field's placeholders, and says so; "" if it has none.
func (p *parser) guard(f *field) string {
	if !f.Type.Numeric() {
		return ""
	}
	lowest := f.profile().Min
	if f.isAttributeYear() && lowest <= 0 && f.profile().Max > 1000 {
		lowest = 0
	} else if !slices.Contains([]float64{-99, -999, -9999, -99999, -999999}, lowest) {
		return ""
	}
	p.assume("%s of %s means unknown, so those rows are left out", f.Name, formatNumber(lowest))
	return f.ident() + " > " + formatNumber(lowest)
}

// misfit counts what a phrase leaves out of the field's name, or is -1 if it does not name it.
func (f *field) misfit(key string, terms []string) int {
	if slices.Contains(f.keys, key) {
		return 0
	}
	if f.describedAs != "" && key == f.describedAs && !f.hasTerm(key) {
		return 3
	}
	if misfit := f.termsMisfit(f.terms, terms); misfit >= 0 || f.spelt == nil {
		return misfit
	}
	return f.termsMisfit(f.spelt, terms)
}

func (f *field) termsMisfit(own, terms []string) int {
	rest, strong := slices.Clone(own), false
	for _, term := range terms {
		i := slices.Index(rest, term)
		if n := len(rest) - 1; i < 0 && n >= 0 && len(f.Name) == 10 && len(rest[n]) > 3 && strings.HasPrefix(term, rest[n]) {
			i = n // a shapefile cuts names at ten letters
		}
		if i < 0 {
			i = slices.IndexFunc(rest, func(own string) bool { return isPastOf(term, own) })
		}
		if i < 0 && (f.year == 0 || term != strconv.Itoa(f.year)) {
			return -1
		} else if i >= 0 {
			rest = slices.Delete(rest, i, i+1)
			strong = strong || term == "name" && slices.Contains(f.terms, "long") || !isListed(weakTerms, term) && f.layer.names[term] == 0
		}
	}
	for _, term := range rest {
		if !strong || !isListed(weakTerms+" population", term) && !strings.EqualFold(term, f.Unit) && f.layer.names[term] == 0 && (!isListed("date time at on", term) || !f.Type.Temporal()) {
			return -1
		}
	}
	if f.spelt != nil && slices.ContainsFunc(f.vocabulary(), func(word string) bool { return word == "to" || word == "from" }) {
		return 4 + len(rest) // "depth" is sooner the depth than the "depth to the water table"
	}
	return 1 + len(rest)
}

// isPastOf reports whether a word is the regular past tense of a verb: "installed" for INSTALL_YR.
func isPastOf(word, verb string) bool {
	return len(verb) > 3 && (word == verb+"ed" || word == verb+"d" && strings.HasSuffix(verb, "e"))
}

// field reads the name of one of the layer's fields, perhaps after the layer's own: "road class".
func (p *parser) field(l *layer) (*field, bool) {
	return longest(p,
		func() (*field, bool) { return p.bareField(l) },
		func() (*field, bool) {
			if _, ok := p.head(l); !ok || p.token(p.pos-1).plural() {
				return nil, false
			}
			f, ok := p.bareField(l)
			return f, ok && f.Type == plan.Text && !f.numeric()
		})
}

func (p *parser) bareField(l *layer) (*field, bool) {
	for end := min(p.pos+6, len(p.tokens)); end > p.pos; end-- {
		key := p.key(p.pos, end)
		glued := p.token(p.pos+1).kind == numberToken && p.token(p.pos+1).start == p.next().end // as in NO2
		whole := end > p.pos+1 && slices.ContainsFunc(l.describe().fields, func(f *field) bool { return f.keys[0] == key && strings.HasPrefix(key, p.next().word) })
		if f := l.fieldNamed(p.text(p.pos, end)); f != nil && end > p.pos+1 && !strings.Contains(f.Name, " ") {
			p.pos = end // a name such as found_on, as it is stored
			return f, true
		}
		if key == "" || p.next().functional() && !glued && !whole || p.token(end-1).functional() {
			continue
		}
		var words []string
		for _, t := range p.tokens[p.pos:end] {
			words = append(words, t.word)
		}
		terms, least := p.terms(words), 0
		if l.ofExtract() && slices.Equal(terms, []string{"storey"}) && p.token(end-1).plural() {
			key, terms = "buildingstorey", []string{"building", "storey"} // the tag level is the floor that a thing is on
		}
		var best []*field
		for _, f := range l.describe().fields {
			misfit := f.misfit(key, terms)
			if misfit < 0 && p.loose {
				misfit = f.looseMisfit(terms)
			}
			switch {
			case misfit < 0 || best != nil && misfit > least, misfit > 0 && p.at("number of") && !f.Type.Numeric():
			case best == nil || misfit < least:
				best, least = []*field{f}, misfit
			default:
				best = append(best, f)
			}
		}
		if best != nil {
			f := p.chooseField(best, end)
			if least >= looseFit {
				p.charge(1)
				p.assume("%q is the field %s", p.text(p.pos, end), f.Name)
			}
			p.pos = end
			if f.Type.Numeric() && (strings.Contains(f.Unit, "g/") || f.hasTerm("ppm ppb concentration") || isListed("ppm ppb dB", f.Unit)) {
				p.eat("concentration|level|content")
			}
			return f, true
		}
	}
	return nil, false
}

// chooseField settles between fields that fit equally: by the year asked for, or else by asking.
func (p *parser) chooseField(fields []*field, end int) *field {
	said := p.text(p.pos, end)
	if len(fields) == 1 {
		return fields[0]
	}
	if !slices.ContainsFunc(fields, func(f *field) bool { return f.year == 0 || !slices.Equal(f.terms, fields[0].terms) }) {
		for _, f := range fields {
			if p.mentions(strconv.Itoa(f.year)) {
				return f
			}
		}
		latest := slices.MaxFunc(fields, func(a, b *field) int { return a.year - b.year })
		p.assume("%q is the latest there is, %s", said, latest.Name)
		return latest
	}
	dated := slices.DeleteFunc(slices.Clone(fields), func(f *field) bool { return !f.Type.Temporal() })
	if len(dated) == 1 && p.reach(func() bool { p.pos = end; _, ok := p.period(); return ok }) > 0 {
		return dated[0]
	}
	var choices []plan.Choice
	for _, f := range fields {
		choices = append(choices, plan.Choice{Label: "the field " + f.Name, Question: p.reword(p.pos, end, f.Name)})
	}
	p.offer(choices, "%q fits several fields of %s", said, fields[0].layer.name)
	return fields[0]
}

// unit gives the unit of length or area that the field declares or shows in its name.
func (f *field) unit() (measureUnit, bool) {
	name := "_" + strings.ToLower(f.Name)
	for _, u := range measureUnits {
		if f.Unit == u.symbol || f.Unit == "" && (strings.HasSuffix(name, "_"+u.symbol) || u == acres && f.hasTerm("acre acreage")) {
			return u, true
		}
	}
	return measureUnit{}, false
}
