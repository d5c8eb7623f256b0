package postgis

import (
	"context"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/geoplan/geoplan/internal/backend"
	"github.com/geoplan/geoplan/internal/backend/note"
	"github.com/geoplan/geoplan/internal/geom"
	"github.com/geoplan/geoplan/internal/table"
	"github.com/geoplan/geoplan/plan"
)

func (s *session) Put(ctx context.Context, rows *table.Table, t plan.Type) (backend.Result, error) {
	result, err := s.local.Put(ctx, rows, t)
	if err != nil {
		return result, err
	}
	return s.adopt(ctx, result, "step", "kept", t)
}

// adopt copies in what the embedded engine holds. A raster stays there until a step needs its cells.
func (s *session) adopt(ctx context.Context, result backend.Result, prefix, name string, t plan.Type) (backend.Result, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, rows, err := s.relationOf(ctx, result, prefix, name, t)
	if result.Ref = r; err != nil || rows == nil {
		return result, err
	}
	return result, s.db.attempt(ctx, func() error { return s.copyIn(ctx, r, rows) })
}

func (w *work) relationOf(ctx context.Context, result backend.Result, prefix, name string, t plan.Type) (*relation, *table.Table, error) {
	if result.Cells != nil {
		return &relation{typ: t, count: result.Count, cells: result.Ref}, nil, nil
	}
	rows, err := w.local.Read(ctx, result.Ref)
	if err != nil {
		return nil, nil, err
	}
	return relationFor(w.newName(prefix, name), t, rows), rows, storable(name, rows)
}

func relationFor(name string, t plan.Type, rows *table.Table) *relation {
	r := &relation{name: name, typ: t, count: rows.Len, shapes: rows.Geom != nil, repeated: note.Repeated{}}
	for _, c := range rows.Columns {
		r.fields, r.repeated[c.Name] = append(r.fields, plan.Field{Name: c.Name, Type: c.Type}), c.RepeatedBy
	}
	return r
}

func storable(name string, rows *table.Table) error {
	for _, c := range rows.Columns {
		for i := range c.Len() {
			what := ""
			if c.Type == plan.Text && strings.ContainsRune(c.Texts.At(i), 0) {
				what = "text with a null character"
			} else if c.Type == plan.Time && !c.IsNull(i) {
				if day, _ := table.ModelDay(c.Ints[i]); day > 0 {
					what = "days that only a model's calendar has"
				}
			}
			if what != "" {
				return plan.Errorf(plan.CodeUnsupported, "%s of %s has %s, which PostgreSQL cannot hold", c.Name, name, what).WithHint("Use --backend embedded.")
			}
		}
	}
	return nil
}

// columns gives the names and the types of the relation's columns.
func (r *relation) columns() (names, types []string) {
	names, types = []string{"_row", "_origin"}, []string{"int8", "int8"}
	for _, f := range r.fields {
		if names, types = append(names, safeName(f.Name)), append(types, sqlTypes[f.Type]); f.Type == plan.Time {
			names, types = append(names, "_zone_"+safeName(f.Name)), append(types, "int4")
		}
	}
	if r.shapes {
		names, types = append(names, "_shape"), append(types, "geometry")
	}
	return names, types
}

func (r *relation) definition() string {
	names, types := r.columns()
	for i, name := range names {
		names[i] = quote(name) + " " + types[i]
	}
	return r.String() + " (" + list(names...) + ")"
}

// cellsOf gives a row's values in the order of the relation's columns.
func (w *work) cellsOf(r *relation, rows *table.Table, i int) []any {
	cells := []any{int64(i + 1), nil}
	if number := w.origins.Of(rows.Origin, i); number != 0 {
		cells[1] = number
	}
	for _, c := range rows.Columns {
		switch {
		case c.IsNull(i):
			cells = append(cells, nil)
		case c.Type.Temporal():
			cells = append(cells, time.UnixMicro(c.Ints[i]).UTC())
		default:
			cells = append(cells, c.Value(i))
		}
		if c.Type == plan.Time {
			_, seconds := c.Time(i).Zone()
			cells = append(cells, int32(seconds/60))
		}
	}
	switch {
	case !r.shapes:
		return cells
	case rows.Geom.IsEmpty(i):
		return append(cells, nil)
	}
	return append(cells, extendedWKB(rows.Geom, i, srid(r.typ.CRS)))
}

