package report

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"image/color"
	"image/png"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

const (
	// FigureWidth is that of a report's maps, in points.
	FigureWidth = 680
	// DocumentRows is the most rows that a report lists.
	DocumentRows = 50
	// documentColumns is the width in characters of a table that still prints.
	documentColumns = 125
)

// A Document is a finding as one page of HTML, which needs no other file and runs no script.
type Document struct {
	Outcome   plan.Outcome
	Time      time.Time
	Sources   []Source
	Libraries string
	Figures   []*Figure
	Chart     *Chart
	Tables    []Table
}

// A Table is the first rows of a step without shapes that the plan displays.
type Table struct {
	Step  plan.MethodStep
	Rows  []plan.Map
	Count int
}

// A Source is a layer that a finding rests on.
type Source struct{ Name, Version, File, Description, Credit string }

// A Chart is drawn as SVG, in which all text is already escaped.
type Chart struct{ Title, Note, SVG string }

var (
	//go:embed document.html
	documentText string
	//go:embed document.css
	documentStyle string
)

var documentTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("report").Funcs(template.FuncMap{
		"style":    func() template.CSS { return template.CSS(documentStyle) },
		"svg":      func(c *Chart) template.HTML { return template.HTML(c.SVG) },
		"hex":      func(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) },
		"picture":  dataAddress,
		"text":     Harmless,
		"sentence": prose,
	}).Parse(documentText))
})

// prose makes a sentence of text, with a capital unless it begins with the name of a step or a file.
func prose(text string) string {
	if first, _, _ := strings.Cut(text, " "); !strings.ContainsAny(first, "_.:(") {
		text = words.Capital(text)
	}
	return sentence(Harmless(text))
}

func dataAddress(f *Figure) (template.URL, error) {
	var out bytes.Buffer
	err := png.Encode(&out, f.Image)
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(out.Bytes())), err
}

type (
	// A grid is a table of a report.
	grid struct {
		Columns []Column
		Rows    [][]string
		Note    string
	}
	remark struct {
		Text, Hint string
		Code       plan.Code
	}
	methodRow struct {
		Number                     int
		Name, Op, Text, Count, Its string
		Params                     []string
		Failed                     bool
	}
)

// Write writes the page.
func (d *Document) Write(w io.Writer) error {
	o := &d.Outcome
	page := map[string]any{
		"Document": d, "Outcome": o, "Title": cmp.Or(Heading(o), "Finding"), "Product": product(), "Date": d.Time.Local().Format("2 January 2006, 15:04 MST"),
		"Answered": o.Status == plan.StatusAnswered, "Status": strings.ReplaceAll(string(o.Status), "_", " "),
		"Faults": remarks(o, plan.SeverityError), "Cautions": remarks(o, plan.SeverityWarning), "Notes": remarks(o, plan.SeverityNote),
		"Table": resultGrid(o), "Tables": d.tableCards(), "Method": methodRows(o), "Measured": measuredIn(o), "Sources": d.sourceRows(), "Planner": plannedBy(o), "Models": modelCards(o),
	}
	if o.Value != nil {
		page["Value"] = value(*o)
	}
	if p := o.Plan; p != nil {
		page["Plan"], page["Assumptions"], page["Parameters"] = string(p.YAML()), p.Assumptions, parameterGrid(p)
		if page["Accept"] = p.Accept; p.Question == "" && p.Result != "" {
			page["Title"] = words.Capital(fieldWords(p.Result))
		}
	}
	return documentTemplate().Execute(w, page)
}

func remarks(o *plan.Outcome, severity plan.Severity) (all []remark) {
	for _, d := range gathered(ofSeverity(o.Diagnostics, severity)) {
		r := remark{placed(d), d.Hint, d.Code}
		if severity == plan.SeverityError && strings.Contains(o.Summary, d.Message) {
			r.Text = ""
		}
		if !slices.ContainsFunc(all, func(said remark) bool { return said.Text == r.Text && r.Hint == "" }) {
			all = append(all, r)
		}
	}
	return all
}

// resultGrid gives the first rows, with the most telling columns. A single value and a raster's cells need no table.
func resultGrid(o *plan.Outcome) *grid {
	if o.Value != nil || len(o.Rows) == 0 || len(o.Rows[0]) == 0 || RowNoun(o) == "cell" || endsInModel(o) {
		return nil
	}
	first := *o
	first.Rows = o.Rows[:min(len(o.Rows), DocumentRows)]
	if o.Count > DocumentRows {
		first.Rows = o.Rows[:min(len(o.Rows), DocumentRows/2)]
	}
	return (&Page{Width: documentColumns}).resultRows(&first)
}

type tableCard struct {
	Title, Text string
	Grid        *grid
}

func (d *Document) tableCards() (cards []tableCard) {
	for _, t := range d.Tables {
		o := plan.Outcome{Method: []plan.MethodStep{t.Step}, Rows: t.Rows, Count: t.Count, Units: map[string]string{}}
		for _, f := range t.Step.Type.Fields {
			o.Units[f.Name] = f.Unit
		}
		if g := resultGrid(&o); g != nil {
			cards = append(cards, tableCard{words.Capital(fieldWords(t.Step.Step)), t.Step.Text, g})
		}
	}
	return cards
}

func parameterGrid(p *plan.Plan) *grid {
	if len(p.Parameters) == 0 {
		return nil
	}
	g := &grid{Columns: []Column{{Title: "parameter"}, {Title: "value"}, {Title: "read by"}}}
	for _, name := range slices.Sorted(maps.Keys(p.Parameters)) {
		var readers []string
		for _, step := range p.Steps {
			text := paramText(step.Params)
			if strings.Contains(nameWords(strings.ReplaceAll(text, ":"+name, " parameter_"+name)), nameWords("parameter_"+name)) {
				readers = append(readers, step.Name)
			}
		}
		g.Rows = append(g.Rows, []string{name, paramText(p.Parameters[name]), strings.Join(readers, ", ")})
	}
	return g
}

// paramText writes a parameter's value on one line, much as a plan would.
func paramText(v any) string {
	var parts []string
	switch v := v.(type) {
	case string:
		return v
	case []string:
		return strings.Join(v, ", ")
	case []any:
		for _, item := range v {
			parts = append(parts, paramText(item))
		}
		return strings.Join(parts, ", ")
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			parts = append(parts, key+" = "+paramText(v[key]))
		}
	case plan.Map:
		for _, e := range v {
			parts = append(parts, e.Key+" = "+paramText(e.Value))
		}
	case fmt.Stringer:
		return v.String()
	default:
		text, _ := json.Marshal(v) // a plan is plain data
		return string(text)
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func methodRows(o *plan.Outcome) (rows []methodRow) {
	for i, m := range o.Method {
		row := methodRow{Number: i + 1, Name: m.Step, Op: m.Op, Text: m.Text, Count: "–", Failed: o.FailedAt != nil && *o.FailedAt == m.Step}
		if m.Count != nil {
			row.Count = words.Count(*m.Count)
		}
		if m.Count != nil && m.Type != nil && m.Type.Kind == plan.Raster {
			row.Its = "cells"
		}
		for _, key := range slices.Sorted(maps.Keys(m.Params)) {
			row.Params = append(row.Params, key+": "+Cut(paramText(m.Params[key]), 300))
		}
		rows = append(rows, row)
	}
	return rows
}

type sourceRow struct {
	Source
	Count string
}

func (d *Document) sourceRows() (rows []sourceRow) {
	for _, s := range d.Sources {
		rows = append(rows, sourceRow{s, sourceCount(&d.Outcome, s.Name)})
	}
	return rows
}
