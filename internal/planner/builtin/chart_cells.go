package builtin

import (
	"slices"
	"strconv"
	"strings"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/internal/planner/gist"
	"github.com/geoplan/geoplan/internal/unit"
)

// chartCells charts the surfaces and the classes of rasters that start at a place.
func (c *charter) chartCells(at int) {
	if len(c.rasters().bands) == 0 {
		return
	}
	defer func(was bool) { c.loose = was }(c.loose)
	c.loose = true
	c.eachEnd(at, func() {
		c.add(at, 0, func() []gist.Piece {
			s, ok := longest(c.parser, c.recipe, c.storedSurface, c.describedSurface)
			if !ok || s.role < looseRole && !s.whole && len(s.bands) != 1 {
				return nil
			}
			c.notes = nil
			c.charge(int(themeRole - s.role))
			if c.pos == at+1 && isListed("ground land terrain", c.token(at).word) && c.after("on", at) {
				return nil
			}
			pieces := []gist.Piece{{Role: gist.FieldRole, Field: c.knownSurface(s, c.text(at, c.pos))}}
			for _, t := range c.tokens[at:c.pos] {
				if isYear(t) {
					pieces = append(pieces, gist.Piece{Role: gist.TimeRole, Text: "in " + strconv.Itoa(int(t.value))})
				}
			}
			return pieces
		})
	})
	c.add(at, 0, func() []gist.Piece { // a word in capitals from a description: "SINR"
		word := c.next()
		s := c.anyRaster("", func(b *band) bool { return b.alone && slices.Contains(b.vocabulary(), word.word) })
		if c.pos++; !shouted(word) || s == nil || len(s.bands) > 1 {
			return nil
		}
		return []gist.Piece{{Role: gist.FieldRole, Field: c.knownSurface(s, "")}}
	})
	c.add(at, -1, func() []gist.Piece {
		if s := c.elevation(); s != nil && c.eat("above [mean] sea level") {
			return []gist.Piece{{Role: gist.FieldRole, Field: c.knownSurface(s, "")}}
		}
		return nil
	})
	for end := at + 1; end <= min(at+4, len(c.tokens)); end++ {
		key := c.key(at, end)
		if stem, adverb := strings.CutSuffix(key, "ly"); adverb && len(stem) > 4 {
			key = stem
		}
		bands := c.rasters().where(func(b *band) bool {
			return key != "" && !c.token(at).functional() && len(b.codesFor(key))+len(b.codesFor(knowledge.Root(key))) > 0
		})
		if len(bands) == 0 {
			continue
		}
		label, cost := c.text(at, end), wordCost
		if key != c.key(at, end) {
			label = key
		}
		if len(bands[0].codesFor(key)) == 0 {
			label, cost = knowledge.Root(key), wordCost+2
		}
		if c.token(at-1).kind == wordToken && c.token(at-2).kind == numberToken && isListed("high low", key) { // "15 m high"
			continue
		}
		c.edges = append(c.edges, gist.Edge{From: at, To: end, Cost: cost,
			Pieces: []gist.Piece{{Role: gist.ValueRole, Text: label, Field: c.knownSurface(&surface{bands: bands}, "")}}})
	}
}

// surfaceOf gives the surface that a word names or describes, or nil.
func (c *charter) surfaceOf(word string) *surface {
	if theme := knowledge.SurfaceNamed(word); theme != nil && c.themed(theme) != nil {
		return c.themed(theme)
	}
	return c.anyRaster(word, func(b *band) bool { return b.alone && len(b.Codes) == 0 && slices.Contains(b.vocabulary(), word) })
}

// knownSurface describes a surface under its layer's name, or as it was said if it is not of one layer.
// The maps of one kind of class in several years have no name, since the year picks among them.
func (c *charter) knownSurface(s *surface, said string) *gist.Field {
	classed := len(s.bands) > 0 && len(s.bands[0].Codes) > 0
	name := said
	switch {
	case classed && len(c.rasters().where(func(b *band) bool { return sameCodes(b, s.bands[0]) })) > 1:
		name = ""
	case len(s.bands) == 1 && s.bands[0].alone:
		name = s.bands[0].layer.name
	case s.theme != nil:
		name = s.theme.Name
	}
	if c.surfaces[name] == nil {
		var words []string
		for _, leaf := range s.leaves() {
			for _, b := range leaf.bands {
				words = append(words, b.vocabulary()...)
			}
		}
		f := &gist.Field{Name: name, Unit: unit.Of(s.unit()), Kind: gist.Number, Says: func(word string) bool { return hasRoot(words, word) }}
		if len(s.bands) == 1 {
			f.Word = s.bands[0].layer.nameWords[len(s.bands[0].layer.nameWords)-1]
		}
		if len(s.bands) == 1 && s.bands[0].Unit != "" {
			f.Unit, f.Money = unit.Of(s.bands[0].Unit), isPrice(s.bands[0].Unit)
		}
		if f.Adds = s.theme != nil && strings.Contains(s.theme.Name, "population"); classed {
			f.Kind = gist.Category
		}
		c.surfaces[name] = f
	}
	return c.surfaces[name]
}

func sameCodes(a, b *band) bool {
	for code, label := range a.Codes {
		if b.Codes[code] == label {
			return true
		}
	}
	return false
}