// extendedWKB is a shape with its SRID, as PostGIS takes it.
func extendedWKB(shapes *geom.Array, row, srid int) []byte {
	const hasSRID = 0x20
	wkb := shapes.AppendWKB(nil, row)
	wkb[4] |= hasSRID
	return slices.Insert(wkb, 5, binary.LittleEndian.AppendUint32(nil, uint32(srid))...)
}

func (s *session) copyIn(ctx context.Context, r *relation, rows *table.Table) error {
	if _, err := s.db.conn.Exec(ctx, s.db.create+" "+r.definition()); err != nil {
		return err
	}
	names, _ := r.columns()
	_, err := s.db.conn.CopyFrom(ctx, pgx.Identifier{r.name}, names, pgx.CopyFromSlice(rows.Len, func(i int) ([]any, error) { return s.cellsOf(r, rows, i), nil }))
	if err == nil {
		_, err = s.db.conn.Exec(ctx, "ANALYZE "+r.String())
	}
	return err
}

func (s *session) Read(ctx context.Context, ref backend.Ref) (*table.Table, error) {
	r := ref.(*relation)
	var items []string
	var fields []plan.Field
	var columns []*table.Builder
	for _, f := range r.typ.Fields {
		if held, ok := r.field(f.Name); ok {
			items, fields, columns = append(items, column(f.Name), zoneOf("a", held)), append(fields, held), append(columns, table.NewBuilder(f.Name, held.Type))
		}
	}
	if items = append(items, "coalesce(_origin, 0)::int8"); r.shapes {
		items = append(items, "ST_AsBinary(_shape)")
	}
	out, shapes := &table.Table{}, new(geom.Builder)
	var origins []int64
	err := s.db.attempt(ctx, func() error {
		rows, _ := s.db.conn.Query(ctx, "SELECT "+list(items...)+" FROM "+r.String()+" a ORDER BY a._row", pgx.QueryResultFormats{pgx.BinaryFormatCode})
		defer rows.Close()
		for ; rows.Next(); out.Len++ {
			raw := rows.RawValues()
			for k, b := range columns {
				addCell(b, fields[k].Type, raw[2*k], raw[2*k+1])
			}
			origins = append(origins, int64(binary.BigEndian.Uint64(raw[2*len(columns)])))
			if wkb := raw[len(raw)-1]; r.shapes && wkb == nil {
				shapes.AddNull()
			} else if r.shapes {
				if err := shapes.AddWKB(wkb); err != nil {
					return err
				}
			}
		}
		return rows.Err()
	})
	for _, b := range columns {
		c := b.Column()
		c.RepeatedBy = r.repeated[c.Name]
		out.Columns = append(out.Columns, c)
	}
	if out.Origin = s.origins.Origin(origins); r.shapes {
		out.Geom = shapes.Array()
	}
	return out, err
}

// addCell decodes a value, and a time's zone, from PostgreSQL's binary form.
func addCell(b *table.Builder, typ plan.FieldType, value, zone []byte) {
	const year2000 = 946684800e6 // from which the server counts microseconds
	switch {
	case value == nil:
		b.AddNull()
	case typ == plan.Text:
		b.AddBytes(value)
	case typ == plan.Bool:
		b.AddBool(value[0] != 0)
	case typ == plan.Number:
		b.AddFloat(math.Float64frombits(binary.BigEndian.Uint64(value)))
	case typ == plan.Integer:
		b.AddInt(int64(binary.BigEndian.Uint64(value)))
	default:
		minutes := 0
		if zone != nil {
			minutes = int(int32(binary.BigEndian.Uint32(zone)))
		}
		b.AddTime(time.UnixMicro(int64(binary.BigEndian.Uint64(value)) + year2000).In(time.FixedZone("", 60*minutes)))
	}
}
