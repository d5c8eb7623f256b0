package builtin

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/geoplan/geoplan/internal/expr"
	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/plan"
)

// A variate is a field of the samples or a surface, perhaps transformed.
type variate struct {
	field   *field
	surface *surface
	// transform is a key of transforms, or empty.
	transform string
}

var transforms = map[string]string{"ln": "ln(%s)", "log10": "ln(%s) / ln(10)", "sqrt": "sqrt(%s)"}

func (v variate) isSet() bool { return v.field != nil || v.surface != nil }

// column is the name that the variate has among the samples' fields.
func (v variate) column() string {
	if v.transform == "" {
		return v.field.Name
	}
	return slug(v.transform + " " + v.field.Name)
}

func (v variate) applied(to string) string {
	if v.transform == "" {
		return to
	}
	return fmt.Sprintf(transforms[v.transform], to)
}

func (v variate) described(name string) string {
	if v.transform == "" {
		return name
	}
	return v.transform + "(" + name + ")"
}

// variate reads a field of the layer, which may be nil, or else a surface.
func (p *parser) variate(l *layer) (variate, bool) {
	p.eat("the|its|their")
	return longest(p, func() (variate, bool) { return p.plainVariate(l) }, func() (variate, bool) {
		said := p.pos
		form := p.oneOf([]string{"natural (log|logarithm)|ln", "(log|logarithm) [base] 10", "log|logarithm|logged", "square root|sqrt"})
		if form == 3 {
			p.assume("%q is the natural logarithm", p.text(said, p.pos))
		}
		enclosed := p.eat("{")
		p.eat("[of] [the]")
		v, ok := p.plainVariate(l)
		v.transform = []string{"", "ln", "log10", "ln", "sqrt"}[form]
		return v, ok && form > 0 && (!enclosed || p.eat("}")) && (v.field == nil || v.field.Type.Numeric())
	})
}

func (p *parser) plainVariate(l *layer) (variate, bool) {
	return longest(p, func() (variate, bool) {
		if l == nil {
			return variate{}, false
		}
		f, ok := longest(p, func() (*field, bool) { return p.bareField(l) }, func() (*field, bool) { return p.describedField(l) })
		return variate{field: f}, ok && !f.Type.Temporal()
	}, func() (variate, bool) {
		s, ok := longest(p, p.recipe, p.namedSurface, p.distanceSurface)
		return variate{surface: s}, ok
	})
}

// namedSurface is a stored surface that is named by more than its place.
func (p *parser) namedSurface() (*surface, bool) {
	s, ok := p.storedSurface()
	return s, ok && s.role >= labelRole
}

func (p *parser) distanceSurface() (*surface, bool) {
	start := p.pos
	if !p.eat("(distance|proximity) (to|from) [the] [nearest]") {
		return nil, false
	}
	for _, l := range p.namedLayers(p.pos, p.pos+4) {
		if p.try(func() bool { n, ok := p.head(l); return ok && n.role == properName && !n.broader && l.geometry() != "" }) {
			return &surface{name: p.text(start, p.pos), op: "proximity", features: &set{layer: l, headed: true, plural: true}}, true
		}
	}
	return nil, false
}

// gist gives the words of a field's description that say what it is, up to any aside.
func (f *field) gist() []string {
	text, _, _ := strings.Cut(strings.NewReplacer("(", ",", " in ", ",").Replace(f.Description), ",")
	return slices.DeleteFunc(knowledge.Words(text), func(w string) bool { return isListed(functionWords+" whether here", w) || startsWith(w, isASCIIDigit) })
}

// describedField reads most of one field's description, in its order and ending as it does.
func (p *parser) describedField(l *layer) (*field, bool) {
	for end := min(p.pos+6, len(p.tokens)); end > p.pos; end-- {
		if p.next().functional() || p.token(end-1).functional() || p.key(p.pos, end) == "" {
			continue
		}
		var said []string
		for _, t := range p.tokens[p.pos:end] {
			if !t.functional() && t.word != "10" {
				said = append(said, t.word)
			}
		}
		found := slices.DeleteFunc(slices.Clone(l.describe().fields), func(f *field) bool {
			gist := f.gist()
			n, left := len(said), len(gist)-len(said)
			return left < 0 || left > 1 || n <= left || !slices.Equal(gist[left:], said) && !slices.Equal(gist[:n], said)
		})
		if len(found) > 0 {
			f := p.chooseField(found, end)
			p.assume("%q is the field %s", p.text(p.pos, end), f.Name)
			p.pos = end
			return f, true
		}
	}
	return nil, false
}

const featureNouns = "variable|var|attribute|predictor|feature|covariate|factor|band|layer|raster|field|column"

// variates reads a list.
func (p *parser) variates(l *layer) (all []variate, ok bool) {
	for p.try(func() bool {
		if all != nil && !p.eat("[,] (and|plus)|,") {
			return false
		}
		more, ok := longest(p, func() ([]variate, bool) { return p.everyBand(l) }, p.numberedLayers, func() ([]variate, bool) {
			v, ok := p.variate(l)
			// In "with a logistic model" or "and forest", a word names the method and not a raster.
			return []variate{v}, ok && !p.at("model|regression")
		})
		all = append(all, more...)
		return ok
	}) {
	}
	p.eat(featureNouns)
	return all, all != nil
}

