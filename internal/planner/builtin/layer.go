package builtin

import (
	"context"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/catalog"
	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/plan"
)

// A lexicon links one catalog to the knowledge graph for the length of one
// question. It describes and profiles a layer only when a word is tried against it.
type lexicon struct {
	// mapping is set where the question asks for a map.
	mapping bool
	// loose lets a part of a description or of a label name a field or a value.
	loose bool
	// exact is set for a restatement, in which a layer's name is never a word of the grammar.
	exact bool
	// here is the shape that came with the question, if any.
	here *literal
	// heard is the question as it was typed.
	heard    []token
	ctx      context.Context
	graph    *knowledge.Graph
	layers   []*layer
	patterns map[string]pattern
	grids    *bandIndex
}

// A layer is a catalog layer with the words that can name it and its parts.
type layer struct {
	lex    *lexicon
	source *catalog.Layer
	name   string
	// nameWords are the words of its name, and noun the singular that it is a layer of.
	nameWords []string
	noun      string
	concept   *knowledge.Concept
	// names holds the phrases that refer to the layer.
	names      map[string]nameRole
	qualifiers []string
	// hearsay marks the names that only its description gives, which yield to its values.
	hearsay map[string]bool

	// lender is the layer whose fields this one has been given by a [link], or nil.
	lender *layer

	// said is kept by says.
	said []string

	described bool
	broken    error
	typ       plan.Type
	fields    []*field
	values    map[string][]storedValue
}

type nameRole uint8

const (
	// A qualifier, like "subway" in subway_stations, tells the layer from others but does not name it.
	qualifierName nameRole = iota + 1
	looseName
	properName
)

// nameNoise is what publishers add to a name without changing what the layer holds.
const nameNoise = "data layer table attribute inventory location point line polygon boundary site network list feature " +
	"osm xy wkt fy shp shape gis all final export new v magnitude year of the"

func newLexicon(ctx context.Context, c *catalog.Catalog) *lexicon {
	lex := &lexicon{ctx: ctx, graph: c.Graph(), patterns: map[string]pattern{}}
	hinted := map[string]*knowledge.Concept{}
	for concept := range lex.graph.Things() {
		for _, name := range concept.Layers {
			hinted[knowledge.KeyOf(name)] = concept
		}
	}
	for _, source := range c.Layers() {
		l := &layer{lex: lex, source: source, name: source.Name, names: map[string]nameRole{}}
		l.readName(hinted)
		lex.layers = append(lex.layers, l)
	}
	return lex
}

// readName finds what the layer holds from its name, and from what geoplan.yaml adds.
func (l *layer) readName(hinted map[string]*knowledge.Concept) {
	end, plural := 0, false
	for _, word := range knowledge.SplitName(l.source.Title) {
		stems := knowledge.Stems(word)
		l.nameWords = append(l.nameWords, stems...)
		// The last plural is what the layer holds: bus_stops_boston. Failing that, the last word is.
		isPlural := token{raw: word, word: stems[len(stems)-1]}.plural()
		if !isNoise(stems[0]) && (isPlural || !plural) {
			end, plural = len(l.nameWords), isPlural
		}
	}
	if end == 0 {
		end = len(l.nameWords)
	}
	start := max(end-1, 0)
	for i := range end {
		key := knowledge.Key(l.nameWords[i:end])
		if c := firstConcept(l.lex.graph.Thing(key), hinted[key]); c != nil {
			start, l.concept = i, c
			break
		}
	}
	l.noun = strings.Join(l.nameWords[start:end], " ")
	for i, word := range l.nameWords {
		l.addName(qualifierName, word)
		if place := l.lex.graph.Place(word); place != nil {
			l.addName(qualifierName, place.Names()...)
		} else if (i < start || i >= end) && !isNoise(word) {
			l.qualifiers = append(l.qualifiers, word)
		}
		l.concept = firstConcept(l.concept, hinted[word])
	}
	if end-start > 1 {
		l.addName(looseName, l.nameWords[end-1])
	}
	l.addName(properName, l.name, l.noun, strings.Join(l.nameWords, " "), l.source.Description)
	l.addConcept(l.concept)
	for i, word := range l.source.Concepts {
		concept := l.lex.graph.Thing(knowledge.KeyOf(word))
		l.addName(properName, word)
		l.addConcept(concept)
		if i == 0 {
			l.noun, l.qualifiers, l.concept = word, nil, firstConcept(concept, l.concept)
		}
	}
	if i := end - 2; i >= 0 && isListed("sale listing price survey", l.nameWords[end-1]) {
		l.addName(looseName, l.nameWords[i])
		if thing := l.lex.graph.Thing(l.nameWords[i]); thing != nil {
			l.addName(looseName, thing.Names()...)
		}
	}
	l.readDescription()
	if l.concept != nil && l.lex.graph.Thing(knowledge.KeyOf(l.noun)) == nil {
		l.noun = l.concept.Name
	}
}

