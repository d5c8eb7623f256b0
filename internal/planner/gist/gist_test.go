package gist

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/geoplan/geoplan/internal/unit"
	"github.com/geoplan/geoplan/plan"
)

func silent(string) bool { return false }

var (
	wells = &Layer{Name: "wells", Geometry: plan.Point, Says: silent}
	farms = &Layer{Name: "farms", Geometry: plan.Polygon, Says: silent}
	depth = &Field{Layer: wells, Name: "depth", Kind: Number, Unit: unit.Of("ft"), Says: func(word string) bool { return word == "drilled" }}
	words = map[string]Piece{
		"wells":   {Role: LayerRole, Layer: wells, Plural: true},
		"farms":   {Role: LayerRole, Layer: farms, Plural: true},
		"farm":    {Role: LayerRole, Layer: farms},
		"depth":   {Role: FieldRole, Layer: wells, Field: depth},
		"over3m":  {Role: BoundRole, Op: ">", Low: 3.048, Unit: metre},
		"within9": {Role: BoundRole, Op: "within", Low: 9, Unit: metre},
		"most":    {Role: "high", Text: "most"},
		"drilled": {Role: SaidRole, Text: "drilled"},
		"haunted": {Role: SaidRole, Text: "haunted"},
	}
)

// chartOf gives each word one edge: its piece in words, or else the cue of that role.
func chartOf(question string) (chart []Edge, n int) {
	for i, word := range strings.Fields(question) {
		piece, known := words[word]
		if !known {
			piece.Role = word
		}
		chart = append(chart, Edge{From: i, To: i + 1, Cost: 2, Pieces: []Piece{piece}})
	}
	return chart, len(chart)
}

func TestPiecesFindTheirPlacesInAnyOrder(t *testing.T) {
	for want, questions := range map[string][]string{
		"number of wells in each farms":                    {"count wells in each farm", "for each farm comma count wells", "wells count by farm"},
		"which wells (depth over 10)":                      {"which wells has depth over3m", "wells drilled over3m depth"},
		"which farms that are more than 9 m from wells":    {"which farms has not wells within9", "list farms not within9 of wells"},
		"top 1 farms by number of wells":                   {"which farm has most wells", "count wells by farm comma which is high"},
		"top 1 farms by number of wells (depth over 10)":   {"farm has most wells has depth over3m"},
		"percentage of wells that are within 9 m of farms": {"share of wells is within9 of farms"},
	} {
		for _, question := range questions {
			if got := Restate(chartOf(question)); len(got) != 1 || got[0] != want {
				t.Errorf("%q gives %v, want %q", question, got, want)
			}
		}
	}
}

func TestAPieceWithNoPlaceLeavesNoRestatement(t *testing.T) {
	for _, question := range []string{
		"count haunted wells", "count drilled wells", "count wells within9", "count wells and farms", "count wells not",
		"count wells or farms", "is wells in farms", "which farms has most wells", "count wells within9 of all farms",
	} {
		if got := Restate(chartOf(question)); got != nil {
			t.Errorf("%q gives %v", question, got)
		}
	}
}

func TestEveryCueHasARoleThatTheCodeKnows(t *testing.T) {
	var known []string
	files, _ := filepath.Glob("*.go")
	for _, name := range files {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, quoted := range regexp.MustCompile(`"([a-z ]+)"`).FindAllStringSubmatch(string(source), -1) {
			if !strings.HasSuffix(name, "_test.go") {
				known = append(known, strings.Fields(quoted[1])...)
			}
		}
	}
	known = append(known, "whole", "some") // the chart settles these
	for _, cue := range Cues() {
		for _, p := range cue.Pieces {
			if !slices.Contains(known, p.Role) {
				t.Errorf("nothing takes the role %q", p.Role)
			}
		}
	}
}
