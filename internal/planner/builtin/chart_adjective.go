package builtin

import (
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/internal/planner/gist"
)

// A scale is a quality that has adjectives. Each list has the plain form, the comparative and the superlative.
type scale struct {
	// terms are the words of which a field or a raster that measures it has one.
	terms      string
	more, less [3]string
}

var scales = []scale{
	{"height", [3]string{"tall|high", "taller|higher", "tallest|highest"}, [3]string{"", "shorter|lower", "shortest|lowest"}},
	{"elevation altitude", [3]string{"high", "higher", "highest"}, [3]string{"low", "lower", "lowest"}},
	{"depth bathymetry", [3]string{"deep|down", "deeper", "deepest"}, [3]string{"shallow", "shallower", "shallowest"}},
	{"length duration", [3]string{"long", "longer", "longest"}, [3]string{"", "shorter", "shortest"}},
	{"width", [3]string{"wide", "wider", "widest"}, [3]string{"", "narrower", "narrowest"}},
	{"diameter", [3]string{"wide|across", "wider|thicker", "widest|thickest"}, [3]string{"", "narrower|thinner", "narrowest|thinnest"}},
	{"thickness", [3]string{"thick", "thicker", "thickest"}, [3]string{"", "thinner", "thinnest"}},
	{"weight mass tonnage", [3]string{"heavy|weigh|weighed|weighing", "heavier", "heaviest"}, [3]string{"", "lighter", "lightest"}},
	{"speed", [3]string{"fast", "faster", "fastest"}, [3]string{"", "slower", "slowest"}},
	{"age", [3]string{"old|aged", "older", "oldest"}, [3]string{"", "younger|newer", "youngest|newest"}},
	{"temperature", [3]string{"hot|warm", "hotter|warmer", "hottest|warmest"}, [3]string{"cold|cool", "colder|cooler", "coldest|coolest"}},
	{"slope", [3]string{"steep|sloping", "steeper", "steepest"}, [3]string{"", "flatter|gentler", "flattest|gentlest"}},
	{"noise", [3]string{"loud|noisy", "louder|noisier", "loudest|noisiest"}, [3]string{"", "quieter", "quietest"}},
	{"wind gust", [3]string{"windy", "windier|stronger", "windiest|strongest"}, [3]string{"", "calmer", "calmest"}},
	{"rain rainfall precipitation moisture", [3]string{"wet", "wetter", "wettest"}, [3]string{"dry", "drier", "driest"}},
	{"salinity", [3]string{"salty", "saltier", "saltiest"}, [3]string{}},
	{"price cost rent fee fare", [3]string{"expensive|costly|costing", "dearer|costlier|more (expensive|costly)", "dearest|costliest|priciest|most (expensive|costly)"}, [3]string{"", "cheaper", "cheapest|least expensive"}},
	{"power", [3]string{"powerful", "more powerful", "most powerful"}, [3]string{"", "less powerful", "least powerful"}},
	{"population", [3]string{"populous", "more populous", "most (populous|populated)"}, [3]string{"", "less populous", "least (populous|populated)"}},
}

// chartAdjectives charts an adjective as each field or surface that it could speak of, with its rank or its bound.
func (c *charter) chartAdjectives(layers []*layer, at int) {
	word := at
	if c.token(at).word == "how" {
		word++
	}
	for _, sc := range scales {
		for way, forms := range [][3]string{sc.more, sc.less} {
			if slices.ContainsFunc(forms[:], func(form string) bool { return c.matchAt(form, word) > word }) {
				for _, measured := range c.measuredBy(sc, layers) {
					c.chartAdjective(at, forms, way == 0, measured)
				}
			}
		}
	}
}

func (c *charter) chartAdjective(at int, forms [3]string, more bool, measured gist.Piece) {
	rank, op := gist.Piece{Role: "low"}, "<"
	if measured.Text = gist.AsAdjective; more {
		rank.Role, op = "high", ">"
	}
	form := func(pattern string, pieces ...gist.Piece) func() []gist.Piece {
		return func() []gist.Piece {
			if !c.eat(pattern) {
				return nil
			}
			return pieces
		}
	}
	c.add(at, 1, form(forms[2], rank, measured))
	c.chartBound(at, form("("+forms[1]+") than", measured), op)
	if forms[0] == "" {
		return
	}
	// "20 m high" measures, but "the high point" does not.
	if more && (c.token(at).word == "how" || isVerb(c.token(at)) || c.token(at-1).kind == numberToken || c.token(at-2).kind == numberToken || c.after("more less", at)) {
		c.add(at, 1, form("[how] ("+forms[0]+")", measured))
	}
	if c.mentions("get|got|go|went") { // "how cold did it get"
		c.add(at, 0, form("how ("+forms[0]+")", rank, measured))
	}
}

func (c *charter) measuredBy(sc scale, layers []*layer) (pieces []gist.Piece) {
	for _, l := range layers {
		for _, f := range l.fields {
			if f.kind() == gist.Number && (f.hasTerm(sc.terms) || slices.ContainsFunc(f.spelt, func(term string) bool { return isListed(sc.terms, term) })) {
				pieces = append(pieces, c.fieldPiece(gist.FieldRole, f))
			}
		}
	}
	// A layer that is named has the quality itself, unless the raster is named too.
	own := slices.ContainsFunc(pieces, func(p gist.Piece) bool { return slices.Contains(c.named, c.layerOf(p.Layer)) }) && !slices.ContainsFunc(c.named, (*layer).isRaster)
	for term := range strings.FieldsSeq(sc.terms) {
		if s := c.surfaceOf(term); s != nil && !own && (term != "height" || !slices.ContainsFunc(s.bands, func(b *band) bool { return b.theme == knowledge.SurfaceNamed("elevation") })) && (term != "elevation" || !c.measuresHeight()) {
			return append(pieces, gist.Piece{Role: gist.FieldRole, Field: c.knownSurface(s, term)})
		}
	}
	return pieces
}

// measuresHeight reports whether a layer that is named has a height of its own, which "high" then speaks of.
func (c *charter) measuresHeight() bool {
	return !c.mentions("ground|terrain|sea level") && slices.ContainsFunc(c.named, func(l *layer) bool { return !l.isRaster() && l.fieldFor("height") != nil })
}