// everyBand reads "all 5 terrain variables": each band of one raster, or the field of that name where the samples have one.
func (p *parser) everyBand(l *layer) (all []variate, ok bool) {
	p.eat("[all] [of] [the]")
	n, counted := p.count()
	bands := p.rasters().where(func(b *band) bool { return !b.alone })
	if s, named := p.storedSurface(); named {
		bands = s.bands
	} else if !p.eat("band") {
		return nil, false
	}
	p.eat(featureNouns)
	for _, b := range bands {
		v := variate{surface: &surface{name: b.Name, bands: []*band{b}, role: themeRole}}
		if l != nil {
			if same := l.fieldNamed(b.Name); same != nil {
				v = variate{field: same}
			}
		}
		all = append(all, v)
	}
	whole := p.rasters().where(func(b *band) bool { return len(bands) > 0 && b.layer == bands[0].layer })
	return all, len(bands) > 1 && slices.Equal(bands, whole) && (!counted || n == len(bands))
}

// numberedLayers reads a run of rasters such as "driver_01-03".
func (p *parser) numberedLayers() (all []variate, ok bool) {
	start := p.pos
	for p.next().kind == wordToken && p.pos < start+3 {
		p.pos++
	}
	first, stem := p.next(), strings.ToLower(p.question[p.token(start).start:p.next().start])
	if p.pos++; first.kind != numberToken || stem == "" || !p.next().hyphen && !p.eat("to|through") {
		return nil, false
	}
	last := p.next()
	p.pos++
	for _, b := range p.rasters().bands {
		rest, _ := strings.CutPrefix(b.layer.name, stem)
		if n, err := strconv.Atoi(rest); err == nil && b.alone && rest != b.layer.name && float64(n) >= first.value && float64(n) <= last.value {
			all = append(all, variate{surface: &surface{name: b.layer.name, bands: []*band{b}, role: themeRole}})
		}
	}
	return all, last.kind == numberToken && len(all) > 1 && float64(len(all)) == last.value-first.value+1
}

// isFlag reports whether a field says yes or no.
func (f *field) isFlag() bool {
	if f.Type == plan.Bool {
		return true
	}
	p := f.profile()
	return f.Type.Numeric() && p.Distinct == 2 && p.Min == 0 && p.Max == 1
}

// topics gives the words that say what a layer is a record of.
func (l *layer) topics() []string {
	words := slices.Concat(l.nameWords, knowledge.Words(strings.Join(l.source.Concepts, " ")))
	return slices.DeleteFunc(words, func(w string) bool { return isNoise(w) || isListed(functionWords+" sample", w) })
}

// outcome finds the one field that says whether the thing that a layer records is there.
func (l *layer) outcome() *field {
	const generic = "presence present occurrence occurred observed event label target outcome class y"
	found := slices.DeleteFunc(slices.Clone(l.describe().fields), func(f *field) bool {
		return !isListed(generic, knowledge.KeyOf(f.Name)) && !slices.ContainsFunc(slices.Concat(knowledge.Words(f.Name), f.gist()), func(w string) bool {
			return slices.Contains(l.topics(), w)
		}) || !f.isFlag()
	})
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// A source is a lowered raster variate: the input that holds it, and its name among a model's features.
type source struct{ input, feature, text string }

// source lowers a surface. One made from features takes the grid of a raster that is already chosen.
func (b *predictionBuilder) source(v variate) source {
	var s source
	if v.surface.op == "proximity" && len(b.chosen) > 0 {
		b.q.grid = &surface{name: b.chosen[0].layer.name, bands: b.chosen[:1]}
	}
	if v.surface.stored() || b.prefersStored(v.surface, false) {
		x := b.choose(v.surface)
		if s = (source{x.layer.name, x.String(), x.String()}); x.timed() {
			b.unsupported("a model on " + x.layer.name + ", which has a time axis")
		}
	} else {
		c := b.cells(v.surface, false)
		s = source{c.rows, c.rows, c.text}
	}
	return b.transformed(v, s)
}

func (b *predictionBuilder) transformed(v variate, s source) source {
	if v.transform == "" {
		return s
	}
	name := b.step(v.transform+" "+s.feature, "calc", map[string]any{"expression": v.applied(expr.Ident(s.feature))}, s.input)
	return source{name, name, v.described(s.text)}
}

// sources lowers the surfaces among some variates, those with a grid of their own first.
func (b *predictionBuilder) sources(variates []variate) []source {
	out := make([]source, len(variates))
	for _, gridless := range []bool{false, true} {
		for i, v := range variates {
			if v.surface != nil && (v.surface.op == "proximity") == gridless {
				out[i] = b.source(v)
			}
		}
	}
	return out
}

// withTransforms gives rows a field for each transformed one.
func (b *predictionBuilder) withTransforms(rows string, variates ...variate) string {
	var fields plan.Map
	for _, v := range variates {
		if v.field == nil || v.transform == "" {
			continue
		}
		if low := v.field.profile().Min; low < 0 || low == 0 && v.transform != "sqrt" {
			b.assume("rows in which %s has no value are left out", v.described(v.field.Name))
		}
		fields = append(fields, plan.Entry{Key: v.column(), Value: v.applied(v.field.ident())})
	}
	if fields == nil {
		return rows
	}
	return b.compute("transformed", rows, fields)
}
