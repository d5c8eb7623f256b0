package ogr

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/format/decode"
	"github.com/geoplan/geoplan/internal/format/source"
	"github.com/geoplan/geoplan/internal/gdal"
	"github.com/geoplan/geoplan/internal/geom"
	"github.com/geoplan/geoplan/internal/table"
	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

// A layer opens its dataset anew for each call, so calls can overlap.
type layer struct {
	name string
	// stored is GDAL's name for the layer, or "" for the dataset's first.
	stored  string
	file    string
	find    locator
	options source.Options
}

// An opened layer is one during a call.
type opened struct {
	*gdal.Layer
	at     *location
	script decode.Script
	// fields are those that can be read, and stored their indexes in GDAL.
	fields  []plan.Field
	stored  []int
	leftOut []string
}

func (l *layer) Name() string { return l.name }

func (l *layer) use(ctx context.Context, f func(*opened) error) error {
	chosen, err := decode.ChosenCharset(l.file, l.options.Encoding)
	if err != nil {
		return err
	}
	return l.find.use(ctx, func(at *location, dataset *gdal.Dataset) error {
		name := l.stored
		if name == "" {
			names, err := dataset.LayerNames()
			if len(names) == 0 {
				return errors.Join(err, errors.New("it has no layer"))
			}
			name = names[0]
		}
		o := &opened{at: at, script: decode.Script{Declared: at.script.Declared, Chosen: chosen}}
		if o.Layer, err = dataset.Layer(name); err != nil {
			return gdal.Unreadable(err)
		}
		names := decode.Names{}
		for i, field := range o.Fields {
			if field.Name = names.Unique(o.script.String(field.Name)); field.Type == "" {
				o.leftOut = append(o.leftOut, field.Name)
				continue
			}
			o.fields, o.stored = append(o.fields, field.Field), append(o.stored, i)
		}
		return f(o)
	})
}

func (l *layer) Describe(ctx context.Context) (schema source.Schema, err error) {
	err = l.use(ctx, func(o *opened) error {
		schema = source.Schema{Kind: plan.Table, Fields: o.fields, Notes: slices.Concat(o.at.notes, decode.LeftOut(l.file, o.leftOut))}
		if schema.Rows, err = o.Count(); err != nil {
			return err
		}
		const bytesPerValue, bytesPerShape = 16, 256
		schema.Bytes = max(schema.Rows, 0) * int64(bytesPerValue*len(o.fields)+bytesPerShape*len(o.Shapes))
		if len(o.Shapes) == 0 {
			return nil
		}
		schema.Kind, schema.Geometry, schema.Extent = plan.Features, o.Shapes[0].Geometry, o.Extent(0)
		if schema.CRS = o.at.crs; schema.CRS == "" {
			schema.CRS = o.CRS(0)
		}
		if schema.Geometry != "" && schema.Extent != nil && schema.Rows > 0 {
			return nil
		}
		t, _, err := l.scan(ctx, o, source.Request{Geometry: true})
		if err == nil {
			schema.Extent = nil
			decode.Survey(&schema, t.Geom)
		}
		return err
	})
	return schema, err
}

func (l *layer) Read(ctx context.Context, request source.Request) (t *table.Table, notes []plan.Diagnostic, err error) {
	err = l.use(ctx, func(o *opened) error {
		t, notes, err = l.scan(ctx, o, request)
		return err
	})
	return t, notes, err
}

func (l *layer) scan(ctx context.Context, o *opened, request source.Request) (*table.Table, []plan.Diagnostic, error) {
	indexes, err := decode.Select(l.file, o.fields, request)
	if err != nil {
		return nil, nil, err
	}
	columns := make([]*decode.Column, len(indexes))
	for i, index := range indexes {
		if columns[i], err = decode.NewColumn(l.file, o.fields[index], l.options); err != nil {
			return nil, nil, err
		}
		columns[i].Script, indexes[i] = o.script, o.stored[index]
	}
	shape := -1
	if request.Geometry && len(o.Shapes) > 0 {
		shape = 0
	}
	declared, err := o.Count()
	if err != nil {
		return nil, nil, err
	}
	t := &table.Table{}
	var shapes geom.Builder
	curves, err := o.Scan(ctx, indexes, shape, func(row *gdal.Row) error {
		t.Len++
		for i, c := range columns {
			addValue(c, &row.Values[i], &o.Fields[indexes[i]])
		}
		if shape < 0 {
			return nil
		}
		return shapes.AddWKB(row.WKB)
	})
	if err != nil {
		return nil, nil, err
	}
	// A shapefile counts its deleted rows, and a GeoPackage's count may be stale.
	if int64(t.Len) < declared && o.at.driver != gdal.Shapefile && o.at.driver != gdal.GeoPackage {
		return nil, nil, fmt.Errorf("%w: it has %s of its %s", decode.ErrCutShort, words.Count(t.Len), words.Plural(declared, "row"))
	}
	if shape >= 0 {
		t.Geom = shapes.Array()
	}
	notes := decode.Attach(t, columns...)
	if curves > 0 {
		notes = append(notes, plan.Notef(plan.CodeRepaired, "the curved edges of %s in %s were turned into straight ones, one for each degree of arc", words.Plural(curves, "feature"), l.file))
	}
	return t, notes, nil
}

func addValue(c *decode.Column, v *gdal.Value, field *gdal.Field) {
	switch {
	case v.Null:
		c.AddNull()
	case field.List:
		// GDAL writes a list as (2:a,b).
		_, items, _ := strings.Cut(string(v.Text), ":")
		c.AddText(strings.TrimSuffix(items, ")"))
	case field.Type == plan.Text:
		c.AddBytes(v.Text)
	case field.Type == plan.Integer:
		c.AddInt(v.Int)
	case field.Type == plan.Bool:
		c.AddBool(v.Int != 0)
	case field.Single:
		c.AddFloat(decode.Widen(float32(v.Number)))
	case field.Type == plan.Number:
		c.AddFloat(v.Number)
	default:
		c.AddClock(v.Time, v.Zoned)
	}
}
