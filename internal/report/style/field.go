package style

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/internal/par"
	"github.com/geoplan/geoplan/internal/raster"
	"github.com/geoplan/geoplan/internal/report"
	"github.com/geoplan/geoplan/internal/table"
	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

// telling lists the field that an operation is run for, where that has a fixed name.
var telling = map[string][]string{
	"nearest": {"duration", "distance"}, "cluster": {"cluster"}, "hotspots": {"z"}, "merge": {"source"},
	"polygonize": {"value"}, "contour": {"value"}, "trend": {"slope"},
	"interpolate": {"prediction"}, "predict": {"probability", "prediction"},
}

// DefaultField chooses what colours a step whose plan does not say: a raster's
// main band, or the measure that the plan last worked out or ranked by. It is
// empty where one colour says it best.
func DefaultField(step string, typ plan.Type, method []plan.MethodStep) string {
	if typ.Kind == plan.Raster {
		for _, name := range telling["predict"] {
			if f, ok := typ.Field(name); ok {
				return f.Name
			}
		}
		for _, f := range typ.Fields {
			if f.Name != "time" {
				return f.Name
			}
		}
	}
	for _, m := range slices.Backward(method) {
		if m.Step != step {
			continue
		}
		for _, name := range madeBy(m) {
			if f, ok := typ.Field(name); ok {
				return f.Name
			}
		}
		if len(m.Inputs) > 0 {
			step = m.Inputs[0]
		}
	}
	return ""
}

func madeBy(m plan.MethodStep) []string {
	switch m.Op {
	case "sort":
		return Names(m.Params["by"])
	case "compute":
		made := Names(m.Params["fields"])
		slices.Reverse(made)
		return made
	case "sample":
		return append(Names(m.Params["name"]), m.Inputs[1:]...)
	}
	return slices.Concat(telling[m.Op], Names(m.Params["values"]), Names(m.Params["by"]))
}

// Names lists the fields that a parameter names, as the check or JSON gives it.
func Names(param any) (all []string) {
	switch p := param.(type) {
	case string:
		return []string{p}
	case []string:
		return slices.Clone(p)
	case []any:
		for _, item := range p {
			all = append(all, Names(item)...)
		}
	case plan.Map:
		for _, e := range p {
			all = append(all, e.Key)
		}
	case map[string]any:
		for key := range p {
			all = append(all, key)
		}
		slices.Sort(all)
	}
	return all
}

// Sample reads a band through and returns enough of its values to class it: an
// even sample, the extremes and, for a band of codes, every code.
func Sample(ctx context.Context, r *raster.Raster, field plan.Field) (*table.Column, error) {
	const wanted, mostCodes = 200_000, 256
	band, tiling := max(0, r.Band(field.Name)), r.Tiling()
	stride := r.W*r.H*r.Steps()/wanted | 1
	parts, buffers := make([][]float64, tiling.Len()), make([][]float64, par.Workers())
	err := tiling.Each(ctx, func(worker, i int, b raster.Block) (err error) {
		if buffers[worker], err = r.Read(ctx, band, b, buffers[worker]); err != nil {
			return err
		}
		low, high, seen, last := math.Inf(1), math.Inf(-1), 0, math.NaN()
		codes := map[float64]bool{}
		for _, v := range buffers[worker] {
			if math.IsNaN(v) {
				continue
			}
			keep := seen%stride == 0
			if field.Role == plan.Class && v != last && len(codes) < mostCodes && !codes[v] {
				codes[v], keep = true, true
			}
			if low, high, last, seen = min(low, v), max(high, v), v, seen+1; keep {
				parts[i] = append(parts[i], v)
			}
		}
		if seen > 0 && stride > 1 {
			parts[i] = append(parts[i], low, high)
		}
		return nil
	})
	return table.FromNumbers(field.Name, plan.Number, slices.Concat(parts...)), err
}

// Name gives a field's name as words: its description if that is short, else its own name with spaces.
func Name(field plan.Field) string {
	name := field.Description
	if name == "" || utf8.RuneCountInString(name) > 60 || strings.HasPrefix(name, "in ") {
		name = strings.TrimSpace(strings.ReplaceAll(field.Name, "_", " "))
		if len(name) > 4 && name == strings.ToUpper(name) && !strings.ContainsAny(name, "0123456789") {
			name = strings.ToLower(name)
		}
	}
	return words.Capital(cmp.Or(name, field.Name))
}

// Lower undoes [words.Capital], unless the first word is in capitals.
func Lower(text string) string {
	if len(text) > 1 && text[1] >= 'a' && text[1] <= 'z' {
		return strings.ToLower(text[:1]) + text[1:]
	}
	return text
}

// Title is a field's [Name] with a unit.
func Title(field plan.Field, unit string) string {
	switch {
	case unit == "":
		return Name(field)
	case unit == "deg":
		unit = "degrees"
	case strings.HasPrefix(unit, "1/"):
		unit = "per " + unit[2:]
	}
	if strings.HasPrefix(unit, "per ") && strings.HasSuffix(Name(field), " "+unit) {
		return report.Unit(Name(field))
	}
	return Name(field) + " (" + strings.NewReplacer("degC", "°C", "degF", "°F").Replace(report.Unit(unit)) + ")"
}

// Readable gives the unit in which values of about this size read best, and how many of the stored unit make one.
func Readable(unit string, size float64) (string, float64) {
	switch {
	case unit == "m2" && size >= 5e6:
		return "km2", 1e6
	case unit == "m2" && size >= 1e5:
		return "ha", 1e4
	case unit == "m" && size >= 1e4:
		return "km", 1e3
	case unit == "s" && size >= 4*3600:
		return "h", 3600
	case unit == "s" && size >= 240:
		return "min", 60
	case unit == "1/m2" && size < 0.5:
		return "1/km2", 1e-6
	}
	return unit, 1
}

// speaksOf reports whether a field's name or description has one of the words.
func speaksOf(field plan.Field, list string) bool {
	return slices.ContainsFunc(knowledge.SplitName(field.Name+" "+field.Description), func(word string) bool {
		return slices.Contains(strings.Fields(list), word)
	})
}

// IsYear reports whether a field of numbers holds years, which take no thousands mark.
func IsYear(field plan.Field) bool {
	return field.Type.Numeric() && field.Unit == "" && field.Role != plan.Count && field.Role != plan.Rate && speaksOf(field, "year yr yearbuilt")
}