// isVariant reports whether the layer's name is another's with something added, like roads_osm.
func (l *layer) isVariant() bool {
	return slices.ContainsFunc(l.lex.layers, func(other *layer) bool { return strings.HasPrefix(l.name, other.name+"_") })
}

func isNoise(word string) bool { return isListed(nameNoise, word) || startsWith(word, isASCIIDigit) }

func firstConcept(a, b *knowledge.Concept) *knowledge.Concept {
	if a != nil {
		return a
	}
	return b
}

func (l *layer) addName(role nameRole, phrases ...string) {
	for _, phrase := range phrases {
		if key := knowledge.KeyOf(phrase); key != "" {
			l.names[key] = max(l.names[key], role)
		}
	}
}

func (l *layer) addConcept(c *knowledge.Concept) {
	if c != nil {
		l.addName(properName, c.Names()...)
		l.addName(looseName, c.Called...)
	}
}

func (l *layer) describe() *layer {
	if l.described {
		return l
	}
	l.described = true
	l.typ, _, l.broken = l.source.Describe(l.lex.ctx)
	for _, f := range l.typ.Fields {
		l.fields = append(l.fields, newField(l, f))
	}
	return l
}

func (l *layer) geometry() plan.Geometry { return l.describe().typ.Geometry }

// includes reports whether every thing of the narrow kind is also of the broad one.
func (lex *lexicon) includes(broad, narrow *knowledge.Concept) bool {
	return broad != nil && narrow != nil &&
		slices.ContainsFunc(lex.graph.Narrower(broad), func(c *knowledge.Concept) bool { return c.Name == narrow.Name })
}

// ofExtract reports whether the layer is one of those into which an OpenStreetMap extract is split.
func (l *layer) ofExtract() bool {
	return strings.Contains(l.source.Location, ".osm") || strings.HasSuffix(l.source.Location, ".pbf")
}

// A naming says how a run of words refers to a layer.
type naming struct {
	role nameRole
	// broader is set where the layer is only one kind of what was said.
	broader bool
	words   []string
}

const (
	layerNouns = "layer|table|dataset|data|file"
	rowNouns   = "feature|record|row|entry|segment|incident|event|polygon|shape|location|site|ones"
)

// head reads a run of words that name the layer.
func (p *parser) head(l *layer) (n naming, ok bool) {
	if p.at("land") && p.after("much", p.pos) && !slices.Contains(l.nameWords, "land") {
		return n, false // "how much land" is any, even beside a layer of contaminated land
	}
	ok = p.try(func() bool {
		for p.namePiece(l, &n) {
		}
		switch {
		case n.role == 0:
			return p.genericNoun(l)
		case p.eat(layerNouns):
			n.role = properName
		case p.rowNoun(), n.role > qualifierName && p.loose && l.geometry() == plan.Line && p.eat("network"):
		case n.role == qualifierName:
			return p.genericNoun(l) || p.graph.Place(knowledge.Key(n.words)) != nil
		}
		return true
	})
	return n, ok
}

// rowNoun reads a word that only means rows. "Ones" is such a word, but the 1 of "ward 1" is not.
func (p *parser) rowNoun() bool { return p.next().kind != numberToken && p.eat(rowNouns) }

