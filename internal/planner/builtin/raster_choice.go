package builtin

import (
	"maps"
	"slices"

	"github.com/geoplan/geoplan/internal/crs"
	"github.com/geoplan/geoplan/internal/geom"
	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

// A bandSieve narrows the rasters that fit a phrase, and says on what ground.
type bandSieve struct {
	keep   func(*band) bool
	reason string
}

// choose picks among the bands that fit a surface: by the rasters, the date and the place that the question names.
func (b *cellBuilder) choose(s *surface) *band {
	bands := b.atDate(b.sourced(s.bands), s)
	reason := ""
	for _, sieve := range b.sieves(s, len(bands) > 1) {
		if kept := bandsWhere(bands, sieve.keep); len(kept) > 0 && len(kept) < len(bands) {
			bands, reason = kept, sieve.reason
		}
	}
	if len(bands) > 1 && b.when == (period{}) && areEditions(bands) {
		bands, reason = []*band{slices.MaxFunc(bands, func(x, y *band) int { return x.dates().Start.Compare(y.dates().Start) })}, ", the latest there is"
	}
	chosen := bands[0]
	if len(bands) > 1 {
		var wordings []string
		for _, each := range bands {
			wordings = append(wordings, "Using "+each.layer.name+map[bool]string{false: " " + each.Name}[each.alone])
		}
		b.offerAdding(`"`+s.name+`" fits several rasters`, wordings...)
	}
	if key := knowledge.KeyOf(s.name); key != knowledge.KeyOf(chosen.layer.name) && key != knowledge.KeyOf(chosen.Name) || reason != "" {
		b.assume("%q is read from %s%s", s.name, chosen, reason)
	}
	b.chosen = append(b.chosen, chosen)
	return chosen
}

// sourced narrows bands by each phrase that says which raster to use and fits any of them.
func (b *cellBuilder) sourced(bands []*band) []*band {
	for _, source := range b.q.sources {
		if kept := bandsWhere(bands, source.includes); len(kept) > 0 {
			bands = kept
		}
	}
	return bands
}

func (s *surface) includes(b *band) bool { return slices.Contains(s.bands, b) }

// atDate keeps the bands of the time asked about. The ground is taken not to change.
func (b *cellBuilder) atDate(bands []*band, s *surface) []*band {
	if b.when == (period{}) {
		return bands
	}
	if kept := bandsWhere(bands, func(x *band) bool { return b.when.reaches(x.dates()) }); len(kept) > 0 {
		b.dated = true
		return kept
	}
	var held []string
	for _, x := range bands {
		if x.dates() != nil && x.theme != knowledge.SurfaceNamed("elevation") {
			held = append(held, x.String()+" is of "+x.dates().String())
		}
	}
	if held != nil {
		b.refuse(unanswerable("no raster of %q is of the time asked about: %s", s.name, words.Some(held, 6)).WithHint("Ask about one of those times, or add data that covers it."))
	}
	return bands
}

func (b *cellBuilder) sieves(s *surface, needed bool) (sieves []bandSieve) {
	if !needed {
		return nil
	}
	sieves = append(sieves, bandSieve{func(x *band) bool {
		return slices.ContainsFunc(b.chosen, func(y *band) bool { return !y.alone && y.layer == x.layer })
	}, ""})
	for _, place := range b.q.features() {
		box, system := b.extent(place)
		for _, least := range []float64{0, 0.9} {
			sieves = append(sieves, bandSieve{func(x *band) bool { return x.coverOf(box, system) > least }, ", which covers " + place.nested()})
		}
	}
	others := slices.Clone(b.chosen)
	surfaces := b.q.allSurfaces()
	if classes := b.classRaster(); b.q.byClass && classes != nil {
		surfaces = append(surfaces, classes)
	}
	for _, other := range surfaces {
		if bands := b.sourced(other.bands); len(bands) == 1 || len(bands) > 1 && areEditions(bands) {
			others = append(others, bands[0])
		}
	}
	for _, other := range others {
		if t := other.layer.typ; t.Extent != nil && !s.includes(other) {
			sieves = append(sieves, bandSieve{func(x *band) bool { return x.coverOf(boxOf(t.Extent), t.CRS) > 0 }, ", which overlaps " + other.layer.name})
		}
	}
	return append(sieves, bandSieve{func(x *band) bool { return knowledge.KeyOf(x.layer.name) == knowledge.KeyOf(s.name) }, ""})
}

// areEditions reports whether bands are one raster at different dates.
func areEditions(bands []*band) bool {
	stem := func(x *band) []string {
		return append(slices.DeleteFunc(slices.Clone(x.layer.nameWords), func(w string) bool { return startsWith(w, isASCIIDigit) }), x.Name)
	}
	return !slices.ContainsFunc(bands, func(x *band) bool {
		return x.dates() == nil || x.timed() || !slices.Equal(stem(x), stem(bands[0])) && (x.Codes == nil || !maps.Equal(x.Codes, bands[0].Codes)) || x != bands[0] && x.dates().Overlaps(*bands[0].dates())
	})
}

// features lists the sets that say where the question is about.
func (q *cellQuery) features() (sets []*set) {
	for _, c := range q.places {
		if placed, ok := c.condition.(placement); ok && !placed.negate {
			sets = append(sets, placed.other)
		}
	}
	return slices.DeleteFunc(append(sets, q.zones, q.from, q.to), func(s *set) bool { return s == nil })
}

func (q *cellQuery) allSurfaces() (all []*surface) {
	said := slices.Clone(q.surfaces)
	for _, t := range q.tests {
		said = append(said, t.surfaces()...)
	}
	for _, s := range said {
		all = append(all, s.leaves()...)
	}
	return all
}

func boxOf(e *[4]float64) geom.Box { return geom.Box{MinX: e[0], MinY: e[1], MaxX: e[2], MaxY: e[3]} }

// extent bounds a set: a named feature by its own shape, and any other by its layer. It is empty if unknown.
func (b *cellBuilder) extent(s *set) (box geom.Box, system string) {
	box = geom.EmptyBox()
	if s.literal != nil {
		lon, ok := s.literal.params["lon"].(float64)
		if lat, _ := s.literal.params["lat"].(float64); ok {
			box = geom.Box{MinX: lon, MinY: lat, MaxX: lon, MaxY: lat}
		}
		return box, lonLatCRS
	}
	if s.layer == nil || s.layer.describe().typ.Extent == nil {
		return box, ""
	}
	name := s.valueTest(nameUse)
	if name == nil {
		return boxOf(s.layer.typ.Extent), s.layer.typ.CRS
	}
	rows, _, err := s.layer.source.Read(b.ctx, []string{name.field.Name}, true)
	if err != nil || rows.Geom == nil { // the check reports why
		return box, ""
	}
	for i := range rows.Len {
		if slices.Contains(name.values, rows.Column(name.field.Name).Text(i)) {
			box = box.Union(rows.Geom.Box(i))
		}
	}
	return box, s.layer.typ.CRS
}

// coverOf gives the share of a box that lies in the band's extent, or -1 if that cannot be told.
func (b *band) coverOf(box geom.Box, system string) float64 {
	if b.layer.typ.Extent == nil || box.IsEmpty() {
		return -1
	}
	own, ok := inDegrees(boxOf(b.layer.typ.Extent), b.layer.typ.CRS)
	box, known := inDegrees(box, system)
	switch {
	case !ok || !known:
		return -1
	case !own.Intersects(box):
		return 0
	}
	area := func(x geom.Box) float64 { return (x.MaxX - x.MinX + 1e-9) * (x.MaxY - x.MinY + 1e-9) }
	return area(own.Intersection(box)) / area(box)
}

func inDegrees(box geom.Box, system string) (geom.Box, bool) {
	from, err := crs.Parse(system)
	if err != nil {
		return box, false
	}
	transform, err := crs.Between(from, crs.WGS84(), box)
	if err != nil {
		return box, false
	}
	box, err = transform.Box(box)
	return box, err == nil && !box.IsEmpty()
}

// checkChoices refuses a reading in which a raster, a date or a place that was named had no effect.
func (b *cellBuilder) checkChoices() {
	for _, source := range b.q.sources {
		i := slices.IndexFunc(b.chosen, source.includes)
		if i < 0 {
			b.refuse(plan.Errorf(plan.CodeNotUnderstood, "%q names the raster %s, which the rest of the question does not use", source.name, source.bands[0]).
				WithHint("Say which of its values you mean, as in \"where %s is above 0\".", source.bands[0].layer.name))
			b.blameWording()
		} else if source.role == placeRole {
			b.assume("%q is taken to be all of %s", source.name, b.chosen[i].layer.name)
		}
	}
	if len(b.chosen) == 0 {
		return
	}
	if b.q.span != (period{}) && !b.dated || b.q.months != nil && !slices.ContainsFunc(b.chosen, (*band).timed) {
		b.refuse(unanswerable("%s holds no data for the time asked about", b.chosen[0]).WithHint("Leave the time out, or set the layer's time in geoplan.yaml."))
	}
	b.checkCover()
}

// checkCover refuses a named place that the rasters hardly reach, and says where they reach only part of one.
func (b *cellBuilder) checkCover() {
	if zones := b.q.zones; zones != nil && zones.geometry() == plan.Polygon {
		box, system := b.extent(zones)
		if cover := b.chosen[0].coverOf(box, system); cover >= 0 && cover < 0.9 {
			b.assume("%s covers only part of %s, and only that part is measured", b.chosen[0].layer.name, zones.nested())
		}
	}
	for _, c := range b.q.places {
		placed, ok := c.condition.(placement)
		if !ok || placed.negate || placed.other.valueTest(nameUse) == nil || placed.other.geometry() != plan.Polygon {
			continue
		}
		box, system := b.extent(placed.other)
		for _, x := range b.chosen {
			if cover := x.coverOf(box, system); cover >= 0 && cover < 0.1 {
				b.refuse(unanswerable("%s covers little or none of %s", x.layer.name, placed.other.nested()).WithHint("Add a raster that covers it, or leave the place out."))
			} else if cover >= 0 && cover < 0.9 {
				b.assume("%s covers only part of %s, and only that part is measured", x.layer.name, placed.other.nested())
			}
		}
	}
}
