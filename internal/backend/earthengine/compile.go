package earthengine

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	"github.com/geoplan/geoplan/internal/backend"
	"github.com/geoplan/geoplan/internal/format/ee"
	"github.com/geoplan/geoplan/internal/verify"
	"github.com/geoplan/geoplan/plan"
)

//go:embed preamble.py
var preamble string

// preambleNames are those that the preamble's functions need to keep their meaning.
var preambleNames = strings.Fields("csv datetime os sys ee stop print_rows print_link print str int bool dict sorted list result")

// Compile gives a Python program for Google's client, which builds the graphs that a run would send.
func (engine) Compile(ctx context.Context, p *verify.Program, _ backend.Options) (string, error) {
	held := map[string]*data{}
	var graphs []*ee.Node
	for _, s := range p.Sources {
		d, _, _, err := load(ctx, s)
		if err != nil {
			return "", err
		}
		held[s.Name], graphs = d, append(graphs, d.node)
	}
	var steps []*step
	for _, b := range p.Steps {
		s := translate(ctx, b, backend.InputsOf(b, held))
		if s.err != nil {
			return "", s.err
		}
		if !b.AllowEmpty {
			s.guards = append(s.guards, guard{numbers.apply("eq", s.out.size(), 0), plan.Errorf(plan.CodeEmpty, "it is empty")})
		}
		held[b.Name], steps, graphs = s.out, append(steps, s), append(graphs, s.out.node)
		for _, g := range s.guards {
			graphs = append(graphs, g.condition)
		}
	}
	output := held[p.Output]
	if output.cells != nil {
		graphs = append(graphs, output.region)
	}

	script, names := ee.NewScript(preambleNames, graphs...), map[string]string{}
	for _, s := range p.Sources {
		script.Line("\n" + comment("The layer "+s.Name))
		names[s.Name] = script.Define(s.Name, held[s.Name].node)
	}
	for _, s := range steps {
		script.Line("\n" + comment(s.Name+": "+s.Text))
		for _, d := range s.notes {
			script.Line(comment("Note: " + d.Message + "."))
		}
		names[s.Name] = script.Define(s.Name, s.out.node)
		for _, g := range s.guards {
			script.Line(fmt.Sprintf("stop(%s, %s)", script.Define(s.Name+"_"+string(g.reason.Code), g.condition), ee.Literal(fmt.Sprintf("stopped at %s: %s", s.Name, g.reason.Message))))
		}
	}
	script.Line("\nresult = " + names[p.Output])
	script.Line(output.printing(script))
	heading := ""
	if p.Plan.Question != "" {
		heading = comment(p.Plan.Question) + "\n"
	}
	return heading + preamble + script.String(), nil
}

func comment(text string) string {
	return "# " + strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' }), " ")
}

func (d *data) printing(script *ee.Script) string {
	fields := [][]string{}
	for _, f := range d.fields {
		fields = append(fields, []string{f.Name, string(f.Type)})
	}
	if d.cells == nil {
		return fmt.Sprintf("print_rows(result, %s)", ee.Literal(fields))
	}
	image := "result"
	if d.timed {
		image = `call("ImageCollection.toBands", collection=result)`
	}
	return fmt.Sprintf("print_link(%s, %s, %s, %s)", image, script.Define("region", d.region), ee.Literal(d.system), ee.Literal(ee.Affine(d.grid)))
}
