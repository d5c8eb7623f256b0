// Package atlas draws maps of a finding: it chooses what they show, projects
// and paints it, and sets it on a sheet with its title, legend and credits.
package atlas

import (
	"regexp"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/report/style"
	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

const mostReferences = 4

// A Subject is what one map is of, by the names of steps and layers.
type Subject struct {
	Name string
	// Field colours it; it is empty for one colour.
	Field string
	// Base is what the subject was made from, and References what else its steps consulted.
	Base       string
	References []string
}

// Subjects chooses the maps of a run: one for each entry of display or,
// failing those, one of the last step that has shapes on the way to output.
// types has the steps that finished, and the layers.
func Subjects(display []plan.Display, output string, method []plan.MethodStep, types map[string]plan.Type) (all []Subject) {
	g := graph{method, types}
	for _, d := range display {
		if g.drawable(d.Step) {
			all = append(all, g.subject(d.Step, d.Field))
		}
	}
	if all != nil {
		return all
	}
	var field string
	var passed []string
	name := output
	for ; name != "" && !g.drawable(name); name = g.from(name) {
		m := g.step(name)
		if by := style.Names(m.Params["by"]); m.Op == "aggregate" && len(by) > 0 {
			field = by[0]
		} else if m.Op == "train" {
			field, _ = m.Params["target"].(string)
		}
		passed = append(passed, name)
	}
	if name == "" {
		return nil
	}
	return []Subject{g.subject(name, field, passed...)}
}

type graph struct {
	method []plan.MethodStep
	types  map[string]plan.Type
}

func (g graph) step(name string) plan.MethodStep {
	if i := slices.IndexFunc(g.method, func(m plan.MethodStep) bool { return m.Step == name }); i >= 0 {
		return g.method[i]
	}
	return plan.MethodStep{}
}

func (g graph) drawable(name string) bool {
	return slices.Contains([]plan.Kind{plan.Features, plan.Raster, plan.Network}, g.types[name].Kind)
}

// from gives the input that a step's rows come from; it is empty for a layer.
func (g graph) from(name string) string {
	switch m := g.step(name); {
	case len(m.Inputs) == 0:
		return ""
	case m.Op == "reach" && len(m.Inputs) == 3:
		return m.Inputs[2]
	case m.Op == "predict" && len(m.Inputs) > 1:
		return m.Inputs[1]
	default:
		return m.Inputs[0]
	}
}

// subject describes the map of a step. after lists later steps, whose other inputs belong on it too.
func (g graph) subject(name, field string, after ...string) Subject {
	s := Subject{Name: name, Field: style.DefaultField(name, g.types[name], g.method)}
	if f, ok := g.types[name].Field(field); ok {
		s.Field = f.Name
	}
	chain := slices.Clone(after)
	for at := name; at != ""; at = g.from(at) {
		if chain = append(chain, at); at != name && g.drawable(at) {
			s.Base = at
		}
		// A network is a better ground than the lines it was made from, and what was merged has no one ground.
		if g.types[at].Kind == plan.Network || g.step(at).Op == "merge" {
			chain = chain[:len(chain)-1]
			break
		}
	}
	seen := map[string]bool{name: true, s.Base: true}
	for _, at := range chain {
		seen[at] = true
	}
	for _, at := range chain {
		g.consult(&s, at, seen)
	}
	s.References = s.References[:min(len(s.References), mostReferences)]
	return s
}

// consult adds a step's other inputs to the references. Behind one that is not features, it looks for some.
func (g graph) consult(s *Subject, name string, seen map[string]bool) {
	for _, input := range g.step(name).Inputs {
		if seen[input] {
			continue
		}
		seen[input] = true
		if g.drawable(input) {
			s.References = append(s.References, input)
		}
		if kind := g.types[input].Kind; kind != plan.Features && kind != plan.Network {
			g.consult(s, input, seen)
		}
	}
}

// Label gives the name of a step or a layer as words.
func Label(name string) string {
	return words.Capital(strings.TrimSpace(camelCase.ReplaceAllStringFunc(strings.ReplaceAll(name, "_", " "), func(joint string) string {
		return joint[:2] + " " + strings.ToLower(joint[2:])
	})))
}

var camelCase = regexp.MustCompile(`[a-z]{2}[A-Z][a-z]`)