func (p *parser) namePiece(l *layer, n *naming) bool {
	for end := p.pos + maxPhrase; end > p.pos; end-- {
		key := p.key(p.pos, end)
		role := l.names[key]
		if key == "" || end == p.pos+1 && (p.next().functional() && p.next().raw != "US" || (p.next().kind == numberToken || p.at("out|up|off|down")) && n.role == 0) {
			continue
		}
		if l.hearsay[key] && len(l.lookup(l.valueIndex(), key)) > 0 {
			continue
		}
		if l.hearsay[key] && slices.ContainsFunc(l.describe().fields, func(f *field) bool { return f.Type.Numeric() && slices.Contains(f.keys, key) }) {
			continue // "the most energy" is of the field, in a table of the energy produced
		}
		if role > 0 && !slices.Contains(l.nameWords, key) && slices.ContainsFunc(l.describe().fields, func(f *field) bool { return f.Type.Numeric() && f.keys[0] == key && f.addsUp() }) {
			continue // "docks" are a field of the stations before they are a word for stations
		}
		if p.loose && end == p.pos+1 && role < looseName {
			role = max(role, p.describedRole(l, n))
		}
		if concept := p.graph.Thing(key); role < looseName && n.role < looseName && p.includes(concept, l.concept) {
			role, n.broader = properName, true
		}
		if role > 0 {
			n.role = max(n.role, role)
			for ; p.pos < end; p.pos++ {
				n.words = append(n.words, p.next().word)
			}
			return true
		}
	}
	return false
}

// genericNoun reads a word such as "regions" for a layer whose name does not say what it holds.
func (p *parser) genericNoun(l *layer) bool {
	const areas = "region|zone|polygon"
	if l.concept != nil || l.ofExtract() || !p.at(areas+"|point|line|feature") {
		return false
	}
	said := p.next().raw
	nouns := map[plan.Geometry]string{plan.Polygon: areas + "|feature", plan.Point: "point|feature", plan.Line: "line|feature"}[l.geometry()]
	if nouns == "" || l.hasField(p.next().word) || !p.eat(nouns) {
		return false
	}
	p.charge(1)
	p.assume("%q means the features of %s", said, l.name)
	return true
}

// maxSearched bounds how many layers are opened in search of a word that names none.
const maxSearched = 200

// namedLayers gives the layers that words in from:to name, or that may hold what they name.
func (p *parser) namedLayers(from, to int) []*layer {
	var keys []string
	var concepts []*knowledge.Concept
	for i := from; i < min(to, len(p.tokens)); i++ {
		for end := i + 1; end <= i+maxPhrase; end++ {
			if key := p.key(i, end); key != "" {
				keys = append(keys, key)
				if c := p.graph.Thing(key); c != nil {
					concepts = append(concepts, c)
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(p.layers), func(l *layer) bool {
		return !l.ofExtract() && !slices.ContainsFunc(keys, func(key string) bool { return l.names[key] >= looseName || p.loose && l.names[key] > 0 }) &&
			!slices.ContainsFunc(concepts, func(c *knowledge.Concept) bool { return p.includes(c, l.concept) || p.includes(l.concept, c) })
	})
}

// searchable gives the layers to try for a word that names none.
// In a large catalog those are the ones named in the question and the areas that places are found in.
func (p *parser) searchable() []*layer {
	layers := slices.Clone(p.layers)
	if len(layers) > maxSearched {
		if p.shortlist == nil {
			named := p.namedLayers(0, len(p.tokens))
			p.shortlist = slices.DeleteFunc(layers, func(l *layer) bool {
				return !slices.Contains(named, l) && (l.concept == nil || !isListed(placeTerms, l.concept.Name) && l.concept.Name != "zoning district")
			})
		}
		if layers = slices.Clone(p.shortlist); len(layers) > maxSearched {
			return nil
		}
	}
	return slices.DeleteFunc(layers, func(l *layer) bool { return l.source.Deprecated || l.describe().broken != nil })
}
