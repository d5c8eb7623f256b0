package geoplan

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/backend"
	"github.com/geoplan/geoplan/internal/catalog"
	"github.com/geoplan/geoplan/internal/history"
	"github.com/geoplan/geoplan/internal/report"
	"github.com/geoplan/geoplan/internal/report/atlas"
	"github.com/geoplan/geoplan/internal/report/style"
	"github.com/geoplan/geoplan/internal/run"
	"github.com/geoplan/geoplan/internal/vector"
	"github.com/geoplan/geoplan/internal/verify"
	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

// pictures is what a result keeps of its run, to draw maps from.
type pictures struct {
	program *verify.Program
	backend backend.Backend
	catalog *catalog.Catalog
	// shown has the steps that the run kept for maps.
	shown map[string]run.Shown
}

// prepareMaps has the run keep the steps that its output will draw, which saves working them out twice.
func (r *request) prepareMaps() {
	if !report.IsPicture(r.options.Out) {
		return
	}
	p := pictures{program: r.program, backend: r.backend, catalog: r.catalog}
	options := verify.Options{Output: r.options.Step, AllFields: r.options.Stepwise, Show: p.steps(p.subjects(r.ctx, r.result.Method, r.program.Output))}
	maps.Copy(options.Show, p.tabled(r.result.Method))
	if program, _ := verify.Check(r.ctx, r.program.Plan, r.catalog, options); program != nil {
		r.program = program
	}
}

func (r *request) keepForMaps(done *run.Report) {
	if done.Status == plan.StatusAnswered {
		done.Shown[r.program.Output] = run.Shown{Table: done.Table, Raster: done.Raster}
	}
	r.result.pictures = &pictures{program: r.program, backend: r.backend, catalog: r.catalog, shown: done.Shown}
}

// source finds the layer that a name in the plan stands for; it is nil for a step.
func (p *pictures) source(name string) *catalog.Layer {
	if name == "" || slices.ContainsFunc(p.program.Plan.Steps, func(s plan.Step) bool { return strings.EqualFold(s.Name, name) }) {
		return nil
	}
	for _, s := range p.program.Sources {
		if s.Name == name {
			return s.Layer
		}
	}
	layer, _ := p.catalog.Lookup(name)
	return layer
}

// subjects chooses the maps of the steps in method, of which those that did not finish have no type.
func (p *pictures) subjects(ctx context.Context, method []plan.MethodStep, output string) []atlas.Subject {
	types := map[string]plan.Type{}
	for _, s := range p.program.Sources {
		types[s.Name] = s.Type
	}
	for _, m := range method {
		if m.Type != nil {
			types[m.Step] = *m.Type
		}
	}
	var display []plan.Display
	for _, d := range p.program.Plan.Display {
		if i := slices.IndexFunc(method, func(m plan.MethodStep) bool { return strings.EqualFold(m.Step, d.Step) }); i >= 0 {
			d.Step = method[i].Step
		} else if layer := p.source(d.Step); layer != nil {
			types[d.Step], _, _ = layer.Describe(ctx) // one that cannot be read is not drawn
		}
		if d.Step == p.program.Output || strings.EqualFold(p.program.Output, p.program.Plan.Result) {
			display = append(display, d)
		}
	}
	return atlas.Subjects(display, output, method, types)
}

// steps lists the steps that maps draw, each with the fields that colour and name its features.
func (p *pictures) steps(subjects []atlas.Subject) map[string][]string {
	show := map[string][]string{}
	for _, s := range subjects {
		for _, name := range append([]string{s.Name, s.Base}, s.References...) {
			if b, ok := p.program.Step(name); ok && name == s.Name {
				show[name] = append(show[name], atlas.Fields(b.Out, s.Field)...)
			} else if ok && show[name] == nil {
				show[name] = []string{}
			}
		}
	}
	return show
}

// tabled lists the finished steps without shapes that the plan displays beside its result, each with its fields.
func (p *pictures) tabled(method []plan.MethodStep) map[string][]string {
	show := map[string][]string{}
	for _, m := range method {
		displayed := slices.ContainsFunc(p.program.Plan.Display, func(d plan.Display) bool { return strings.EqualFold(d.Step, m.Step) })
		if displayed && m.Type != nil && m.Type.Kind == plan.Table && m.Step != p.program.Output {
			for _, f := range m.Type.Fields {
				show[m.Step] = append(show[m.Step], f.Name)
			}
		}
	}
	return show
}

// fetch gives the steps that maps draw, and works out again any that the run did not keep.
func (r *Result) fetch(ctx context.Context, show map[string][]string) (map[string]run.Shown, error) {
	p := r.pictures
	for name := range show {
		kept, ok := p.shown[name]
		lacks := func(field string) bool { return kept.Table.Column(field) == nil }
		if ok && (kept.Raster != nil || !slices.ContainsFunc(show[name], lacks)) {
			delete(show, name)
		}
	}
	if len(show) == 0 {
		return p.shown, nil
	}
	program, faults := verify.Check(ctx, p.program.Plan, p.catalog, verify.Options{Output: slices.Min(slices.Collect(maps.Keys(show))), Show: show})
	if program == nil {
		return nil, cmp.Or(ctx.Err(), error(faults[0]))
	}
	done := run.Run(ctx, program, p.backend, run.Options{CheckpointDir: history.CheckpointDir(r.home)})
	if done.Status == plan.StatusError {
		return nil, done.Diagnostics[0]
	}
	for _, now := range done.Method {
		if slices.ContainsFunc(r.Method, func(was plan.MethodStep) bool {
			return was.Step == now.Step && was.Count != nil && now.Count != nil && *was.Count != *now.Count
		}) {
			return nil, plan.Errorf(plan.CodeStale, "%s no longer gives the rows that it gave", now.Step).WithHint("Run the plan again.")
		}
	}
	all := maps.Clone(p.shown)
	maps.Copy(all, done.Shown)
	return all, nil
}

