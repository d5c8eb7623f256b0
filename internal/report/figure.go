package report

import (
	"image"
	"image/color"
	"path/filepath"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

// Release is the version of GeoPlan that maps and reports name. A program sets it as it starts.
var Release string

// IsPicture reports whether a path asks for a map or a report, not for rows.
func IsPicture(path string) bool {
	return slices.Contains([]string{".png", ".html"}, strings.ToLower(filepath.Ext(path)))
}

// A Figure is a drawn map, and the words that go beside it.
type Figure struct {
	Title, Caption string
	Image          *image.RGBA
	Legends        []Legend
	// Notes say what the map leaves out.
	Notes      []string
	Projection string
}

// A Legend explains the colours of one layer, or without a title of those around it.
type Legend struct {
	Title, Note string
	Swatches    []Swatch
}

// A Swatch is one line of a legend. Count, if set, is how many features it stands for.
type Swatch struct {
	Label, Count string
	Geometry     plan.Geometry
	Fill, Edge   color.RGBA
}

// Heading gives the question as a title: "Map parcels by use." is "Parcels by use". It is empty if there is none.
func Heading(o *plan.Outcome) string {
	if o.Plan == nil {
		return ""
	}
	text := strings.TrimSpace(o.Plan.Question)
	for _, lead := range []string{"please ", "make ", "draw ", "create ", "show ", "give ", "me ", "a map of ", "map of ", "map ", "plot ", "colour ", "color ", "the "} {
		if len(text) > len(lead) && strings.EqualFold(text[:len(lead)], lead) {
			text = text[len(lead):]
		}
	}
	return words.Capital(strings.TrimSuffix(text, "."))
}

// Cautions gives the warnings that a map must not be passed on without.
func Cautions(o *plan.Outcome) (all []string) {
	const most = 3
	warnings := ofSeverity(o.Diagnostics, plan.SeverityWarning)
	for _, d := range warnings[:min(len(warnings), most)] {
		all = append(all, sentence("Caution: "+placed(d)))
	}
	if len(warnings) > most {
		all = append(all, "The finding has "+words.Plural(len(warnings)-most, "more caution")+".")
	}
	return all
}

// Credits gives the lines at the foot of a map: its sources, its projection and its finding.
func Credits(d *Document, figures []*Figure) (lines []string) {
	var sources, credits, projections []string
	for _, s := range d.Sources {
		sources = append(sources, s.Name+" ("+ShortVersion(s.Version)+")")
		if s.Credit != "" && !slices.Contains(credits, sentence(s.Credit)) {
			credits = append(credits, sentence(s.Credit))
		}
	}
	for _, f := range figures {
		if !slices.Contains(projections, f.Projection) {
			projections = append(projections, f.Projection)
		}
	}
	if credits != nil {
		lines = append(lines, strings.Join(credits, " "))
	}
	if sources != nil {
		lines = append(lines, "Sources: "+strings.Join(sources, ", ")+".")
	}
	made := "Made with " + product() + " on " + d.Time.Local().Format("2 January 2006")
	if d.Outcome.ID != "" {
		made += ", finding " + d.Outcome.ID
	}
	if projections != nil {
		made = words.Capital(words.List(projections, "and")) + ". " + made
	}
	return append(lines, made+".")
}

func product() string { return strings.TrimSpace("GeoPlan " + Release) }