// maps gathers what the maps of the result draw.
func (r *Result) maps(ctx context.Context) (all []atlas.Map, err error) {
	p := r.pictures
	if p == nil {
		return nil, nil
	}
	method, output := slices.Clone(r.Method), p.program.Output
	for i, m := range method {
		if r.FailedAt != nil && *r.FailedAt == m.Step {
			if output = m.Step; !slices.ContainsFunc(r.Diagnostics, func(d plan.Diagnostic) bool { return d.Code == plan.CodeAcceptance }) {
				method[i].Type = nil
			}
		}
	}
	subjects := p.subjects(ctx, method, output)
	shown, err := r.fetch(ctx, p.steps(subjects))
	if err != nil {
		return nil, err
	}
	for _, s := range subjects {
		subject, err := p.layer(ctx, shown, s.Name, &s.Field)
		if err != nil {
			return nil, err
		} else if subject == nil {
			continue
		}
		// What only lies around the subject is left out if it cannot be read.
		m := atlas.Map{Subjects: []atlas.Layer{*subject}}
		m.Base, _ = p.layer(ctx, shown, s.Base, nil)
		p.name(&m, s, r.Understood != "")
		for _, name := range s.References {
			if l, _ := p.layer(ctx, shown, name, nil); l != nil {
				m.References = append(m.References, *l)
			}
		}
		all = append(all, m)
	}
	return all, nil
}

// name says what a map's subject and its values are, where the names of its step and field do not.
// A planner names a step after its last condition, which would misname all that it selects.
func (p *pictures) name(m *atlas.Map, s atlas.Subject, planned bool) {
	l, origin, selected := &m.Subjects[0], s.Name, false
	b, isStep := p.program.Step(origin)
	for ; isStep && slices.Contains(keepingRows, b.Op.Name); b, isStep = p.program.Step(origin) {
		if origin = b.Inputs[0]; b.Op.Name == "summarize" && l.Measure == "" {
			l.Measure = "count of " + style.Lower(p.label(b.Inputs[1]))
		}
	}
	if l.Cells != nil {
		if l.Measure = p.label(origin); !isStep {
			describeRaster(l, p.source(origin), origin == s.Name)
		}
	} else if m.Base != nil && m.Base.Rows != nil {
		selected = m.Base.Rows.Len > l.Rows.Len
	}
	if planned && origin != s.Name {
		if l.Label = p.label(origin); l.Cells != nil {
			l.Label = words.Capital(l.Measure)
		}
		if selected {
			l.Label = "Selected " + style.Lower(l.Label)
		}
	}
}

// describeRaster uses what geoplan.yaml says of a source: its first concept for the values and, for a map of itself, its description.
func describeRaster(l *atlas.Layer, source *catalog.Layer, itself bool) {
	switch brief := source.Description != "" && len(source.Description) <= 80; {
	case len(source.Concepts) > 0:
		if l.Measure = source.Concepts[0]; brief && itself {
			l.Label, l.Text = source.Description, ""
		}
	case brief:
		l.Measure = source.Description
	}
}

// keepingRows are the operations whose rows or cells are still those of their first input.
var keepingRows = []string{"select", "select_by_location", "sort", "compute", "clip", "summarize", "nearest", "join", "sample", "align", "cluster", "hotspots"}

func (p *pictures) label(name string) string {
	if source := p.source(name); source != nil && strings.EqualFold(source.Title, source.Name) {
		name = source.Title
	}
	return atlas.Label(name)
}

// layer gives a step or a source to draw, or nil if it has nothing. field is set for a map's subject.
func (p *pictures) layer(ctx context.Context, shown map[string]run.Shown, name string, field *string) (l *atlas.Layer, err error) {
	l = &atlas.Layer{Label: p.label(name)}
	if field != nil {
		l.Field = *field
	}
	if b, ok := p.program.Step(name); ok {
		l.Text, l.Type, l.Rows, l.Cells = b.Text, b.Out, shown[name].Table, shown[name].Raster
	} else if source := p.source(name); source != nil {
		err = readToDraw(ctx, source, l, field != nil)
	}
	if err != nil || l.Cells == nil && (l.Rows == nil || l.Rows.Geom == nil) {
		return nil, err
	}
	return l, nil
}

func readToDraw(ctx context.Context, source *catalog.Layer, l *atlas.Layer, subject bool) (err error) {
	if l.Type, _, err = source.Describe(ctx); err != nil {
		return err
	}
	if l.Text = source.Description; l.Type.Kind == plan.Raster {
		l.Cells, _, err = source.ReadRaster(ctx)
		return err
	}
	var fields []string
	if subject {
		fields = atlas.Fields(l.Type, l.Field)
	}
	if l.Rows, _, err = source.Read(ctx, fields, true); err != nil || l.Rows.Geom == nil || !l.InDegrees() {
		return err
	}
	shapes, _, err := vector.Prepare(ctx, l.Rows.Geom, true) // it cuts shapes at ±180°
	l.Rows = l.Rows.WithGeom(shapes)
	return err
}
